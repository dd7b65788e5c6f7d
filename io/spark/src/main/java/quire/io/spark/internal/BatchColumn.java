package quire.io.spark.internal;

import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;

/** Shows Spark a batch, without copying it. */
final class BatchColumn extends ColumnVector {
  private final Batch batch;

  BatchColumn(org.apache.spark.sql.types.DataType type, Batch batch) {
    super(type);
    this.batch = batch;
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
    if (batch.isNull(i)) {
      return null;
    }
    return precision <= Slots.NARROW_DIGITS
        ? Decimal.createUnsafe(batch.values[i], precision, scale)
        : Decimal.apply(
            new BigDecimal(Slots.wideValue(batch.dictionary, batch.code(i)), scale),
            precision,
            scale);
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
  public ColumnarArray getArray(int i) {
    throw notNested();
  }

  @Override
  public ColumnarMap getMap(int i) {
    throw notNested();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw notNested();
  }

  @Override
  public void close() {}

  private IllegalStateException notNested() {
    return new IllegalStateException(type + " has no parts");
  }
}
