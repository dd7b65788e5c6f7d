package quire.core.internal.operator.join;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Keys of a small range, as a bit for each value. A key that is absent costs one test in a bitmap
 * that tends to stay in the processor's cache. The number of a key is its rank.
 */
final class DenseKeys implements KeySet {
  private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);
  // Up to this many bits for each row, a bitmap is no larger than a hash table.
  private static final int BITS_PER_ROW = 256;

  private final long least;
  // One past the last key. That bit is never set, and stands for every value out of range.
  private final long range;
  private final long[] words;
  private final int[] before;
  private final boolean ascending;

  private DenseKeys(Stored keys, long least, long range) {
    this.least = least;
    this.range = range;
    words = new long[(int) (range >> 6) + 1];
    Layout blocks = Layout.blocks(keys.size());
    Parallel.forEach(
        "joining",
        blocks.parts(),
        block -> add(keys, new Scan().over(blocks.start(block), blocks.end(block))));
    before = new int[words.length + 1];
    for (int word = 0; word < words.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(words[word]);
    }
    ascending = count() == keys.size() && Ascending.test(keys, keys.size());
  }

  /** Returns the set of some keys, if their range is small enough. */
  static Optional<KeySet> of(Stored keys, Memory.Lease lease) {
    Zone all = keys.summary();
    long span = all.max() - all.min();
    long most = Math.min(1L << 36, BITS_PER_ROW * (keys.size() + 4096L));
    return Slots.isText(keys.type())
            || Long.compareUnsigned(span, most) >= 0
            || !lease.grow(12 * (span >> 6))
        ? Optional.empty()
        : Optional.of(new DenseKeys(keys, all.min(), span + 1));
  }

  private void add(Vector keys, Scan scan) {
    while (scan.next()) {
      Batch batch = scan.read(keys);
      int word = 0;
      long bits = 0;
      // Keys in order share their word, and so their one atomic step.
      for (int i = 0; i < batch.size; i++) {
        if (!batch.isNull(i)) {
          long place = batch.values[i] - least;
          if (place >> 6 != word) {
            set(word, bits);
            word = (int) (place >> 6);
            bits = 0;
          }
          bits |= 1L << place;
        }
      }
      set(word, bits);
    }
  }

  private void set(int word, long bits) {
    if ((words[word] & bits) != bits) {
      WORDS.getAndBitwiseOr(words, word, bits);
    }
  }

  @Override
  public int count() {
    return before[words.length];
  }

  @Override
  public long footprint() {
    return 12L * words.length;
  }

  @Override
  public boolean followsRows() {
    return ascending;
  }

  @Override
  public Vector numbers(Vector keys) {
    return new Vector(DataType.LONG, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(keys);
        long[] values = in.values;
        long[] ranks = out.values;
        long all = 1;
        for (int i = 0, count = out.size; i < count; i++) {
          long place = place(values[i]);
          ranks[i] = rank(place);
          all &= bit(place);
        }
        if (all == 0) {
          boolean[] nulls = out.mask();
          for (int i = 0; i < out.size; i++) {
            nulls[i] = bit(place(values[i])) == 0;
          }
        }
        out.addNulls(in);
        return out;
      }
    };
  }

  @Override
  public Vector contains(Vector keys, Vector numbers) {
    return new Vector(DataType.BOOL, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(keys);
        long[] values = in.values;
        long[] truth = out.values;
        for (int i = 0, count = out.size; i < count; i++) {
          truth[i] = bit(place(values[i]));
        }
        for (int i = 0; in.hasNulls && i < out.size; i++) {
          truth[i] = in.nulls[i] ? 0 : truth[i];
        }
        return out;
      }

      @Override
      public int select(Scan scan, int[] slots) {
        Batch in = scan.read(keys);
        return in.withoutNulls(slots, present(in.values, in.size, slots));
      }
    };
  }

  @Override
  public boolean mayHave(long from, long to) {
    long last = least + range - 1;
    return from <= last
        && to >= least
        && rank(Math.min(to, last) - least + 1) > rank(Math.max(from, least) - least);
  }

  private int present(long[] keys, int size, int[] slots) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      slots[count] = i;
      count += (int) bit(place(keys[i]));
    }
    return count;
  }

  private long place(long key) {
    long place = key - least;
    // A mask and not a branch, which keys on both sides of the range would mispredict.
    long outside = (place | (range - place)) >> 63;
    return (place & ~outside) | (range & outside);
  }

  private long bit(long place) {
    return (words[(int) (place >> 6)] >>> place) & 1;
  }

  private int rank(long place) {
    int word = (int) (place >> 6);
    return before[word] + Long.bitCount(words[word] & ((1L << place) - 1));
  }
}
