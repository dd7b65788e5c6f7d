package quire.io.parquet.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.LongFunction;
import org.apache.parquet.bytes.BytesInput;
import quire.io.internal.columnar.Damage;

/**
 * Numbers of one width, packed end to end, so that any of them is one load away. The runs and
 * packed stretches of a page are brought into this form by moving whole words, and are never
 * unpacked but for the rows that are asked for.
 */
final class Bits {
  /** The most bits that one load yields, wherever in a byte they start. */
  private static final int WORD = 56;

  private final byte[] data;
  private final int width;
  private final long mask;

  /** What is added to every number. Where all are the same, they have no width. */
  private final int base;

  private Bits(byte[] data, int width, int base) {
    this.data = data;
    this.width = width;
    this.base = base;
    mask = (1L << width) - 1;
  }

  /** Reads plain booleans. */
  static Bits ofFlags(PageBytes in, int count) {
    int bytes = (int) ((count + 7L) / 8);
    int from = in.take(bytes);
    return new Bits(Arrays.copyOfRange(in.data, from, from + bytes + PageBytes.SLACK), 1, 0);
  }

  /** Reads the encoding that the format calls RLE. */
  static Bits ofRuns(PageBytes in, int width, int count) {
    return ofRuns(in, width, count, PageBytes::allocate);
  }

  static Bits ofRuns(PageBytes in, int width, int count, LongFunction<byte[]> arrays) {
    Damage.check(width >= 0 && width <= Integer.SIZE, "its codes are too wide");
    if (width == 0 || count == 0) {
      return constant(0);
    }
    Packer out = null;
    for (int left = count; left > 0; ) {
      long header = in.varint();
      Damage.check(header >>> Integer.SIZE == 0, "a run is too long");
      boolean packed = (header & 1) == 1;
      int step = (int) Math.min(left, (header >> 1) * (packed ? 8 : 1));
      long repeated = packed ? 0 : in.number((width + 7) / 8);
      Damage.check(repeated >>> width == 0, "a code is too wide");
      if (!packed && step == count) {
        return constant((int) repeated);
      }
      out = out != null ? out : new Packer(count, width, arrays);
      if (packed) {
        // The last stretch may lack its padding.
        long bits = (long) step * width;
        out.copy(in.data, in.take((bits + 7) / 8), bits);
      } else {
        out.repeat(repeated, width, step);
      }
      left -= step;
    }
    return new Bits(requireNonNull(out).data, width, 0);
  }

  /** Reads the levels of old files, whose bits run from the highest of each byte. */
  static Bits ofOldLevels(PageBytes in, int width, int count) {
    long from = 8L * in.take(((long) count * width + 7) / 8);
    Packer out = new Packer(count, width, PageBytes::allocate);
    for (long i = 0, at = from; i < count; i++, at += width) {
      long word = Long.reverseBytes(PageBytes.word(in.data, (int) (at >>> 3)));
      out.append(word << (at & 7) >>> (Long.SIZE - width), width);
    }
    return new Bits(out.data, width, 0);
  }

  /** Returns the encoding RLE of some numbers, as one packed stretch. */
  static BytesInput packed(long[] numbers, int from, int to, int width) {
    int groups = (to - from + 7) / 8;
    Packer out = new Packer(8 * groups, width, PageBytes::allocate);
    for (int i = from; i < to; i++) {
      out.append(numbers[i], width);
    }
    return BytesInput.concat(
        BytesInput.fromUnsignedVarInt(groups << 1 | 1),
        BytesInput.from(out.data, 0, groups * width));
  }

  private static Bits constant(int value) {
    return new Bits(new byte[PageBytes.SLACK], 0, value);
  }

  long footprint() {
    return data.length;
  }

  /** Returns whether all the numbers are known to be this one, without a look at each. */
  boolean isAll(int value) {
    return width == 0 && base == value;
  }

  int get(int index) {
    return (int) (word((long) index * width) & mask) + base;
  }

  /** Returns how many of the first numbers are this one. */
  int count(int value, int size) {
    if (width == 0) {
      return base == value ? size : 0;
    }
    int found = 0;
    for (int i = 0; i < size; i++) {
      found += get(i) == value ? 1 : 0;
    }
    return found;
  }

  /** Fills the start of an array with the entries that consecutive numbers name. */
  void lookUp(int from, int count, long[] entries, long[] out) {
    if (width == 0) {
      Arrays.fill(out, 0, count, entries[base]);
      return;
    }
    long bit = (long) from * width;
    int done =
        width <= WORD / 8
            ? eights(bit, count & -8, entries, out)
            : width <= WORD / 4 ? fours(bit, count & -4, entries, out) : 0;
    for (int i = done; i < count; i++) {
      out[i] = entries[get(from + i)];
    }
  }

  /** Fills the start of an array with the entries that the numbers at some places name. */
  void lookUp(int[] listed, int at, int first, int count, long[] entries, long[] out) {
    if (width == 0) {
      Arrays.fill(out, 0, count, entries[base]);
      return;
    }
    byte[] bytes = data;
    long w = width;
    int low = (int) mask;
    for (int i = 0; i < count; i++) {
      long bit = (listed[at + i] - first) * w;
      out[i] = entries[(int) (PageBytes.word(bytes, (int) (bit >>> 3)) >>> (bit & 7)) & low];
    }
  }

  /** Lists which of some consecutive numbers have the verdict 1, and returns how many do. */
  int select(int from, int count, byte[] verdicts, int[] slots) {
    int w = width;
    int low = (int) mask;
    int done = w > 0 && w <= WORD / 4 ? count & -4 : 0;
    int found = 0;
    long bit = (long) from * w;
    for (int i = 0; i < done; i += 4, bit += 4L * w) {
      long word = word(bit);
      for (int k = 0; k < 4; k++, word >>>= w) {
        slots[found] = i + k;
        found += verdicts[(int) word & low];
      }
    }
    for (int i = done; i < count; i++) {
      slots[found] = i;
      found += verdicts[get(from + i)];
    }
    return found;
  }

  private int eights(long first, int count, long[] entries, long[] out) {
    int w = width;
    int low = (int) mask;
    long bit = first;
    for (int i = 0; i < count; i += 8, bit += 8L * w) {
      long word = word(bit);
      int near = (int) word;
      int far = (int) (word >>> (4 * w));
      out[i] = entries[near & low];
      out[i + 1] = entries[(near >>> w) & low];
      out[i + 2] = entries[(near >>> (2 * w)) & low];
      out[i + 3] = entries[(near >>> (3 * w)) & low];
      out[i + 4] = entries[far & low];
      out[i + 5] = entries[(far >>> w) & low];
      out[i + 6] = entries[(far >>> (2 * w)) & low];
      out[i + 7] = entries[(far >>> (3 * w)) & low];
    }
    return count;
  }

  private int fours(long first, int count, long[] entries, long[] out) {
    int w = width;
    int low = (int) mask;
    long bit = first;
    for (int i = 0; i < count; i += 4, bit += 4L * w) {
      long word = word(bit);
      int near = (int) word;
      int far = (int) (word >>> (2 * w));
      out[i] = entries[near & low];
      out[i + 1] = entries[(near >>> w) & low];
      out[i + 2] = entries[far & low];
      out[i + 3] = entries[(far >>> w) & low];
    }
    return count;
  }

  private long word(long bit) {
    return PageBytes.word(data, (int) (bit >>> 3)) >>> (bit & 7);
  }

  /** Appends bits to an array. */
  private static final class Packer {
    final byte[] data;

    /** The bits of as many whole numbers as one append takes, and a 1 in each of those. */
    private final int most;

    private final long ones;
    private int at;
    private long pending;
    private int pendingBits;

    Packer(int count, int width, LongFunction<byte[]> arrays) {
      data = arrays.apply((long) count * width / 8 + 1);
      most = WORD - WORD % width;
      ones = ((1L << most) - 1) / ((1L << width) - 1);
    }

    /** Appends up to {@link #WORD} bits, above which the value has none. */
    void append(long value, int bits) {
      long word = pending | (value << pendingBits);
      int total = pendingBits + bits;
      PageBytes.putWord(data, at, word);
      at += total >>> 3;
      pending = word >>> (total & -8);
      pendingBits = total & 7;
    }

    void copy(byte[] source, int from, long bits) {
      int next = from;
      long left = bits;
      if (pendingBits == 0) {
        int bytes = (int) (bits >>> 3);
        System.arraycopy(source, next, data, at, bytes);
        at += bytes;
        next += bytes;
        left &= 7;
      }
      for (; left > 0; left -= WORD, next += WORD / 8) {
        int step = (int) Math.min(WORD, left);
        append(PageBytes.word(source, next) & ((1L << step) - 1), step);
      }
    }

    void repeat(long value, int width, int count) {
      long pattern = value * ones;
      for (long left = (long) count * width; left > 0; left -= most) {
        int step = (int) Math.min(most, left);
        append(pattern & ((1L << step) - 1), step);
      }
    }
  }
}
