package quire.shell.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;

/** Finds where snippets start and end. Unlike in JShell, the next line may continue a whole one. */
final class Snippets {
  private static final Pattern BLANK = Pattern.compile("(?:\\s++|//[^\n]*+|(?s:/\\*.*?\\*/))*+");
  private static final Pattern CONTINUATION =
      Pattern.compile(
          "\\.(?!\\d)|[?:*%&|^=]|[-+/<>]\\s|[<>!]=|(?:else|catch|finally|instanceof)\\b");
  private static final Pattern COMMAND = Pattern.compile("/[a-z?!][^\n]*");

  private Snippets() {}

  /** Returns the first position from {@code at} that is neither blank nor in a comment. */
  static int start(String text, int at) {
    Matcher blank = BLANK.matcher(text).region(at, text.length());
    return blank.lookingAt() ? blank.end() : at;
  }

  /** Returns the end of the snippet or /command that starts at {@code at}, or -1 if it has none. */
  static int end(SourceCodeAnalysis analysis, String text, int at) {
    Matcher command = COMMAND.matcher(text).region(at, text.length());
    if (command.lookingAt()) {
      return command.end();
    }
    int end = at;
    while (end < text.length()) {
      int newline = text.indexOf('\n', end);
      end = newline < 0 ? text.length() : newline + 1;
      if (!continues(text, end)) {
        CompletionInfo info = analysis.analyzeCompletion(text.substring(at, end));
        if (info.completeness() == Completeness.UNKNOWN) {
          return end;
        }
        if (info.completeness().isComplete()) {
          return end - info.remaining().length();
        }
      }
    }
    return -1;
  }

  /** Returns whether a text ends in the middle of a snippet. */
  static boolean isUnfinished(SourceCodeAnalysis analysis, String text) {
    int at = start(text, 0);
    while (at < text.length()) {
      int end = end(analysis, text, at);
      if (end < 0) {
        return true;
      }
      at = start(text, end);
    }
    return false;
  }

  /** Returns where each snippet starts. The last may be unfinished. */
  static List<Integer> starts(SourceCodeAnalysis analysis, String text) {
    List<Integer> starts = new ArrayList<>();
    for (int at = start(text, 0); at < text.length(); ) {
      starts.add(at);
      int end = end(analysis, text, at);
      at = end < 0 ? text.length() : start(text, end);
    }
    return starts;
  }

  static boolean continues(String text, int at) {
    return CONTINUATION.matcher(text).region(start(text, at), text.length()).lookingAt();
  }

  /** Counts the line ends in a part of a text. */
  static int lines(String text, int from, int to) {
    return (int) IntStream.range(from, to).filter(i -> text.charAt(i) == '\n').count();
  }
}
