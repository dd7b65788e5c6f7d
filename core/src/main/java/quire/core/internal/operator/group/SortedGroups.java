package quire.core.internal.operator.group;

import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Changes;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/** Groups by sorting, for groups that are too many for the heap or the cache. */
final class SortedGroups {
  private SortedGroups() {}

  static Groups of(Vector key, int rows) {
    List<Vector> sorted = Order.arrange(key, rows, List.of(key, Sequence.ROWS));
    Stored heads = Where.all(new Changes(sorted.get(0)), rows);
    if (heads.size() == rows) {
      return Groups.of(Sequence.ROWS, rows, rows, Sequence.ROWS);
    }
    // The sort is stable, so each stretch of equal keys is led by the first row that has the key.
    Vector order = sorted.get(1);
    Vector sortedLeaders = Gather.of(order, Gather.of(heads, Search.floor(heads)));
    Vector leaders = Order.place(sortedLeaders, order, rows);
    Vector leads =
        new Kernel(
            DataType.BOOL,
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                out.values[i] = in[0].values[i] == in[1].values[i] ? 1 : 0;
              }
            },
            leaders,
            Sequence.ROWS);
    Stored firstRows = Where.all(leads, rows);
    Vector ids = ranks(leaders, bitmap(leads, firstRows, rows));
    return Groups.of(ids, rows, firstRows.size(), firstRows);
  }

  /** Returns for each 32 rows a bit for each first row, below the count of earlier ones. */
  private static Stored bitmap(Vector leads, Stored firstRows, int rows) {
    Vector words =
        new Vector(DataType.LONG) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            int from = 32 * scan.from();
            Arrays.fill(out.values, 0, out.size, 0);
            Scan own = scan.state(this, Scan.class, Scan::new);
            for (own.over(from, (int) Math.min(rows, from + 32L * out.size)); own.next(); ) {
              mark(own.read(leads), own.from() - from, out.values);
            }
            long earlier = Search.firstAbove(firstRows, from - 1L, 0, firstRows.size(), 0);
            for (int i = 0; i < out.size; i++) {
              long bits = out.values[i];
              out.values[i] = (earlier << 32) | bits;
              earlier += Long.bitCount(bits);
            }
            return out;
          }
        };
    // Storing reads consecutive rows, which is all that this vector can give.
    return Materializer.vector(words, rows / 32 + 1);
  }

  private static void mark(Batch truths, int first, long[] words) {
    for (int i = 0; i < truths.size; i++) {
      words[(first + i) >> 5] |= truths.values[i] << ((first + i) & 31);
    }
  }

  private static Vector ranks(Vector leaders, Stored bitmap) {
    Kernel.Loop places =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = in[0].values[i] >> 5;
          }
        };
    Vector words = Gather.of(bitmap, new Kernel(DataType.LONG, places, leaders));
    return new Vector(DataType.LONG, leaders) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        long[] leader = scan.read(leaders).values;
        long[] found = scan.read(words).values;
        for (int i = 0; i < out.size; i++) {
          long word = found[i];
          out.values[i] = (word >>> 32) + Long.bitCount(word & ((1L << (leader[i] & 31)) - 1));
        }
        return out;
      }
    };
  }
}
