package quire.io.spark.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Table;

/** An executor's side of a write: one attempt's rows, as volumes that nothing refers to yet. */
final class ShardWriter implements DataWriter<InternalRow> {
  private static final int BUFFERED_VALUES = 1 << 19;

  /** What all tasks of a write share. */
  record Factory(Disks disks, Path staging, String job, StructType columns, int shardRows)
      implements DataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long attempt) {
      return new ShardWriter(
          this, String.format(Locale.ROOT, "p%05d-%d-%s", partition, attempt, job));
    }
  }

  /** The volumes of one attempt, in order. */
  record Written(List<Stretch.VolumeFile> files) implements WriterCommitMessage {}

  private final Factory job;
  private final String name;
  private final Schema schema;
  private final List<Stretch.VolumeFile> files = new ArrayList<>();
  private Store store = new Store();
  private List<ColumnBuilder> columns = List.of();
  private int rows;

  private ShardWriter(Factory job, String name) {
    this.job = job;
    this.name = name;
    schema = SparkTypes.schema(job.columns);
  }

  @Override
  public void write(InternalRow row) throws IOException {
    if (rows == 0) {
      int blockRows = Math.min(Tuning.block(), Math.max(64, BUFFERED_VALUES / schema.size()));
      columns =
          schema.map(field -> new ColumnBuilder(field.type(), store, null, blockRows)).toList();
    }
    for (int i = 0; i < columns.size(); i++) {
      Field field = schema.get(i);
      if (row.isNullAt(i)) {
        columns.get(i).addNull();
      } else if (Slots.isText(field.type())) {
        byte[] text = SparkTypes.text(field, row, i);
        columns.get(i).addText(text, 0, text.length);
      } else {
        columns.get(i).add(SparkTypes.slot(field, row, i));
      }
    }
    if (++rows == job.shardRows) {
      flush();
    }
  }

  private void flush() throws IOException {
    Table table = new Table(schema, columns.stream().map(ColumnBuilder::build).toList(), rows);
    Path file = new Path(job.staging, name + "-" + files.size() + ".isam");
    files.add(new Stretch.VolumeFile(file, rows, job.disks.write(table, file)));
    store.close();
    store = new Store();
    rows = 0;
  }

  @Override
  public WriterCommitMessage commit() throws IOException {
    if (rows > 0) {
      flush();
    }
    return new Written(files);
  }

  @Override
  public void abort() {
    files.forEach(file -> job.disks.discard(file.path()));
  }

  @Override
  public void close() {
    store.close();
  }
}
