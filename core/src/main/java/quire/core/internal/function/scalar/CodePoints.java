package quire.core.internal.function.scalar;

import quire.core.DataType;
import quire.core.internal.vector.Vector;

/** Counts and cuts UTF-8 by its code points, without decoding it. */
final class CodePoints {
  private CodePoints() {}

  static Vector length(Vector text) {
    return new PerValue(
            DataType.INT,
            text,
            (in, i, out, j) -> {
              byte[] bytes = in.dictionary.bytes();
              int count = 0;
              for (int at = in.dictionary.start(in.code(i)), end = in.dictionary.end(in.code(i));
                  at < end;
                  at++) {
                count += isFirst(bytes[at]) ? 1 : 0;
              }
              out.values[j] = count;
            })
        .failingIf(false);
  }

  /** Returns the text between two positions, of which a negative one counts from the end. */
  static Vector cut(Vector text, int from, int to) {
    return new PerValue(
            DataType.STRING,
            text,
            (in, i, out, j) -> {
              byte[] bytes = in.dictionary.bytes();
              int start = in.dictionary.start(in.code(i));
              int end = in.dictionary.end(in.code(i));
              int first = offset(bytes, start, end, from);
              out.setText(j, bytes, first, Math.max(0, offset(bytes, start, end, to) - first));
            })
        .failingIf(false);
  }

  private static int offset(byte[] bytes, int start, int end, int position) {
    if (position >= end - start) {
      return end;
    }
    int at = position < 0 ? end : start;
    for (int left = position; left < 0 && at > start; ) {
      left += isFirst(bytes[--at]) ? 1 : 0;
    }
    for (int left = position; left > 0 && at < end; ) {
      left -= ++at == end || isFirst(bytes[at]) ? 1 : 0;
    }
    return at;
  }

  private static boolean isFirst(byte part) {
    return (part & 0xC0) != 0x80;
  }
}
