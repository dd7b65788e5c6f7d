package quire.io.internal.columnar;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;

/** Turns the numbers that files store into slots, and refuses those that their type cannot hold. */
public final class Foreign {
  /** The type of unsigned 64-bit integers. */
  public static final DataType UNSIGNED_LONG = DataType.decimal(20, 0);

  private static final VarHandle BIG_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  // The upper and lower halves of each power of ten.
  private static final long[] HIGH_POWERS = powers(Long.SIZE);
  private static final long[] LOW_POWERS = powers(0);

  private Foreign() {}

  /** Returns the narrowest type that holds every integer of a width, or of 128 bits, most. */
  public static DataType integer(int bits, boolean signed) {
    if (bits > Long.SIZE) {
      return DataType.decimal(DataType.MAX_PRECISION, 0);
    }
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

  /** Sets a slot of a decimal type. */
  public static void setDecimal(DataType type, Batch out, int i, BigInteger unscaled) {
    if (unscaled.bitLength() >= 2 * Long.SIZE) {
      throw outside(new BigDecimal(unscaled, type.scale()).toPlainString(), type);
    }
    setDecimal(type, out, i, unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
  }

  /** Sets a slot of a decimal type from the bytes of its unscaled value, of any number. */
  public static void setDecimal(
      DataType type,
      Batch out,
      int i,
      byte[] data,
      int from,
      int length,
      ByteOrder order,
      boolean signed) {
    if (order == ByteOrder.BIG_ENDIAN
        && signed
        && length > Long.BYTES
        && length <= 2 * Long.BYTES) {
      long high = (long) BIG_LONG.get(data, from) >> (2 * Long.SIZE - 8 * length);
      setDecimal(type, out, i, high, (long) BIG_LONG.get(data, from + length - Long.BYTES));
      return;
    }
    int step = order == ByteOrder.BIG_ENDIAN ? 1 : -1;
    int at = step > 0 ? from : from + length - 1;
    Damage.check(length > 0, "a decimal has no bytes");
    long sign = signed ? data[at] >> 7 : 0;
    long high = sign;
    long low = sign;
    for (int k = 0; k < length; k++, at += step) {
      if (high >> 55 != sign) {
        throw outside("of " + length + " bytes", type);
      }
      high = (high << 8) | (low >>> 56);
      low = (low << 8) | (data[at] & 0xFF);
    }
    setDecimal(type, out, i, high, low);
  }

  /** Sets a slot of a decimal type from the halves of its unscaled value. */
  static void setDecimal(DataType type, Batch out, int i, long high, long low) {
    long lowSize = high < 0 ? -low : low;
    long highSize = high >= 0 ? high : low == 0 ? -high : ~high;
    int order = Long.compareUnsigned(highSize, HIGH_POWERS[type.precision()]);
    if (order > 0
        || (order == 0 && Long.compareUnsigned(lowSize, LOW_POWERS[type.precision()]) >= 0)) {
      byte[] bytes = ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
      throw outside(new BigDecimal(new BigInteger(bytes), type.scale()).toPlainString(), type);
    }
    if (type.precision() <= Slots.NARROW_DIGITS) {
      out.values[i] = low;
    } else {
      out.setWide(i, high, low);
    }
  }

  /** Sets a slot to the text of a UUID. */
  public static void setUuid(Batch out, int i, byte[] data, int from, int length) {
    ByteBuffer halves = ByteBuffer.wrap(data, from, length);
    out.setString(i, new UUID(halves.getLong(), halves.getLong()).toString());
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

  private static long[] powers(int shift) {
    return IntStream.rangeClosed(0, DataType.MAX_PRECISION)
        .mapToLong(digits -> BigInteger.TEN.pow(digits).shiftRight(shift).longValue())
        .toArray();
  }

  static Damage outside(Object value, DataType type) {
    return new Damage("the stored value " + value + " is outside the range of " + type);
  }
}
