package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import quire.core.internal.data.Zone;

/**
 * One thread's way through a pipeline. Each condition narrows the scan, so later columns are read
 * only for the survivors. Of the conditions that may move, the one that has been quickest to remove
 * rows goes first; that changes no result.
 */
public final class Sieve {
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

  private final LongAdder skipped;
  private final Scan scan = new Scan();

  private int[] slots = new int[0];
  private int batches;

  /** Prepares to run some stages, and to count the rows that zones rule out. */
  public Sieve(Stages stages, LongAdder skipped) {
    this.stages = stages;
    this.skipped = skipped;
    stages.conditions().forEach(condition -> order.add(new Stage(condition)));
  }

  /** Hands on each batch of the rows that pass, with some vectors read. */
  public void forEach(int from, int to, List<Vector> wanted, Consumer<Scan> sink) {
    Runnable reads = () -> sift(wanted);
    for (int row = from; row < to; ) {
      Zone zone = zone(row, false);
      if (zone.mayBeTrue()) {
        zone = zone(row, true);
      }
      int end = Math.min(to, zone.end());
      if (zone.mayBeTrue()) {
        for (scan.over(row, end); scan.next(reads); ) {
          if (scan.count() > 0) {
            sink.accept(scan);
          }
        }
      } else {
        skipped.add(end - (long) row);
      }
      row = end;
    }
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

  private void sift(List<Vector> wanted) {
    if (slots.length < scan.count()) {
      slots = new int[scan.count()];
    }
    if (stages.movable() > 1 && ++batches % BATCHES_PER_ORDER == 0) {
      reorder();
    }
    for (Stage stage : order) {
      if (!stage.settled) {
        long start = System.nanoTime();
        int count = stage.condition.select(scan, slots);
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
    for (int i = 0; i < wanted.size(); i++) {
      scan.read(wanted.get(i));
    }
  }

  private void reorder() {
    List<Stage> movable = order.subList(0, stages.movable());
    movable.sort(Comparator.comparingDouble(Stage::price));
    for (Stage stage : movable) {
      stage.nanos *= 0.9;
      stage.removed *= 0.9;
    }
  }
}
