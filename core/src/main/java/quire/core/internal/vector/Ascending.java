package quire.core.internal.vector;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;

/** Tells whether a column is in order already. On one that is not, it seldom reads much. */
public final class Ascending {
  private Ascending() {}

  /** Returns whether no slot is null or below the one before it. Text never counts as in order. */
  public static boolean test(Vector slots, int rows) {
    if (Slots.isText(slots.type()) || !test(slots, new Scan(), 0, Math.min(rows, Tuning.batch()))) {
      return false;
    }
    Layout blocks = Layout.blocks(rows);
    AtomicBoolean ascending = new AtomicBoolean(true);
    Parallel.workers(
        "checking the order",
        rows <= Tuning.batch() ? 0 : blocks.parts(),
        () -> {
          Scan scan = new Scan();
          return block -> {
            if (ascending.get()
                && !test(slots, scan, Math.max(0, blocks.start(block) - 1), blocks.end(block))) {
              ascending.set(false);
            }
          };
        });
    return ascending.get();
  }

  private static boolean test(Vector slots, Scan scan, int from, int to) {
    long last = Long.MIN_VALUE;
    for (scan.over(from, to); scan.next(List.of(slots)); ) {
      Batch batch = scan.read(slots);
      long[] values = batch.values;
      long descents = Slots.less(values[0], last);
      for (int i = 1; i < batch.size; i++) {
        descents |= Slots.less(values[i], values[i - 1]);
      }
      if (descents != 0 || batch.anyNull()) {
        return false;
      }
      last = values[batch.size - 1];
    }
    return true;
  }
}
