package quire.core.internal.operator.join;

import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** A column with no nulls that is read all over: an array if the budget allows, or else stored. */
final class Longs {
  final int size;
  private final long[] array;
  private final @Nullable Stored stored;

  private Longs(int size, long[] array, @Nullable Stored stored) {
    this.size = size;
    this.array = array;
    this.stored = stored;
  }

  static Longs of(Vector values, int size) {
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 4)) {
      long bytes = (long) Long.BYTES * size;
      if (!lease.grow(bytes)) {
        return new Longs(size, new long[0], Materializer.stored(values, size));
      }
      long[] array = new long[size];
      Layout blocks = Layout.blocks(size);
      Parallel.forEach(
          "joining",
          blocks.parts(),
          block -> {
            for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
                scan.next(); ) {
              System.arraycopy(scan.read(values).values, 0, array, scan.from(), scan.count());
            }
          });
      return lease.keep(new Longs(size, array, null), bytes);
    }
  }

  long get(int i) {
    return stored == null ? array[i] : stored.slot(i);
  }
}
