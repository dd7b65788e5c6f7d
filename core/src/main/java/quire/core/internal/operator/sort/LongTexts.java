package quire.core.internal.operator.sort;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Sorts text so long that a sample of it would crowd the heap. Its rows are few for their bytes, so
 * their numbers are sorted in the heap, reading two values at a time.
 */
final class LongTexts {
  private static final int PROBES = 64;
  private static final int LEAST_WIDTH = 1 << 10;
  private static final int MOST_SAMPLE_BYTES = 1 << 24;

  private LongTexts() {}

  /** Returns the mean length, plus one, of a few values from all over a column of text. */
  static long width(Vector text, int rows) {
    int probes = Math.min(rows, PROBES);
    SplittableRandom random = new SplittableRandom(rows);
    Scan scan = new Scan();
    long bytes = 0;
    for (long i = 0; i < probes; i++) {
      Batch one =
          scan.seek((int) (i * rows / probes) + random.nextInt(rows / probes), 1).read(text);
      bytes += one.isNull(0) ? 0 : one.dictionary.length(one.code(0));
    }
    return 1 + bytes / Math.max(1, probes);
  }

  /** Returns whether text of this width should be sorted here, and not in buckets. */
  static boolean suits(long width, int rows) {
    return width > LEAST_WIDTH && width * Splitters.samples(width, rows) > MOST_SAMPLE_BYTES;
  }

  /** Returns the row numbers in the order of a key. */
  static Vector order(SortKey key, int rows) {
    Vector text = Materializer.stored(key.vector(), rows);
    Scan left = new Scan();
    Scan right = new Scan();
    int[] order = IntStream.range(0, rows).toArray();
    IntArrays.mergeSort(
        order,
        (i, j) -> {
          Parallel.checkInterrupt();
          Batch a = read(left, text, i);
          Batch b = read(right, text, j);
          if (a.isNull(0) || b.isNull(0)) {
            return Boolean.compare(a.isNull(0), b.isNull(0));
          }
          int sign = Integer.signum(a.dictionary.compare(a.code(0), b.dictionary, b.code(0)));
          return key.descending() ? -sign : sign;
        });
    return Stored.ofSlots(DataType.LONG, rows, i -> order[i]);
  }

  private static Batch read(Scan scan, Vector text, int row) {
    return (scan.count() == 1 && scan.from() == row ? scan : scan.seek(row, 1)).read(text);
  }
}
