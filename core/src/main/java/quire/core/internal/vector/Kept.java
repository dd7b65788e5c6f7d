package quire.core.internal.vector;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;

/**
 * A column that is read in no order, as a join's built side and a sort's input are. Once so many
 * rows have been read that it would have paid, all are stored, in an array if the budget has room.
 */
public final class Kept extends View {
  private static final int ROWS_PER_READ = 4;
  // One row of a column that is not at hand may cost the decoding of a page.
  private static final int ROWS_PER_COSTLY_READ = 32;

  private final Vector source;
  private final Extent rows;
  private final AtomicLong read = new AtomicLong();
  private final Once<Vector> all = new Once<>(this::load);

  private Kept(Vector source, Extent rows) {
    super(source);
    this.source = source;
    this.rows = rows;
  }

  /** Wraps a column, unless it may fail or has parts that are read by themselves. */
  public static Vector of(Vector source, Extent rows) {
    return source.mayFail() || source.type().isNested() ? source : new Kept(source, rows);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    boolean pays = !scan.isRun() && (all.isDone() || (!ascends(scan) && isWorth(out.size)));
    return scan.read(pays ? all.get() : source);
  }

  private boolean isWorth(int more) {
    long total = read.addAndGet(more);
    int size = rows.size();
    return total > size / ROWS_PER_READ
        || (total > size / ROWS_PER_COSTLY_READ && !source.isAtHand());
  }

  /** Rows in order are as cheap to read as they would be to keep. A few of them tell. */
  private static boolean ascends(Scan scan) {
    int step = 1 + scan.count() / 16;
    int i = step;
    while (i < scan.count() && scan.row(i) >= scan.row(i - step)) {
      i += step;
    }
    return i >= scan.count();
  }

  private Vector load() {
    int size = rows.size();
    boolean plain = Slots.isText(type()) && dictionary() == null;
    try (Memory.Lease lease = new Memory.Lease(Math.min(Caller.budget() / 8, 1 << 24))) {
      long slots = (Long.BYTES + 1L) * size;
      if (!plain && lease.grow(slots)) {
        return new BatchVector(type(), lease.keep(slots(size), slots));
      }
      Vector stored = source.isAtHand() ? source : Materializer.vector(source, size);
      // Text goes into one array, and so on one thread.
      if (type().isNumeric() || size > 2 * Tuning.block() || !lease.grow(slots)) {
        return stored;
      }
      Batch values = new Batch().reset(size);
      for (Scan scan = new Scan().over(0, size); scan.next(List.of(stored)); ) {
        values.copy(scan.from(), scan.read(stored), 0, scan.count());
        if (!lease.reach(slots + values.dictionary.footprint())) {
          return stored;
        }
      }
      return new BatchVector(
          type(), lease.keep(values, slots + values.dictionary.share().footprint()));
    }
  }

  private Batch slots(int size) {
    Batch values = new Batch().reset(size);
    values.dictionary = Objects.requireNonNullElse(dictionary(), Dictionary.NONE);
    values.mask();
    Layout blocks =
        source.isAtHand() ? Layout.uniform(size, 2 * Tuning.block()) : Layout.blocks(size);
    List<Boolean> nulls =
        Parallel.collect(
            "computing",
            blocks.parts(),
            () -> {
              Scan scan = new Scan();
              return block -> copy(scan.over(blocks.start(block), blocks.end(block)), values);
            });
    values.hasNulls = nulls.contains(true);
    return values;
  }

  /** Copies the rows of a scan to their own places, and returns whether one is null. */
  private boolean copy(Scan scan, Batch values) {
    boolean nulls = false;
    while (scan.next(List.of(source))) {
      values.copy(scan.from(), scan.read(source), 0, scan.count());
      nulls |= scan.read(source).anyNull();
    }
    return nulls;
  }
}
