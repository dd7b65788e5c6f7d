package quire.io.parquet.internal;

import java.util.function.LongFunction;
import java.util.function.Supplier;
import quire.io.internal.columnar.Damage;

/**
 * Undoes the encodings in which a value cannot be found without those before it, or in one place.
 */
final class Deltas {
  private Deltas() {}

  /** Reads DELTA_BINARY_PACKED, and returns the numbers as plain ones of four or eight bytes. */
  static byte[] numbers(PageBytes in, int count, int width) {
    return numbers(in, count, width, PageBytes::allocate);
  }

  static byte[] numbers(PageBytes in, int count, int width, LongFunction<byte[]> arrays) {
    long block = in.varint();
    long parts = in.varint();
    long total = in.varint();
    long value = in.zigzag();
    Damage.check(
        block > 0
            && block <= Integer.MAX_VALUE
            && parts > 0
            && parts <= block
            && block % (8 * parts) == 0,
        "the header of its deltas is wrong");
    Damage.check(total >= count, "a page has too few values");
    int size = (int) (block / parts);
    byte[] out = arrays.apply((long) count * width);
    PageBytes.putWord(out, 0, value);
    for (int done = 1; done < count; ) {
      long least = in.zigzag();
      int widths = in.take(parts);
      for (int part = 0; part < parts && done < count; part++) {
        int bits = in.data[widths + part];
        Damage.check(bits >= 0 && bits <= Long.SIZE, "its deltas are too wide");
        int step = Math.min(size, count - done);
        // The last part may lack its padding.
        long needed = ((long) step * bits + 7) / 8;
        long bit = 8L * in.take(Math.max(needed, Math.min(in.remaining(), size / 8L * bits)));
        for (int end = done + step; done < end; done++, bit += bits) {
          value += least + unpack(in.data, bit, bits);
          PageBytes.putWord(out, done * width, value);
        }
      }
    }
    return out;
  }

  private static long unpack(byte[] data, long bit, int bits) {
    int at = (int) (bit >>> 3);
    int skipped = (int) bit & 7;
    long word = PageBytes.word(data, at) >>> skipped;
    if (bits + skipped > Long.SIZE) {
      word |= (long) data[at + Long.BYTES] << (Long.SIZE - skipped);
    }
    return bits == Long.SIZE ? word : word & ((1L << bits) - 1);
  }

  /** Reads DELTA_LENGTH_BYTE_ARRAY. */
  static PageValues.Strings strings(PageBytes in, int count, Leaf.Bytes setter) {
    byte[] lengths = numbers(in, count, Integer.BYTES);
    int[] starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i] = in.take(PageBytes.half(lengths, i * Integer.BYTES));
    }
    starts[count] = in.take(0);
    return new PageValues.Strings(in.data, starts, 0, setter);
  }

  /**
   * Reads DELTA_BYTE_ARRAY.
   *
   * @param earlier gives the last value of the page before, which old writers take a prefix from
   */
  static PageValues.Strings prefixed(
      PageBytes in, int count, Leaf.Bytes setter, Supplier<byte[]> earlier) {
    byte[] prefixes = numbers(in, count, Integer.BYTES);
    int[] suffixes = strings(in, count, setter).starts();
    byte[] previous = PageBytes.half(prefixes, 0) == 0 ? new byte[0] : earlier.get();
    int[] starts = new int[count + 1];
    for (int i = 0, length = previous.length; i < count; i++) {
      int prefix = PageBytes.half(prefixes, i * Integer.BYTES);
      Damage.check(prefix >= 0 && prefix <= length, "a prefix is too long");
      length = Math.addExact(prefix, suffixes[i + 1] - suffixes[i]);
      starts[i + 1] = Math.addExact(starts[i], length);
    }
    byte[] out = PageBytes.allocate(starts[count]);
    for (int i = 0; i < count; i++) {
      int prefix = PageBytes.half(prefixes, i * Integer.BYTES);
      System.arraycopy(i == 0 ? previous : out, i == 0 ? 0 : starts[i - 1], out, starts[i], prefix);
      System.arraycopy(
          in.data, suffixes[i], out, starts[i] + prefix, suffixes[i + 1] - suffixes[i]);
    }
    return new PageValues.Strings(out, starts, 0, setter);
  }

  /** Reads BYTE_STREAM_SPLIT, and returns the plain values. */
  static byte[] joined(PageBytes in, int count, int width) {
    Damage.check(in.remaining() == (long) count * width, "a page has the wrong length");
    byte[] out = PageBytes.allocate(in.remaining());
    for (int stream = 0; stream < width; stream++) {
      int from = in.take(count);
      for (int i = 0; i < count; i++) {
        out[i * width + stream] = in.data[from + i];
      }
    }
    return out;
  }
}
