package quire.dsl;

import java.util.List;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.vector.Columns;

/** The frame that a fitted encoder or scaler is saved as. Its first column names its format. */
record Saved(String format, Schema fields) {
  private static final Field FORMAT = Field.of("format", DataType.STRING);

  Saved(String format, Field... fields) {
    this(format, Schema.of(fields));
  }

  Frame write(List<? extends List<?>> rows) {
    Schema schema = Schema.of(Stream.concat(Stream.of(FORMAT), fields.stream()).toList());
    return Frame.of(
        Columns.copyOfRows(
            schema,
            rows.stream()
                .map(row -> Stream.concat(Stream.of(format), row.stream()).toList())
                .toList()));
  }

  /** Returns the rows in their own types, which a text file may have changed. */
  List<Row> read(Cursor saved) {
    Frame frame = Frame.of(saved);
    if (frame.isEmpty()
        || !frame.schema().names().containsAll(fields.names())
        || !frame.schema().contains(FORMAT.name())
        || !frame.column(FORMAT.name()).stream().allMatch(format::equals)) {
      throw new QuireException(
          "This frame was not saved in the format '"
              + format
              + "': it needs that in a column 'format', beside "
              + Names.list(fields.names())
              + ", but has "
              + Names.list(frame.schema().names()));
    }
    return frame
        .select(
            fields.stream()
                .map(field -> Quire.col(field.name()).cast(field.type()))
                .toArray(Expr[]::new))
        .toList();
  }

  static String text(Row row, String name) {
    String text = row.getString(name);
    if (text == null) {
      throw new QuireException("A saved row lacks its '" + name + "': " + row);
    }
    return text;
  }
}
