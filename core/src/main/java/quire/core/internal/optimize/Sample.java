package quire.core.internal.optimize;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Packed;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Some rows of a source, from the zones that its conditions leave open. They are the same rows each
 * time, so the plan is too.
 */
final class Sample {
  private static final int ROWS = 2048;
  private static final int STRETCHES = 64;
  private static final long MOST_BLOCKS = 2;
  private static final int BLOCKS_PER_TASK = 128;
  // Where reading a row means decoding its page, the rows come from fewer places.
  private static final int COSTLY_STRETCHES = 2;
  // With fewer rows than this passing, the shares of single conditions say more.
  private static final int FEWEST_HITS = 6;

  private final Table table;
  private final List<Vector> conditions;
  // Pairs of a first row and the row after the last.
  private final IntArrayList stretches = new IntArrayList();
  private final Map<String, Once<Spread>> spreads = new ConcurrentHashMap<>();
  private final int open;
  // The rows that pass, of a table that is small enough to find them all.
  private final Once<Optional<Stored>> passing = new Once<>(this::findAll);

  /** Samples a table under conditions that cannot fail. */
  Sample(Table table, List<Expression> conditions) {
    this.table = table;
    this.conditions = new Evaluator(table::vector, Extent.of(ROWS)).vectors(conditions);
    IntArrayList ranges = openRanges();
    Layout layout =
        Layout.of(ranges.size() / 2, i -> ranges.getInt(2 * i + 1) - ranges.getInt(2 * i));
    open = layout.rows();
    int count =
        open <= ROWS
            ? Math.min(layout.parts(), STRETCHES)
            : table.isAtHand() ? STRETCHES : COSTLY_STRETCHES;
    for (int i = 0; i < count; i++) {
      int place =
          open <= ROWS
              ? layout.start(i)
              : (int) ((2L * i + 1) * open / (2L * count)) - ROWS / count / 2;
      int range = layout.partOf(place);
      int from = ranges.getInt(2 * range) + place - layout.start(range);
      stretches.add(from);
      stretches.add(
          (int)
              Math.min(
                  ranges.getInt(2 * range + 1),
                  (long) from + (open <= ROWS ? ROWS : ROWS / count)));
    }
  }

  private IntArrayList openRanges() {
    // A zone may have to read a bloom filter.
    Layout parts =
        Layout.uniform(
            table.size(),
            conditions.isEmpty() ? Integer.MAX_VALUE : BLOCKS_PER_TASK * Tuning.block());
    IntArrayList ranges = new IntArrayList();
    for (IntArrayList part :
        Parallel.map("planning", parts.parts(), i -> openRanges(parts.start(i), parts.end(i)))) {
      for (int i = 0; i < part.size(); i += 2) {
        if (!ranges.isEmpty() && ranges.topInt() == part.getInt(i)) {
          ranges.popInt();
        } else {
          ranges.add(part.getInt(i));
        }
        ranges.add(part.getInt(i + 1));
      }
    }
    return ranges;
  }

  private IntArrayList openRanges(int from, int to) {
    IntArrayList ranges = new IntArrayList();
    for (int row = from; row < to; ) {
      int end = to;
      boolean possible = true;
      for (Vector condition : conditions) {
        Zone zone = condition.zone(row, false);
        end = Math.min(end, zone.end());
        possible &= zone.mayBeTrue();
      }
      if (possible) {
        ranges.add(row);
        ranges.add(end);
      }
      row = end;
    }
    return ranges;
  }

  /** Returns about how many rows pass all the conditions. */
  double rows() {
    if (conditions.isEmpty() || open == 0) {
      return open;
    }
    if (passing.get().isPresent()) {
      return Math.max(0.5, passing.get().get().size());
    }
    double[] hits = new double[conditions.size()];
    double[] all = new double[2];
    forEachBatch(
        conditions,
        scan -> {
          List<Batch> truths = conditions.stream().map(scan::read).toList();
          for (int i = 0; i < scan.count(); i++) {
            boolean passes = true;
            for (int c = 0; c < hits.length; c++) {
              boolean holds = truths.get(c).isTrue(i);
              hits[c] += holds ? 1 : 0;
              passes &= holds;
            }
            all[0] += passes ? 1 : 0;
            all[1]++;
          }
        });
    double independent =
        DoubleStream.of(hits).reduce(1, (share, count) -> share * Math.max(0.5, count) / all[1]);
    return open
        * (all[0] >= FEWEST_HITS || all[1] == open
            ? all[0] / all[1]
            : Math.min(independent, FEWEST_HITS / all[1]));
  }

  Spread spread(String column) {
    Vector values = table.vector(column);
    return spreads
        .computeIfAbsent(
            column,
            name ->
                new Once<>(
                    () ->
                        new Spread(
                            Math.max(1, distinct(values)), Math.max(1, open), bounds(values))))
        .get();
  }

  /** Returns whether sampling a table, whose size is known, is worth more than one thread. */
  static boolean isLarge(Table table) {
    int most = (table.isAtHand() ? BLOCKS_PER_TASK : 1) * Tuning.block();
    return table.extent().atMost(most + 1) > most;
  }

  /** A sample would miss what a filter keeps of a sorted table, such as a year of a calendar. */
  private Optional<Stored> findAll() {
    return open <= ROWS || table.size() > MOST_BLOCKS * Tuning.block()
        ? Optional.empty()
        : conditions.stream().reduce(Logic::and).map(all -> Where.all(all, table.size()));
  }

  private Spread.@Nullable Bounds bounds(Vector values) {
    if (values.mayFail()
        || Slots.isText(values.type())
        || values.type().isFloating()
        || !isSummed(values)) {
      return null;
    }
    Zone all = values.summary();
    Zone kept =
        passing
            .get()
            .map(rows -> Materializer.vector(Gather.of(values, rows), rows.size()).summary())
            .orElse(all);
    return all.isBounded() && kept.values()
        ? new Spread.Bounds(
            (double) all.min(), (double) all.max(), (double) kept.min(), (double) kept.max())
        : null;
  }

  /** Returns whether a column's bounds can be had without opening what is ruled out. */
  private boolean isSummed(Vector values) {
    return open == table.size() || values.isAtHand();
  }

  private double distinct(Vector values) {
    if (values.mayFail()) {
      return open;
    }
    boolean text = Slots.isText(values.type());
    LongOpenHashSet seen = new LongOpenHashSet();
    // The rows, and the runs of equal neighbours among them.
    double[] counts = new double[2];
    forEachBatch(
        List.of(values),
        scan -> {
          Batch batch = scan.read(values);
          long last = 0;
          for (int i = 0; i < batch.size; i++) {
            long hash = batch.isNull(i) ? 0 : Interner.hash(batch, i, text);
            seen.add(hash);
            counts[1] += i == 0 || hash != last ? 1 : 0;
            last = hash;
          }
          counts[0] += batch.size;
        });
    double most = counts[0] >= open ? seen.size() : open * counts[1] / counts[0];
    // Bounds say more than repeats do.
    Optional<Packed.Digit> bounds =
        isSummed(values) ? Packed.Digit.of(values, false) : Optional.empty();
    double range = bounds.map(digit -> (double) digit.range()).orElse(Double.POSITIVE_INFINITY);
    double drawn = drawnFrom(counts[1], seen.size());
    return Math.min(most, range < 4 * drawn ? range : drawn);
  }

  /** Returns from how many values so many draws would give so many distinct ones. */
  private static double drawnFrom(double draws, double distinct) {
    if (draws - distinct < FEWEST_HITS) {
      return Double.POSITIVE_INFINITY;
    }
    double values = distinct;
    while (values * -Math.expm1(-draws / values) < distinct - 0.5) {
      values *= 1.1;
    }
    return values;
  }

  private void forEachBatch(List<Vector> wanted, Consumer<Scan> action) {
    // Reading one row of each stretch has all their pages decoded at once.
    Parallel.forEach(
        "planning",
        !table.isAtHand() && isLarge(table) ? wanted.size() * stretches.size() / 2 : 0,
        task ->
            new Scan()
                .seek(stretches.getInt(task / wanted.size() * 2), 1)
                .read(wanted.get(task % wanted.size())));
    Scan scan = new Scan();
    for (int i = 0; i < stretches.size(); i += 2) {
      for (scan.over(stretches.getInt(i), stretches.getInt(i + 1)); scan.next(wanted); ) {
        action.accept(scan);
      }
    }
  }
}
