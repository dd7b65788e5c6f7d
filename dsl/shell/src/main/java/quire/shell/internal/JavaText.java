package quire.shell.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Java that is still being typed, and so cannot be parsed: its literals, calls and receivers. */
final class JavaText {
  private static final Pattern NOT_CODE =
      Pattern.compile(
          "(?s)\"\"\"(.*?)(?:\"\"\"|\\z)|\"((?:[^\"\\\\\n]++|\\\\.)*+)\"?|'(?:[^'\\\\\n]++|\\\\.)*+'"
              + "|//[^\n]*|/\\*.*?(?:\\*/|\\z)");

  /** What stands between a literal's quotes, as it is written. */
  record Quoted(int start, int end, String written) {
    String value() {
      return written.replaceAll("\\\\([\"\\\\])", "$1");
    }
  }

  private final String text;
  // The text with quotes in place of each literal's characters, and blanks in place of comments.
  private final String code;

  JavaText(String text) {
    this.text = text;
    code =
        NOT_CODE
            .matcher(text)
            .replaceAll(
                part -> (part.group().startsWith("/") ? " " : "\"").repeat(part.group().length()));
  }

  List<Quoted> strings() {
    return NOT_CODE
        .matcher(text)
        .results()
        .filter(part -> part.group().startsWith("\""))
        .map(
            part -> {
              int group = part.start(1) < 0 ? 2 : 1;
              return new Quoted(part.start(group), part.end(group), part.group(group));
            })
        .toList();
  }

  boolean endsWithSemicolon() {
    return code.stripTrailing().endsWith(";");
  }

  Optional<Quoted> stringAt(int cursor) {
    return strings().stream().filter(one -> one.start <= cursor && cursor <= one.end).findFirst();
  }

  /** Returns the names of variables, types and methods from a position on. */
  List<String> names(int from) {
    return Pattern.compile("\\p{javaJavaIdentifierPart}+")
        .matcher(code.substring(from))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** Returns the start of the name that a position is in or after, or else that position. */
  int nameStart(int at) {
    int start = at;
    while (start > 0 && Character.isJavaIdentifierPart(code.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  String nameAt(int at) {
    int end = at;
    while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
      end++;
    }
    return code.substring(nameStart(at), end);
  }

  /** Returns the innermost bracket that is open at a position, or 0. */
  int openBracket(int at) {
    for (int i = at - 1, depth = 0; i >= 0; i--) {
      depth += ")]".indexOf(code.charAt(i)) >= 0 ? 1 : "([".indexOf(code.charAt(i)) >= 0 ? -1 : 0;
      if (depth < 0) {
        return i;
      }
    }
    return 0;
  }

  /** Returns the expression before the dot in front of a name, if there is such a dot. */
  Optional<String> receiver(int nameStart) {
    int dot = blanksStart(nameStart) - 1;
    if (dot < 0 || code.charAt(dot) != '.') {
      return Optional.empty();
    }
    int start = dot + 1;
    do {
      start = blanksStart(blanksStart(start) - 1);
      while (start > 0 && ")]\"".indexOf(code.charAt(start - 1)) >= 0) {
        start = code.charAt(start - 1) == '"' ? start - 1 : openBracket(start - 1);
      }
      start = nameStart(start);
    } while (code.startsWith(".", blanksStart(start) - 1));
    return Optional.of(text.substring(start, dot));
  }

  private int blanksStart(int at) {
    return code.substring(0, at).stripTrailing().length();
  }
}
