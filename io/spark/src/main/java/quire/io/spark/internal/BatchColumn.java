package quire.io.spark.internal;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/** Shows Spark a batch, without copying it. */
final class BatchColumn extends ColumnVector {
  private final DataType own;
  private final Batch batch;
  // A struct's fields, or a list's elements and where those of each list start.
  private final BatchColumn[] parts;
  private int[] offsets = new int[0];

  BatchColumn(DataType own, org.apache.spark.sql.types.DataType type, Batch batch) {
    super(type);
    this.own = own;
    this.batch = batch;
    if (type instanceof StructType struct) {
      Batch[] fields = NestedBatches.fields(own, batch);
      parts = new BatchColumn[fields.length];
      Arrays.setAll(
          parts,
          i -> new BatchColumn(own.fields().get(i).type(), struct.apply(i).dataType(), fields[i]));
    } else if (own.isNested()) {
      Batch elements = new Batch();
      offsets = NestedBatches.elements(own, batch, elements);
      parts =
          new BatchColumn[] {new BatchColumn(own.element(), SparkTypes.element(type), elements)};
      if (type instanceof MapType && parts[0].parts[0].hasNull()) {
        throw new QuireException(
            "A column that Spark wrote as a map now has a null key, which Spark's maps cannot");
      }
    } else {
      parts = new BatchColumn[0];
    }
  }

  /** Reads the rows that a scan is on. */
  static BatchColumn[] read(Table table, StructType types, Scan scan) {
    BatchColumn[] columns = new BatchColumn[types.size()];
    Arrays.setAll(
        columns,
        i ->
            new BatchColumn(
                table.vector(i).type(), types.apply(i).dataType(), scan.read(table.vector(i))));
    return columns;
  }

  /** Returns a value that shares nothing with the batch. */
  @Nullable Object copy(int i) {
    if (!own.isNested() || batch.isNull(i)) {
      return SparkValues.get(own, batch, i);
    }
    if (type instanceof StructType) {
      return new GenericInternalRow(Stream.of(parts).map(field -> field.copy(i)).toArray());
    }
    return type instanceof MapType
        ? new ArrayBasedMapData(copy(parts[0].parts[0], i), copy(parts[0].parts[1], i))
        : copy(parts[0], i);
  }

  private ArrayData copy(BatchColumn elements, int list) {
    return new GenericArrayData(
        IntStream.range(offsets[list], offsets[list + 1]).mapToObj(elements::copy).toArray());
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    return batch.hasNulls ? (int) IntStream.range(0, batch.size).filter(batch::isNull).count() : 0;
  }

  @Override
  public boolean isNullAt(int i) {
    return batch.isNull(i);
  }

  @Override
  public boolean getBoolean(int i) {
    return batch.values[i] != 0;
  }

  @Override
  public byte getByte(int i) {
    return (byte) batch.values[i];
  }

  @Override
  public short getShort(int i) {
    return (short) batch.values[i];
  }

  @Override
  public int getInt(int i) {
    return (int) batch.values[i];
  }

  @Override
  public long getLong(int i) {
    return batch.values[i];
  }

  @Override
  public float getFloat(int i) {
    return (float) batch.real(i);
  }

  @Override
  public double getDouble(int i) {
    return batch.real(i);
  }

  @Override
  public @Nullable Decimal getDecimal(int i, int precision, int scale) {
    return batch.isNull(i) ? null : SparkValues.decimal(batch, i, precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int i) {
    Dictionary text = batch.dictionary;
    return batch.isNull(i)
        ? null
        : UTF8String.fromBytes(text.bytes(), text.start(batch.code(i)), text.length(batch.code(i)));
  }

  @Override
  public byte @Nullable [] getBinary(int i) {
    return batch.isNull(i) ? null : batch.dictionary.copy(batch.code(i));
  }

  @Override
  public @Nullable ColumnarArray getArray(int i) {
    return batch.isNull(i)
        ? null
        : new ColumnarArray(parts[0], offsets[i], offsets[i + 1] - offsets[i]);
  }

  @Override
  public @Nullable ColumnarMap getMap(int i) {
    return batch.isNull(i)
        ? null
        : new ColumnarMap(
            parts[0].parts[0], parts[0].parts[1], offsets[i], offsets[i + 1] - offsets[i]);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return parts[ordinal];
  }

  @Override
  public void close() {}
}
