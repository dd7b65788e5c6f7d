package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Gate;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.Store;

/**
 * The numbers of the rows where a condition is true. It grows on demand, doubling the rows it has
 * looked at, and does not read a zone that settles the condition.
 */
public final class Where extends Vector implements Extent {
  private record Progress(List<Run> runs, Stored found, int scanned, boolean complete) {}

  private final Vector condition;
  private final Extent source;
  private final Gate gate = new Gate();
  private volatile Progress progress =
      new Progress(List.of(), new Stored(DataType.LONG, List.of()), 0, false);

  public Where(Vector condition, Extent source) {
    super(DataType.LONG, condition);
    this.condition = condition;
    this.source = source;
  }

  /** Returns all the rows, of the first {@code rows}, where a condition is true. */
  public static Stored all(Vector condition, int rows) {
    return new Where(condition, Extent.of(rows)).reach(Integer.MAX_VALUE);
  }

  @Override
  public int atMost(int limit) {
    return Math.min(limit, reach(limit).size());
  }

  @Override
  public boolean isKnown() {
    return progress.complete;
  }

  @Override
  public boolean isAtHand() {
    return isKnown();
  }

  @Override
  public boolean ascends() {
    return true;
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(false);
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    int needed = 0;
    if (!isKnown()) {
      for (int i = scan.isRun() ? out.size - 1 : 0; i < out.size; i++) {
        needed = Math.max(needed, scan.row(i) + 1);
      }
    }
    return scan.read(reach(needed));
  }

  /** Returns a source's zone as it lies among the kept rows, as far as those have been found. */
  Zone zoneOf(Vector values, int row, boolean open) {
    Stored found = progress.found;
    if (row >= found.size()) {
      return Zone.UNKNOWN;
    }
    Zone zone = values.zone((int) found.slot(row), open);
    return zone.endingAt(Search.firstAbove(found, zone.end() - 1L, row + 1, found.size(), row + 1));
  }

  private Stored reach(int size) {
    Progress now = progress;
    while (!now.complete && now.found.size() < size) {
      Progress known = now;
      now = gate.pass(() -> grow(known, size));
    }
    return now.found;
  }

  private Progress grow(Progress known, int size) {
    if (progress.scanned == known.scanned && !progress.complete) {
      int from = known.scanned;
      long least = Math.max((long) from + size - known.found.size(), Tuning.batch());
      int wanted = (int) Math.min(Integer.MAX_VALUE, Math.max(least, 2L * from));
      int to = source.atMost(wanted);
      Layout parts = Layout.blocks(to - from);
      List<Run> runs = new ArrayList<>(known.runs);
      try (Store store = new Store()) {
        Parallel.<List<Run>>ordered(
            "filtering",
            parts.parts(),
            Integer.MAX_VALUE,
            () -> {
              Finder finder = new Finder(store);
              return part -> finder.find(from + parts.start(part), from + parts.end(part));
            },
            runs::addAll);
      }
      boolean complete =
          to < wanted || to == Integer.MAX_VALUE || (source.isKnown() && to == source.size());
      progress = new Progress(runs, new Stored(DataType.LONG, runs), to, complete);
    }
    return progress;
  }

  /** One thread's buffers. */
  private final class Finder {
    private final Store store;
    private final Scan scan = new Scan();
    private final Batch found = new Batch();
    private final RunEncoder encoder = new RunEncoder();

    Finder(Store store) {
      this.store = store;
    }

    List<Run> find(int from, int to) {
      long[] rows = found.reset(to - from).values;
      int count = 0;
      for (int row = from; row < to; ) {
        Zone zone = condition.zone(row, false);
        if (zone.mayBeTrue()) {
          zone = condition.zone(row, true);
        }
        int end = Math.min(to, zone.end());
        if (zone.mayBeTrue()) {
          for (scan.over(row, end); scan.next(List.of(condition)); ) {
            count = append(scan.read(condition), scan.from(), rows, count);
          }
        }
        row = end;
      }
      found.size = count;
      return count == 0 ? List.of() : List.of(encoder.store(DataType.LONG, found, null, store));
    }

    private int append(Batch truth, int first, long[] rows, int at) {
      long[] values = truth.values;
      int count = at;
      for (int i = 0; i < truth.size; i++) {
        rows[count] = (long) first + i;
        count += truth.isNull(i) ? 0 : (int) values[i];
      }
      return count;
    }
  }
}
