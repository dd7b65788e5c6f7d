package quire.io.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import quire.core.QuireException;

/**
 * The command-line options of a format: their names, their help, and how their text sets them.
 *
 * @param <F> the format
 */
public final class OptionTable<F> {
  public static final String CHARSET = "the encoding, such as windows-1252; by default UTF-8";
  public static final String HEADER = "true or false: whether the first row names the columns";
  public static final String SKIP_FOOTER =
      "the lines to leave out at the end; by default totals and notes are found";
  public static final String SKIP_LINES = "the number of lines to leave out at the start";
  public static final String NULL_WORDS = "WORD,...: the words that stand for null";
  public static final String DECIMAL_MARK = "a point or a comma";
  public static final String DATE_FORMAT = "a pattern such as dd/MM/yyyy, or COLUMN=PATTERN;...";

  /** Sets the pattern of one column. */
  @FunctionalInterface
  public interface ColumnPattern<T> {
    T set(T format, String column, String pattern);
  }

  private final Map<String, String> help = new LinkedHashMap<>();
  private final Map<String, BiFunction<F, String, F>> setters = new LinkedHashMap<>();

  /** Adds an option, whose setter throws {@link IllegalArgumentException} on bad text. */
  public OptionTable<F> add(String name, String line, BiFunction<F, String, F> setter) {
    help.put(name, line);
    setters.put(name, setter);
    return this;
  }

  public Map<String, String> help() {
    return help;
  }

  /** Returns a format with those of these options set that are given, in the order of the table. */
  public F apply(F start, Map<String, String> given) {
    F format = start;
    for (Map.Entry<String, BiFunction<F, String, F>> option : setters.entrySet()) {
      String name = option.getKey();
      String text = given.get(name);
      try {
        format = text == null ? format : option.getValue().apply(format, text);
      } catch (IllegalArgumentException e) {
        throw new QuireException(
            "The option %s cannot be '%s' (%s)".formatted(name, text, help.get(name)), e);
      }
    }
    return format;
  }

  /** Returns one character, which may be spelled {@code tab} or {@code \t}. */
  public static char character(String text) {
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (text.length() != 1) {
      throw new IllegalArgumentException();
    }
    return text.charAt(0);
  }

  /** Returns a truth value. An option with no text is true. */
  public static boolean flag(String text) {
    if (!text.matches("(?i)true|false|")) {
      throw new IllegalArgumentException();
    }
    return !text.equalsIgnoreCase("false");
  }

  /** Splits at the commas that are not in parentheses. */
  public static String[] list(String text) {
    return text.isEmpty() ? new String[0] : text.strip().split("\\s*,(?![^(,]*\\))\\s*", -1);
  }

  /** Sets the patterns of {@link #DATE_FORMAT}. */
  public static <T> T eachPattern(
      T start, String text, BiFunction<T, String, T> forAll, ColumnPattern<T> forOne) {
    T format = start;
    for (String item : text.split(";", -1)) {
      int equals = item.lastIndexOf('=');
      format =
          equals < 0
              ? forAll.apply(format, item)
              : forOne.set(format, item.substring(0, equals), item.substring(equals + 1));
    }
    return format;
  }
}
