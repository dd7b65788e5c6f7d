package quire.io.internal.columnar;

import java.time.DateTimeException;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;

/** What the numbers that a file stores stand for: a type, and the way from each to its slot. */
public final class Meaning {
  private static final int SECONDS_DIGITS = 19;

  private final DataType type;
  private final long min;
  private final long max;
  private final @Nullable Setter setter;

  @FunctionalInterface
  private interface Setter {
    void set(Batch out, int i, long number);
  }

  private Meaning(DataType type, long min, long max, @Nullable Setter setter) {
    this.type = type;
    this.min = min;
    this.max = max;
    this.setter = setter;
  }

  /** Returns the meaning of numbers that are slots already, whatever their bits. */
  public static Meaning same(DataType type) {
    return new Meaning(type, Long.MIN_VALUE, Long.MAX_VALUE, null);
  }

  /** Returns the meaning of numbers that are multiplied into slots, which must fit the type. */
  public static Meaning scaled(DataType type, long factor) {
    return new Meaning(
        type,
        Slots.min(type) / factor,
        Slots.max(type) / factor,
        factor == 1 ? null : (out, i, number) -> out.values[i] = number * factor);
  }

  /** Returns the meaning of numbers whose slots a function gives. */
  public static Meaning mapped(DataType type, LongUnaryOperator slot) {
    Meaning checked = type.isFloating() || Slots.isText(type) ? same(type) : scaled(type, 1);
    return any(
        type,
        (out, i, number) -> {
          try {
            checked.set(out, i, slot.applyAsLong(number));
          } catch (ArithmeticException | DateTimeException e) {
            throw Foreign.outside(number, type);
          }
        });
  }

  /** Returns the meaning of the unscaled values of a decimal type. */
  public static Meaning decimal(DataType type) {
    return Slots.isText(type)
        ? any(type, (out, i, number) -> Foreign.setDecimal(type, out, i, number >> 63, number))
        : scaled(type, 1);
  }

  /** Returns the meaning of 64 bits without a sign. */
  public static Meaning unsignedLong() {
    DataType type = Foreign.UNSIGNED_LONG;
    return any(type, (out, i, number) -> Foreign.setDecimal(type, out, i, 0, number));
  }

  /** Returns the meaning of a duration in units of {@code 10^-digits} seconds: its seconds. */
  public static Meaning duration(int digits) {
    return decimal(DataType.decimal(SECONDS_DIGITS, digits));
  }

  /** Returns the meaning of a moment in units of {@code 10^-digits} seconds from 1970. */
  public static Meaning moment(boolean utc, int digits) {
    DataType type = Foreign.moment(utc, digits == 9);
    return scaled(type, Slots.powerOfTen(type.scale() - digits));
  }

  /**
   * Returns the meaning of a column that Spark has noted a type for, where the stored one alone
   * does not tell it.
   */
  public static @Nullable Meaning ofSpark(String noted) {
    if (noted.equals("timestamp_ntz")) {
      return moment(false, 6);
    }
    return noted.matches("interval (day|hour|minute|second).*") ? duration(6) : null;
  }

  private static Meaning any(DataType type, Setter setter) {
    return new Meaning(type, Long.MIN_VALUE, Long.MAX_VALUE, setter);
  }

  public DataType type() {
    return type;
  }

  /** Returns whether every number is its own slot. */
  public boolean isSame() {
    return setter == null;
  }

  /** Sets a slot to what a number stands for. */
  public void set(Batch out, int i, long number) {
    if (number < min || number > max) {
      throw Foreign.outside(number, type);
    }
    if (setter == null) {
      out.values[i] = number;
    } else {
      setter.set(out, i, number);
    }
  }

  /** Turns the numbers of a batch into slots. */
  public void apply(Batch numbers) {
    if (setter == null && surelyFit(numbers.values, numbers.size)) {
      return;
    }
    for (int i = 0; i < numbers.size; i++) {
      if (!numbers.isNull(i)) {
        set(numbers, i, numbers.values[i]);
      }
    }
  }

  /** A test without branches. Either difference is negative, or has wrapped, for a misfit. */
  private boolean surelyFit(long[] numbers, int count) {
    if (min == Long.MIN_VALUE && max == Long.MAX_VALUE) {
      return true;
    }
    long low = min;
    long high = max;
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= (numbers[i] - low) | (high - numbers[i]);
    }
    return signs >= 0;
  }
}
