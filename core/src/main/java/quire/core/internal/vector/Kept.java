package quire.core.internal.vector;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Once;

/**
 * A column that is read in no order, as a join's built side is. Once so many rows have been read
 * that it would have paid, all are put in an array, if the budget has room.
 */
public final class Kept extends View {
  private static final int ROWS_PER_READ = 4;

  private final Vector source;
  private final int rows;
  private final AtomicLong read = new AtomicLong();
  private final Once<Optional<Batch>> all = new Once<>(this::load);

  /** Wraps values that cannot fail. */
  public Kept(Vector source, int rows) {
    super(source);
    this.source = source;
    this.rows = rows;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    boolean pays =
        !scan.isRun()
            && (all.isDone()
                || (!ascends(scan) && read.addAndGet(out.size) > rows / ROWS_PER_READ));
    Batch values = pays ? all.get().orElse(null) : null;
    return values == null ? scan.read(source) : out.pick(values, scan.rows(), out.size);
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

  private Optional<Batch> load() {
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 8)) {
      long slots = (Long.BYTES + 1L) * rows;
      if (!lease.grow(slots)) {
        return Optional.empty();
      }
      Stored stored = Materializer.stored(source, rows);
      Batch values = new Batch().reset(rows);
      values.dictionary = Objects.requireNonNullElse(dictionary(), Dictionary.NONE);
      boolean copies = Slots.isText(type()) && dictionary() == null;
      for (Scan scan = new Scan().over(0, rows); scan.next(List.of(stored)); ) {
        values.copy(scan.from(), scan.read(stored), 0, scan.count());
        if (copies && !lease.reach(slots + values.dictionary.footprint())) {
          return Optional.empty();
        }
      }
      values.dictionary.share();
      return Optional.of(lease.keep(values, slots + (copies ? values.dictionary.footprint() : 0)));
    }
  }
}
