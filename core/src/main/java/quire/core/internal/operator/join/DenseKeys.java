package quire.core.internal.operator.join;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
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
  // One that stays in the processor's cache may be sparser.
  private static final int CACHED_BITS = 1 << 23;

  // Keys of the other side often lie a little outside those that are built.
  private static final int MARGIN = 1 << 16;

  // The bits are a power of two, so that any key has a place with no test. Keys outside share
  // their places with others, and are told apart afterwards.
  private final long origin;
  private final long[] words;
  private final int[] before;
  private final Zone bounds;
  private final boolean ascending;

  private DenseKeys(Stored keys, long bits) {
    bounds = keys.summary();
    origin = bounds.min() - (bits - 1 - (bounds.max() - bounds.min())) / 2;
    words = new long[(int) (bits >> 6)];
    Layout blocks = Layout.blocks(keys.size());
    Parallel.forEach(
        "joining",
        blocks.parts(),
        block -> add(keys, new Scan().over(blocks.start(block), blocks.end(block))));
    before = new int[words.length + 1];
    rankWords();
    ascending = count() == keys.size() && Ascending.test(keys, keys.size());
  }

  /** Returns the set of some keys, if their range is small enough. */
  static Optional<KeySet> of(Stored keys, Memory.Lease lease) {
    Zone all = keys.summary();
    long span = all.max() - all.min();
    long cached = Math.min(CACHED_BITS, 8L * BITS_PER_ROW * keys.size());
    long most = Math.min(1L << 35, Math.max(cached, BITS_PER_ROW * (keys.size() + 4096L)));
    long bits = 2 * Long.highestOneBit(span + Math.min(MARGIN, 64L * (keys.size() + 1L)));
    return Slots.isText(keys.type())
            || Long.compareUnsigned(span, most) >= 0
            || !lease.grow(12 * (bits >> 6))
        ? Optional.empty()
        : Optional.of(new DenseKeys(keys, bits).simplest());
  }

  private KeySet simplest() {
    return count() - 1L == bounds.max() - bounds.min()
        ? new RangeKeys(bounds.min(), count(), ascending)
        : this;
  }

  private void rankWords() {
    Layout parts = Layout.uniform(words.length, 4 * Tuning.block());
    List<Integer> counts =
        Parallel.map(
            "joining", parts.parts(), part -> countBits(parts.start(part), parts.end(part)));
    Layout ranks = Layout.of(parts.parts(), counts::get);
    Parallel.forEach(
        "joining",
        parts.parts(),
        part -> raise(parts.start(part), parts.end(part), ranks.start(part)));
    before[words.length] = ranks.rows();
  }

  /** Ranks some words among themselves, and returns how many keys they have. */
  private int countBits(int from, int to) {
    int count = 0;
    for (int word = from; word < to; word++) {
      before[word] = count;
      count += Long.bitCount(words[word]);
    }
    return count;
  }

  private void raise(int from, int to, int earlier) {
    for (int word = from; word < to; word++) {
      before[word] += earlier;
    }
  }

  private void add(Vector keys, Scan scan) {
    while (scan.next()) {
      add(scan.read(keys));
    }
  }

  /** Keys in order share their word, and so their one atomic step. */
  private void add(Batch batch) {
    int word = 0;
    long bits = 0;
    for (int i = 0; i < batch.size; i++) {
      if (!batch.isNull(i)) {
        long place = batch.values[i] - origin;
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
  public void number(Scan scan, Batch keys, Batch out) {
    if (!rank(keys.values, out.values, out.size)) {
      markAbsent(keys.values, out.mask(), out.size);
    }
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
          truth[i] = has(values[i]);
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
    long least = Math.max(from, bounds.min());
    long most = Math.min(to, bounds.max());
    return least <= most && rank(most - origin) + has(most) > rank(least - origin);
  }

  private int present(long[] keys, int size, int[] slots) {
    long[] bits = words;
    long first = origin;
    long places = 0;
    int count = 0;
    for (int i = 0; i < size; i++) {
      long place = keys[i] - first;
      places |= place;
      slots[count] = i;
      count += (int) (bits[(int) (place >>> 6) & (bits.length - 1)] >>> place) & 1;
    }
    return isInside(places) ? count : inside(keys, slots, count);
  }

  private int inside(long[] keys, int[] slots, int size) {
    int count = 0;
    for (int i = 0; i < size; i++) {
      slots[count] = slots[i];
      count += isInside(keys[slots[i]] - origin) ? 1 : 0;
    }
    return count;
  }

  /** Writes the rank of each key that is here, and returns whether all are. */
  private boolean rank(long[] keys, long[] ranks, int count) {
    long[] bits = words;
    long places = 0;
    long all = 1;
    for (int i = 0; i < count; i++) {
      long place = keys[i] - origin;
      int word = (int) (place >>> 6) & (bits.length - 1);
      places |= place;
      all &= bits[word] >>> place;
      ranks[i] = (long) before[word] + Long.bitCount(bits[word] & ~(-1L << place));
    }
    return all != 0 && isInside(places);
  }

  private void markAbsent(long[] keys, boolean[] nulls, int count) {
    for (int i = 0; i < count; i++) {
      nulls[i] = has(keys[i]) == 0;
    }
  }

  private boolean isInside(long place) {
    return place >>> 6 < words.length;
  }

  /** Returns 1 for a key that is here, and otherwise 0. */
  private long has(long key) {
    long place = key - origin;
    long inside = ((place >>> 6) - words.length) >>> 63;
    return (words[(int) (place >>> 6) & (words.length - 1)] >>> place) & inside;
  }

  private int rank(long place) {
    int word = (int) (place >> 6);
    return before[word] + Long.bitCount(words[word] & ((1L << place) - 1));
  }
}
