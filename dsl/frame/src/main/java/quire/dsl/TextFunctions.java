package quire.dsl;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.scalar.Conversions;
import quire.core.internal.function.scalar.PerValue;
import quire.core.internal.function.text.DatePattern;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Readings;
import quire.core.internal.function.text.Regexes;
import quire.core.internal.function.text.Spelling;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * The functions of STRING columns, reached through {@link Expr#str()}. Positions and lengths count
 * code points, from 0. No result depends on the machine's locale. A repeated value is computed
 * once.
 */
public final class TextFunctions {
  private static final int WIDEST_PAD = 10_000;

  private final Expr source;

  TextFunctions(Expr source) {
    this.source = source;
  }

  /** Returns the text in upper case. */
  public Expr upper() {
    return map("upper", DataType.STRING, text -> text.toUpperCase(Locale.ROOT));
  }

  /** Returns the text in lower case. */
  public Expr lower() {
    return map("lower", DataType.STRING, text -> text.toLowerCase(Locale.ROOT));
  }

  /** Removes white space, and no-break spaces, from both ends. */
  public Expr trim() {
    return map(
        "trim",
        DataType.STRING,
        text -> {
          int from = 0;
          int to = text.length();
          while (from < to && isSpace(text.charAt(from))) {
            from++;
          }
          while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
          }
          return text.substring(from, to);
        });
  }

  /** Returns the number of code points, as an INT. */
  public Expr length() {
    return map("length", DataType.INT, TextFunctions::lengthOf);
  }

  /** Returns whether the text has a part, taken literally. */
  public Expr contains(String part) {
    return map("contains", DataType.BOOL, text -> text.contains(part), part);
  }

  /** Returns whether the text starts with a prefix. */
  public Expr startsWith(String prefix) {
    return map("startsWith", DataType.BOOL, text -> text.startsWith(prefix), prefix);
  }

  /** Returns whether the text ends with a suffix. */
  public Expr endsWith(String suffix) {
    return map("endsWith", DataType.BOOL, text -> text.endsWith(suffix), suffix);
  }

  /** Returns whether a regular expression matches the whole text. */
  public Expr matches(String regex) {
    return search("matches", DataType.BOOL, compile(regex), Matcher::matches, regex);
  }

  /** Returns whether a regular expression matches any part of the text. */
  public Expr containsRegex(String regex) {
    return search("containsRegex", DataType.BOOL, compile(regex), Matcher::find, regex);
  }

  /** Returns a group of the first match, where 0 is the whole match, or null if there is none. */
  public Expr extract(String regex, int group) {
    Pattern pattern = compile(regex);
    if (group < 0 || group > pattern.matcher("").groupCount()) {
      throw new QuireException("The regular expression '" + regex + "' has no group " + group);
    }
    return search(
        "extract",
        DataType.STRING,
        pattern,
        match -> match.find() ? match.group(group) : null,
        regex,
        group);
  }

  /** Replaces every occurrence of a part. Both arguments are taken literally. */
  public Expr replace(String part, String replacement) {
    return map(
        "replace",
        DataType.STRING,
        text -> text.replace(notEmpty(part), replacement),
        notEmpty(part),
        replacement);
  }

  /** Replaces every match. The replacement may name groups, as in {@code $1}. */
  public Expr replaceRegex(String regex, String replacement) {
    return search(
        "replaceRegex",
        DataType.STRING,
        compile(regex),
        match -> {
          try {
            return match.replaceAll(replacement);
          } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new QuireException(
                "Cannot replace '" + regex + "' by '" + replacement + "': " + e.getMessage(), e);
          }
        },
        regex,
        replacement);
  }

  /** Returns one of the pieces between separators, or null if there are too few. The last is -1. */
  public Expr split(String separator, int piece) {
    Pattern pattern = Pattern.compile(notEmpty(separator), Pattern.LITERAL);
    return map(
        "split",
        DataType.STRING,
        text -> {
          String[] pieces = pattern.split(text, -1);
          int index = piece < 0 ? pieces.length + piece : piece;
          return index >= 0 && index < pieces.length ? pieces[index] : null;
        },
        separator,
        piece);
  }

  /** Returns the text from a position to its end. A negative position counts from the end. */
  public Expr substring(int from) {
    return substring(from, Integer.MAX_VALUE);
  }

  /** Returns as much as there is of {@code from} (inclusive) to {@code to} (exclusive). */
  public Expr substring(int from, int to) {
    return map(
        "substring",
        DataType.STRING,
        text -> {
          int start = offset(text, from);
          return text.substring(start, Math.max(start, offset(text, to)));
        },
        from,
        to);
  }

  /** Fills shorter text on the left to a length of at most 10,000. */
  public Expr padLeft(int length, char fill) {
    return pad("padLeft", length, fill, (text, padding) -> padding + text);
  }

  /** Fills shorter text on the right to a length of at most 10,000. */
  public Expr padRight(int length, char fill) {
    return pad("padRight", length, fill, String::concat);
  }

  /**
   * Reads a date or a time by a {@link java.time.format.DateTimeFormatter} pattern. Blank text is
   * null.
   */
  public Expr parseTime(String pattern) {
    return parseTime("parseTime", pattern, false);
  }

  /** As {@link #parseTime}, with null for text that does not fit the pattern. */
  public Expr tryParseTime(String pattern) {
    return parseTime("tryParseTime", pattern, true);
  }

  /**
   * Reads a number with a decimal point or comma, and perhaps grouped thousands. Blank text is
   * null.
   */
  public Expr parseNumber(DataType type, char decimalMark) {
    return parseNumber("parseNumber", type, decimalMark, false);
  }

  /** As {@link #parseNumber}, with null for text that is no number of the type. */
  public Expr tryParseNumber(DataType type, char decimalMark) {
    return parseNumber("tryParseNumber", type, decimalMark, true);
  }

  private Expr parseTime(String method, String pattern, boolean lenient) {
    DatePattern dates = DatePattern.of(pattern);
    List<DataType> types = dates.types();
    Reading reading =
        dates.reading(
            types.get(
                pattern.contains("SSSSSSS") || pattern.matches("[^']*n.*") ? types.size() - 1 : 0));
    return derive(method, column -> Conversions.parse(column, reading, lenient), pattern);
  }

  private Expr parseNumber(String method, DataType type, char decimalMark, boolean lenient) {
    if (!type.isNumeric()) {
      throw new QuireException(method + " needs a numeric type, not " + type);
    }
    Reading reading = Readings.of(type, Spelling.USUAL.withDecimalMark(decimalMark)).get(0);
    return derive(
        method,
        column -> Conversions.parse(column, reading, lenient),
        type,
        String.valueOf(decimalMark));
  }

  private Expr pad(String method, int length, char fill, BinaryOperator<String> join) {
    if (length < 0 || length > WIDEST_PAD) {
      throw new QuireException(
          "Text may be padded to a length from 0 to " + WIDEST_PAD + ", not " + length);
    }
    String one = String.valueOf(fill);
    return map(
        method,
        DataType.STRING,
        text -> join.apply(text, one.repeat(Math.max(0, length - lengthOf(text)))),
        length,
        one);
  }

  private Expr search(
      String method,
      DataType type,
      Pattern pattern,
      Function<Matcher, @Nullable Object> use,
      Object... options) {
    return map(
        method,
        type,
        text -> {
          try {
            return use.apply(pattern.matcher(text));
          } catch (StackOverflowError e) {
            throw new QuireException(
                "The regular expression '"
                    + pattern
                    + "' repeats a group too often on a text of "
                    + text.length()
                    + " characters; repeat a character class instead",
                e);
          }
        },
        options);
  }

  private Expr map(
      String method,
      DataType type,
      Function<String, @Nullable Object> function,
      Object... options) {
    return derive(
        method,
        column -> PerValue.of(column, type, text -> function.apply((String) text)),
        options);
  }

  private Expr derive(String method, Function<Named, Vector> compute, Object... options) {
    if (Arrays.asList(options).contains(null)) {
      throw new QuireException("An argument of " + method + " is null");
    }
    return source.unary(
        "str()." + method,
        column -> compute.apply(column.require(DataType.STRING::equals, "STRING")),
        options);
  }

  private static Pattern compile(String regex) {
    try {
      return Regexes.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new QuireException(
          "'" + regex + "' is not a regular expression: " + e.getDescription(), e);
    }
  }

  private static String notEmpty(String part) {
    if (part.isEmpty()) {
      throw new QuireException("The text to look for cannot be empty");
    }
    return part;
  }

  private static boolean isSpace(char letter) {
    return Character.isWhitespace(letter) || Character.isSpaceChar(letter);
  }

  private static int lengthOf(String text) {
    return text.codePointCount(0, text.length());
  }

  private static int offset(String text, int position) {
    int length = lengthOf(text);
    return text.offsetByCodePoints(
        0, position < 0 ? Math.max(0, length + position) : Math.min(length, position));
  }

  @Override
  public String toString() {
    return source + ".str()";
  }
}
