package quire.core.internal.function.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles the regular expressions that users give. */
public final class Regexes {
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\([pP])\\{Punct}|\\\\.");

  private Regexes() {}

  /** Returns a pattern whose classes, word boundaries and letter cases are those of Unicode. */
  public static Pattern compile(String regex) {
    // Unicode counts nine of the marks of POSIX's Punct as symbols, and would leave them out.
    String widened =
        ESCAPE
            .matcher(regex)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group(1) == null
                            ? escape.group()
                            : (escape.group(1).equals("p") ? "[" : "[^") + "\\p{Punct}$+<=>^`|~]"));
    return Pattern.compile(widened, Pattern.UNICODE_CHARACTER_CLASS);
  }
}
