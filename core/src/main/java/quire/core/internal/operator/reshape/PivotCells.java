package quire.core.internal.operator.reshape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * The cells of a pivot as groups, column after column. Where most cells are empty, only the others
 * are groups, so that the cost follows the input and never its rows times the columns.
 */
final class PivotCells {
  private final long height;
  private final Grouping grouping;
  // The places of the groups, ascending, if not every place is one.
  private final @Nullable Stored places;

  PivotCells(Grouping down, Grouping across) {
    height = down.count();
    int rows = down.rows();
    long all = height * across.count();
    Vector place =
        Arithmetic.PLUS.of(Arithmetic.TIMES.of(across.ids(), Constant.of(height)), down.ids());
    if (all <= Math.min(4L * rows, Integer.MAX_VALUE - 1)) {
      places = null;
      grouping = new Grouping(place, rows, (int) all, false);
    } else {
      Groups occupied = Groups.of(List.of(new Bounded(place, all, false)), rows);
      Vector unsorted = Gather.of(place, occupied.firstRows());
      int count = occupied.count();
      List<Vector> sorted = Order.arrange(unsorted, count, List.of(unsorted, Sequence.ROWS));
      Vector ranks = Order.arrange(sorted.get(1), count, List.of(Sequence.ROWS)).get(0);
      places = Materializer.stored(sorted.get(0), count);
      grouping = new Grouping(Gather.of(ranks, occupied.ids()), rows, count, true);
    }
  }

  Grouping grouping() {
    return grouping;
  }

  /**
   * Fills a batch with the group at each of a scan's rows of one column, or null if it is empty.
   */
  Batch locate(int column, Stored sizes, Scan scan, Batch out) {
    boolean[] empty = out.mask();
    for (int i = 0, above = 0; i < out.size; i++) {
      long place = column * height + scan.row(i);
      if (places == null) {
        out.values[i] = place;
        empty[i] = sizes.slot((int) place) == 0;
      } else {
        above = Search.firstAbove(places, place, 0, places.size(), above);
        out.values[i] = above - 1L;
        empty[i] = above == 0 || places.slot(above - 1) != place;
      }
    }
    return out;
  }
}
