package quire.core.internal.operator.sort;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Scan;

/**
 * Sampled keys that divide a column into buckets of about equal size. Bucket {@code 2i + 1} holds
 * the keys equal to splitter i, so a frequent key never has to fit the heap. The even buckets lie
 * between those, and the last of all holds the nulls.
 */
final class Splitters {
  private static final int MOST = 4095;
  private static final int CELL_BITS = 13;
  private static final int SAMPLES_EACH = 16;
  private static final int BUCKET_BYTES = 1 << 21;
  private final SortKey key;
  private final boolean text;
  private final Dictionary dictionary;
  private final int count;
  // Padded with the greatest long, so that no step of a search leaves it.
  private final long[] splitters;
  // How many splitters lie below each of some equal ranges of longs, which spares most steps.
  private final int[] cells;
  private final int shift;
  private final int firstStep;

  Splitters(SortKey key, int rows, long width) {
    this.key = key;
    text = Slots.isText(key.vector().type());
    Batch sample = sample(rows, samples(width, rows));
    dictionary = sample.dictionary;
    int[] order = text ? new Radix().sortText(sample, key.descending()) : new Radix().sort(sample);
    LongArrayList chosen = new LongArrayList();
    for (int i = SAMPLES_EACH / 2; i < sample.size; i += SAMPLES_EACH) {
      long next = sample.values[order[i]];
      if (chosen.isEmpty() || differ(next, chosen.topLong())) {
        chosen.add(next);
      }
    }
    count = chosen.size();
    splitters = Arrays.copyOf(chosen.toLongArray(), 3 * count + 1);
    Arrays.fill(splitters, count, splitters.length, Long.MAX_VALUE);
    long span = text || count == 0 ? 0 : splitters[count - 1] - splitters[0];
    shift = Math.max(0, 64 - Long.numberOfLeadingZeros(span) - CELL_BITS);
    cells = new int[(int) (span >>> shift) + 2];
    int crowd = 0;
    for (int i = 0; i < count && !text; i++) {
      crowd = Math.max(crowd, ++cells[(int) ((splitters[i] - splitters[0]) >>> shift) + 1]);
    }
    for (int cell = 1; cell < cells.length; cell++) {
      cells[cell] += cells[cell - 1];
    }
    firstStep = Integer.highestOneBit(crowd);
  }

  /** Returns how many keys to sample, given their mean length if they are text, or else 1. */
  static int samples(long width, int rows) {
    long bucketRows =
        Math.max(
            1, Math.min(Math.min(Tuning.block() / 2, Layout.share(rows)), BUCKET_BYTES / width));
    return (int) Math.min(rows, Math.min(MOST, rows / bucketRows) * SAMPLES_EACH);
  }

  int buckets() {
    return 2 * count + 3;
  }

  /** Returns whether the keys of a bucket may differ. */
  boolean isMixed(int bucket) {
    return bucket % 2 == 0 && bucket != buckets() - 1;
  }

  /** Writes the bucket of each key of a batch into {@code out}, from {@code at}. */
  void assign(Batch keys, int[] out, int at) {
    if (text) {
      for (int i = 0; i < keys.size; i++) {
        out[at + i] = keys.isNull(i) ? 0 : bucketOfText(keys, i);
      }
    } else {
      long least = splitters[0];
      long most = splitters[Math.max(0, count - 1)];
      for (int i = 0; i < keys.size; i++) {
        out[at + i] =
            cells[(int) ((Math.max(least, Math.min(most, keys.values[i])) - least) >>> shift)];
      }
      // All keys take each step of the binary search together, so the loads overlap.
      for (int half = firstStep; half > 0; half /= 2) {
        step(keys.values, keys.size, out, at, half);
      }
      for (int i = 0; i < keys.size; i++) {
        int below = out[at + i];
        out[at + i] = 2 * below + 1 - (int) Slots.less(keys.values[i], splitters[below]);
      }
    }
    for (int i = 0; keys.hasNulls && i < keys.size; i++) {
      out[at + i] = keys.nulls[i] ? buckets() - 1 : out[at + i];
    }
  }

  private void step(long[] keys, int size, int[] below, int at, int half) {
    for (int i = 0; i < size; i++) {
      int known = below[at + i];
      below[at + i] = known + (half & -(int) Slots.less(splitters[known + half - 1], keys[i]));
    }
  }

  private int bucketOfText(Batch keys, int i) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = dictionary.compare((int) splitters[middle], keys.dictionary, keys.code(i));
      if (order == 0) {
        return 2 * middle + 1;
      }
      if ((order < 0) != key.descending()) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return 2 * low;
  }

  private boolean differ(long a, long b) {
    return text ? dictionary.compare((int) a, dictionary, (int) b) != 0 : a != b;
  }

  /** Reads one row from each of {@code size} equal stretches, and leaves out the nulls. */
  private Batch sample(int rows, int size) {
    SplittableRandom random = new SplittableRandom(rows);
    Batch sample = new Batch().reset(size);
    Scan scan = new Scan();
    int kept = 0;
    for (int first = 0; first < size; first += Tuning.batch()) {
      int[] picked = new int[Math.min(Tuning.batch(), size - first)];
      for (int i = 0; i < picked.length; i++) {
        picked[i] = (int) (((long) first + i) * rows / size) + random.nextInt(rows / size);
      }
      Batch keys = scan.seek(picked, picked.length).read(key.vector());
      for (int i = 0; i < keys.size; i++) {
        if (!keys.isNull(i)) {
          sample.copy(kept++, keys, i);
        }
      }
    }
    sample.size = kept;
    return sample;
  }
}
