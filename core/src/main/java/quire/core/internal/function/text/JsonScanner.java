package quire.core.internal.function.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Values;

/**
 * Walks the UTF-8 of one JSON value. It also takes NaN and Infinity as numbers.
 *
 * <pre>{@code
 * for (boolean more = json.open('[', ']'); more; more = json.next(']')) {
 *   json.skip();
 * }
 * }</pre>
 */
public final class JsonScanner {
  /** Says that the text is not JSON, or not of the shape that is wanted. */
  public static final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Misfit() {
      super(null, null, false, false);
    }
  }

  private static final int MOST_DEPTH = 1000;

  public final byte[] data;
  private final int end;
  public int at;

  public JsonScanner(byte[] data, int from, int to) {
    this.data = data;
    at = from;
    end = to;
  }

  /** Returns a scanner of value {@code i} of a batch of text, which must not be null. */
  public static JsonScanner of(Batch text, int i) {
    Dictionary entries = text.dictionary;
    return new JsonScanner(entries.bytes(), entries.start(text.code(i)), entries.end(text.code(i)));
  }

  static void require(boolean fits) {
    if (!fits) {
      throw new Misfit();
    }
  }

  /** Skips spaces, and returns the next byte, or -1 at the end. */
  public int peek() {
    while (at < end
        && (data[at] == ' ' || data[at] == '\n' || data[at] == '\r' || data[at] == '\t')) {
      at++;
    }
    return at < end ? data[at] & 0xFF : -1;
  }

  private boolean take(char mark) {
    boolean seen = peek() == mark;
    at += seen ? 1 : 0;
    return seen;
  }

  /** Enters an array or an object, and returns whether it has a member. */
  public boolean open(char opening, char closing) {
    require(take(opening));
    return !take(closing);
  }

  /** Returns whether another member follows, and otherwise leaves the array or the object. */
  public boolean next(char closing) {
    boolean more = take(',');
    require(more || take(closing));
    return more;
  }

  /** Refuses anything but spaces from here on. */
  public void finish() {
    require(peek() < 0);
  }

  /** Takes the next value if it is null. */
  public boolean takeNull() {
    boolean seen = peek() == 'n';
    if (seen) {
      skip();
    }
    return seen;
  }

  /** Takes a member's name and its colon. */
  public String name() {
    String name = new String(string(), StandardCharsets.UTF_8);
    require(take(':'));
    return name;
  }

  /** Takes a string, and returns its UTF-8. */
  public byte[] string() {
    require(peek() == '"');
    int from = at + 1;
    if (!skipString()) {
      return Arrays.copyOfRange(data, from, at - 1);
    }
    String raw = new String(data, from, at - 1 - from, StandardCharsets.UTF_8);
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < raw.length(); i++) {
      if (raw.charAt(i) != '\\') {
        plain.append(raw.charAt(i));
      } else if (raw.charAt(++i) == 'u') {
        require(
            i + 4 < raw.length()
                && raw.substring(i + 1, i + 5).chars().allMatch(HexFormat::isHexDigit));
        plain.append((char) HexFormat.fromHexDigits(raw, i + 1, i + 5));
        i += 4;
      } else {
        int escape = "\"\\/bfnrt".indexOf(raw.charAt(i));
        require(escape >= 0);
        plain.append("\"\\/\b\f\n\r\t".charAt(escape));
      }
    }
    require(Values.isUnicode(plain.toString()));
    return plain.toString().getBytes(StandardCharsets.UTF_8);
  }

  /** Takes any value, and returns where it began. */
  public int skip() {
    peek();
    int from = at;
    skip(0);
    return from;
  }

  private void skip(int depth) {
    require(depth < MOST_DEPTH);
    switch (peek()) {
      case '"' -> skipString();
      case '[' -> {
        for (boolean more = open('[', ']'); more; more = next(']')) {
          skip(depth + 1);
        }
      }
      case '{' -> {
        for (boolean more = open('{', '}'); more; more = next('}')) {
          require(peek() == '"');
          skipString();
          require(take(':'));
          skip(depth + 1);
        }
      }
      case 'n' -> word("null");
      case 't' -> word("true");
      case 'f' -> word("false");
      case 'N' -> word("NaN");
      default -> skipNumber();
    }
  }

  private void skipNumber() {
    takeAny("-");
    if (at < end && data[at] == 'I') {
      word("Infinity");
      return;
    }
    skipDigits();
    if (takeAny(".")) {
      skipDigits();
    }
    if (takeAny("eE")) {
      takeAny("+-");
      skipDigits();
    }
  }

  private boolean takeAny(String marks) {
    boolean seen = at < end && marks.indexOf(data[at]) >= 0;
    at += seen ? 1 : 0;
    return seen;
  }

  private void skipDigits() {
    int from = at;
    while (at < end && Reading.isDigit(data[at])) {
      at++;
    }
    require(at > from);
  }

  private void word(String letters) {
    for (int i = 0; i < letters.length(); i++) {
      require(at < end && data[at++] == letters.charAt(i));
    }
  }

  /** Takes a string, and returns whether it has an escape. */
  private boolean skipString() {
    boolean escaped = false;
    for (at++; at < end && data[at] != '"'; at++) {
      if (data[at] == '\\') {
        escaped = true;
        at++;
      }
    }
    require(at++ < end);
    return escaped;
  }
}
