package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * A wavelet matrix: finds the k-th least key of any stretch of a column, in one step for each bit
 * of the number of rows. It is built on all cores, and stored as any column is.
 *
 * <p>Each key becomes its rank, with nulls last. A level holds one bit of each rank, the highest
 * first, and the next level has the rows with a 0 there before those with a 1. Counting the bits
 * before a stretch's ends tells where the stretch has gone.
 */
final class Wavelet {
  private final Stored sorted;
  private final Bits valued;
  private final Bits[] levels;
  private final long greatest;

  Wavelet(Vector keys, int rows) {
    List<Vector> byKey = Order.arrange(keys, rows, List.of(keys, Sequence.ROWS));
    sorted = Materializer.stored(byKey.get(0), rows);
    valued = new Bits(Logic.isNull(keys, false), 0, rows);
    greatest = valued.ones(rows) == 0 ? 0 : sorted.slot(valued.ones(rows) - 1);
    Vector ranks = Order.arrange(byKey.get(1), rows, List.of(Sequence.ROWS)).get(0);
    levels = new Bits[Integer.SIZE - Integer.numberOfLeadingZeros(rows - 1)];
    for (int bit = levels.length - 1; bit >= 0; bit--) {
      levels[bit] = new Bits(ranks, bit, rows);
      ranks = bit > 0 ? split(ranks, bit, rows) : ranks;
    }
  }

  /** Returns the ranks with a 0 at some bit and then the others, each with just its lower bits. */
  private static Vector split(Vector ranks, int bit, int rows) {
    Layout blocks = Layout.blocks(rows);
    List<List<Run>> zeros = new ArrayList<>();
    List<List<Run>> ones = new ArrayList<>();
    try (Store store = new Store()) {
      Parallel.<List<List<Run>>>ordered(
          "windows",
          blocks.parts(),
          Integer.MAX_VALUE,
          () -> {
            Scan scan = new Scan();
            Batch side = new Batch();
            List<ColumnBuilder> sides =
                List.of(
                    new ColumnBuilder(DataType.LONG, store),
                    new ColumnBuilder(DataType.LONG, store));
            return block -> {
              for (scan.over(blocks.start(block), blocks.end(block)); scan.next(); ) {
                for (int wanted = 0; wanted < 2; wanted++) {
                  sides.get(wanted).add(side, 0, keep(scan.read(ranks), bit, wanted, side));
                }
              }
              return sides.stream().map(ColumnBuilder::finish).toList();
            };
          },
          both -> {
            zeros.add(both.get(0));
            ones.add(both.get(1));
          });
    }
    zeros.addAll(ones);
    return Stored.of(DataType.LONG, zeros);
  }

  private static int keep(Batch ranks, int bit, int wanted, Batch out) {
    long[] from = ranks.values;
    long[] to = out.reset(ranks.size).values;
    int count = 0;
    for (int i = 0; i < ranks.size; i++) {
      to[count] = from[i] & ((1L << bit) - 1);
      count += (int) (from[i] >> bit) ^ wanted ^ 1;
    }
    return count;
  }

  /** Returns one thread's window. */
  MovingQuantile.Ranked window() {
    return new MovingQuantile.Ranked() {
      private int start;
      private int end;
      private int count;

      @Override
      public int cover(long from, long to) {
        start = (int) from;
        end = (int) to;
        count = valued.ones(end) - valued.ones(start);
        return count;
      }

      @Override
      public long at(int rank) {
        return select(start, end, rank);
      }

      @Override
      public boolean endsWith(long key) {
        return greatest == key && at(count - 1) == key;
      }
    };
  }

  private long select(int start, int end, int wanted) {
    int from = start;
    int to = end;
    int skipped = wanted;
    int rank = 0;
    for (int bit = levels.length - 1; bit >= 0; bit--) {
      Bits level = levels[bit];
      int before = level.ones(from);
      int through = level.ones(to);
      int zeros = to - from - (through - before);
      if (skipped < zeros) {
        from -= before;
        to -= through;
      } else {
        skipped -= zeros;
        from = level.zeros + before;
        to = level.zeros + through;
        rank |= 1 << bit;
      }
    }
    return sorted.slot(rank);
  }

  /** One bit of each row. A word has 32 of them, below the count of its block's earlier ones. */
  private static final class Bits {
    private final int shift = Math.max(5, 31 - Integer.numberOfLeadingZeros(Tuning.block()));
    private final Run[] words;
    private final int[] earlier;
    final int zeros;

    Bits(Vector values, int bit, int rows) {
      words = new Run[(rows >> shift) + 1];
      earlier = new int[words.length + 1];
      try (Store store = new Store()) {
        Parallel.workers(
            "windows",
            words.length,
            () -> {
              Scan scan = new Scan();
              Batch packed = new Batch();
              RunEncoder encoder = new RunEncoder();
              return block -> {
                int from = block << shift;
                int size = Math.min(rows - from, 1 << shift);
                earlier[block + 1] =
                    pack(scan.over(from, from + size), values, bit, packed.reset(size / 32 + 1));
                words[block] = encoder.store(DataType.LONG, packed, null, store);
              };
            });
      }
      for (int block = 0; block < words.length; block++) {
        earlier[block + 1] += earlier[block];
      }
      zeros = rows - earlier[words.length];
    }

    /** Fills the words of a block, and returns its ones. */
    private static int pack(Scan scan, Vector values, int bit, Batch out) {
      long[] packed = out.values;
      Arrays.fill(packed, 0);
      for (int at = 0; scan.next(List.of(values)); ) {
        long[] slots = scan.read(values).values;
        for (int i = 0, count = scan.count(); i < count; i++, at++) {
          packed[at >> 5] |= (slots[i] >> bit & 1) << (at & 31);
        }
      }
      int ones = 0;
      for (int word = 0; word < out.size; word++) {
        int own = Long.bitCount(packed[word]);
        packed[word] |= (long) ones << 32;
        ones += own;
      }
      return ones;
    }

    /** Returns the ones before a position, which may be the number of rows. */
    int ones(int position) {
      int block = position >> shift;
      long word = words[block].slot((position - (block << shift)) >> 5);
      return earlier[block] + (int) (word >> 32) + Integer.bitCount((int) word & ~(-1 << position));
    }
  }
}
