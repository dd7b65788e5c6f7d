package quire.core.internal.function.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/**
 * Reads numbers. Unless the type is given, it declines what a number would not preserve: leading
 * zeros, telephone numbers, and whole numbers that a double would round.
 */
final class Numbers extends Reading {
  private static final int LONGEST = 1100;
  private static final int MOST_DIGITS = 18;
  private static final int TELEPHONE_DIGITS = 8;
  private static final long ZEROS = Spans.spread('0');
  private static final long[] POWERS = new long[MOST_DIGITS + 1];
  // The least number of each count of digits that has no leading zero. No number has 0 or -1
  // digits.
  private static final long[] LEAST = new long[32];

  static {
    Arrays.setAll(POWERS, Slots::powerOfTen);
    Arrays.fill(LEAST, Long.MAX_VALUE);
    System.arraycopy(POWERS, 0, LEAST, 1, POWERS.length);
    LEAST[1] = 0;
  }

  private final byte mark;
  private final boolean grouped;
  private final boolean given;
  private final boolean floating;
  private final long min;
  private final long max;

  /** Creates a reading. If {@code grouped}, the other mark may stand between thousands. */
  Numbers(DataType type, char mark, boolean grouped, boolean given) {
    super(type);
    this.mark = (byte) mark;
    this.grouped = grouped;
    this.given = given;
    floating = type.isFloating();
    min = Slots.min(type);
    max = Slots.max(type);
  }

  @Override
  char mark() {
    return grouped || given || floating ? (char) mark : 0;
  }

  @Override
  int readCommon(Spans spans, int start, long[] values) {
    return switch (TypeKind.of(type())) {
      case LONG -> readLongs(spans, start, values, 16);
      case INT -> readLongs(spans, start, values, 9);
      case DOUBLE -> readDoubles(spans, start, values);
      default -> start;
    };
  }

  /** Reads whole numbers of up to so many digits, which are 8 to 16. */
  private static int readLongs(Spans spans, int start, long[] values, int most) {
    byte[] data = spans.data;
    long[] cells = spans.cells;
    int first = spans.first;
    int count = spans.count;
    for (int i = start; i < count; i++) {
      long cell = cells[first + i];
      int from = Spans.from(cell);
      int length = Spans.to(cell) - from;
      long word = Spans.word(data, from);
      int minus = isMinus(word);
      long value;
      if (length <= Long.BYTES) {
        value = digits(word >>> (8 * minus), length - minus);
      } else if (length - minus <= most) {
        value = manyDigits(data, from + minus, length - minus);
      } else {
        return i;
      }
      if (value < LEAST[(length - minus) & 31]) {
        return i;
      }
      values[i] = (value ^ -minus) + minus;
    }
    return count;
  }

  /** Reads numbers of up to seven digits before the mark and sixteen after. */
  private int readDoubles(Spans spans, int start, long[] values) {
    byte[] data = spans.data;
    long[] cells = spans.cells;
    int first = spans.first;
    int count = spans.count;
    long marks = Spans.spread(mark);
    for (int i = start; i < count; i++) {
      long cell = cells[first + i];
      int minus = isMinus(data[Spans.from(cell)]);
      int from = Spans.from(cell) + minus;
      int length = Spans.to(cell) - from;
      long word = Spans.word(data, from);
      int before = Math.min(length, Long.numberOfTrailingZeros(Spans.zeros(word ^ marks)) >>> 3);
      int after = Math.max(0, length - before - 1);
      long whole = digits(word, before);
      if (before > 7 || after > 16 || whole < LEAST[before & 31]) {
        return i;
      }
      long fraction = after == 0 ? 0 : manyDigits(data, from + before + 1, after);
      long mantissa = whole * POWERS[after] + fraction;
      boolean exact = before + after <= MOST_DIGITS && mantissa <= 1L << 53;
      if (fraction < 0 || (!exact && mark != '.')) {
        return i;
      }
      double value = exact ? mantissa / (double) POWERS[after] : nearest(data, from, length);
      values[i] = Slots.bits(value) | ((long) minus << 63);
    }
    return count;
  }

  /** Returns 1 if the lowest byte is a minus, and otherwise 0. */
  private static int isMinus(long word) {
    return ((((int) word & 0xFF) ^ '-') - 1) >>> 31;
  }

  /** Returns the number in 1 to 16 bytes, or a negative one unless all are digits. */
  private static long manyDigits(byte[] data, int from, int length) {
    if (length <= Long.BYTES) {
      return digits(Spans.word(data, from), length);
    }
    long high = digits(Spans.word(data, from), length - Long.BYTES);
    long low = digits(Spans.word(data, from + length - Long.BYTES), Long.BYTES);
    return (high | low) < 0 ? -1 : high * 100_000_000 + low;
  }

  /** Returns the number in the first 1 to 8 bytes of a word, or -1 unless all are digits. */
  private static long digits(long word, int length) {
    long digits = (word ^ ZEROS) << (-8 * length);
    if ((((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L) != 0) {
      return -1;
    }
    long pairs = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (1 + (100 << 16))) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * (1 + (10_000L << 32))) >>> 32;
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    if (from == to || to - from > LONGEST) {
      return false;
    }
    int sign = data[from] == '-' || data[from] == '+' ? 1 : 0;
    boolean negative = data[from] == '-';
    int start = from + sign;
    int at = start;
    long mantissa = 0;
    for (; at < to && isDigit(data[at]); at++) {
      mantissa = 10 * mantissa + (data[at] - '0');
    }
    int before = at - start;
    boolean whole = at == to;
    int after = 0;
    if (at < to && data[at] == mark) {
      for (at++; at < to && isDigit(data[at]); at++, after++) {
        mantissa = 10 * mantissa + (data[at] - '0');
      }
    }
    if (before + after == 0 || (at < to && !isExponent(data, at, to))) {
      return parseOther(data, from, to, out, i);
    }
    boolean code =
        (before > 1 && data[start] == '0')
            || (whole && data[from] == '+' && before >= TELEPHONE_DIGITS);
    if (!given && (code || (!whole && !floating))) {
      return false;
    }
    boolean small = at == to && before + after <= MOST_DIGITS;
    if (TypeKind.of(type()) == TypeKind.DOUBLE && small && mantissa <= 1L << 53) {
      double value = (double) mantissa / (double) POWERS[after];
      out.values[i] = Slots.bits(negative ? -value : value);
      return true;
    }
    if (floating) {
      return parseFloating(data, from, to, out, i)
          && (out.real(i) != 0 || isZero(data, start, at))
          && (given || !whole || isExact(ascii(data, from, to), out.real(i)));
    }
    int scale = type().scale();
    if (small && after <= scale && before + scale <= MOST_DIGITS && !Slots.isText(type())) {
      out.values[i] = (negative ? -mantissa : mantissa) * POWERS[scale - after];
      return out.values[i] >= min && out.values[i] <= max;
    }
    return Values.trySet(type(), out, i, new BigDecimal(ascii(data, from, to).replace(',', '.')));
  }

  private boolean parseFloating(byte[] data, int from, int to, Batch out, int i) {
    if (mark != '.') {
      byte[] plain = ascii(data, from, to).replace(',', '.').getBytes(StandardCharsets.ISO_8859_1);
      out.values[i] = Slots.bits(nearest(plain, 0, plain.length));
    } else {
      out.values[i] = Slots.bits(nearest(data, from, to - from));
    }
    return Double.isFinite(out.real(i));
  }

  private double nearest(byte[] data, int from, int length) {
    return TypeKind.of(type()) == TypeKind.FLOAT
        ? JavaFloatParser.parseFloat(data, from, length)
        : JavaDoubleParser.parseDouble(data, from, length);
  }

  private static boolean isZero(byte[] data, int from, int to) {
    for (int at = from; at < to; at++) {
      if (data[at] > '0') {
        return false;
      }
    }
    return true;
  }

  private static boolean isExact(String whole, double value) {
    BigDecimal exact = new BigDecimal(whole);
    return exact.toBigInteger().bitLength() < 64 && exact.compareTo(new BigDecimal(value)) == 0;
  }

  private static boolean isExponent(byte[] data, int from, int to) {
    int start = from + 1 < to && (data[from + 1] == '-' || data[from + 1] == '+') ? 2 : 1;
    boolean valid = (data[from] | 0x20) == 'e' && to - from > start && to - from <= start + 4;
    for (int at = from + start; valid && at < to; at++) {
      valid = isDigit(data[at]);
    }
    return valid;
  }

  /** Reads the words for what is not finite, the typographic minus, and grouped digits. */
  private boolean parseOther(byte[] data, int from, int to, Batch out, int i) {
    String text = new String(data, from, to - from, StandardCharsets.UTF_8);
    String signed = text.charAt(0) == '\u2212' ? "-" + text.substring(1) : text;
    int sign = signed.charAt(0) == '-' || signed.charAt(0) == '+' ? 1 : 0;
    double special =
        switch (given ? signed.substring(sign).toLowerCase(Locale.ROOT) : signed.substring(sign)) {
          case "NaN", "nan" -> Double.NaN;
          case "Infinity", "infinity", "Inf", "inf" ->
              signed.charAt(0) == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
          default -> 0;
        };
    if (special != 0) {
      out.values[i] = Slots.bits(special);
      return floating;
    }
    String plain = grouped ? ungroup(signed, sign) : signed;
    byte[] bytes = plain.getBytes(StandardCharsets.UTF_8);
    return !plain.equals(text) && parse(bytes, 0, bytes.length, out, i);
  }

  /** Removes the separators of thousands, if all of them are alike and in their places. */
  private String ungroup(String text, int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    if (at == start || at > start + 3 || at == text.length() || text.charAt(start) == '0') {
      return text;
    }
    char separator = text.charAt(at);
    int point = text.indexOf(mark);
    int end = point < 0 ? text.length() : point;
    boolean valid =
        separator != mark && ".,'\u2019\u00A0\u202F".indexOf(separator) >= 0 && (end - at) % 4 == 0;
    for (int i = at; valid && i < end; i++) {
      char c = text.charAt(i);
      valid = (i - at) % 4 == 0 ? c == separator : c >= '0' && c <= '9';
    }
    return valid
        ? text.substring(0, end).replace(String.valueOf(separator), "") + text.substring(end)
        : text;
  }
}
