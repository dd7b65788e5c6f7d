package quire.io.spark.internal;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import quire.core.Schema;
import quire.core.internal.vector.Table;
import quire.io.internal.folder.HiveNames;

/** An executor's side of a write: one attempt's rows, as volumes that nothing refers to yet. */
final class ShardWriter implements DataWriter<InternalRow> {
  /** What all tasks of a write share. */
  record Factory(Disks disks, Path staging, String job, Destination save)
      implements DataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long attempt) {
      return new ShardWriter(
          this, String.format(Locale.ROOT, "p%05d-%d-%s", partition, attempt, job));
    }
  }

  /**
   * A volume that was written.
   *
   * @param folder the path of its keys, such as {@code year=2024/month=1}, or empty
   */
  record Staged(LoadedVolume file, String folder) implements Serializable {}

  /** The volumes of one attempt, in order. */
  record Written(List<Staged> files) implements WriterCommitMessage {}

  private final Factory job;
  private final String name;
  private final Schema schema;
  private final int[] keys;
  private final Object[] lastKeys;
  private final List<Staged> files = new ArrayList<>();
  private RowCollector rows;

  private ShardWriter(Factory job, String name) {
    this.job = job;
    this.name = name;
    schema = SparkTypes.schema(job.save.columns());
    keys = job.save.keys().stream().mapToInt(schema::indexOf).toArray();
    lastKeys = new Object[keys.length];
    rows = new RowCollector(job.save.columns(), schema);
  }

  @Override
  public void write(InternalRow row) throws IOException {
    for (int i = 0; i < keys.length; i++) {
      Object key = row.get(keys[i], job.save.columns().apply(keys[i]).dataType());
      if (!Objects.equals(key, lastKeys[i])) {
        flush();
        lastKeys[i] = InternalRow.copyValue(key);
      }
    }
    rows.add(row);
    if (rows.size() == job.save.shardRows()) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (rows.size() == 0) {
      return;
    }
    Table table = rows.build();
    String folder =
        job.save.keys().stream()
            .map(key -> HiveNames.name(key, table.column(key).get(0)))
            .collect(Collectors.joining("/"));
    Path file =
        new Path(job.staging, String.format(Locale.ROOT, "%s-%05d.isam", name, files.size()));
    String digest =
        job.disks.write(job.save.storesKeys() ? table : table.drop(job.save.keys()), file);
    files.add(new Staged(new LoadedVolume(file, table.size(), digest), folder));
    rows.close();
    rows = new RowCollector(job.save.columns(), schema);
  }

  @Override
  public WriterCommitMessage commit() throws IOException {
    flush();
    return new Written(files);
  }

  @Override
  public void abort() {
    files.forEach(staged -> job.disks.discard(staged.file.path()));
  }

  @Override
  public void close() {
    rows.close();
  }
}
