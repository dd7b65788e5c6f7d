package quire.io.parquet.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Foreign;

/**
 * How the values of a primitive Parquet column become slots. A column stores either numbers, which
 * arrive as longs (a float or double as its slot), or bytes.
 */
record Leaf(
    DataType type, Setter<Long> wide, @Nullable LongUnaryOperator narrow, Setter<Binary> bytes) {
  static final int JULIAN_1970 = 2_440_588;

  private static final Set<LogicalTypeAnnotation> TEXTS =
      Set.of(
          LogicalTypeAnnotation.stringType(),
          LogicalTypeAnnotation.enumType(),
          LogicalTypeAnnotation.jsonType());

  /** Sets a slot of a batch. */
  @FunctionalInterface
  interface Setter<T> {
    void set(Batch out, int i, T value);
  }

  /** Returns the leaf of a type, or null if Quire has none to match. */
  static @Nullable Leaf of(PrimitiveType stored, boolean nanoseconds) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return Foreign.isDecimal(decimal.getPrecision(), decimal.getScale())
          ? decimal(DataType.decimal(decimal.getPrecision(), decimal.getScale()))
          : null;
    }
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN -> ofNumbers(DataType.BOOL, value -> value);
      case FLOAT -> ofNumbers(DataType.FLOAT, value -> value);
      case DOUBLE -> ofNumbers(DataType.DOUBLE, value -> value);
      case INT32 -> integer(logical, DataType.INT);
      case INT64 -> integer(logical, DataType.LONG);
      case INT96 -> {
        DataType type = Foreign.moment(false, nanoseconds);
        yield ofBytes(type, (out, i, value) -> out.values[i] = Foreign.moment(type, int96(value)));
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> binary(logical);
    };
  }

  static long perSecond(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000;
      case MICROS -> 1_000_000;
      case NANOS -> 1_000_000_000;
    };
  }

  /** Returns the moment of eight bytes of nanoseconds in the day and four of Julian day. */
  static Instant int96(Binary value) {
    ByteBuffer bytes = value.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    long days = (long) bytes.getInt() - JULIAN_1970;
    if (nanos < 0 && days < -JULIAN_1970) {
      // Spark lets its count of microseconds wrap around for the latest years that it can hold.
      return Values.instant(DataType.DATETIME, days * 86_400_000_000L + nanos / 1000);
    }
    return Instant.ofEpochSecond(days * 86_400, nanos);
  }

  void set(Batch out, int i, long number) {
    if (narrow != null) {
      out.values[i] = narrow.applyAsLong(number);
    } else {
      wide.set(out, i, number);
    }
  }

  /** Sets a slot from a value as parquet-java boxes it. */
  void setBoxed(Batch out, int i, Object value) {
    if (value instanceof Binary binary) {
      bytes.set(out, i, binary);
    } else if (value instanceof Boolean bool) {
      set(out, i, bool ? 1 : 0);
    } else {
      Number number = (Number) value;
      set(out, i, type.isFloating() ? Slots.bits(number.doubleValue()) : number.longValue());
    }
  }

  /** Returns the Java object of a value as parquet-java boxes it. */
  @Nullable Object object(Object value) {
    Batch one = new Batch().reset(1);
    setBoxed(one, 0, value);
    return Values.get(type, one, 0);
  }

  private static Leaf integer(@Nullable LogicalTypeAnnotation logical, DataType plain) {
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      DataType type = Foreign.integer(integer.getBitWidth(), integer.isSigned());
      if (type.equals(Foreign.UNSIGNED_LONG)) {
        Setter<Long> wide =
            (out, i, value) -> Foreign.setDecimal(type, out, i, Foreign.unsigned(value));
        return new Leaf(type, wide, null, Leaf::never);
      }
      boolean unsignedInt = !integer.isSigned() && integer.getBitWidth() == 32;
      return unsignedInt ? ofNumbers(type, value -> value & 0xFFFFFFFFL) : scaled(type, 1);
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      return scaled(DataType.TIME, 1_000_000_000 / perSecond(time.getUnit()));
    }
    if (logical instanceof TimestampLogicalTypeAnnotation moment) {
      DataType type = Foreign.moment(moment.isAdjustedToUTC(), moment.getUnit() == TimeUnit.NANOS);
      return scaled(type, Slots.perSecond(type) / perSecond(moment.getUnit()));
    }
    if (LogicalTypeAnnotation.unknownType().equals(logical)) {
      return new Leaf(DataType.STRING, Leaf::never, null, Leaf::never);
    }
    return ofNumbers(
        logical instanceof DateLogicalTypeAnnotation ? DataType.DATE : plain, value -> value);
  }

  private static Leaf decimal(DataType type) {
    return new Leaf(
        type,
        (out, i, value) -> Foreign.setDecimal(type, out, i, BigInteger.valueOf(value)),
        Slots.isText(type) ? null : Foreign.scaled(type, 1),
        (out, i, value) -> Foreign.setDecimal(type, out, i, new BigInteger(value.getBytes())));
  }

  private static Leaf binary(@Nullable LogicalTypeAnnotation logical) {
    if (LogicalTypeAnnotation.float16Type().equals(logical)) {
      return ofBytes(
          DataType.FLOAT,
          (out, i, value) -> out.values[i] = Foreign.half(value.get2BytesLittleEndian()));
    }
    if (LogicalTypeAnnotation.uuidType().equals(logical)) {
      return ofBytes(
          DataType.STRING,
          (out, i, value) -> {
            ByteBuffer halves = value.toByteBuffer().order(ByteOrder.BIG_ENDIAN);
            out.setString(i, new UUID(halves.getLong(), halves.getLong()).toString());
          });
    }
    return ofBytes(
        logical != null && TEXTS.contains(logical) ? DataType.STRING : DataType.BINARY,
        (out, i, value) -> {
          Dictionary text = out.ownDictionary();
          int code = text.allocate(value.length());
          value.toByteBuffer().get(text.bytes(), text.start(code), value.length());
          out.values[i] = code;
        });
  }

  private static Leaf scaled(DataType type, long factor) {
    return ofNumbers(type, Foreign.scaled(type, factor));
  }

  private static Leaf ofNumbers(DataType type, LongUnaryOperator slot) {
    return new Leaf(type, Leaf::never, slot, Leaf::never);
  }

  static Leaf ofBytes(DataType type, Setter<Binary> bytes) {
    return new Leaf(type, Leaf::never, null, bytes);
  }

  private static void never(Batch out, int i, Object value) {
    throw new Damage("it holds a value that its type does not allow");
  }
}
