package quire.sql.internal.bind;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.text.Readings;
import quire.core.internal.function.text.Spelling;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;

/** The SQL functions of text. */
final class TextCalls {
  // The separators of Unicode, which trim takes away unless it is told otherwise.
  private static final String SPACES =
      IntStream.range(0, 0x3001)
          .filter(letter -> Character.getType(letter) == Character.SPACE_SEPARATOR)
          .mapToObj(Character::toString)
          .collect(Collectors.joining());

  private TextCalls() {}

  static void addTo(Family<Function<List<Expression>, Expression>> all) {
    all.add("upper ucase", 1, 1, a -> call("upper", "t", a));
    all.add("lower lcase", 1, 1, a -> call("lower", "t", a));
    all.add(
        "length len char_length character_length",
        1,
        1,
        a ->
            a.get(0).type().isList()
                ? ListCalls.length(a.get(0))
                : Ops.cast(call("length", "t", a), DataType.LONG));
    all.add("strlen", 1, 1, a -> call("byteLength", "t", a));
    all.add("substring substr", 2, 3, a -> call("substr", "tnn", padded(a, 3, Long.MAX_VALUE)));
    all.add("left", 2, 2, a -> call("left", "tn", a));
    all.add("right", 2, 2, a -> call("right", "tn", a));
    all.add("reverse", 1, 1, a -> call("reverse", "t", a));
    all.add("repeat", 2, 2, a -> call("repeat", "tn", a));
    all.add("lpad", 3, 3, a -> call("fitLeft", "tnt", a));
    all.add("rpad", 3, 3, a -> call("fitRight", "tnt", a));
    all.add("ltrim", 1, 2, a -> call("trimLeft", "tt", padded(a, 2, SPACES)));
    all.add("rtrim", 1, 2, a -> call("trimRight", "tt", padded(a, 2, SPACES)));
    all.add(
        "trim",
        1,
        2,
        a -> {
          List<Expression> both = padded(a, 2, SPACES);
          return call("trimLeft", "tt", List.of(call("trimRight", "tt", both), both.get(1)));
        });
    all.add("replace", 3, 3, a -> call("substitute", "ttt", a));
    all.add("translate", 3, 3, a -> call("translate", "ttt", a));
    all.add("split_part", 3, 3, a -> call("splitPart", "ttn", a));
    all.add("strpos instr position", 2, 2, a -> call("position", "tt", a));
    all.add("chr", 1, 1, a -> call("character", "n", a));
    all.add("unicode ord", 1, 1, a -> call("codePoint", "t", a));
    all.add("ascii", 1, 1, a -> Ops.call("clip", call("codePoint", "t", a), Ops.of(0), Ops.NULL));
    all.add("md5", 1, 1, a -> call("hash", "tt", padded(a, 2, "MD5")));
    all.add("sha1", 1, 1, a -> call("hash", "tt", padded(a, 2, "SHA-1")));
    all.add("sha256", 1, 1, a -> call("hash", "tt", padded(a, 2, "SHA-256")));
    all.add(
        "contains",
        2,
        2,
        a ->
            a.get(0).type().isList()
                ? ListCalls.contains(a.get(0), a.get(1))
                : find("contains", a, () -> Ops.call("gt", call("position", "tt", a), Ops.of(0))));
    all.add("starts_with prefix", 2, 2, a -> find("startsWith", a, () -> endIs("left", a)));
    all.add("ends_with suffix", 2, 2, a -> find("endsWith", a, () -> endIs("right", a)));
    all.add("concat", 1, Family.ANY, a -> concat(Ops.of(""), a));
    all.add(
        "concat_ws",
        2,
        Family.ANY,
        a -> {
          Expression separator = Ops.cast(a.get(0), DataType.STRING);
          Expression start = Ops.call("plus", Ops.call("length", separator), Ops.of(1));
          return Ops.call(
              "substr", concat(separator, a.subList(1, a.size())), start, Ops.of(Long.MAX_VALUE));
        });
    all.add("regexp_matches", 2, 3, a -> regex("containsRegex", a.get(0), a.get(1), flags(a, 2)));
    all.add("regexp_full_match", 2, 3, a -> regex("matches", a.get(0), a.get(1), flags(a, 2)));
    all.add("regexp_extract", 2, 4, TextCalls::extract);
    all.add(
        "jq",
        2,
        2,
        a ->
            Ops.call(
                "jq",
                List.of(Ops.isUntyped(a.get(0)) ? Ops.as(a.get(0), DataType.STRING) : a.get(0)),
                text(a.get(1))));
    all.add("regexp_replace", 3, 4, TextCalls::replace);
    all.add(
        "parse_number",
        2,
        2,
        a -> {
          Spelling spelling = Spelling.USUAL.withDecimalMark((text(a.get(1)) + ".").charAt(0));
          return Ops.call("parse", a.subList(0, 1), Readings.of(DataType.DOUBLE, spelling).get(0));
        });
  }

  static String text(Expression constant) {
    return (String) Ops.constant(constant, DataType.STRING);
  }

  /** Calls a function whose operands are each a text, t, or an integer, n. */
  private static Expression call(String function, String kinds, List<Expression> operands) {
    return Ops.call(
        function,
        IntStream.range(0, operands.size())
            .mapToObj(
                i ->
                    Ops.as(
                        operands.get(i), kinds.charAt(i) == 't' ? DataType.STRING : DataType.LONG))
            .toList());
  }

  private static List<Expression> padded(List<Expression> operands, int size, Object last) {
    return operands.size() == size ? operands : Ops.concat(operands, List.of(Ops.of(last)));
  }

  private static Expression find(
      String function, List<Expression> operands, Supplier<Expression> general) {
    return operands.get(1) instanceof Literal literal
            && literal.constant().value() instanceof String part
        ? Ops.call(function, List.of(Ops.as(operands.get(0), DataType.STRING)), part)
        : general.get();
  }

  private static Expression endIs(String end, List<Expression> operands) {
    Expression length = call("length", "t", operands.subList(1, 2));
    return Ops.compare("eq", call(end, "tn", List.of(operands.get(0), length)), operands.get(1));
  }

  /** Joins the values that are not null, each after a separator. */
  private static Expression concat(Expression separator, List<Expression> values) {
    return Ops.call(
        "concat",
        values.stream()
            .map(value -> Ops.cast(value, DataType.STRING))
            .map(text -> separator.equals(Ops.of("")) ? text : Ops.call("concat", separator, text))
            .map(text -> Ops.call("coalesce", text, Ops.of("")))
            .toList());
  }

  static Expression like(Expression text, Expression pattern, Expression escape) {
    String letter = text(escape);
    if (letter.codePointCount(0, letter.length()) > 1) {
      throw new QuireException("An ESCAPE is one character, not '" + letter + "'");
    }
    return Ops.call("like", List.of(text, pattern), letter);
  }

  private static String flags(List<Expression> operands, int position) {
    return operands.size() > position ? text(operands.get(position)) : "";
  }

  static Expression regex(String function, Expression text, Expression pattern, String flags) {
    return Ops.call(
        function, List.of(Ops.as(text, DataType.STRING)), compile(text(pattern), flags));
  }

  private static Pattern compile(String regex, String flags) {
    if (!flags.matches("[cisl]*")) {
      throw new QuireException("The flags of this regular expression may be c, i, s and l");
    }
    // POSIX classes, named groups and the end of the text are spelt otherwise in Java.
    String own =
        flags.contains("l")
            ? Pattern.quote(regex)
            : Pattern.compile("(?s)\\\\.|\\[:(\\w)(\\w+):]|\\(\\?P<|\\$$")
                .matcher(regex)
                .replaceAll(
                    part ->
                        Matcher.quoteReplacement(
                            part.group(1) != null
                                ? "\\p{"
                                    + part.group(1).toUpperCase(Locale.ROOT)
                                    + part.group(2)
                                    + "}"
                                : Map.of("(?P<", "(?<", "$", "\\z")
                                    .getOrDefault(part.group(), part.group())));
    try {
      return Pattern.compile(
          (flags.contains("i") ? "(?iu)" : "") + (flags.contains("s") ? "(?s)" : "") + own,
          Pattern.UNIX_LINES);
    } catch (PatternSyntaxException e) {
      throw new QuireException(
          "'" + regex + "' is not a regular expression: " + e.getDescription(), e);
    }
  }

  private static Expression extract(List<Expression> operands) {
    Expression text = Ops.as(operands.get(0), DataType.STRING);
    Pattern pattern = compile(text(operands.get(1)), flags(operands, 3));
    int group = operands.size() > 2 ? (Integer) Ops.constant(operands.get(2), DataType.INT) : 0;
    if (group < 0 || group > pattern.matcher("").groupCount()) {
      throw new QuireException("The regular expression '" + pattern + "' has no group " + group);
    }
    return Ops.call(
        "coalesce",
        Ops.call("extract", List.of(text), pattern, group),
        Ops.call("left", text, Ops.of(0)));
  }

  private static Expression replace(List<Expression> operands) {
    String flags = flags(operands, 3);
    return Ops.call(
        flags.contains("g") ? "replaceRegex" : "replaceFirst",
        List.of(Ops.as(operands.get(0), DataType.STRING)),
        compile(text(operands.get(1)), flags.replace("g", "")),
        Pattern.compile("(?s)\\\\(.)|\\$")
            .matcher(text(operands.get(2)))
            .replaceAll(
                part ->
                    part.group(1) == null
                        ? "\\\\\\$"
                        : part.group(1).matches("\\d") ? "\\$$1" : "$0"));
  }
}
