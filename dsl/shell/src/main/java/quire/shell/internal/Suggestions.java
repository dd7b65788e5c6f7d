package quire.shell.internal;

import java.util.List;
import java.util.stream.Stream;

/** Texts that could each replace what stands from {@code start} up to the cursor. */
public record Suggestions(int start, List<String> texts) {
  private static final int MOST = 1000;

  static Suggestions of(int start, Stream<String> texts) {
    return new Suggestions(start, texts.distinct().limit(MOST).toList());
  }

  /** Returns the names that start with what was typed, in any letter case. */
  static Stream<String> matching(String typed, Stream<String> names) {
    return names.filter(name -> name.regionMatches(true, 0, typed, 0, typed.length()));
  }

  /** Returns these for a text that has {@code offset} more characters in front. */
  Suggestions shifted(int offset) {
    return new Suggestions(start + offset, texts);
  }
}
