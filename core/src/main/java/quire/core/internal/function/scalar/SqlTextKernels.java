package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.strict;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The functions of text whose arguments may all be columns. They count code points, from 1. */
public final class SqlTextKernels {
  private static final int LONGEST = 1 << 26;

  private SqlTextKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        strict("like", a -> Like.of(typed(a, "tt").get(0), a.second(), a.option(0))),
        strict("substr", SqlTextKernels::substr),
        text("left", "tn", row -> end(row.text(0), row.whole(1), true)),
        text("right", "tn", row -> end(row.text(0), row.whole(1), false)),
        text("reverse", "t", row -> new StringBuilder(row.text(0)).reverse().toString()),
        text("trimLeft", "tt", row -> trim(row.text(0), row.text(1), true)),
        text("trimRight", "tt", row -> trim(row.text(0), row.text(1), false)),
        text("splitPart", "ttn", row -> part(row.text(0), row.text(1), row.whole(2))),
        text("translate", "ttt", row -> translate(row.text(0), row.text(1), row.text(2))),
        risky("hash", "tt", row -> hash(row.text(0), row.text(1))),
        text(
            "substitute",
            "ttt",
            row ->
                row.text(1).isEmpty()
                    ? row.text(0)
                    : row.text(0).replace(row.text(1), row.text(2))),
        risky("repeat", "tn", row -> repeat(row.text(0), row.whole(1))),
        risky("fitLeft", "tnt", row -> fit(row.text(0), row.whole(1), row.text(2), true)),
        risky("fitRight", "tnt", row -> fit(row.text(0), row.whole(1), row.text(2), false)),
        risky("character", "n", row -> character(row.whole(0))),
        number("position", "tt", row -> position(row.text(0), row.text(1))),
        number("byteLength", "t", row -> row.text(0).getBytes(StandardCharsets.UTF_8).length),
        number("codePoint", "t", row -> row.text(0).isEmpty() ? -1 : row.text(0).codePointAt(0)));
  }

  private static ScalarFunction text(
      String name, String operands, Function<Boxed.Cells, @Nullable Object> rule) {
    return strict(name, a -> Boxed.of(DataType.STRING, typed(a, operands), false, rule));
  }

  private static ScalarFunction risky(
      String name, String operands, Function<Boxed.Cells, @Nullable Object> rule) {
    return strict(name, a -> Boxed.of(DataType.STRING, typed(a, operands), true, rule));
  }

  private static ScalarFunction number(
      String name, String operands, Function<Boxed.Cells, @Nullable Object> rule) {
    return strict(name, a -> Boxed.of(DataType.LONG, typed(a, operands), false, rule));
  }

  /** Checks the operands: t is a text, and n an integer. */
  static List<Named> typed(Arguments arguments, String operands) {
    for (int i = 0; i < operands.length(); i++) {
      boolean text = operands.charAt(i) == 't';
      arguments
          .columns()
          .get(i)
          .require(
              text ? DataType.STRING::equals : DataType::isInteger, text ? "STRING" : "an integer");
    }
    return arguments.columns();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static long clamp(long value, long least, long most) {
    return Math.max(least, Math.min(most, value));
  }

  private static String cut(String text, long from, long to) {
    int length = length(text);
    int start = (int) clamp(from, 0, length);
    int end = (int) clamp(to, start, length);
    return length == text.length()
        ? text.substring(start, end)
        : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
  }

  private static Vector substr(Arguments arguments) {
    List<Named> all = typed(arguments, "tnn");
    long start = positive(all.get(1));
    long count = positive(all.get(2));
    return start > 0 && count > 0
        ? CodePoints.cut(
            all.get(0).vector(),
            (int) start - 1,
            (int) Math.min(Integer.MAX_VALUE, start - 1 + count))
        : Boxed.of(
            DataType.STRING, all, false, row -> substr(row.text(0), row.whole(1), row.whole(2)));
  }

  /** Returns a literal, kept within the positive ints; or 0 for any other operand. */
  private static long positive(Named number) {
    return number.vector() instanceof Constant constant && constant.value() instanceof Number value
        ? clamp(value.longValue(), 0, Integer.MAX_VALUE)
        : 0;
  }

  private static String substr(String text, long start, long count) {
    long from = clamp(start < 0 ? length(text) + start : start - 1, -(1L << 40), 1L << 40);
    long to = from + clamp(count, -(1L << 41), 1L << 41);
    return cut(text, Math.min(from, to), Math.max(from, to));
  }

  private static String end(String text, long count, boolean left) {
    int length = length(text);
    long kept = clamp(count < 0 ? length + count : count, 0, length);
    return left ? cut(text, 0, kept) : cut(text, length - kept, length);
  }

  private static String trim(String text, String letters, boolean left) {
    int from = 0;
    int to = text.length();
    while (from < to) {
      int letter = left ? text.codePointAt(from) : text.codePointBefore(to);
      if (letters.indexOf(letter) < 0) {
        break;
      }
      from += left ? Character.charCount(letter) : 0;
      to -= left ? 0 : Character.charCount(letter);
    }
    return text.substring(from, to);
  }

  private static String part(String text, String separator, long number) {
    if (separator.isEmpty()) {
      return substr(text, number, 1);
    }
    String[] parts = text.split(Pattern.quote(separator), -1);
    long index = number < 0 ? parts.length + number : number - 1;
    return index >= 0 && index < parts.length ? parts[(int) index] : "";
  }

  private static String translate(String text, String from, String to) {
    StringBuilder result = new StringBuilder();
    text.codePoints()
        .mapToObj(Character::toString)
        .forEach(
            letter ->
                result.append(
                    from.contains(letter) ? substr(to, position(from, letter), 1) : letter));
    return result.toString();
  }

  private static int position(String text, String part) {
    int at = text.indexOf(part);
    return at < 0 ? 0 : 1 + text.codePointCount(0, at);
  }

  private static String repeat(String text, long times) {
    if ((double) text.length() * (double) times > LONGEST) {
      throw new QuireException("Text may be repeated or padded to " + LONGEST + " characters");
    }
    return text.repeat((int) clamp(times, 0, LONGEST));
  }

  private static String fit(String text, long length, String fill, boolean left) {
    if (length <= length(text)) {
      return cut(text, 0, length);
    }
    if (fill.isEmpty()) {
      throw new QuireException("Cannot pad text with an empty text");
    }
    long missing = length - length(text);
    String padding = cut(repeat(fill, missing / length(fill) + 1), 0, missing);
    return left ? padding + text : text + padding;
  }

  private static String character(long code) {
    if (code < 0 || code > Character.MAX_CODE_POINT) {
      throw new QuireException("There is no character " + code);
    }
    return Character.toString((int) code);
  }

  private static String hash(String text, String algorithm) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance(algorithm).digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new QuireException("There is no hash '" + algorithm + "'", e);
    }
  }
}
