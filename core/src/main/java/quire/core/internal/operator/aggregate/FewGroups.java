package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Packed;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stages;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Groups that end a pipeline. Their keys pack into a small range, which is their id, so rows are
 * filtered, probed and tallied in one pass and none is stored. The ids that have a row are then put
 * in order.
 */
public final class FewGroups {
  /** The aggregates that need nothing but such a pass, and no order of the rows. */
  public static final Set<String> FUNCTIONS =
      Set.of("count", "sum", "wideSum", "mean", "min", "max", "any", "all");

  /** Each id costs its tallies whether it has a row or not, so the table must have this many. */
  static final int ROWS_PER_ID = 32;

  // What the tallies of one aggregate take for an id, at a guess, times the room that they get.
  private static final int BUDGET_PER_ID = 24 * 16;

  private final Aggregation aggregation;
  private final Vector firstRows;
  private final Once<Table> found;

  private FewGroups(Grouping grouping, Stages stages, @Nullable Vector places) {
    aggregation = new Aggregation(() -> grouping, stages);
    firstRows =
        aggregation.add(
            new Aggregate(
                DataType.LONG,
                pass -> pass.get(new Statistic("first row", DataType.LONG, 4, FirstRow::new))));
    Vector order =
        places == null ? firstRows : aggregation.add(Aggregates.min(Named.of("place", places)));
    found =
        new Once<>(
            () -> {
              Stored ids =
                  Where.all(
                      grouping.full()
                          ? Logic.isNull(firstRows, false)
                          : new Constant(DataType.BOOL, true),
                      grouping.count());
              Table table = Named.table(List.of(Named.of("id", ids)), Extent.of(ids.size()));
              return Sort.of(table, List.of(SortKey.ascending(Gather.of(order, ids))));
            });
  }

  /**
   * Returns the groups of the rows that pass some stages, if their keys allow it.
   *
   * @param places what the groups are in the order of, by their least, if not of their rows
   */
  public static Optional<FewGroups> of(
      List<Vector> keys, int aggregates, int rows, Stages stages, @Nullable Vector places) {
    List<Packed.Digit> digits = new ArrayList<>();
    for (Vector key : keys) {
      Optional<Packed.Digit> digit =
          Packed.Digit.of(key, false).filter(next -> Packed.fit(digits, next));
      if (digit.isEmpty()) {
        return Optional.empty();
      }
      digits.add(digit.get());
    }
    if (keys.isEmpty()) {
      return Optional.of(new FewGroups(new Grouping(Constant.of(0), rows, 1, false), stages, null));
    }
    Packed ids = new Packed(digits);
    long affordable = Math.min(4L * Tuning.block(), Caller.budget() / BUDGET_PER_ID / aggregates);
    // An id with no row is dropped, so no aggregate need count rows to tell.
    return ids.range() > Math.max(rows / Tuning.batch(), Math.min(affordable, rows / ROWS_PER_ID))
        ? Optional.empty()
        : Optional.of(
            new FewGroups(new Grouping(ids, rows, (int) ids.range(), true), stages, places));
  }

  /** Returns an aggregate with a row for each group. Add all of them before reading any. */
  public Vector add(Aggregate aggregate) {
    return arranged(aggregation.add(aggregate));
  }

  /** Returns a column's value in the first row of each group. */
  public Vector atFirstRows(Vector column) {
    return Gather.of(column, arranged(firstRows));
  }

  /** Runs the pass, and returns the number of groups. */
  public int count() {
    return found.get().size();
  }

  private Vector arranged(Vector ofIds) {
    return Gather.of(ofIds, new Deferred(DataType.LONG, () -> found.get().vector(0)));
  }

  /** Finds the first row of each group, or null. */
  private static final class FirstRow extends Accumulator {
    private static final int NONE = Integer.MAX_VALUE;

    private final int[] rows;
    private int missing;
    // No first row lies past this one.
    private int latest;

    FirstRow(int groups) {
      rows = new int[groups];
      Arrays.fill(rows, NONE);
      missing = groups;
    }

    @Override
    void add(Scan scan, long[] ids, Batch[] in, int count) {
      int first = scan.row(0);
      for (int i = 0, end = missing == 0 && first > latest ? 0 : count; i < end; i++) {
        int group = (int) ids[i];
        if (rows[group] > first && rows[group] > scan.row(i)) {
          missing -= rows[group] == NONE ? 1 : 0;
          rows[group] = scan.row(i);
          latest = Math.max(latest, rows[group]);
        }
      }
    }

    @Override
    void add(long[] ids, Batch[] in, int count) {
      throw new IllegalStateException("First rows need their scan");
    }

    @Override
    void merge(Accumulator later) {
      int[] other = ((FirstRow) later).rows;
      for (int group = 0; group < rows.length; group++) {
        rows[group] = Math.min(rows[group], other[group]);
      }
    }

    @Override
    void emit(int result, Batch out, int i) {
      out.values[i] = rows[result];
      if (rows[result] == NONE) {
        out.setNull(i);
      }
    }
  }
}
