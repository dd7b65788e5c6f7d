package quire.io.parquet.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import quire.io.internal.columnar.Damage;

/**
 * Some bytes of a page, read in order. A word may be loaded from any of them, or from their end.
 */
final class PageBytes {
  /** The bytes that an array must have after the last that is used. */
  static final int SLACK = Long.BYTES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  final byte[] data;
  private final int end;
  private int at;

  PageBytes(byte[] data, int from, int to) {
    this.data = data;
    at = from;
    end = to;
  }

  /** Returns an array with room for some bytes and the slack. */
  static byte[] allocate(long bytes) {
    Damage.check(
        bytes >= 0 && bytes < Integer.MAX_VALUE - 2 * SLACK, "a page has the wrong length");
    return new byte[(int) bytes + SLACK];
  }

  static long word(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  static int half(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  static void putWord(byte[] data, int at, long word) {
    LONGS.set(data, at, word);
  }

  int remaining() {
    return end - at;
  }

  /** Passes over some bytes, and returns where they start. */
  int take(long bytes) {
    Damage.check(bytes >= 0 && bytes <= end - at, "a page has too few values");
    at += (int) bytes;
    return at - (int) bytes;
  }

  /** Passes over some bytes, and returns them. */
  PageBytes part(long bytes) {
    int from = take(bytes);
    return new PageBytes(data, from, at);
  }

  /** Reads a number of up to four bytes, without a sign. */
  long number(int bytes) {
    return word(data, take(bytes)) & ((1L << (8 * bytes)) - 1);
  }

  long varint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = data[take(1)];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  long zigzag() {
    long value = varint();
    return (value >>> 1) ^ -(value & 1);
  }
}
