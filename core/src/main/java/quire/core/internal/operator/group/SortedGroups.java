package quire.core.internal.operator.group;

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
    Vector leaders = Order.arrange(order, rows, List.of(sortedLeaders)).get(0);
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
    return Groups.of(ranks(leaders, bitmap(firstRows, rows)), rows, firstRows.size(), firstRows);
  }

  /** Returns for each 32 rows a bit for each first row, below the count of earlier ones. */
  private static Stored bitmap(Stored firstRows, int rows) {
    Vector words =
        new Kernel(
            DataType.LONG,
            (in, out) -> {
              int next = 0;
              for (int i = 0; i < out.size; i++) {
                long first = 32 * in[0].values[i];
                next = Search.firstAbove(firstRows, first - 1, 0, firstRows.size(), next);
                long word = (long) next << 32;
                for (; next < firstRows.size() && firstRows.slot(next) < first + 32; next++) {
                  word |= 1L << (firstRows.slot(next) - first);
                }
                out.values[i] = word;
              }
            },
            Sequence.ROWS);
    return Materializer.vector(words, rows / 32 + 1);
  }

  private static Vector ranks(Vector leaders, Stored bitmap) {
    return new Vector(DataType.LONG, leaders) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        long[] leader = scan.read(leaders).values;
        for (int i = 0; i < out.size; i++) {
          long word = bitmap.slot((int) (leader[i] >> 5));
          out.values[i] = (word >>> 32) + Long.bitCount(word & ((1L << (leader[i] & 31)) - 1));
        }
        return out;
      }
    };
  }
}
