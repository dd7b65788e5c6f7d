package quire.io.spark.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.volume.VolumeReader;

/** An executor's side of a read: the batches of those blocks that the filters do not rule out. */
final class StretchReader implements PartitionReader<ColumnarBatch> {
  /** What one task reads. */
  record Task(List<Stretch> stretches) implements InputPartition {}

  /** What all tasks of a read share. */
  record Factory(Disks disks, StructType columns, List<Predicate> filters)
      implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return new StretchReader(this, ((Task) task).stretches.iterator());
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new IllegalStateException("Volumes are read in columnar batches");
    }
  }

  private final Factory query;
  private final Iterator<Stretch> stretches;
  private final List<Disks.Opened> files = new ArrayList<>();
  private Table table = Columns.beside(List.of());
  private Vector condition = Conditions.all(List.of(), table);
  private Scan scan = new Scan();
  private int row;
  // The rows up to here may match; those from here to the end have not been asked about.
  private int wanted;
  private int end;
  private ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0]);

  private StretchReader(Factory query, Iterator<Stretch> stretches) {
    this.query = query;
    this.stretches = stretches;
  }

  @Override
  public boolean next() throws IOException {
    while (row == wanted) {
      if (row < end) {
        Zone zone = condition.zone(row, true);
        wanted = Math.min(end, zone.end());
        row = zone.mayBeTrue() ? row : wanted;
      } else if (stretches.hasNext()) {
        open(stretches.next());
      } else {
        return false;
      }
    }
    scan.seek(row, Math.min(table.pageRows(), wanted - row));
    row += scan.count();
    ColumnVector[] columns = new ColumnVector[table.schema().size()];
    Arrays.setAll(
        columns,
        i -> new BatchColumn(query.columns.apply(i).dataType(), scan.read(table.vector(i))));
    batch = new ColumnarBatch(columns, scan.count());
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return batch;
  }

  private void open(Stretch stretch) throws IOException {
    close();
    List<Table> beside = new ArrayList<>();
    for (Stretch.VolumeFile file : stretch.files()) {
      try {
        files.add(query.disks.open(file.path()));
      } catch (FileNotFoundException | NoSuchFileException e) {
        throw new QuireException(
            file.path()
                + " is gone: it was pruned or overwritten after it was loaded, or this machine cannot see it",
            e);
      }
      beside.add(file.check(VolumeReader.open(files.get(files.size() - 1).region()).table()));
    }
    Table whole = Columns.besideTables(beside);
    requireColumns(stretch.files().get(0).path(), whole.schema(), query.columns);
    table = whole.select(query.columns.fieldNames());
    condition = Conditions.all(query.filters, whole);
    scan = new Scan();
    row = stretch.from();
    wanted = row;
    end = stretch.to();
  }

  /** Throws unless each of Spark's columns is there, with its type. */
  static void requireColumns(Object path, Schema schema, StructType columns) {
    for (StructField column : columns.fields()) {
      DataType type = schema.field(column.name()).type();
      if (!SparkTypes.of(type).equals(column.dataType())) {
        throw new QuireException(
            "Column '%s' of %s is %s, not %s"
                .formatted(column.name(), path, type, column.dataType().sql()));
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Disks.Opened file : files) {
      file.close();
    }
    files.clear();
  }
}
