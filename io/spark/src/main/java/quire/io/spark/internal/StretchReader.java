package quire.io.spark.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.HasPartitionKey;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import quire.core.DataType;
import quire.core.Schema;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.StructVector;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** An executor's side of a read: the batches of those blocks that the filters do not rule out. */
final class StretchReader implements PartitionReader<ColumnarBatch> {
  /** The name of the column that rises from row to row, which only a translated frame asks for. */
  static final String ROW = "quire#row";

  private static final int ROW_BITS = 36;

  /** Some rows of the stretch at a position in its listing. */
  record Piece(int position, Stretch stretch) implements Serializable {}

  /**
   * What one task reads.
   *
   * @param partitionKey the keys that all its rows have, if the scan reports any
   */
  record Task(List<Piece> pieces, InternalRow partitionKey) implements HasPartitionKey {}

  /**
   * What all tasks of a read share.
   *
   * @param whole the columns that are read, as they are stored
   * @param columns the same, with just those fields of structs that are read
   * @param numbered whether the column {@link #ROW} is made here, and not stored
   */
  record Factory(
      Disks disks, StructType whole, StructType columns, List<Predicate> filters, boolean numbered)
      implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return new StretchReader(this, ((Task) task).pieces.iterator());
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new IllegalStateException("Volumes are read in columnar batches");
    }
  }

  private final Factory query;
  private final Iterator<Piece> pieces;
  private final List<Closeable> files = new ArrayList<>();
  private Table table = Columns.beside(List.of());
  private Vector condition = Conditions.all(List.of(), table);
  private Scan scan = new Scan();
  private int row;
  // The rows up to here may match; those from here to the end have not been asked about.
  private int wanted;
  private int end;
  private ColumnarBatch batch = new ColumnarBatch(new ColumnVector[0]);

  private StretchReader(Factory query, Iterator<Piece> pieces) {
    this.query = query;
    this.pieces = pieces;
  }

  @Override
  public boolean next() throws IOException {
    while (row == wanted) {
      if (row < end) {
        Zone zone = condition.zone(row, true);
        wanted = Math.min(end, zone.end());
        row = zone.mayBeTrue() ? row : wanted;
      } else if (pieces.hasNext()) {
        open(pieces.next());
      } else {
        return false;
      }
    }
    scan.seek(row, Math.min(table.pageRows(), wanted - row));
    row += scan.count();
    batch = new ColumnarBatch(BatchColumn.read(table, query.columns, scan), scan.count());
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return batch;
  }

  private void open(Piece piece) throws IOException {
    close();
    Stretch stretch = piece.stretch;
    List<Named> columns = new ArrayList<>();
    Table whole = stretch.open(query.disks, SparkTypes.schema(query.whole), files);
    long first = (long) piece.position << ROW_BITS;
    for (Named column : Named.all(whole)) {
      columns.add(
          column.name().equals(ROW) && query.numbered
              ? column.with(Kernel.ofLongs(DataType.LONG, Sequence.ROWS, number -> first + number))
              : column.with(
                  pruned(
                      column.vector(),
                      query.whole.apply(column.name()).dataType(),
                      query.columns.apply(column.name()).dataType())));
    }
    table = Named.table(columns, whole.extent());
    condition = Conditions.all(query.filters, table);
    scan = new Scan();
    row = stretch.from();
    wanted = row;
    end = stretch.to() == Stretch.UNCOUNTED ? whole.size() : stretch.to();
  }

  private static Vector pruned(
      Vector values,
      org.apache.spark.sql.types.DataType whole,
      org.apache.spark.sql.types.DataType wanted) {
    if (whole.equals(wanted)) {
      return values;
    }
    if (!(whole instanceof StructType all && wanted instanceof StructType some)) {
      return Nesting.mapElements(
          values,
          element -> pruned(element, SparkTypes.element(whole), SparkTypes.element(wanted)));
    }
    List<Named> fields = new ArrayList<>();
    for (StructField field : some.fields()) {
      int position = all.fieldIndex(field.name());
      fields.add(
          Named.of(
              field.name(),
              pruned(
                  Nesting.field(values, position),
                  all.apply(position).dataType(),
                  field.dataType())));
    }
    return StructVector.of(
        DataType.struct(Schema.of(fields.stream().map(Named::field).toList())),
        Nesting.presence(values),
        fields.stream().map(Named::vector).toList());
  }

  @Override
  public void close() throws IOException {
    for (Closeable file : files) {
      file.close();
    }
    files.clear();
  }
}
