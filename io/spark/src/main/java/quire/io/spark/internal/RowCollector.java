package quire.io.spark.internal;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Table;

/** Makes a table of Spark's rows. What the heap's budget has no room for goes to scratch. */
public final class RowCollector implements AutoCloseable {
  private static final int BUFFERED_VALUES = 1 << 19;

  private final StructType types;
  private final Schema schema;
  private final Batch nested = new Batch();
  private final Store store = new Store();
  private final List<ColumnBuilder> columns;
  private int rows;

  /** Takes the columns as Spark has them, and the same as a schema. */
  public RowCollector(StructType types, Schema schema) {
    this.types = types;
    this.schema = schema;
    int blockRows =
        Math.min(Tuning.block(), Math.max(64, BUFFERED_VALUES / Math.max(1, schema.size())));
    columns = schema.map(field -> new ColumnBuilder(field.type(), store, null, blockRows)).toList();
  }

  /** Adds the first values of a row, one for each column. */
  public void add(InternalRow row) {
    rows = Layout.checkRows(rows + 1L);
    for (int i = 0; i < columns.size(); i++) {
      Field field = schema.get(i);
      if (row.isNullAt(i)) {
        columns.get(i).addNull();
      } else if (field.type().isNested()) {
        columns.get(i).add(SparkValues.set(field, types.apply(i).dataType(), row, i, nested));
      } else if (Slots.isText(field.type())) {
        byte[] text = SparkValues.text(field, row, i);
        columns.get(i).addText(text, 0, text.length);
      } else {
        columns.get(i).add(SparkValues.slot(field, row, i));
      }
    }
  }

  int size() {
    return rows;
  }

  /** Returns the rows that were added. They can still be read once this is closed. */
  public Table build() {
    return new Table(schema, columns.stream().map(ColumnBuilder::build).toList(), rows);
  }

  @Override
  public void close() {
    store.close();
  }
}
