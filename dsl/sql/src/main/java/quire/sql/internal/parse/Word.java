package quire.sql.internal.parse;

import java.util.Locale;
import java.util.Set;

/**
 * A token of SQL.
 *
 * @param text as written, with any quotes
 * @param start its offset in the script
 */
public record Word(Kind kind, String text, int start) {
  /** The kinds of token. */
  public enum Kind {
    /** A keyword, or a name without quotes. */
    PLAIN,
    QUOTED,
    STRING,
    NUMBER,
    PARAMETER,
    SYMBOL
  }

  /** Returns whether this is a keyword or a symbol, in any letter case. */
  public boolean is(String keyword) {
    return text.equalsIgnoreCase(keyword);
  }

  /** Returns whether this is one of some keywords or symbols, which are in lower case. */
  public boolean isIn(Set<String> keywords) {
    return kind != Kind.STRING && keywords.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Returns the name or the text that this stands for. */
  public String value() {
    return Parsed.unquote(text);
  }

  Word with(String other) {
    return new Word(kind, other, start);
  }
}
