package quire.io.orc.internal;

import java.util.concurrent.atomic.AtomicInteger;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * Finds the moments that an ORC timestamp cannot hold. It rounds seconds towards zero, and so
 * cannot tell the last one of 1969 from the first of 1970. Arrow's readers take a negative fraction
 * for it, but Spark fails on that.
 */
final class LastSecond {
  private static final int AMBIGUOUS = 1;
  private static final int FINER = 2;

  private LastSecond() {}

  static boolean isMoment(DataType type) {
    return TypeKind.of(type) == TypeKind.DATETIME || TypeKind.of(type) == TypeKind.INSTANT;
  }

  /**
   * Returns whether a column of moments has such a moment, and loses nothing as a count of
   * microseconds.
   */
  static boolean needsCount(Vector column, int rows) {

    long second = Slots.perSecond(column.type());
    long first = second / 1000 - second;
    Zone all = column.summary();
    if (all.min() >= 0 || all.max() < first) {
      return false;
    }
    AtomicInteger found = new AtomicInteger();
    Layout blocks = Layout.blocks(rows);
    Parallel.forEach(
        "measuring",
        blocks.parts(),
        block -> {
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block)); scan.next(); ) {
            found.accumulateAndGet(
                find(scan.read(column), first, second / 1_000_000), (a, b) -> a | b);
          }
        });
    return found.get() == AMBIGUOUS;
  }

  private static int find(Batch moments, long first, long microsecond) {
    int found = 0;
    for (int i = 0; i < moments.size; i++) {
      long slot = moments.isNull(i) ? 0 : moments.values[i];
      found |= slot >= first && slot < 0 ? AMBIGUOUS : 0;
      found |= microsecond > 1 && slot % 1000 != 0 ? FINER : 0;
    }
    return found;
  }
}
