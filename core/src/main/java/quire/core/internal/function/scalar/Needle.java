package quire.core.internal.function.scalar;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import quire.core.internal.data.Values;

/** A text to look for in UTF-8, without decoding it. */
final class Needle {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final Pattern INTRICATE = Pattern.compile("[|(\\[{\\\\]");
  // What parts the literal runs of a plain regular expression: a letter that may be absent, or a
  // sign.
  private static final Pattern BREAK = Pattern.compile("(?s).[*?][?+]?|[.+^$*?]");

  private final byte[] part;

  Needle(String text) {
    // Half of a surrogate pair is in no text, and neither is this byte.
    part = Values.isUnicode(text) ? text.getBytes(StandardCharsets.UTF_8) : new byte[] {-1};
  }

  /** Returns texts that every match of a regular expression has, in order. There may be none. */
  static List<Needle> neededBy(Pattern pattern) {
    return INTRICATE.matcher(pattern.pattern()).find()
        ? List.of()
        : BREAK
            .splitAsStream(pattern.pattern())
            .filter(run -> !run.isEmpty())
            .map(Needle::new)
            .toList();
  }

  /** Returns whether some bytes have each of the texts, one after another. */
  static boolean inOrder(List<Needle> needles, byte[] bytes, int from, int to) {
    int at = from;
    for (int n = 0; n < needles.size(); n++) {
      at = needles.get(n).indexIn(bytes, at, to);
      if (at < 0) {
        return false;
      }
      at += needles.get(n).length();
    }
    return true;
  }

  int length() {
    return part.length;
  }

  boolean isAt(byte[] bytes, int at, int to) {
    return to - at >= part.length
        && Arrays.equals(bytes, at, at + part.length, part, 0, part.length);
  }

  /**
   * Returns where this first is, or -1. It tests the first and last byte of eight places at once.
   */
  int indexIn(byte[] bytes, int from, int to) {
    int tail = part.length - 1;
    if (tail < 0) {
      return from;
    }
    long first = ONES * (part[0] & 0xFF);
    long last = ONES * (part[tail] & 0xFF);
    int at = from;
    for (; at < to - tail && at <= bytes.length - 8 - tail; at += 8) {
      long differences =
          ((long) LONGS.get(bytes, at) ^ first) | ((long) LONGS.get(bytes, at + tail) ^ last);
      for (long hits = (differences - ONES) & ~differences & (ONES << 7);
          hits != 0;
          hits &= hits - 1) {
        int place = at + (Long.numberOfTrailingZeros(hits) >> 3);
        if (isAt(bytes, place, to)) {
          return place;
        }
      }
    }
    for (; at < to - tail; at++) {
      if (isAt(bytes, at, to)) {
        return at;
      }
    }
    return -1;
  }
}
