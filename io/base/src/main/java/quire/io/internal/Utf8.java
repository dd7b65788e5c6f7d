package quire.io.internal;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import quire.core.internal.function.text.Spans;

/** Checks bytes that claim to be UTF-8 text. */
public final class Utf8 {
  private static final long ONES = Spans.spread(1);
  private static final long HIGH = Spans.spread(0x80);

  private Utf8() {}

  /** Returns the offset of the first byte that is NUL or not ASCII, or {@code to}. */
  public static int endOfAscii(byte[] data, int from, int to) {
    int at = from;
    while (at + 16 <= to) {
      long one = Spans.word(data, at);
      long two = Spans.word(data, at + 8);
      if (((one | (one - ONES) | two | (two - ONES)) & HIGH) != 0) {
        break;
      }
      at += 16;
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
    int start = endOfAscii(data, from, to);
    if (start == to) {
      return to;
    }
    ByteBuffer bytes = ByteBuffer.wrap(data, start, to - start);
    CharBuffer chars = CharBuffer.allocate(Math.min(1 << 12, to - start + 1));
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    CoderResult result = CoderResult.OVERFLOW;
    while (result.isOverflow()) {
      result = decoder.decode(bytes, chars.clear(), true);
    }
    for (int at = start; !allowNul && at < bytes.position(); at++) {
      if (data[at] == 0) {
        return at;
      }
    }
    return bytes.position();
  }
}
