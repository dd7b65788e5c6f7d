package quire.io.orc.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.io.internal.columnar.CellText;
import quire.io.internal.columnar.Declared;

/** Puts values, or text and raw bytes, into a vector that orc-core writes from. */
final class Filler implements Declared.Target {
  private final TypeDescription type;
  private final ColumnVector out;

  Filler(TypeDescription type, ColumnVector out) {
    this.type = type;
    this.out = out;
    if (out instanceof DateColumnVector dates) {
      dates.setUsingProlepticCalendar(true);
    } else if (out instanceof TimestampColumnVector moments) {
      moments.setUsingProlepticCalendar(true);
      moments.setIsUTC(true);
    }
  }

  Declared declared(String name, boolean notation) {
    return new Declared(name, type.toString(), false, out instanceof BytesColumnVector, notation);
  }

  /** Takes values of the type that {@link OrcTypes#of} chose this column's for. */
  void values(DataType own, Batch batch) {
    if (own.isNested()) {
      nested(own, batch);
      return;
    }
    boolean nanoseconds = LastSecond.isMoment(own) && own.scale() == 9;
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        missing(i);
      } else if (out instanceof LongColumnVector longs) {
        longs.vector[i] = nanoseconds ? batch.values[i] / 1000 : batch.values[i];
      } else if (out instanceof DoubleColumnVector reals) {
        reals.vector[i] = batch.real(i);
      } else if (out instanceof BytesColumnVector text) {
        Dictionary entries = batch.dictionary;
        text.setRef(
            i, entries.bytes(), entries.start(batch.code(i)), entries.length(batch.code(i)));
      } else if (out instanceof DecimalColumnVector) {
        setDecimal(i, Values.decimal(own, batch, i).unscaledValue());
      } else {
        setMoment(i, Values.instant(own, batch.values[i]));
      }
    }
  }

  private void nested(DataType own, Batch batch) {
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        missing(i);
      }
    }
    if (out instanceof StructColumnVector struct) {
      parts(own.fields().types(), NestedBatches.fields(own, batch), struct.fields);
      return;
    }
    Batch elements = new Batch();
    int[] offsets = NestedBatches.elements(own, batch, elements);
    MultiValuedColumnVector lists = (MultiValuedColumnVector) out;
    lists.childCount = elements.size;
    for (int i = 0; i < batch.size; i++) {
      lists.offsets[i] = offsets[i];
      lists.lengths[i] = (long) offsets[i + 1] - offsets[i];
    }
    DataType element = own.element();
    if (out instanceof MapColumnVector map) {
      parts(
          element.fields().types(), NestedBatches.fields(element, elements), map.keys, map.values);
    } else {
      parts(List.of(element), new Batch[] {elements}, ((ListColumnVector) out).child);
    }
  }

  private void parts(List<DataType> types, Batch[] values, ColumnVector... targets) {
    for (int i = 0; i < targets.length; i++) {
      targets[i].ensureSize(values[i].size, false);
      new Filler(type.getChildren().get(i), targets[i]).values(types.get(i), values[i]);
    }
  }

  @Override
  public void missing(int i) {
    out.noNulls = false;
    out.isNull[i] = true;
  }

  @Override
  public void text(int i, String text) {
    switch (type.getCategory()) {
      case BOOLEAN -> setLong(i, CellText.bool(text) ? 1 : 0);
      case DATE -> setLong(i, CellText.date(text));
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) out).vector[i] =
              CellText.real(text, type.getCategory() == Category.FLOAT);
      case DECIMAL -> setDecimal(i, CellText.decimal(text, type.getPrecision(), type.getScale()));
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          setMoment(
              i, CellText.moment(text, 1000, type.getCategory() == Category.TIMESTAMP_INSTANT));
      default -> setLong(i, CellText.integer(text, bits(), true));
    }
  }

  @Override
  public void bytes(int i, byte[] bytes) {
    long bits = out instanceof BytesColumnVector ? 0 : CellText.bits(bytes);
    switch (type.getCategory()) {
      case BOOLEAN -> setLong(i, CellText.bool(bytes) ? 1 : 0);
      case BYTE, SHORT, INT, LONG, DATE -> setLong(i, bits << (64 - bits()) >> (64 - bits()));
      case FLOAT, DOUBLE -> setReal(i, bits, bytes.length == Float.BYTES);
      case DECIMAL -> {
        BigInteger unscaled =
            bytes.length > Long.BYTES ? new BigInteger(bytes) : BigInteger.valueOf(bits);
        CellText.require(
            new BigDecimal(unscaled).precision() <= type.getPrecision(),
            "ORC cannot keep more digits than the precision");
        setDecimal(i, unscaled);
      }
      case TIMESTAMP, TIMESTAMP_INSTANT -> setMoment(i, Instant.ofEpochMilli(bits));
      case CHAR, VARCHAR -> {
        // The library counts the bytes that start a character, and cuts the rest without a word.
        long characters =
            IntStream.range(0, bytes.length).filter(k -> (bytes[k] & 0xC0) != 0x80).count();
        CellText.require(characters <= type.getMaxLength(), "it is too long");
        ((BytesColumnVector) out).setRef(i, bytes, 0, bytes.length);
      }
      default -> ((BytesColumnVector) out).setRef(i, bytes, 0, bytes.length);
    }
  }

  private int bits() {
    return switch (type.getCategory()) {
      case BYTE -> Byte.SIZE;
      case SHORT -> Short.SIZE;
      case INT, DATE -> Integer.SIZE;
      default -> Long.SIZE;
    };
  }

  private void setLong(int i, long value) {
    ((LongColumnVector) out).vector[i] = value;
  }

  private void setReal(int i, long bits, boolean single) {
    double value = single ? Float.intBitsToFloat((int) bits) : Slots.real(bits);
    CellText.require(
        bits
            == (single
                ? Integer.toUnsignedLong(Float.floatToIntBits((float) value))
                : Double.doubleToLongBits(value)),
        "ORC cannot keep the sign or payload of a NaN, though Parquet can");
    CellText.require(
        type.getCategory() == Category.DOUBLE || Double.compare((float) value, value) == 0,
        "ORC cannot keep these bits of a double in a float; give exactly 4 bytes");
    ((DoubleColumnVector) out).vector[i] = value;
  }

  private void setDecimal(int i, BigInteger unscaled) {
    ((DecimalColumnVector) out)
        .vector[i].setFromBigIntegerBytesAndScale(unscaled.toByteArray(), type.getScale());
  }

  /** Like Arrow's writer, this one marks the {@link LastSecond} by a negative fraction. */
  private void setMoment(int i, Instant moment) {
    TimestampColumnVector moments = (TimestampColumnVector) out;
    boolean ambiguous = moment.getEpochSecond() == -1 && moment.getNano() >= 1_000_000;
    moments.time[i] = moment.toEpochMilli();
    moments.nanos[i] = moment.getNano() - (ambiguous ? 1_000_000_000 : 0);
  }
}
