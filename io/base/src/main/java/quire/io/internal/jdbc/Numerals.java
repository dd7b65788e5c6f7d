package quire.io.internal.jdbc;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Texts;

/** Takes numbers from one form to another. Each method gives null where that would change one. */
final class Numerals {
  // No database holds more, and writing out 1e999999999 would take the heap.
  private static final int MOST_DIGITS = 200_000;

  private Numerals() {}

  /** Returns the number that a value is or spells. */
  static @Nullable Number of(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    if (!(value instanceof String text)) {
      return value instanceof Number number ? number : null;
    }
    String plain = text.strip();
    if (plain.equalsIgnoreCase("NaN")) {
      return Double.NaN;
    }
    if (plain.matches("(?i)[-+]?inf(inity)?")) {
      return plain.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    try {
      BigDecimal number = plain.length() > MOST_DIGITS ? null : new BigDecimal(plain);
      return number == null || Math.abs((long) number.scale()) > MOST_DIGITS ? null : number;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  static boolean isFloating(Object value) {
    return value instanceof Double || value instanceof Float;
  }

  /** Returns a finite number as a decimal. A floating fraction counts as it is printed. */
  static @Nullable BigDecimal decimal(Number number) {
    if (!isFloating(number)) {
      return number instanceof BigDecimal given ? given : BigDecimal.valueOf(number.longValue());
    }
    double real = number.doubleValue();
    if (!Double.isFinite(real)) {
      return null;
    }
    return real == Math.rint(real) && Math.abs(real) <= 0x1p64
        ? new BigDecimal(real)
        : new BigDecimal(Texts.of(number));
  }

  /** Returns a number as a long. */
  static @Nullable Long whole(Number number) {
    try {
      BigDecimal exact = decimal(number);
      return exact == null ? null : exact.longValueExact();
    } catch (ArithmeticException e) {
      return null;
    }
  }

  /** Returns the float, or else the double, that reads back as a number. */
  static @Nullable Number floating(Number number, boolean single) {
    Number near = single ? (Number) number.floatValue() : (Number) number.doubleValue();
    if (isFloating(number)) {
      return Double.compare(near.doubleValue(), number.doubleValue()) == 0 ? near : null;
    }
    BigDecimal back = decimal(near);
    return back != null && back.compareTo(decimal(number)) == 0 ? near : null;
  }
}
