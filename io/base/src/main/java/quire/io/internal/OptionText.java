package quire.io.internal;

import java.util.Map;
import java.util.function.Function;
import quire.core.QuireException;

/** Reads the values of command-line options. */
public final class OptionText {
  private OptionText() {}

  /** Returns what a function makes of an option's text, or {@code absent} if it is not given. */
  public static <T> T apply(
      Map<String, String> options, String name, Function<String, T> function, T absent) {
    String text = options.get(name);
    try {
      return text == null ? absent : function.apply(text);
    } catch (IllegalArgumentException e) {
      throw new QuireException("The option " + name + " cannot be '" + text + "'", e);
    }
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
}
