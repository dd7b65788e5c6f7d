package quire.core.internal.operator.join;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Finds the built rows that have a probing row's key and meet two bounds. They are sorted by key
 * and then by the first bound's value, so a binary search gives the stretch that meets it. Above
 * the second bound's values stands a tree of their minima, which leads to those that meet that one
 * too. All of it is stored columns, and so goes to scratch past the budget.
 */
public final class RangeIndex {
  private static final int SHIFT = 3;
  private static final int FAN_OUT = 1 << SHIFT;

  private final Vector groups;
  private final Vector firstLimits;
  private final Vector secondLimits;
  private final Stored starts;
  private final Stored sorted;
  private final Stored rows;
  // The second bound's values, and then at each level the least of every few on the one before.
  private final Stored[] minima;

  /**
   * Sorts the built side.
   *
   * @param groups the number of each probing row's key, or null if it has no match
   */
  public RangeIndex(Vector groups, Grouping built, RangeBound first, RangeBound second) {
    this.groups = groups;
    firstLimits = first.limits();
    secondLimits = second.limits();
    Stored present =
        Where.all(
            Logic.and(
                Logic.isNull(built.ids(), false),
                Logic.and(
                    Logic.isNull(first.values(), false), Logic.isNull(second.values(), false))),
            built.rows());
    int size = present.size();
    List<Vector> columns =
        List.of(
            Gather.of(first.values(), present),
            Gather.of(second.values(), present),
            present,
            Gather.of(built.ids(), present));
    if (!Ascending.test(columns.get(0), size)) {
      columns = Order.arrange(columns.get(0), size, columns);
    }
    Clusters clusters =
        new Clusters(
            new Grouping(columns.get(3), size, built.count(), false), columns.subList(0, 3));
    starts = clusters.starts();
    sorted = Materializer.stored(clusters.column(0), size);
    rows = Materializer.stored(clusters.column(2), size);
    List<Stored> levels = new ArrayList<>(List.of(Materializer.stored(clusters.column(1), size)));
    while (levels.get(levels.size() - 1).size() > FAN_OUT) {
      levels.add(above(levels.get(levels.size() - 1)));
    }
    minima = levels.toArray(Stored[]::new);
  }

  private static Stored above(Stored level) {
    Vector least =
        new Vector(DataType.LONG) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            for (int i = 0; i < out.size; i++) {
              int from = scan.row(i) << SHIFT;
              long min = Long.MAX_VALUE;
              for (int k = 0; k < Math.min(FAN_OUT, level.size() - from); k++) {
                min = Math.min(min, level.slot(from + k));
              }
              out.values[i] = min;
            }
            return out;
          }
        };
    return Materializer.vector(least, ((level.size() - 1) >> SHIFT) + 1);
  }

  /** Returns for each probing row one of its matches, or null. It costs the same however many. */
  public Vector anyMatch() {
    return new Vector(DataType.LONG, groups, firstLimits, secondLimits) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Probe probe = new Probe(scan);
        for (int i = 0; i < out.size; i++) {
          int slot = i;
          boolean none =
              probe.visit(
                  slot,
                  row -> {
                    out.values[slot] = row;
                    return false;
                  });
          if (none) {
            out.setNull(i);
          }
        }
        return out;
      }
    };
  }

  /** The searches for the probing rows that a scan is on. */
  final class Probe {
    private final Batch group;
    private final Batch first;
    private final Batch second;
    private int end;

    Probe(Scan scan) {
      group = scan.read(groups);
      first = scan.read(firstLimits);
      second = scan.read(secondLimits);
    }

    /**
     * Shows a visitor the matches of one row, in descending order of the first bound's value, until
     * it returns false. Returns whether it never did.
     */
    boolean visit(int i, LongPredicate visitor) {
      if (group.isNull(i) || first.isNull(i) || second.isNull(i)) {
        return true;
      }
      int from = (int) starts.slot(group.code(i));
      end =
          Search.firstAbove(
              sorted, first.values[i], from, (int) starts.slot(group.code(i) + 1), end);
      long limit = second.values[i];
      // The node before the place on a level is looked at next. Each is skipped whole, or entered.
      int level = 0;
      for (long place = end; (place << (SHIFT * level)) > from; ) {
        if (minima[level].slot((int) place - 1) <= limit) {
          if (level > 0) {
            level--;
            place <<= SHIFT;
            continue;
          }
          if (!visitor.test(rows.slot((int) --place))) {
            return false;
          }
        } else if ((--place & (FAN_OUT - 1)) == 0 && level + 1 < minima.length) {
          level++;
          place >>= SHIFT;
        }
      }
      return true;
    }
  }
}
