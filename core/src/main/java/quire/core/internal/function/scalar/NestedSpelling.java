package quire.core.internal.function.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.function.text.Reading;

/** How SQL writes and reads lists and structs as text: {@code [a, 'b,c']} and {@code {'n': 1}}. */
final class NestedSpelling {
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile("(?is)|null|\\s.*|.*\\s|.*[,'\"()\\[\\]{}:=\\\\].*");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

  private NestedSpelling() {}

  static String text(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(NestedSpelling::text).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> struct) {
      return struct.entrySet().stream()
          .map(field -> quote(field.getKey().toString()) + ": " + text(field.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    String text = value == null ? "NULL" : SqlSpelling.text(value);
    return value != null && NEEDS_QUOTES.matcher(text).matches() ? quote(text) : text;
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** Returns the value of JSON, or of what {@link #text} writes, or null if the text is neither. */
  static @Nullable Object read(String written, DataType type) {
    Object json = Reading.of(type).value(written);
    try {
      return json != null ? json : part(written.strip(), type);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static @Nullable Object part(String text, DataType type) {
    if (text.equalsIgnoreCase("null")) {
      return null;
    }
    if (type.isList()) {
      return members(text, "[]").stream().map(element -> part(element, type.element())).toList();
    }
    if (type.isStruct()) {
      Map<String, @Nullable Object> fields = new HashMap<>();
      for (String member : members(text, "{}")) {
        int colon = find(member, 0, ':');
        String name = unquote(member.substring(0, colon).strip());
        require(colon < member.length() && type.fields().contains(name));
        fields.put(
            name, part(member.substring(colon + 1).strip(), type.fields().field(name).type()));
      }
      return fields;
    }
    Object value = RoundingCasts.convert(unquote(text), type);
    require(value != null);
    return value;
  }

  private static List<String> members(String text, String brackets) {
    require(
        text.length() >= 2
            && text.charAt(0) == brackets.charAt(0)
            && text.endsWith(brackets.substring(1)));
    String inner = text.substring(1, text.length() - 1).strip();
    List<String> members = new ArrayList<>();
    for (int from = 0; !inner.isEmpty() && from <= inner.length(); ) {
      int end = find(inner, from, ',');
      members.add(inner.substring(from, end).strip());
      from = end + 1;
    }
    return members;
  }

  /** Returns the place of a mark outside quotes and brackets, or the end. */
  private static int find(String text, int from, char mark) {
    int depth = 0;
    char quote = 0;
    for (int at = from; at < text.length(); at++) {
      char next = text.charAt(at);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
        at += next == '\\' ? 1 : 0;
      } else if (next == mark && depth == 0) {
        return at;
      } else {
        quote = next == '\'' || next == '"' ? next : 0;
        depth += next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
      }
    }
    require(depth == 0 && quote == 0);
    return text.length();
  }

  private static String unquote(String text) {
    boolean quoted =
        text.length() >= 2
            && "'\"".indexOf(text.charAt(0)) >= 0
            && text.endsWith(text.substring(0, 1));
    return quoted ? ESCAPE.matcher(text.substring(1, text.length() - 1)).replaceAll("$1") : text;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
