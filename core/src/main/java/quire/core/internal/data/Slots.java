package quire.core.internal.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import quire.core.DataType;

/**
 * How each type fills the one {@code long} that a value has in a {@link Batch}.
 *
 * <ul>
 *   <li>BOOL is 0 or 1, an integer is itself, and a decimal of up to 18 digits is its unscaled
 *       value.
 *   <li>DATE counts days from 1970 within the range of an int, and TIME nanoseconds from midnight.
 *       DATETIME and INSTANT count their unit from 1970.
 *   <li>FLOAT and DOUBLE are the bits of a double.
 *   <li>The rest are <em>text</em>: a code into the batch's dictionary. STRING is UTF-8. A wider
 *       decimal is 16 big-endian bytes with the sign bit flipped, so that it sorts as its bytes do.
 *       Lists and structs are the bytes that {@link NestedBatches} describes.
 * </ul>
 */
public final class Slots {
  /** The most digits of a decimal that is held in a long. */
  public static final int NARROW_DIGITS = 18;

  private static final long NAN = bits(Double.NaN);

  private static final VarHandle HALVES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Slots() {}

  /** Returns whether values of this type are byte strings. */
  public static boolean isText(DataType type) {
    return switch (TypeKind.of(type)) {
      case STRING, BINARY, LIST, STRUCT -> true;
      case DECIMAL -> type.precision() > NARROW_DIGITS;
      default -> false;
    };
  }

  public static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  public static double real(long slot) {
    return Double.longBitsToDouble(slot);
  }

  /**
   * Maps the bits of a double to a long that orders and equates as Quire does: the zeros are equal,
   * and NaN is one value above all others. Negating the key is negating the number.
   */
  public static long orderKey(long slot) {
    long magnitude = slot & Long.MAX_VALUE;
    long sign = slot >> 63;
    long isNan = (0x7FF0000000000000L - magnitude) >> 63;
    return (((magnitude ^ sign) - sign) & ~isNan) | (NAN & isNan);
  }

  /** Returns whether some of the slots of doubles from {@code from} to {@code to} is a NaN. */
  public static boolean anyNan(long[] slots, int from, int to) {
    long any = 0;
    for (int i = from; i < to; i++) {
      any |= 0x7FF0000000000000L - (slots[i] & Long.MAX_VALUE);
    }
    return any < 0;
  }

  /** Returns 1 if {@code a < b} and otherwise 0, with no branch to mispredict. */
  public static long less(long a, long b) {
    long difference = a - b;
    return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
  }

  /** Returns the bits of the double that has this order key. */
  public static long fromOrderKey(long key) {
    return key < 0 ? -key | Long.MIN_VALUE : key;
  }

  /** Returns the smallest slot of a type that is neither floating nor text. */
  public static long min(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL, TIME -> 0;
      case DECIMAL -> -max(type);
      default -> ~max(type);
    };
  }

  /** Returns the largest slot of a type that is neither floating nor text. */
  public static long max(DataType type) {
    return switch (TypeKind.of(type)) {
      case BOOL -> 1;
      case BYTE -> Byte.MAX_VALUE;
      case SHORT -> Short.MAX_VALUE;
      case INT, DATE -> Integer.MAX_VALUE;
      case TIME -> 86_400 * powerOfTen(9) - 1;
      case DECIMAL -> powerOfTen(type.precision()) - 1;
      default -> Long.MAX_VALUE;
    };
  }

  /** Returns ten to the power of 0 to 18. */
  public static long powerOfTen(int exponent) {
    long power = 1;
    for (int i = 0; i < exponent; i++) {
      power *= 10;
    }
    return power;
  }

  /** Returns the units in a second of TIME, DATETIME or INSTANT. */
  public static long perSecond(DataType type) {
    return type.scale() == 9 ? 1_000_000_000 : 1_000_000;
  }

  /** Returns the bytes of a wide decimal, whose unscaled value has at most 38 digits. */
  public static byte[] wideBytes(BigInteger unscaled) {
    byte[] bytes = new byte[16];
    putWide(bytes, 0, unscaled.shiftRight(64).longValue(), unscaled.longValue());
    return bytes;
  }

  static void putWide(byte[] bytes, int at, long high, long low) {
    HALVES.set(bytes, at, high ^ Long.MIN_VALUE);
    HALVES.set(bytes, at + 8, low);
  }

  /** Returns the upper 64 bits of a wide decimal's unscaled value. */
  public static long high(Dictionary dictionary, int code) {
    return (long) HALVES.get(dictionary.bytes(), dictionary.start(code)) ^ Long.MIN_VALUE;
  }

  /** Returns the lower 64 bits of a wide decimal's unscaled value. */
  public static long low(Dictionary dictionary, int code) {
    return (long) HALVES.get(dictionary.bytes(), dictionary.start(code) + 8);
  }

  /** Returns the unscaled value of a wide decimal. */
  public static BigInteger wideValue(Dictionary dictionary, int code) {
    byte[] bytes = dictionary.copy(code);
    bytes[0] ^= Byte.MIN_VALUE;
    return new BigInteger(bytes);
  }
}
