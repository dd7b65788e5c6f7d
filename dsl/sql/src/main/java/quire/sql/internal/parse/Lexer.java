package quire.sql.internal.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into words as DuckDB does. The parser's own rules differ: to it, // is a comment. */
final class Lexer {
  static final int MOST_CHARACTERS = 16 << 20;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<space>[\\s\\p{Z}\\uFEFF]++|--[^\\n\\r]*+)"
              + "|(?<open>/\\*|[eExX]?'|\"|\\$(?:\\p{Alpha}\\w*+)?\\$)"
              + "|(?<plain>[\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*+)"
              + "|(?<number>0[xX]\\p{XDigit}++|(?:\\d[\\d_]*+\\.?[\\d_]*+|\\.\\d[\\d_]*+)(?:[eE][+-]?\\d++)?)"
              + "|(?<parameter>\\?\\d{0,9}+|\\$\\d{1,9}+)"
              + "|::|:=|=>|->>?|[<>!=]=|<>|<<|>>|\\|\\||//|\\*\\*|!?~~?\\*?|(?s:.)");

  private Lexer() {}

  static List<Word> words(String script) {
    SqlText text = new SqlText(script, List.of());
    if (script.length() > MOST_CHARACTERS) {
      throw new SqlError(
          SqlError.Kind.LIMIT,
          "SQL may have " + MOST_CHARACTERS + " characters, and this has " + script.length(),
          null);
    }
    List<Word> words = new ArrayList<>();
    Matcher token = TOKEN.matcher(script);
    for (int at = 0; token.find(at); ) {
      int start = at;
      String open = token.group("open");
      at = open == null ? token.end() : close(script, open, token.end());
      if (at < 0) {
        throw text.error(SqlError.Kind.SYNTAX, start, "This " + open + " is never closed", null);
      }
      if (token.start("space") < 0 && !"/*".equals(open)) {
        words.add(new Word(kind(token), script.substring(start, at), start));
      }
    }
    return words;
  }

  private static Word.Kind kind(Matcher token) {
    if (token.start("open") >= 0) {
      return token.group().equals("\"") ? Word.Kind.QUOTED : Word.Kind.STRING;
    }
    if (token.start("plain") >= 0) {
      return Word.Kind.PLAIN;
    }
    if (token.start("number") >= 0) {
      return Word.Kind.NUMBER;
    }
    return token.start("parameter") >= 0 ? Word.Kind.PARAMETER : Word.Kind.SYMBOL;
  }

  /** Returns the end of a comment or a quoted word, or -1. */
  private static int close(String script, String open, int from) {
    if (open.startsWith("$")) {
      int end = script.indexOf(open, from);
      return end < 0 ? -1 : end + open.length();
    }
    char quote = open.charAt(open.length() - 1);
    boolean escapes = open.equalsIgnoreCase("e'");
    int depth = 1;
    for (int i = from; i < script.length(); i++) {
      char letter = script.charAt(i);
      if (quote == '*') {
        int change = script.startsWith("/*", i) ? 1 : script.startsWith("*/", i) ? -1 : 0;
        depth += change;
        i += Math.abs(change);
        if (depth == 0) {
          return i + 1;
        }
      } else if (letter == quote && (i + 1 == script.length() || script.charAt(i + 1) != quote)) {
        return i + 1;
      } else if (letter == quote || (escapes && letter == '\\')) {
        i++;
      }
    }
    return -1;
  }
}
