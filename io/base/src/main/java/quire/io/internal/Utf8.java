package quire.io.internal;

import quire.core.internal.function.text.Spans;

/** Checks bytes that claim to be UTF-8 text. */
public final class Utf8 {
  private static final long ONES = Spans.spread(1);
  private static final long HIGH = Spans.spread(0x80);

  private Utf8() {}

  /** Returns the offset of the first byte that is NUL or not ASCII, or {@code to}. */
  public static int endOfAscii(byte[] data, int from, int to) {
    int at = from;
    for (; at + 16 <= to; at += 16) {
      long one = Spans.word(data, at);
      long two = Spans.word(data, at + 8);
      long first = (one | (one - ONES)) & HIGH;
      long second = (two | (two - ONES)) & HIGH;
      if ((first | second) != 0) {
        return at
            + (first != 0 ? 0 : 8)
            + Long.numberOfTrailingZeros(first != 0 ? first : second) / 8;
      }
    }
    while (at < to && data[at] > 0) {
      at++;
    }
    return at;
  }

  public static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }

  public static int codePoints(byte[] data, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      count += isContinuation(data[at]) ? 0 : 1;
    }
    return count;
  }

  /** Returns whether a stretch of valid text starts and ends between characters. */
  public static boolean isWhole(byte[] data, int from, int to) {
    return from == to || (data[from] | data[to - 1]) >= 0 || endOfText(data, from, to, true) == to;
  }

  /** Returns the offset of the first byte that is not text, or {@code to}. */
  public static int endOfText(byte[] data, int from, int to, boolean allowNul) {
    // The JDK's decoder goes byte by byte from the first that is not ASCII, at a tenth of this
    // speed.
    int at = from;
    while (at < to) {
      int next =
          data[at] > 0
              ? endOfAscii(data, at, to)
              : at + (data[at] < 0 ? sequence(data, at, to) : allowNul ? 1 : 0);
      if (next == at) {
        break;
      }
      at = next;
    }
    return at;
  }

  /** Returns the length of the character that a byte past ASCII starts, or 0 if it is malformed. */
  private static int sequence(byte[] data, int at, int to) {
    int lead = data[at] & 0xFF;
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || length > to - at) {
      return 0;
    }
    // The second byte tells what is spelled too long, is a surrogate, or lies past U+10FFFF.
    int second = data[at + 1] & 0xFF;
    return second >= (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
            && second <= (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
            && isContinuation(data[at + length - 1])
            && (length < 4 || isContinuation(data[at + 2]))
        ? length
        : 0;
  }
}
