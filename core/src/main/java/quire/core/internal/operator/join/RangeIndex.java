package quire.core.internal.operator.join;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Finds the built rows that have a probing row's key and meet two bounds. They are sorted by key
 * and then by the first bound's value, so a binary search gives the stretch that meets it. Above
 * the second bound's values stands a tree of their minima, which leads to those that meet that one
 * too. What the budget has no room for goes to scratch.
 */
public final class RangeIndex {
  private static final int SHIFT = 3;
  private static final int FAN_OUT = 1 << SHIFT;

  private final Vector groups;
  private final Vector firstLimits;
  private final Vector secondLimits;
  private final Longs starts;
  private final Longs sorted;
  private final Longs rows;
  // The second bound's values, and then at each level the least of every few on the one before.
  private final Longs[] minima;
  // The least of those values from the start of the key to each place. It ends a search at once.
  private final Longs soFar;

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
    starts = Longs.of(clusters.starts(), built.count() + 1);
    sorted = Longs.of(clusters.column(0), size);
    List<Longs> levels = new ArrayList<>(List.of(Longs.of(clusters.column(1), size)));
    while (levels.get(levels.size() - 1).size > FAN_OUT) {
      levels.add(above(levels.get(levels.size() - 1)));
    }
    minima = levels.toArray(Longs[]::new);
    rows = Longs.of(clusters.column(2), size);
    soFar = Longs.of(runningLeast(clusters.ids()), size);
  }

  private static Longs above(Longs level) {
    Vector least =
        new Vector(DataType.LONG) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            for (int i = 0; i < out.size; i++) {
              int from = scan.row(i) << SHIFT;
              long min = Long.MAX_VALUE;
              for (int k = 0; k < Math.min(FAN_OUT, level.size - from); k++) {
                min = Math.min(min, level.get(from + k));
              }
              out.values[i] = min;
            }
            return out;
          }
        };
    return Longs.of(least, ((level.size - 1) >> SHIFT) + 1);
  }

  private Vector runningLeast(Vector ids) {
    return new Vector(DataType.LONG, ids) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch group = scan.read(ids);
        for (int i = 0; i < out.size; i++) {
          int place = scan.row(i);
          boolean follows =
              i > 0 && scan.row(i - 1) == place - 1 && group.code(i) == group.code(i - 1);
          long before = follows ? out.values[i - 1] : least((int) starts.get(group.code(i)), place);
          out.values[i] = Math.min(before, minima[0].get(place));
        }
        return out;
      }
    };
  }

  /** Returns the least of the second bound's values in a stretch. */
  private long least(int start, int end) {
    long min = Long.MAX_VALUE;
    for (int level = 0, from = start, to = end; from < to; level++, from >>= SHIFT, to >>= SHIFT) {
      boolean top = level + 1 == minima.length;
      while (from < to && (top || (from & (FAN_OUT - 1)) != 0)) {
        min = Math.min(min, minima[level].get(from++));
      }
      while (from < to && (to & (FAN_OUT - 1)) != 0) {
        min = Math.min(min, minima[level].get(--to));
      }
    }
    return min;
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
    private final Batch second;
    // For each row, the stretch that has its key and meets the first bound; empty with no match.
    private final int[] froms;
    private final int[] ends;

    Probe(Scan scan) {
      Batch group = scan.read(groups);
      Batch first = scan.read(firstLimits);
      second = scan.read(secondLimits);
      int count = scan.count();
      froms = new int[count];
      int[] open = new int[count];
      int longest = 0;
      for (int i = 0; i < count; i++) {
        if (!group.isNull(i) && !first.isNull(i) && !second.isNull(i)) {
          froms[i] = (int) starts.get(group.code(i));
          open[i] = (int) starts.get(group.code(i) + 1) - froms[i];
          longest = Math.max(longest, open[i]);
        }
      }
      ends = froms.clone();
      for (; longest > 0; longest >>= 1) {
        halve(open, first.values);
      }
      for (int i = 0; i < count; i++) {
        if (ends[i] > froms[i]) {
          ends[i] = soFar.get(ends[i] - 1) > second.values[i] ? froms[i] : ends[i];
        }
      }
    }

    /** Takes one step of every search, so that the processor waits for many reads at once. */
    private void halve(int[] open, long[] limits) {
      for (int i = 0; i < open.length; i++) {
        if (open[i] > 0) {
          int step = (open[i] + 1) >>> 1;
          ends[i] += step & ((int) Slots.less(limits[i], sorted.get(ends[i] + step - 1)) - 1);
          open[i] >>= 1;
        }
      }
    }

    /**
     * Shows a visitor the matches of one row, in descending order of the first bound's value, until
     * it returns false. Returns whether it never did.
     */
    boolean visit(int i, LongPredicate visitor) {
      int from = froms[i];
      long limit = second.values[i];
      // The node before the place on a level is looked at next. Each is skipped whole, or entered.
      int level = 0;
      for (long place = ends[i]; (place << (SHIFT * level)) > from; ) {
        if (minima[level].get((int) place - 1) <= limit) {
          if (level > 0) {
            level--;
            place <<= SHIFT;
            continue;
          }
          if (!visitor.test(rows.get((int) --place))) {
            return false;
          }
          if (place == from || soFar.get((int) place - 1) > limit) {
            break;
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
