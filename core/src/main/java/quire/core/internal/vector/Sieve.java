package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;

/**
 * One thread's way through a pipeline. Each condition narrows the scan, so later columns are read
 * only for the survivors. Of the conditions that may move, the one that has been quickest to remove
 * rows goes first; that changes no result.
 */
final class Sieve {
  private static final int BATCHES_PER_ORDER = 8;

  /** A condition, with what it has lately cost and achieved. */
  private static final class Stage {
    final Vector condition;
    boolean settled;
    double nanos;
    double removed;

    Stage(Vector condition) {
      this.condition = condition;
    }

    /** Returns the time for each row removed. One that has not been tried comes first. */
    double price() {
      return nanos / (removed + 1);
    }
  }

  private final Stages stages;
  private final List<Stage> order = new ArrayList<>();
  private final Store store;
  private final LongAdder skipped;
  private final Scan scan = new Scan();
  private final RunEncoder encoder = new RunEncoder();
  // The numbers of the rows found, and then each kept vector's values.
  private final Batch[] found;
  private int[] slots = new int[0];
  private int batches;

  Sieve(Stages stages, Store store, LongAdder skipped) {
    this.stages = stages;
    this.store = store;
    this.skipped = skipped;
    stages.conditions().forEach(condition -> order.add(new Stage(condition)));
    found = new Batch[1 + stages.kept().size()];
    Arrays.setAll(found, i -> new Batch());
  }

  /** Returns a run of the rows that pass and one of each kept vector, or none if no row does. */
  List<Run> find(int from, int to) {
    for (Batch column : found) {
      column.reset(0);
    }
    for (int row = from; row < to; ) {
      Zone zone = zone(row, false);
      if (zone.mayBeTrue()) {
        zone = zone(row, true);
      }
      int end = Math.min(to, zone.end());
      if (zone.mayBeTrue()) {
        for (scan.over(row, end); scan.next(this::sift); ) {
          collect();
        }
      } else {
        skipped.add(end - (long) row);
      }
      row = end;
    }
    return found[0].size == 0
        ? List.of()
        : Stream.of(found)
            .map(column -> encoder.store(DataType.LONG, column, null, store))
            .toList();
  }

  /** Returns the zone of all conditions together, and notes those that hold throughout it. */
  private Zone zone(int row, boolean open) {
    int end = Integer.MAX_VALUE;
    for (Stage stage : order) {
      Zone zone = stage.condition.zone(row, open);
      if (!zone.mayBeTrue()) {
        return zone;
      }
      stage.settled = !zone.nulls() && !zone.mayBeFalse();
      end = Math.min(end, zone.end());
    }
    return Zone.UNKNOWN.endingAt(end);
  }

  private void sift() {
    if (slots.length < scan.count()) {
      slots = new int[scan.count()];
    }
    if (stages.movable() > 1 && ++batches % BATCHES_PER_ORDER == 0) {
      reorder();
    }
    for (Stage stage : order) {
      if (!stage.settled) {
        long start = System.nanoTime();
        int count = scan.read(stage.condition).select(slots);
        stage.nanos += (double) (System.nanoTime() - start);
        stage.removed += scan.count() - count;
        if (count == 0) {
          scan.seek(0, 0);
          return;
        }
        if (count < scan.count()) {
          scan.narrow(slots, count, stages.carried());
        }
      }
    }
    stages.kept().forEach(scan::read);
  }

  private void reorder() {
    List<Stage> movable = order.subList(0, stages.movable());
    movable.sort(Comparator.comparingDouble(Stage::price));
    for (Stage stage : movable) {
      stage.nanos *= 0.9;
      stage.removed *= 0.9;
    }
  }

  private void collect() {
    int at = found[0].size;
    int count = scan.count();
    for (Batch column : found) {
      column.resize(at + count);
    }
    long[] rows = found[0].values;
    for (int i = 0; i < count; i++) {
      rows[at + i] = scan.row(i);
    }
    for (int k = 1; k < found.length && count > 0; k++) {
      found[k].copy(at, scan.read(stages.kept().get(k - 1)), 0, count);
    }
  }
}
