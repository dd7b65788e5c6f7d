package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;

/**
 * Reads numbers as reports print them: with a currency sign or {@code %}, with spaces between
 * thousands, and negative by brackets or a minus behind. The value is the number as written.
 */
final class Amounts extends Reading {
  private static final int LONGEST = 80;
  private static final Set<String> CODES =
      Set.of("USD EUR GBP CHF JPY CNY INR CAD AUD SEK NOK DKK PLN CZK BRL kr zł Kč".split(" "));
  private static final Set<String> WITH_POINT = Set.of("$", "US$", "£", "¥", "₹", "USD", "GBP");
  private static final Pattern SPACED = Pattern.compile("[1-9]\\d{0,2}(?:\\h\\d{3})+(?:[.,]\\d+)?");
  private static final Pattern LAKHS = Pattern.compile("[1-9]\\d?(?:,\\d\\d)+,\\d{3}(?:\\.\\d+)?");
  private static final Pattern SEPARATOR = Pattern.compile("\\h");

  /** A cell taken apart. The unit is empty if it has none. */
  private record Parts(String unit, boolean negative, String digits) {}

  private final Numbers numbers;

  Amounts(DataType type, char mark, boolean given) {
    super(type);
    numbers = new Numbers(type, mark, true, given);
  }

  /** Returns the currency sign or {@code %} of a cell that is an amount, or the empty string. */
  static String unit(byte[] data, int from, int to) {
    Parts parts = isDigit(data[from]) && isDigit(data[to - 1]) ? null : parts(data, from, to);
    return parts == null ? "" : parts.unit;
  }

  /** Returns whether amounts with this unit are written with a decimal point. */
  static boolean impliesPoint(String unit) {
    return WITH_POINT.contains(unit);
  }

  static boolean isCurrency(String unit) {
    int last = unit.length() - 1;
    boolean sign =
        last >= 0 && last <= 2 && Character.getType(unit.charAt(last)) == Character.CURRENCY_SYMBOL;
    // As in US$ and R$.
    for (int i = 0; i < last; i++) {
      sign &= Character.isUpperCase(unit.charAt(i));
    }
    return sign || CODES.contains(unit);
  }

  @Override
  public boolean isLoose() {
    return true;
  }

  @Override
  char mark() {
    return numbers.mark();
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    if (from < to
        && isDigit(data[from])
        && isDigit(data[to - 1])
        && numbers.parse(data, from, to, out, i)) {
      return true;
    }
    Parts parts = parts(data, from, to);
    if (parts == null || (parts.unit.isEmpty() && data[from] == '+')) {
      return numbers.parse(data, from, to, out, i);
    }
    String signed = (parts.negative ? "-" : "") + parts.digits;
    if (parse(signed, out, i)) {
      return true;
    }
    Matcher spaces = SEPARATOR.matcher(signed);
    return SPACED.matcher(parts.digits).matches()
        ? parse(spaces.replaceAll(""), out, i)
        : mark() == '.'
            && LAKHS.matcher(parts.digits).matches()
            && parse(signed.replace(",", ""), out, i);
  }

  private boolean parse(String plain, Batch out, int i) {
    byte[] bytes = plain.getBytes(StandardCharsets.UTF_8);
    return numbers.parse(bytes, 0, bytes.length, out, i);
  }

  private static @Nullable Parts parts(byte[] data, int from, int to) {
    int start = from;
    int end = to;
    while (start < to && start - from < LONGEST && !isDigit(data[start])) {
      start++;
    }
    if (start == to || to - from > LONGEST || isCode(data, from, start)) {
      return null;
    }
    while (!isDigit(data[end - 1])) {
      end--;
    }
    start -= start > from && (data[start - 1] == '.' || data[start - 1] == ',') ? 1 : 0;
    // What stands around the digits, with # in their place.
    String shape = squeeze(data, from, start) + "#" + squeeze(data, end, to);
    int digits = shape.indexOf('#');
    int open = shape.indexOf('(');
    int close = shape.indexOf(')');
    int sign = Math.max(shape.indexOf('-'), shape.indexOf('+'));
    boolean negative = shape.indexOf('-') >= 0;
    if (open >= 0 && open < digits && close > digits && sign < 0) {
      shape = without(without(shape, close), open);
      negative = true;
    } else if (sign >= 0 && (sign < digits || (negative && hasMark(data, start, end)))) {
      // 5+ and 18- are open ranges, so a minus behind counts only after decimals or groups.
      shape = without(shape, sign);
    }
    String unit =
        shape.startsWith("#") ? shape.substring(1) : shape.substring(0, shape.length() - 1);
    boolean valid =
        shape.equals("#")
            || shape.equals("#%")
            || shape.equals("%#")
            || ((shape.startsWith("#") || shape.endsWith("#")) && isCurrency(unit));
    return valid
        ? new Parts(unit, negative, new String(data, start, end - start, StandardCharsets.UTF_8))
        : null;
  }

  /** A quick test for the letters before the digits of a code, as in {@code A17}. */
  private static boolean isCode(byte[] data, int from, int to) {
    for (int at = from; at < to; at++) {
      if (data[at] < 'A') {
        return false;
      }
    }
    return from < to && !CODES.contains(ascii(data, from, to));
  }

  private static boolean hasMark(byte[] data, int from, int to) {
    for (int at = from; at < to; at++) {
      if (data[at] == '.' || data[at] == ',') {
        return true;
      }
    }
    return false;
  }

  private static String without(String text, int index) {
    return text.substring(0, index) + text.substring(index + 1);
  }

  /** Returns text without its spaces, and with one kind of minus. */
  static String squeeze(byte[] data, int from, int to) {
    if (from == to) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    String all = new String(data, from, to - from, StandardCharsets.UTF_8);
    for (int i = 0; i < all.length(); i++) {
      char c = all.charAt(i);
      if (!Character.isSpaceChar(c)) {
        text.append(c == '\u2212' || c == '\u2013' ? '-' : c);
      }
    }
    return text.toString();
  }
}
