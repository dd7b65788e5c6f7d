package quire.io.internal.columnar;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;

/** Turns the numbers that files store into slots, and refuses those that their type cannot hold. */
public final class Foreign {
  /** The type of unsigned 64-bit integers. */
  public static final DataType UNSIGNED_LONG = DataType.decimal(20, 0);

  private static final BigInteger[] POWERS =
      IntStream.rangeClosed(0, DataType.MAX_PRECISION)
          .mapToObj(BigInteger.TEN::pow)
          .toArray(BigInteger[]::new);

  private Foreign() {}

  /** Returns the narrowest type that holds every integer of a width. */
  public static DataType integer(int bits, boolean signed) {
    return switch (signed ? bits : 2 * bits) {
      case 8 -> DataType.BYTE;
      case 16 -> DataType.SHORT;
      case 32 -> DataType.INT;
      case 64 -> DataType.LONG;
      default -> UNSIGNED_LONG;
    };
  }

  /** Returns the type of a moment. */
  public static DataType moment(boolean utc, boolean nanoseconds) {
    if (utc) {
      return nanoseconds ? DataType.INSTANT_NS : DataType.INSTANT;
    }
    return nanoseconds ? DataType.DATETIME_NS : DataType.DATETIME;
  }

  /** Returns whether there is a decimal type with these digits. */
  public static boolean isDecimal(int precision, int scale) {
    return precision > 0 && precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision;
  }

  /** Returns the function that multiplies a stored number into a slot, and checks its range. */
  public static LongUnaryOperator scaled(DataType type, long factor) {
    long min = Slots.min(type) / factor;
    long max = Slots.max(type) / factor;
    return value -> {
      if (value < min || value > max) {
        throw outside(value, type);
      }
      return value * factor;
    };
  }

  /** Sets a slot of a decimal type. */
  public static void setDecimal(DataType type, Batch out, int i, BigInteger unscaled) {
    if (unscaled.abs().compareTo(POWERS[type.precision()]) >= 0) {
      throw outside(new BigDecimal(unscaled, type.scale()).toPlainString(), type);
    }
    if (Slots.isText(type)) {
      out.setText(i, Slots.wideBytes(unscaled));
    } else {
      out.values[i] = unscaled.longValue();
    }
  }

  /** Returns the 64 bits of a long as a number that is not negative. */
  public static BigInteger unsigned(long bits) {
    return new BigInteger(1, ByteBuffer.allocate(Long.BYTES).putLong(bits).array());
  }

  /** Returns the slot of an IEEE 754 half-precision number. */
  public static long half(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return Slots.bits((bits & 0x8000) == 0 ? magnitude : -magnitude);
  }

  /** Returns the slot of a moment from a file that does not state the unit of its timestamps. */
  public static long moment(DataType type, Instant moment) {
    try {
      return Values.slot(type, moment);
    } catch (ArithmeticException e) {
      if (type.scale() == 6 && moment.getNano() % 1000 != 0) {
        throw new Damage(
            "the timestamp "
                + moment
                + " is finer than those before it; set the option nanoseconds");
      }
      throw outside(moment, type);
    }
  }

  private static Damage outside(Object value, DataType type) {
    return new Damage("the stored value " + value + " is outside the range of " + type);
  }
}
