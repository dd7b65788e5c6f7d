package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.data.WrittenFields;

/** Values beside the text that they were read from. */
public final class Written extends View {
  private final Vector text;

  public Written(Vector values, Vector text) {
    super(values);
    this.text = text;
  }

  @Override
  public Vector written() {
    return text;
  }

  /** Returns the plain text of values that were not read from any. */
  static Vector plain(Vector values) {
    return new Vector(DataType.STRING, values) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(values);
        for (int i = 0; i < out.size; i++) {
          Object value = Values.get(values.type(), in, i);
          Values.trySet(DataType.STRING, out, i, value == null ? null : Texts.of(value));
        }
        return out;
      }
    };
  }

  /** Returns a table with the text of each {@linkplain WrittenFields marked} column added. */
  public static Table withTexts(Table table) {
    if (table.schema().stream().noneMatch(WrittenFields::isMarked)) {
      return table;
    }
    List<Named> columns = new ArrayList<>(Named.all(table));
    for (Named column : Named.all(table)) {
      if (WrittenFields.isMarked(column.field())) {
        columns.add(Named.of(column.name() + "\0as written", column.vector().written()));
      }
    }
    return Named.table(columns, table.extent());
  }
}
