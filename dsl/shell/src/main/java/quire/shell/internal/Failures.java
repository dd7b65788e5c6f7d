package quire.shell.internal;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import quire.core.QuireException;
import quire.dsl.internal.render.Terminal;

/** Turns what was thrown into one message. */
public final class Failures {
  private Failures() {}

  /** Returns the message, or with {@code -Dquire.trace=true} the stack trace. */
  public static String message(Throwable thrown) {
    if (Boolean.getBoolean("quire.trace")) {
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      return trace.toString();
    }
    if (thrown instanceof OutOfMemoryError) {
      return "Out of memory (" + thrown.getMessage() + "); allow more with JAVA_OPTS=-Xmx4g, say";
    }
    return printable(
        thrown instanceof QuireException ? String.valueOf(thrown.getMessage()) : thrown.toString());
  }

  /** Adds the flag where a message names an option as the API does, such as {@code dateFormat}. */
  public static String withFlags(String message, Collection<String> flags) {
    return Pattern.compile("(?<= )[a-z]+(?:[A-Z][a-z]+)+(?=[ ,]|\\.?$)")
        .matcher(message)
        .replaceAll(
            name -> {
              String flag = "--" + name.group().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
              return flags.contains(flag) ? "$0 (" + flag + ")" : "$0";
            });
  }

  /** Spells out the control characters that a file's text may bring, but for line ends and tabs. */
  public static String printable(String text) {
    return Pattern.compile("[^\t\n]+")
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(Terminal.escape(run.group())));
  }
}
