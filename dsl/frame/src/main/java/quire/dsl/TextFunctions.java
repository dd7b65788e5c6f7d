package quire.dsl;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.text.DatePattern;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Readings;
import quire.core.internal.function.text.Regexes;
import quire.core.internal.function.text.Spelling;
import quire.dsl.internal.Term;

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
    return derive("upper");
  }

  /** Returns the text in lower case. */
  public Expr lower() {
    return derive("lower");
  }

  /** Removes white space, and no-break spaces, from both ends. */
  public Expr trim() {
    return derive("trim");
  }

  /** Returns the number of code points, as an INT. */
  public Expr length() {
    return derive("length");
  }

  /** Returns whether the text has a part, taken literally. */
  public Expr contains(String part) {
    return derive("contains", part);
  }

  /** Returns whether the text starts with a prefix. */
  public Expr startsWith(String prefix) {
    return derive("startsWith", prefix);
  }

  /** Returns whether the text ends with a suffix. */
  public Expr endsWith(String suffix) {
    return derive("endsWith", suffix);
  }

  /** Returns whether a regular expression matches the whole text. */
  public Expr matches(String regex) {
    return call(written("matches", regex), "matches", compile(regex));
  }

  /** Returns whether a regular expression matches any part of the text. */
  public Expr containsRegex(String regex) {
    return call(written("containsRegex", regex), "containsRegex", compile(regex));
  }

  /** Returns a group of the first match, where 0 is the whole match, or null if there is none. */
  public Expr extract(String regex, int group) {
    Pattern pattern = compile(regex);
    if (group < 0 || group > pattern.matcher("").groupCount()) {
      throw new QuireException("The regular expression '" + regex + "' has no group " + group);
    }
    return call(written("extract", regex, group), "extract", pattern, group);
  }

  /** Replaces every occurrence of a part. Both arguments are taken literally. */
  public Expr replace(String part, String replacement) {
    return derive("replace", notEmpty(part), replacement);
  }

  /** Replaces every match. The replacement may name groups, as in {@code $1}. */
  public Expr replaceRegex(String regex, String replacement) {
    return call(
        written("replaceRegex", regex, replacement), "replaceRegex", compile(regex), replacement);
  }

  /** Returns the list of the pieces between separators. */
  public Expr split(String separator) {
    return Expr.call(
        written("split", separator), "splitAll", List.of(source, Expr.of(notEmpty(separator))));
  }

  /** Returns the list of the pieces between the matches of a regular expression. */
  public Expr splitRegex(String regex) {
    return call(written("splitRegex", regex), "splitRegex", compile(regex));
  }

  /**
   * Returns one of the pieces between separators, or null if there are too few. The first is 0 and
   * the last is -1, and the separator is taken literally.
   */
  public Expr split(String separator, int piece) {
    return call(
        written("split", separator, piece),
        "split",
        Pattern.compile(notEmpty(separator), Pattern.LITERAL),
        piece);
  }

  /** Returns the text from a position to its end. A negative position counts from the end. */
  public Expr substring(int from) {
    return substring(from, Integer.MAX_VALUE);
  }

  /** Returns as much as there is of {@code from} (inclusive) to {@code to} (exclusive). */
  public Expr substring(int from, int to) {
    return derive("substring", from, to);
  }

  /** Fills shorter text on the left to a length of at most 10,000. */
  public Expr padLeft(int length, char fill) {
    return pad("padLeft", length, fill);
  }

  /** Fills shorter text on the right to a length of at most 10,000. */
  public Expr padRight(int length, char fill) {
    return pad("padRight", length, fill);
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

  /** Tests the whole text against a pattern in which % is any run of characters and _ any one. */
  public Expr like(Object pattern) {
    Expr other = Expr.of(pattern);
    return Expr.call(written("like", other.term), "like", List.of(source, other), "");
  }

  /** Returns the first characters, or all but the last if the count is negative. */
  public Expr left(Object count) {
    return with("left", count);
  }

  /** Returns the last characters, or all but the first if the count is negative. */
  public Expr right(Object count) {
    return with("right", count);
  }

  /** Returns the code points in the opposite order. */
  public Expr reverse() {
    return with("reverse");
  }

  /** Repeats the text. */
  public Expr repeat(Object times) {
    return with("repeat", times);
  }

  /** Removes any of some characters from the start. */
  public Expr trimLeft(Object characters) {
    return with("trimLeft", characters);
  }

  /** Removes any of some characters from the end. */
  public Expr trimRight(Object characters) {
    return with("trimRight", characters);
  }

  /** Replaces each of some characters by the one at its position in others, or by none. */
  public Expr translate(Object from, Object to) {
    return with("translate", from, to);
  }

  /** Returns where a part first is, from 1, or 0 if it is nowhere. */
  public Expr position(Object part) {
    return with("position", part);
  }

  /** Returns the length in UTF-8. */
  public Expr byteLength() {
    return with("byteLength");
  }

  /** Returns the first code point, or -1 of empty text. */
  public Expr codePoint() {
    return with("codePoint");
  }

  /** Returns a digest of the UTF-8, such as SHA-256, in hexadecimal. */
  public Expr hash(String algorithm) {
    return with("hash", algorithm);
  }

  /** As {@link #replaceRegex}, for the first match alone. */
  public Expr replaceFirst(String regex, String replacement) {
    return call(
        written("replaceFirst", regex, replacement), "replaceFirst", compile(regex), replacement);
  }

  /** Calls a function whose arguments may be columns. */
  private Expr with(String function, Object... arguments) {
    List<Expr> others = Stream.of(arguments).map(Expr::of).toList();
    return Expr.call(
        written(function, Expr.terms(others).toArray()),
        function,
        Stream.concat(Stream.of(source), others.stream()).toList());
  }

  private Expr parseTime(String method, String pattern, boolean lenient) {
    DatePattern dates = DatePattern.of(pattern);
    List<DataType> types = dates.types();
    Reading reading =
        dates.reading(
            types.get(
                pattern.contains("SSSSSSS") || pattern.matches("[^']*n.*") ? types.size() - 1 : 0));
    return call(written(method, pattern), lenient ? "tryParse" : "parse", reading);
  }

  private Expr parseNumber(String method, DataType type, char decimalMark, boolean lenient) {
    if (!type.isNumeric()) {
      throw new QuireException(method + " needs a numeric type, not " + type);
    }
    Reading reading = Readings.of(type, Spelling.USUAL.withDecimalMark(decimalMark)).get(0);
    return call(
        written(method, type, String.valueOf(decimalMark)),
        lenient ? "tryParse" : "parse",
        reading);
  }

  private Expr pad(String method, int length, char fill) {
    if (length < 0 || length > WIDEST_PAD) {
      throw new QuireException(
          "Text may be padded to a length from 0 to " + WIDEST_PAD + ", not " + length);
    }
    return derive(method, length, String.valueOf(fill));
  }

  /** Returns a function that is written with its own name and options. */
  private Expr derive(String function, Object... options) {
    return call(written(function, options), function, options);
  }

  private Term written(String method, Object... options) {
    if (Arrays.asList(options).contains(null)) {
      throw new QuireException("An argument of " + method + " is null");
    }
    return source.term.call("str()." + method, options);
  }

  private Expr call(Term term, String function, Object... options) {
    return Expr.call(term, function, List.of(source), options);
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

  @Override
  public String toString() {
    return source + ".str()";
  }
}
