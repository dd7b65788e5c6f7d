package quire.core.internal.function.scalar;

import java.math.BigInteger;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;

/** A signed integer in two longs, which a kernel reuses for each row. Overflow is reported. */
public final class Int128 {
  private static final Int128[] POWERS = new Int128[DataType.MAX_PRECISION + 1];

  static {
    for (int digits = 0; digits < POWERS.length; digits++) {
      BigInteger power = BigInteger.TEN.pow(digits);
      POWERS[digits] = new Int128().set(power.shiftRight(64).longValue(), power.longValue());
    }
  }

  private long high;
  private long low;

  public long high() {
    return high;
  }

  public long low() {
    return low;
  }

  public Int128 set(long upper, long lower) {
    high = upper;
    low = lower;
    return this;
  }

  /** Takes the unscaled value in a slot of a {@linkplain Decimals#compact compact} batch. */
  public Int128 set(Batch batch, int i) {
    long slot = batch.values[i];
    return Decimals.areLongs(batch)
        ? set(slot >> 63, slot)
        : set(Slots.high(batch.dictionary, (int) slot), Slots.low(batch.dictionary, (int) slot));
  }

  /** Adds a number, and returns false, changing nothing, if the sum does not fit. */
  public boolean add(long upper, long lower) {
    long sum = low + lower;
    long top = high + upper + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0);
    if (((high ^ top) & (upper ^ top)) < 0) {
      return false;
    }
    set(top, sum);
    return true;
  }

  Int128 negate() {
    return set(~high + (low == 0 ? 1 : 0), -low);
  }

  /** Multiplies by a power of ten, and returns false if the product does not fit. */
  boolean shift(int digits) {
    return digits == 0 || multiply(POWERS[digits]);
  }

  /** Multiplies by a number, and returns false if the product does not fit. */
  boolean multiply(Int128 other) {
    boolean negative = (high ^ other.high) < 0;
    long otherLow = other.high < 0 ? -other.low : other.low;
    long otherHigh = other.high < 0 ? ~other.high + (other.low == 0 ? 1 : 0) : other.high;
    if (high < 0) {
      negate();
    }
    if (high != 0 && otherHigh != 0) {
      return false;
    }
    long upper = high | otherHigh;
    long factor = high != 0 ? otherLow : low;
    long cross = upper * factor;
    long carry = unsignedHigh(low, otherLow);
    if (unsignedHigh(upper, factor) != 0 || (cross | carry | (cross + carry)) < 0) {
      return false;
    }
    set(cross + carry, low * otherLow);
    if (negative) {
      negate();
    }
    return true;
  }

  /** Returns whether this has at most so many digits. */
  public boolean fits(int digits) {
    long lower = high < 0 ? -low : low;
    long upper = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
    Int128 limit = POWERS[digits];
    return upper != limit.high
        ? upper >= 0 && upper < limit.high
        : Long.compareUnsigned(lower, limit.low) < 0;
  }

  public BigInteger toBigInteger() {
    return BigInteger.valueOf(high)
        .add(BigInteger.valueOf(low >>> 63))
        .shiftLeft(64)
        .add(BigInteger.valueOf(low));
  }

  private static long unsignedHigh(long a, long b) {
    return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
  }
}
