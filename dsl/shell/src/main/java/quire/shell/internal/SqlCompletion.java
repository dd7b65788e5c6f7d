package quire.shell.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.io.internal.Providers;
import quire.sql.internal.bind.Binder;
import quire.sql.internal.parse.Parsed;
import quire.sql.internal.session.SqlSession;

/**
 * Completes the tables, files, columns, functions and keywords of SQL that is still being typed.
 */
public final class SqlCompletion {
  // Unlike the parser's, these words may lack their closing quote.
  private static final Pattern WORD =
      Pattern.compile("(?:'[^']*+'?)++|(?:\"[^\"]*+\"?)++|--[^\n]*|[\\p{L}\\p{N}_]+|\\S");
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "into", "update", "table", "describe", "copy", "pivot", "unpivot");
  private static final List<String> KEYWORDS =
      List.of(
          """
          all alter and anti as asc asof begin between by case cast commit copy create cross cube \
          delete desc describe distinct drop else end except exclude exists explain false filter \
          from full group having ilike in insert intersect interval into is join left like limit \
          merge not null nulls offset on or order over partition pivot qualify replace right \
          rollback rollup select semi set show table tables then true union unpivot update using \
          values view when where window with"""
              .split(" ", -1));
  private static final int MOST_TABLES = 20;

  private final SqlSession session;
  private final List<String> tables;
  private final List<String> words;

  private SqlCompletion(SqlSession session, List<String> words) {
    this.session = session;
    this.words = words;
    tables = Nearby.ifQuick(() -> List.copyOf(session.tables().names()));
  }

  /** Returns what could stand at the cursor. The words after it tell the tables too. */
  public static Suggestions at(SqlSession session, String text, int cursor) {
    List<MatchResult> before = WORD.matcher(text.substring(0, cursor)).results().toList();
    MatchResult last = before.isEmpty() ? null : before.get(before.size() - 1);
    String typed = last != null && last.end() == cursor && isOpen(last.group()) ? last.group() : "";
    int start = cursor - typed.length();
    List<String> words = new ArrayList<>();
    for (MatchResult word : before) {
      if (word.group().equals(";")) {
        words.clear();
      } else if (word.start() < start) {
        words.add(word.group());
      }
    }
    int place = words.size();
    words.add("");
    boolean quoted = typed.startsWith("\"") || typed.startsWith("'");
    // Editors put the closing quote in at once.
    boolean closed = quoted && text.startsWith(typed.substring(0, 1), cursor);
    WORD.matcher(text.substring(closed ? cursor + 1 : cursor))
        .results()
        .map(MatchResult::group)
        .takeWhile(word -> !word.equals(";"))
        .forEach(words::add);
    if (typed.startsWith("--")) {
      return new Suggestions(cursor, List.of());
    }
    return Suggestions.of(
        quoted ? start + 1 : start,
        new SqlCompletion(session, words).suggest(place, typed, closed));
  }

  private static boolean isOpen(String word) {
    char first = word.charAt(0);
    return (first == '\'' || first == '"')
        ? word.chars().filter(letter -> letter == first).count() % 2 == 1
        : word.startsWith("--") || PLAIN.matcher(word).matches();
  }

  private Stream<String> suggest(int place, String typed, boolean closed) {
    String previous = word(place - 1).toLowerCase(Locale.ROOT);
    boolean table = BEFORE_TABLE.contains(previous);
    if (typed.startsWith("'")) {
      return table || previous.matches("to|[(\\[,]")
          ? Nearby.paths(typed.substring(1).replace("''", "'")).stream()
              .map(path -> path.replace("'", "''") + (closed || path.endsWith("/") ? "" : "'"))
          : Stream.of();
    }
    boolean qualified = previous.equals(".");
    Stream<String> names = table ? tables.stream() : columns(qualified ? word(place - 2) : "");
    if (typed.startsWith("\"")) {
      return Suggestions.matching(
          typed.substring(1), names.map(name -> name.replace("\"", "\"\"")));
    }
    Stream<String> own = Suggestions.matching(typed, names).map(SqlCompletion::spelled);
    if (table) {
      return Stream.concat(
          own,
          Nearby.paths(typed).stream()
              .filter(path -> Providers.find(Path.of(path)).isPresent())
              .map(path -> "'" + path.replace("'", "''") + "'"));
    }
    if (qualified || typed.isEmpty()) {
      return own;
    }
    boolean upper = typed.equals(typed.toUpperCase(Locale.ROOT));
    Stream<String> language =
        Stream.of(KEYWORDS, Binder.functionNames())
            .flatMap(Collection::stream)
            .map(word -> upper ? word.toUpperCase(Locale.ROOT) : word);
    return Stream.concat(own, Suggestions.matching(typed, language));
  }

  /** Returns the columns of the table with an alias, or else of those named, or else of all. */
  private Stream<String> columns(String alias) {
    List<Integer> named = IntStream.range(0, words.size()).filter(this::isTable).boxed().toList();
    List<Integer> meant =
        named.stream()
            .filter(
                at ->
                    !alias.isEmpty()
                        && Stream.of(word(at), word(at + (word(at + 1).matches("(?i)as") ? 2 : 1)))
                            .anyMatch(alias::equalsIgnoreCase))
            .toList();
    Stream<String> sources =
        named.isEmpty()
            ? tables.stream().map(SqlCompletion::spelled)
            : (meant.isEmpty() ? named : meant).stream().map(this::word);
    List<String> chosen = sources.distinct().limit(MOST_TABLES).toList();
    return Nearby.ifQuick(() -> chosen.stream().flatMap(this::columnsOf).toList()).stream();
  }

  private boolean isTable(int at) {
    String word = word(at);
    return word.matches("(?s)'.+'")
        ? BEFORE_TABLE.contains(word(at - 1).toLowerCase(Locale.ROOT))
            || word(at - 2).matches("(?i)read_\\w+")
        : word.matches("(?s)\".+\"|[^\"']+")
            && tables.stream().anyMatch(Parsed.unquote(word)::equalsIgnoreCase);
  }

  private Stream<String> columnsOf(String table) {
    String name = Parsed.unquote(table);
    return table.startsWith("'")
        ? Nearby.columns(name).stream()
        : session.tables().table(List.of(name)).stream()
            .flatMap(found -> found.schema().names().stream());
  }

  private String word(int at) {
    return at >= 0 && at < words.size() ? words.get(at) : "";
  }

  private static String spelled(String name) {
    return PLAIN.matcher(name).matches() && !KEYWORDS.contains(name.toLowerCase(Locale.ROOT))
        ? name
        : '"' + name.replace("\"", "\"\"") + '"';
  }
}
