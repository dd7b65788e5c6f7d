package quire.sql.internal.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Respells what DuckDB takes and the parser does not, or takes otherwise. A new word keeps the
 * place of the one that it stands for.
 */
final class Respelling {
  static final int MOST_DEPTH = 100;

  private static final Set<String> SIGNS = Set.of("+", "-");
  private static final Set<String> CLAUSES =
      words("from where group having window qualify order limit offset union intersect except )");
  // After these a sign starts an operand.
  private static final Set<String> BEFORE_OPERAND =
      words(
          "select distinct all where on having qualify by and or not between case when then else");
  // The parser reserves these, and DuckDB takes them as names.
  private static final Set<String> NAMES =
      words(
          "absent approximate connect_by_root csv day distinctrow errors excludes extend fbv file"
              + " final force hour import includes key minus minute month nextval nocycle output"
              + " preferring prewhere prior returns sample script second sel settings sql_cache"
              + " sql_calc_found_rows sql_no_cache statement use verify xmlserialize xor year");
  // These are names too, except in a type or a frame.
  private static final Set<String> TYPE_NAMES = words("current double float int number uuid");
  private static final Set<String> AFTER_WINDOW_NAME = words("order rows range groups )");
  private static final Map<String, String> SYNONYMS =
      Map.of("//", "DIV", "==", "=", "**", "^", "~~", "LIKE", "~~*", "ILIKE");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)(decade|year|quarter|month|week|day|hour|minute|(milli|micro)?second)s?|century");
  private static final Pattern ESCAPE = Pattern.compile("(?s)''|\\\\(x\\p{XDigit}{1,2}|.)");
  private static final Word NONE = new Word(Word.Kind.SYMBOL, "", 0);

  private final SqlText text;
  private final List<Word> in;
  private final List<Word> out = new ArrayList<>();
  // Where the statement and each open parenthesis start in out, and those that follow INTERVAL.
  private final Deque<Integer> starts = new ArrayDeque<>(List.of(0));
  private final Set<Integer> intervals = new HashSet<>();
  // For each open CASE, whether its subject has been given an opening parenthesis.
  private final Deque<Boolean> cases = new ArrayDeque<>();
  private int next;

  private Respelling(SqlText text) {
    this.text = text;
    in = NestedSyntax.rewrite(text);
  }

  static List<Word> rewrite(SqlText text) {
    Respelling dialect = new Respelling(text);
    while (dialect.next < dialect.in.size()) {
      dialect.step(dialect.in.get(dialect.next++));
    }
    return FromFirst.qualifyFirst(FromFirst.rewrite(dialect.out));
  }

  static Set<String> words(String words) {
    return Set.of(words.split(" ", -1));
  }

  private Word ahead(int distance) {
    return next + distance < in.size() ? in.get(next + distance) : NONE;
  }

  private Word last() {
    return out.isEmpty() ? NONE : out.get(out.size() - 1);
  }

  private void add(Word place, String... words) {
    for (String word : words) {
      out.add(new Word(Word.Kind.SYMBOL, word, place.start()));
    }
  }

  private void step(Word word) {
    if (word.text().indexOf(Parsed.DOT) >= 0 || word.text().indexOf(Parsed.BACKSLASH) >= 0) {
      throw text.error(
          SqlError.Kind.UNSUPPORTED,
          word.start(),
          "U+FDD0 and U+FDD1 can be given only in parameters",
          null);
    }
    switch (word.kind()) {
      case QUOTED -> out.add(word.with(word.text().replace('.', Parsed.DOT)));
      case STRING -> out.add(word.with(string(word.text()).replace('\\', Parsed.BACKSLASH)));
      case NUMBER -> out.add(word.with(word.text().replace("_", "")));
      case PARAMETER -> out.add(word.with("?" + word.text().substring(1)));
      case SYMBOL -> symbol(word);
      case PLAIN -> keyword(word);
    }
    if (starts.size() + cases.size() > MOST_DEPTH) {
      throw text.error(
          SqlError.Kind.LIMIT,
          word.start(),
          "Parentheses and CASE may nest at most " + MOST_DEPTH + " deep",
          null);
    }
  }

  /** Returns any string in plain single quotes. */
  private static String string(String written) {
    if (written.startsWith("$")) {
      int quote = written.indexOf('$', 1) + 1;
      return quoted(written.substring(quote, written.length() - quote));
    }
    if (!written.regionMatches(true, 0, "e", 0, 1)) {
      return written;
    }
    return quoted(
        ESCAPE
            .matcher(written.substring(2, written.length() - 1))
            .replaceAll(
                escape -> {
                  String code = Objects.requireNonNullElse(escape.group(1), "'");
                  int known = "ntrbf".indexOf(code);
                  return Matcher.quoteReplacement(
                      code.length() > 1 && code.startsWith("x")
                          ? Character.toString(Integer.parseInt(code.substring(1), 16))
                          : known < 0 ? code : "\n\t\r\b\f".substring(known, known + 1));
                }));
  }

  static String quoted(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  private void symbol(Word word) {
    if (word.is("$")) {
      throw text.error(
          SqlError.Kind.UNSUPPORTED,
          word.start(),
          "Named parameters are not supported; write ? or $1",
          null);
    }
    if (word.is("`")) {
      throw text.error(
          SqlError.Kind.SYNTAX, word.start(), "Names go in double quotes, not backticks", null);
    }
    if (word.isIn(SIGNS) && !endsOperand(last())) {
      boolean negative = word.is("-");
      for (; ahead(0).isIn(SIGNS); next++) {
        negative ^= ahead(0).is("-");
      }
      add(word, negative ? "-" : "+");
    } else if (word.is(",") && (next == in.size() || ahead(0).isIn(CLAUSES)) && !ahead(1).is(".")) {
      return;
    } else if (word.is("(")) {
      starts.push(out.size());
      out.add(word);
    } else if (word.is(")") && starts.size() > 1) {
      if (intervals.remove(starts.pop()) && UNIT.matcher(ahead(0).text()).matches()) {
        add(ahead(0), ",", quoted(ahead(0).text()));
        next++;
      }
      out.add(word);
    } else {
      out.add(word.with(SYNONYMS.getOrDefault(word.text(), word.text())));
    }
  }

  private boolean endsOperand(Word word) {
    boolean times = word.is("*") || word.is("DIV");
    return word.kind() == Word.Kind.SYMBOL ? word.is(")") : !word.isIn(BEFORE_OPERAND) && !times;
  }

  private void keyword(Word word) {
    Word after = ahead(0);
    if (word.is("case")) {
      // Before a sign the parser takes CASE for a column.
      cases.push(after.isIn(SIGNS));
      out.add(word);
      add(after, after.isIn(SIGNS) ? new String[] {"("} : new String[0]);
      return;
    }
    if (word.is("end")) {
      cases.poll();
    } else if (word.is("when") && Boolean.TRUE.equals(cases.peek())) {
      add(last(), ")");
      cases.pop();
      cases.push(false);
    }
    if (word.is("interval") && !last().is("as") && !last().is("::") && interval(word)) {
      return;
    }
    if ((word.is("semi") || word.is("anti")) && after.is("join")) {
      add(word, last().is("left") ? new String[] {"SEMI"} : new String[] {"LEFT", "SEMI"});
    } else if (word.is("positional") && after.is("join")) {
      throw text.error(
          SqlError.Kind.UNSUPPORTED, word.start(), "POSITIONAL JOIN is not supported", null);
    } else if (word.is("grouping")
        && after.is("sets")
        && (last().is(",") || last().is("(") || endsInComma())) {
      add(word, "grouping_sets");
      next++;
    } else if (word.is("exclude") && last().is("*") && !after.is("(") && next < in.size()) {
      add(word, "EXCLUDE", "(");
      step(in.get(next++));
      add(after, ")");
    } else if (word.is("filter") && last().is(")") && after.is("(") && !ahead(1).is("where")) {
      out.add(word);
      step(in.get(next++));
      add(after, "WHERE");
    } else if (word.is("over")
        && after.is("(")
        && ahead(1).kind() != Word.Kind.SYMBOL
        && ahead(2).isIn(AFTER_WINDOW_NAME)) {
      out.add(word);
      step(in.get(next++));
      add(after, "PARTITION", "BY", "window_named", "(");
      step(in.get(next++));
      add(after, ")");
    } else if (isName(word)) {
      out.add(word.with('"' + word.text() + '"'));
    } else if (!(word.is("all") && last().is("(") && !after.is("("))) {
      out.add(word);
    }
  }

  private boolean isName(Word word) {
    if (!word.isIn(TYPE_NAMES)) {
      return word.isIn(NAMES) && !(ahead(0).is("(") && !word.is("xor"));
    }
    return !last().is("as")
        && !last().is("::")
        && !ahead(0).is("row")
        && ahead(0).kind() != Word.Kind.STRING;
  }

  /** Returns whether a comma follows the parentheses after the next word. */
  private boolean endsInComma() {
    int end = FromFirst.closing(in, next + 1);
    return end + 1 < in.size() && in.get(end + 1).is(",");
  }

  /** Writes an interval as a call, since the parser takes few of its forms. */
  private boolean interval(Word word) {
    if (ahead(0).is("(")) {
      add(word, "to_interval");
      intervals.add(out.size());
      return true;
    }
    int length = ahead(0).isIn(SIGNS) ? 2 : 1;
    Word.Kind kind = ahead(length - 1).kind();
    boolean hasUnit = UNIT.matcher(ahead(length).text()).matches();
    if (kind != Word.Kind.STRING && !(hasUnit && kind != Word.Kind.SYMBOL)) {
      return false;
    }
    add(word, "to_interval", "(");
    for (int end = next + length; next < end; ) {
      step(in.get(next++));
    }
    if (hasUnit) {
      add(ahead(0), ",", quoted(ahead(0).text()));
      next++;
    }
    add(in.get(next - 1), ")");
    return true;
  }
}
