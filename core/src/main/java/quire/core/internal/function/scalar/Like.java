package quire.core.internal.function.scalar;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Matches text against patterns in which % is any run of characters, and _ any one. */
final class Like {
  private static final int RUN = -1;
  private static final int ONE = -2;

  private Like() {}

  /** The escape is one character, or empty if there is none. */
  static Vector of(Named text, Named pattern, String escape) {
    if (!(pattern.vector() instanceof Constant constant
        && constant.value() instanceof String fixed)) {
      return Boxed.of(
          DataType.BOOL,
          List.of(text, pattern),
          !escape.isEmpty(),
          row -> matches(row.text(0), compile(row.text(1), escape)));
    }
    int[] letters = compile(fixed, escape);
    if (fixed.contains("_") || !fixed.contains("%") || !escape.isEmpty()) {
      return PerValue.of(text, DataType.BOOL, value -> matches((String) value, letters))
          .failingIf(false);
    }
    List<Needle> parts = Stream.of(fixed.split("%", -1)).map(Needle::new).toList();
    Needle first = parts.get(0);
    Needle last = parts.get(parts.size() - 1);
    List<Needle> middle = List.copyOf(parts.subList(1, parts.size() - 1));
    return new PerValue(
            DataType.BOOL,
            text.vector(),
            (in, i, out, j) -> {
              byte[] bytes = in.dictionary.bytes();
              int from = in.dictionary.start(in.code(i));
              int to = in.dictionary.end(in.code(i)) - last.length();
              boolean match =
                  first.isAt(bytes, from, to)
                      && last.isAt(bytes, to, to + last.length())
                      && Needle.inOrder(middle, bytes, from + first.length(), to);
              out.values[j] = match ? 1 : 0;
            })
        .failingIf(false);
  }

  private static int[] compile(String pattern, String escape) {
    int[] letters = pattern.codePoints().toArray();
    int count = 0;
    for (int i = 0; i < letters.length; i++) {
      if (escape.isEmpty() || letters[i] != escape.codePointAt(0)) {
        letters[count++] = letters[i] == '%' ? RUN : letters[i] == '_' ? ONE : letters[i];
      } else if (++i < letters.length) {
        letters[count++] = letters[i];
      } else {
        throw new QuireException("The pattern '" + pattern + "' ends in its escape character");
      }
    }
    return Arrays.copyOf(letters, count);
  }

  /** After a mismatch only the last run need grow, so no pattern takes exponential time. */
  private static boolean matches(String text, int[] pattern) {
    int next = 0;
    int afterRun = -1;
    int runEnd = 0;
    for (int at = 0; at < text.length(); ) {
      int letter = text.codePointAt(at);
      if (next < pattern.length && pattern[next] == RUN) {
        afterRun = ++next;
        runEnd = at;
      } else if (next < pattern.length && (pattern[next] == ONE || pattern[next] == letter)) {
        next++;
        at += Character.charCount(letter);
      } else if (afterRun < 0) {
        return false;
      } else {
        next = afterRun;
        runEnd = text.offsetByCodePoints(runEnd, 1);
        at = runEnd;
      }
    }
    while (next < pattern.length && pattern[next] == RUN) {
      next++;
    }
    return next == pattern.length;
  }
}
