package quire.core.internal.operator.reshape;

import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.Steps;
import quire.core.internal.operator.aggregate.Aggregates;
import quire.core.internal.operator.aggregate.Aggregation;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.aggregate.Summary;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stretches;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Puts the rows of each key into buckets of time, from its first bucket to its last. Rows with no
 * time make one more bucket, labelled null.
 */
public final class Resample {
  /** The most buckets that a result may have, unless the input has more rows than that. */
  public static final int MOST_BUCKETS = 100_000_000;

  /**
   * The buckets of all keys.
   *
   * @param members the row behind each of the grouping's, where a row may be in several buckets
   * @param owners the key of each bucket
   * @param labels the start or the end of each bucket
   * @param exists false for a bucket that a change of the clock has left no moment in
   */
  private record Timeline(
      Grouping grouping, Vector members, Vector owners, Vector labels, Vector exists) {}

  /**
   * What a bucket covers, and what it is called.
   *
   * @param common whether every key runs from the first bucket of any key to the last of any
   * @param span how long a bucket lasts, if not until the next starts
   */
  public record Options(
      boolean common, boolean closedRight, boolean labelRight, @Nullable TemporalAmount span) {}

  private final GroupBy keys;
  private final Steps steps;
  private final Options options;
  private final Once<Timeline> timeline;

  public Resample(GroupBy keys, Steps steps, Options options) {
    this.keys = keys;
    this.steps = steps;
    this.options = options;
    timeline = new Once<>(this::build);
  }

  /**
   * Returns a row for each bucket: its key, its label, and its summary.
   *
   * @param summarise gives the summary of a table, which has a row for each in each of its buckets
   */
  public Table aggregate(Function<GroupBy, Summary> summarise) {
    Vector members = new Deferred(DataType.LONG, () -> timeline.get().members);
    Extent size = Extent.lazy(() -> timeline.get().grouping.rows());
    Summary summary =
        summarise.apply(
            options.span == null ? keys : new GroupBy(keys.table().take(members, size), List.of()));
    Aggregation aggregation = new Aggregation(() -> timeline.get().grouping);
    List<Named> values = summary.of(aggregation);
    Vector occupied = Comparison.GT.of(aggregation.add(Aggregates.count()), Constant.of(0));
    Vector index = Choice.where(occupied, Sequence.ROWS);
    List<Constant> empty = summary.ofNoRows();
    Table table =
        buckets(
            IntStream.range(0, values.size())
                .mapToObj(i -> Summary.pick(values.get(i), index, empty.get(i)))
                .toList());
    return steps.mayChangeClock() ? Filter.of(table, exists()) : table;
  }

  /** Returns the keys and the time of each bucket that has no row. */
  public Table gaps() {
    Vector sizes = new Aggregation(() -> timeline.get().grouping).add(Aggregates.count());
    return Filter.of(
        buckets(List.of()), Logic.and(Comparison.EQ.of(sizes, Constant.of(0)), exists()));
  }

  /**
   * Returns the number of each time's bucket, where buckets do not overlap.
   *
   * @param earliest has the least of all times in its one row
   */
  public Vector bucketsOf(Vector times, Vector earliest) {
    return lastBucket(aligned(earliest), times);
  }

  private Steps aligned(Vector earliest) {
    Batch first = steps.mayChangeClock() ? new Scan().seek(0, 1).read(earliest) : null;
    return first == null || first.isNull(0) ? steps : steps.startingAt(first.values[0]);
  }

  private Vector exists() {
    return new Deferred(DataType.BOOL, () -> timeline.get().exists);
  }

  private Table buckets(List<Named> values) {
    Named time = steps.time();
    List<Named> columns =
        new ArrayList<>(keys.keysAt(new Deferred(DataType.LONG, () -> timeline.get().owners)));
    columns.add(time.with(new Deferred(time.type(), () -> timeline.get().labels, time.vector())));
    columns.addAll(values);
    return Named.table(columns, Extent.lazy(() -> timeline.get().grouping.count()));
  }

  private Timeline build() {
    Grouping byKey = keys.grouping();
    Named time = steps.time();
    Aggregation each = new Aggregation(() -> byKey);
    Vector least = each.add(Aggregates.min(time));
    Vector most = each.add(Aggregates.max(time));
    Vector undated =
        Comparison.GT.of(each.add(Aggregates.count()), each.add(Aggregates.count(time)));
    Grouping all = Grouping.whole(byKey.count());
    Vector earliest = Aggregates.min(time.with(least)).over(all);
    Steps aligned = aligned(earliest);
    if (options.common) {
      least = Gather.of(earliest, all.ids());
      most = Gather.of(Aggregates.max(time.with(most)).over(all), all.ids());
    }
    Vector from = Materializer.vector(firstBucket(aligned, least), byKey.count());
    Vector dated =
        Materializer.vector(
            Choice.coalesce(
                plus(minus(lastBucket(aligned, most), from), Constant.of(1)), Constant.of(0)),
            byKey.count());
    Stretches spans =
        Stretches.of(
            plus(dated, Casts.relabel(undated, DataType.LONG)), byKey.count(), this::check);

    Vector opening = firstBucket(aligned, time.vector());
    Vector own = minus(opening, Gather.of(from, byKey.ids()));
    Vector ids =
        plus(
            Gather.of(spans.starts(), byKey.ids()),
            Choice.coalesce(own, Gather.of(dated, byKey.ids())));
    Vector owners = spans.owners();
    Vector place = minus(Sequence.ROWS, Gather.of(spans.starts(), owners));
    Vector bucket =
        Choice.where(
            Comparison.LT.of(place, Gather.of(dated, owners)),
            plus(Gather.of(from, owners), place));
    Vector starts = aligned.starts(bucket);
    Vector exists = new Constant(DataType.BOOL, true);
    if (steps.mayChangeClock()) {
      exists = Choice.coalesce(Comparison.EQ.of(aligned.buckets(starts), bucket), exists);
    }
    if (options.span == null) {
      return new Timeline(
          new Grouping(ids, byKey.rows(), spans.total(), false),
          Sequence.ROWS,
          owners,
          options.labelRight ? aligned.starts(plus(bucket, Constant.of(1))) : starts,
          exists);
    }
    Vector others = minus(lastBucket(aligned, time.vector()), opening);
    Stretches copies =
        Stretches.of(
            plus(Choice.coalesce(others, Constant.of(0)), Constant.of(1)),
            byKey.rows(),
            this::checkCopies);
    Vector members = copies.owners();
    Vector bases = Materializer.vector(minus(ids, copies.starts()), byKey.rows());
    return new Timeline(
        new Grouping(
            plus(Gather.of(bases, members), Sequence.ROWS), copies.total(), spans.total(), false),
        members,
        owners,
        options.labelRight ? aligned.ends(bucket, options.span) : starts,
        exists);
  }

  private Vector firstBucket(Steps aligned, Vector times) {
    return options.span == null
        ? lastBucket(aligned, times)
        : aligned.firstReaching(inside(times), options.span);
  }

  private Vector lastBucket(Steps aligned, Vector times) {
    return aligned.buckets(inside(times));
  }

  /** A bucket that is closed on the right holds the times that are one slot after its own. */
  private Vector inside(Vector times) {
    return options.closedRight
        ? Kernel.ofLongs(times.type(), times, slot -> slot == Long.MIN_VALUE ? slot : slot - 1)
        : times;
  }

  private int checkCopies(long copies) {
    if (copies > Integer.MAX_VALUE) {
      throw new QuireException(
          "Buckets of %s every %s would hold %s rows in all, and the most is %s; resample by the step, and roll over the buckets"
              .formatted(options.span, steps.step(), copies, Integer.MAX_VALUE));
    }
    return (int) copies;
  }

  private int check(long buckets) {
    if (buckets > Math.max(MOST_BUCKETS, keys.table().size())) {
      throw new QuireException(
          "Steps of "
              + steps.step()
              + " in column '"
              + steps.time().name()
              + "' would make "
              + buckets
              + " buckets, and the most is "
              + MOST_BUCKETS
              + "; take a longer step, or filter out stray dates");
    }
    return (int) buckets;
  }

  private static Vector plus(Vector a, Vector b) {
    return Arithmetic.PLUS.of(a, b);
  }

  private static Vector minus(Vector a, Vector b) {
    return Arithmetic.MINUS.of(a, b);
  }
}
