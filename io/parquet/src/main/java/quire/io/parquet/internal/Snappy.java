package quire.io.parquet.internal;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import quire.io.internal.columnar.Damage;

/**
 * Decompresses Snappy, the usual codec of Parquet. Numbers and short text compress to literals and
 * copies of a few bytes each, in an order that the processor cannot predict. So input and output
 * share one array here, and both kinds are the same move from an offset that is found without a
 * branch. On such pages that takes about 0.6 of the time of aircompressor.
 */
final class Snappy {
  /** The bytes that must lie between output and input, and after the input. */
  static final int GAP = 32;

  private static final int MOVE = 2 * Long.BYTES;

  // What each tag says. A load from a table of its own costs less than unpacking a field.
  private static final int[] LENGTH =
      table(tag -> (tag & 3) == 1 ? 4 + ((tag >> 2) & 7) : (tag >> 2) + 1);
  private static final int[] OFFSET_TOP = table(tag -> (tag & 3) == 1 ? tag >> 5 << 8 : 0);
  private static final int[] OFFSET_MASK = table(tag -> (1 << (8 * (tag & 3))) - 1);

  /** The least offset at which an element is one move. */
  private static final int[] LEAST_OFFSET =
      table(
          tag ->
              LENGTH[tag] > MOVE || (tag & 3) == 3
                  ? Integer.MAX_VALUE
                  : Math.min(LENGTH[tag], Long.BYTES) * Integer.signum(tag & 3));

  private final byte[] data;
  private final int size;
  private final int end;
  private int in;
  private int out;

  private Snappy(byte[] data, int size, int from, int to) {
    this.data = data;
    this.size = size;
    in = from;
    end = to;
  }

  /**
   * Expands the bytes from {@code from} to {@code to} into the first {@code size} of their array.
   */
  static void decompress(byte[] data, int size, int from, int to) {
    PageBytes header = new PageBytes(data, from, to);
    Damage.check(header.varint() == size, "a page has the wrong length");
    Snappy state = new Snappy(data, size, header.take(0), to);
    while (state.in < to) {
      state.shortElements();
      if (state.in < to) {
        state.element();
      }
    }
    Damage.check(state.in == to && state.out == size, "a page has the wrong length");
  }

  private static int[] table(IntUnaryOperator ofTag) {
    return IntStream.range(0, 256).map(ofTag).toArray();
  }

  /** Takes elements for as long as each is one move of sixteen bytes. */
  private void shortElements() {
    byte[] bytes = data;
    int from = in;
    int to = out;
    for (int last = end, most = size; from < last && to < most; ) {
      int word = PageBytes.half(bytes, from);
      int tag = word & 0xFF;
      int offset = ((word >>> 8) & OFFSET_MASK[tag]) | OFFSET_TOP[tag];
      if (offset < LEAST_OFFSET[tag]) {
        break;
      }
      int literal = ((tag & 3) - 1) >> 31;
      int source = to - offset + ((from + 1 - to) & literal);
      PageBytes.putWord(bytes, to, PageBytes.word(bytes, source));
      PageBytes.putWord(bytes, to + Long.BYTES, PageBytes.word(bytes, source + Long.BYTES));
      to += LENGTH[tag];
      // The next element waits for this, so it is computed and not looked up.
      from += 1 + (tag & 3) + (((tag >>> 2) + 1) & literal);
    }
    in = from;
    out = to;
  }

  /** Takes any one element. */
  private void element() {
    long word = PageBytes.word(data, in);
    int kind = (int) word & 3;
    int high = ((int) word & 0xFF) >> 2;
    if (kind == 0) {
      int extra = Math.max(0, high - 59);
      long length = 1 + (extra == 0 ? high : (word >>> 8) & ((1L << (8 * extra)) - 1));
      in += 1 + extra;
      Damage.check(length <= Math.min(end - in, size - out), "a page has the wrong length");
      System.arraycopy(data, in, data, out, (int) length);
      in += (int) length;
      out += (int) length;
      return;
    }
    int extra = 1 << (kind - 1);
    long offset = ((word >>> 8) & ((1L << (8 * extra)) - 1)) | (kind == 1 ? high >> 3 << 8 : 0);
    int length = kind == 1 ? 4 + (high & 7) : high + 1;
    Damage.check(offset > 0 && offset <= out && length <= size - out, "a page cannot be expanded");
    in += 1 + extra;
    copy(out - (int) offset, out + length);
  }

  /** Repeats earlier output. A pattern shorter than a word is doubled until it fills one. */
  private void copy(int source, int stop) {
    int from = source;
    int to = out;
    while (to - from < Long.BYTES && to < stop) {
      PageBytes.putWord(data, to, PageBytes.word(data, from));
      to += to - from;
    }
    for (; to < stop; from += Long.BYTES, to += Long.BYTES) {
      PageBytes.putWord(data, to, PageBytes.word(data, from));
    }
    out = stop;
  }
}
