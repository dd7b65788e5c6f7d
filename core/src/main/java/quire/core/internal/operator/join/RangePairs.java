package quire.core.internal.operator.join;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.TooManyRows;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Gate;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * The pairs of a range join, in the order of the probing rows and then of the built ones. They are
 * found on demand, so the first few of very many cost little.
 */
public final class RangePairs implements Extent {
  private static final int GROWTH = 8;
  private static final int MOST_SAMPLES = 64;
  private static final int ROWS_PER_SAMPLE = 16;
  // One probing row may have very many matches, so a step has this many tasks where it can.
  private static final int TASKS = 64;

  /**
   * The pairs of the first probing rows.
   *
   * @param runs those of the probing rows' numbers, and those of the built rows'
   */
  private record Progress(List<List<Run>> runs, List<Stored> sides, int probed) {
    Progress(List<List<Run>> runs, int probed) {
      this(runs, runs.stream().map(side -> new Stored(DataType.LONG, side)).toList(), probed);
    }

    int size() {
      return sides.get(0).size();
    }
  }

  private final RangeIndex index;
  private final int rows;
  private final boolean keepLonely;
  private final Gate gate = new Gate();
  private volatile Progress progress = new Progress(List.of(List.of(), List.of()), 0);

  private RangePairs(RangeIndex index, int rows, boolean keepLonely) {
    this.index = index;
    this.rows = rows;
    this.keepLonely = keepLonely;
  }

  /**
   * Pairs each of so many probing rows with each of its matches.
   *
   * @param keepLonely whether a row with no match is paired with null
   */
  public static Matches.Pairs of(RangeIndex index, int rows, boolean keepLonely) {
    RangePairs pairs = new RangePairs(index, rows, keepLonely);
    pairs.checkSample();
    return new Matches.Pairs(pairs.side(0, false), pairs.side(1, keepLonely), pairs);
  }

  @Override
  public int atMost(int limit) {
    return Math.min(limit, reach(limit).size());
  }

  @Override
  public boolean isKnown() {
    return progress.probed == rows;
  }

  /** Throws where evenly spaced rows have so many pairs that the rows had better be divided. */
  private void checkSample() {
    int samples = Math.min(MOST_SAMPLES, rows / ROWS_PER_SAMPLE);
    long enough = (long) Tuning.range() * samples / Math.max(1, rows);
    long[] count = new long[1];
    Scan scan = new Scan();
    for (int sample = 0; sample < samples; sample++) {
      scan.seek((int) ((2L * sample + 1) * rows / samples / 2), 1);
      index.new Probe(scan).visit(0, row -> ++count[0] <= enough);
      if (count[0] > enough) {
        throw tooMany(count[0] * rows / samples);
      }
    }
  }

  private static TooManyRows tooMany(long pairs) {
    return new TooManyRows(
        pairs,
        "The range join would have more than "
            + Integer.MAX_VALUE
            + " pairs in one piece; narrow its condition, or join the left rows in batches");
  }

  private Vector side(int side, boolean nulls) {
    return new Vector(DataType.LONG) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        return scan.read(reach(isKnown() ? 0 : scan.greatest() + 1).sides.get(side));
      }

      @Override
      public Zone summary() {
        return Zone.UNKNOWN.withNulls(nulls);
      }

      @Override
      public boolean isAtHand() {
        return isKnown();
      }
    };
  }

  private Progress reach(int size) {
    Progress now = progress;
    while (now.probed < rows && now.size() < size) {
      Progress known = now;
      now =
          gate.pass(
              () -> {
                if (progress.probed == known.probed) {
                  progress = grow(known, size);
                }
                return progress;
              });
    }
    return now;
  }

  private Progress grow(Progress known, int wanted) {
    int from = known.probed;
    // Where the rest looks like too many pairs, they are counted before any fills the disk.
    if (wanted == Integer.MAX_VALUE && (long) known.size() * rows > (long) wanted * from) {
      count(from, known.size());
    }
    int to = (int) Math.min(rows, Math.max(1, (long) GROWTH * from));
    Layout tasks = tasks(to - from);
    List<List<Run>> runs = known.runs.stream().<List<Run>>map(ArrayList::new).toList();
    AtomicLong total = new AtomicLong(known.size());
    try (Store store = new Store()) {
      Parallel.<List<List<Run>>>ordered(
          "joining",
          tasks.parts(),
          Integer.MAX_VALUE,
          () -> {
            Finder finder = new Finder(store, total);
            return task -> finder.find(from + tasks.start(task), from + tasks.end(task));
          },
          found -> {
            runs.get(0).addAll(found.get(0));
            runs.get(1).addAll(found.get(1));
          });
    }
    return new Progress(runs, to);
  }

  private static Layout tasks(int count) {
    return Layout.uniform(
        count, Math.max(count < TASKS ? count : 1, Math.min(Tuning.block(), count / TASKS)));
  }

  private void count(int from, int found) {
    Layout tasks = tasks(rows - from);
    AtomicLong total = new AtomicLong(found);
    Parallel.forEach(
        "counting",
        tasks.parts(),
        task -> {
          long[] count = new long[1];
          for (Scan scan = new Scan().over(from + tasks.start(task), from + tasks.end(task));
              scan.next(); ) {
            RangeIndex.Probe probe = index.new Probe(scan);
            for (int i = 0; i < scan.count(); i++) {
              probe.visit(i, row -> ++count[0] > 0);
              if (count[0] > Tuning.batch()) {
                add(total, count[0]);
                count[0] = 0;
              }
            }
          }
        });
  }

  private static void add(AtomicLong total, long pairs) {
    Parallel.checkInterrupt();
    if (total.addAndGet(pairs) > Integer.MAX_VALUE) {
      throw tooMany(total.get());
    }
  }

  /** One thread's buffers. */
  private final class Finder implements LongPredicate {
    private final Store store;
    private final AtomicLong total;
    private final ColumnBuilder probing;
    private final ColumnBuilder built;
    private final LongArrayList matches = new LongArrayList();
    // The matches of a row that has more than a block of them, which are sorted as any column is.
    private @Nullable ColumnBuilder overflow;
    private long uncounted;

    Finder(Store store, AtomicLong total) {
      this.store = store;
      this.total = total;
      probing = new ColumnBuilder(DataType.LONG, store);
      built = new ColumnBuilder(DataType.LONG, store);
    }

    List<List<Run>> find(int from, int to) {
      for (Scan scan = new Scan().over(from, to); scan.next(); ) {
        RangeIndex.Probe probe = index.new Probe(scan);
        for (int i = 0; i < scan.count(); i++) {
          probe.visit(i, this);
          int count = flush();
          for (int k = 0; k < count; k++) {
            probing.add(scan.row(i));
          }
          uncounted += count;
          if (uncounted > Tuning.batch() || scan.row(i) == to - 1) {
            add(total, uncounted);
            uncounted = 0;
          }
        }
      }
      return List.of(probing.finish(), built.finish());
    }

    @Override
    public boolean test(long row) {
      ColumnBuilder spilled = overflow;
      if (spilled != null) {
        spilled.add(row);
      } else if (matches.size() < Tuning.block()) {
        matches.add(row);
      } else {
        spilled = new ColumnBuilder(DataType.LONG, store);
        for (int k = 0; k < matches.size(); k++) {
          spilled.add(matches.getLong(k));
        }
        matches.clear();
        spilled.add(row);
        overflow = spilled;
      }
      return true;
    }

    /** Appends one row's matches in their order, and returns how many pairs that makes. */
    private int flush() {
      if (overflow != null) {
        Stored all = overflow.build();
        overflow = null;
        Vector sorted = Order.arrange(all, all.size(), List.of(all)).get(0);
        for (Scan scan = new Scan().over(0, all.size()); scan.next(); ) {
          built.add(scan.read(sorted));
        }
        return all.size();
      }
      int count = matches.size();
      if (count == 0 && keepLonely) {
        built.addNull();
        return 1;
      }
      long[] found = matches.elements();
      Arrays.sort(found, 0, count);
      for (int k = 0; k < count; k++) {
        built.add(found[k]);
      }
      matches.clear();
      return count;
    }
  }
}
