package quire.core.internal.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;

/**
 * The text of a nested type, such as {@code LIST<STRUCT<id:LONG,"unit price":DOUBLE>>}. Files store
 * it. A name that is not a plain word is in double quotes, and a quote in it is doubled.
 */
public final class TypeText {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private static final Pattern START = Pattern.compile("(?i)\\b(LIST|STRUCT|MAP)\\s*<");

  private final String text;
  private int at;

  private TypeText(String text) {
    this.text = text;
  }

  public static String of(DataType type) {
    return type.isList()
        ? "LIST<" + type.element() + ">"
        : type.fields().fields().stream()
            .map(field -> quote(field.name()) + ":" + field.type())
            .collect(Collectors.joining(",", "STRUCT<", ">"));
  }

  /** Returns a name as it is if it is a plain word, and otherwise in double quotes. */
  public static String quote(String name) {
    return WORD.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Reads what {@link #of} writes, in any letter case, and also {@code MAP<key,value>}. */
  public static DataType parse(String text) {
    TypeText reader = new TypeText(text);
    DataType type = reader.type(0);
    reader.require(text.substring(reader.at).isBlank());
    return type;
  }

  /** Returns the parts of a text such as {@code id:LONG,at:STRUCT<x:INT,y:INT>}. */
  public static List<String> split(String text) {
    List<String> items = new ArrayList<>();
    for (String piece : text.strip().split("\\s*,(?![^(,]*\\))\\s*", -1)) {
      String last = items.isEmpty() ? "" : items.get(items.size() - 1);
      Matcher nested = START.matcher(last);
      if (nested.find()
          && last.substring(nested.start())
                  .chars()
                  .map(each -> each == '<' ? 1 : each == '>' ? -1 : 0)
                  .sum()
              > 0) {
        items.set(items.size() - 1, last + "," + piece);
      } else {
        items.add(piece);
      }
    }
    return items;
  }

  /** Returns where the last of some mark is in {@code name:TYPE}, before any nested type, or -1. */
  public static int lastBefore(String item, char mark) {
    Matcher nested = START.matcher(item);
    return item.lastIndexOf(mark, nested.find() ? nested.start() : item.length());
  }

  private DataType type(int depth) {
    Types.checkDepth(depth);
    String word = upTo("<>,(");
    if (take('(')) {
      word += "(" + upTo("<>)") + ")";
      require(take(')'));
    }
    if (!take('<')) {
      return DataType.parse(word);
    }
    DataType type =
        switch (word.toUpperCase(Locale.ROOT)) {
          case "LIST" -> DataType.list(type(depth + 1));
          case "STRUCT" -> struct(depth + 1);
          default -> {
            require(word.equalsIgnoreCase("MAP"));
            DataType key = type(depth + 1);
            require(take(','));
            yield DataType.map(key, type(depth + 1));
          }
        };
    require(take('>'));
    return type;
  }

  private DataType struct(int depth) {
    List<Field> fields = new ArrayList<>();
    while (fields.isEmpty() ? !sees('>') : take(',')) {
      String name = take('"') ? quoted() : upTo(":<>,");
      require(take(':'));
      fields.add(Field.of(name, type(depth)));
    }
    return DataType.struct(Schema.of(fields));
  }

  private String quoted() {
    int start = at;
    do {
      int end = text.indexOf('"', at == start ? at : at + 1);
      require(end >= 0);
      at = end + 1;
    } while (text.startsWith("\"", at));
    return text.substring(start, at - 1).replace("\"\"", "\"");
  }

  private String upTo(String marks) {
    int start = at;
    while (at < text.length() && marks.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at).strip();
  }

  private boolean sees(char mark) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at < text.length() && text.charAt(at) == mark;
  }

  private boolean take(char mark) {
    boolean seen = sees(mark);
    at += seen ? 1 : 0;
    return seen;
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new QuireException(
          "Unknown type '"
              + text
              + "'. Nested types are written as LIST<LONG>, STRUCT<id:LONG,name:STRING> and MAP<STRING,LONG>");
    }
  }
}
