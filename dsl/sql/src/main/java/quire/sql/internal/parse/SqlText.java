package quire.sql.internal.parse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a script, as words, without comments or its semicolon.
 *
 * @param script the whole script, of which errors give the line and column
 */
public record SqlText(String script, List<Word> words) {
  private static final int SHOWN = 60;

  /**
   * Returns the statements of a script, without empty ones.
   *
   * @throws SqlError if a quote or a comment is left open, or the script is past a limit
   */
  public static List<SqlText> split(String script) {
    List<SqlText> statements = new ArrayList<>();
    List<Word> words = Lexer.words(script);
    for (int from = 0, i = 0; i <= words.size(); i++) {
      if (i == words.size() || words.get(i).is(";")) {
        if (i > from) {
          statements.add(new SqlText(script, words.subList(from, i)));
        }
        from = i + 1;
      }
    }
    return statements;
  }

  /** Returns the only statement of a text. */
  public static SqlText of(String text) {
    List<SqlText> all = split(text);
    if (all.size() != 1) {
      throw new SqlText(text, List.of())
          .error(
              SqlError.Kind.SYNTAX,
              all.isEmpty() ? 0 : all.get(1).start(),
              "One statement is needed here, but there are " + all.size(),
              null);
    }
    return all.get(0);
  }

  /** Returns some of the words, such as the query inside another statement. */
  public SqlText slice(int from, int to) {
    return new SqlText(script, words.subList(from, to));
  }

  public int start() {
    return words.isEmpty() ? script.length() : words.get(0).start();
  }

  public int end() {
    Word last = words.isEmpty() ? null : words.get(words.size() - 1);
    return last == null ? script.length() : last.start() + last.text().length();
  }

  /** Returns an error that gives the line and column of an offset, and shows it with a caret. */
  public SqlError error(SqlError.Kind kind, int offset, String message, @Nullable Throwable cause) {
    int lineStart = script.lastIndexOf('\n', offset - 1) + 1;
    int lineEnd = script.indexOf('\n', offset) < 0 ? script.length() : script.indexOf('\n', offset);
    int from = Math.max(lineStart, offset - SHOWN);
    int to = Math.min(lineEnd, offset + SHOWN);
    String before = (from > lineStart ? "..." : "") + script.substring(from, offset);
    String line = before + script.substring(offset, to) + (to < lineEnd ? "..." : "");
    return new SqlError(
        kind,
        "%s\nat line %s, column %s:\n%s\n%s^"
            .formatted(
                message,
                1 + script.chars().limit(lineStart).filter(letter -> letter == '\n').count(),
                1 + script.codePointCount(lineStart, offset),
                line.replace('\t', ' ').stripTrailing(),
                " ".repeat(before.codePointCount(0, before.length()))),
        cause);
  }

  /** Returns the statement as written. */
  @Override
  public String toString() {
    return script.substring(start(), end());
  }
}
