package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Sieve;
import quire.core.internal.vector.Stages;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Computes all the statistics that were asked of it together, when the first is read.
 *
 * <p>Few groups are tallied in stretches of rows, which are merged in order. Where that rounds, the
 * stretches do not depend on the thread count, so no result does. Many groups are dealt into ranges
 * first, and each range is tallied in the order of its rows, as one stretch would be.
 */
public final class Pass {
  private static final int MOST_TOGETHER = 32;
  private static final int MOST_TASKS = 512;
  // A merge costs each group once, so a stretch should give each several rows.
  private static final int ROWS_PER_GROUP = 4;
  // Sums that round are cut into at least this many stretches, or into none.
  private static final int FEWEST_STRETCHES = 8;
  private static final int FEWEST_RANGES = 64;
  private final Grouping grouping;
  private final @Nullable Stages stages;
  private final Map<List<Object>, Vector> requested = new HashMap<>();
  private final List<Statistic> statistics = new ArrayList<>();
  private final Once<List<Vector>> results = new Once<>(this::run);

  public Pass(Grouping grouping) {
    this(grouping, null);
  }

  /** Prepares a pass that ends a pipeline, if one is given. Its groups must be few. */
  Pass(Grouping grouping, @Nullable Stages stages) {
    this.grouping = grouping;
    this.stages = stages;
  }

  public Grouping grouping() {
    return grouping;
  }

  /** Asks for a statistic, before any is read. */
  Vector get(Statistic statistic) {
    return requested.computeIfAbsent(
        List.of(statistic.kind(), statistic.inputs()),
        key -> {
          int position = statistics.size();
          statistics.add(statistic);
          return new Deferred(statistic.type(), () -> results.get().get(position));
        });
  }

  /** Returns how many values of each group are not null. */
  Vector count(Vector values) {
    return get(values.summary().nulls() ? Counter.of(Gather.nullsOf(values)) : Counter.of());
  }

  /** Returns a statistic of one column, or null for a group that has no value. */
  Vector orNull(Statistic statistic) {
    Vector input = statistic.inputs().get(0);
    Vector result = get(statistic);
    return grouping.full() && !input.summary().nulls()
        ? result
        : Choice.where(Comparison.GT.of(count(input), Constant.of(0)), result);
  }

  private List<Vector> run() {
    List<Vector> all = new ArrayList<>();
    for (int from = 0; from < statistics.size(); from += MOST_TOGETHER) {
      List<Statistic> some =
          statistics.subList(from, Math.min(statistics.size(), from + MOST_TOGETHER));
      try (Store store = new Store()) {
        List<List<List<Run>>> parts =
            byRows(some, store).map(List::of).orElseGet(() -> byGroups(some, store));
        for (int s = 0; s < some.size(); s++) {
          int column = s;
          all.add(
              Stored.of(some.get(s).type(), parts.stream().map(part -> part.get(column)).toList()));
        }
      }
    }
    return all;
  }

  /** Tallies all groups at once, unless they are too many for the heap or for the threads. */
  private Optional<List<List<Run>>> byRows(List<Statistic> some, Store store) {
    int count = grouping.count();
    if (stages == null
        && count > 1
        && (count > 16L * Tuning.block()
            || (grouping.isOrdered() && count > grouping.rows() / Tuning.batch()))) {
      return Optional.empty();
    }
    long bytes = (long) count * some.stream().mapToInt(Statistic::bytes).sum();
    boolean rounds = some.stream().anyMatch(s -> s.create().apply(0).rounds());
    int stretches = stretches();
    boolean large = (long) ROWS_PER_GROUP * count > Tuning.block();
    // Such stretches decide the last digits, so they must not depend on what memory is free.
    boolean fixed =
        count == 1
            || stages != null
            || (bytes <= Caller.budget() / 16
                && (!large || (rounds && stretches >= FEWEST_STRETCHES)));
    int tasks = fixed ? stretches : rounds ? 1 : Math.min(Caller.threads(), 2 * stretches);
    try (Memory.Lease lease = new Memory.Lease(Caller.budget())) {
      if (fixed) {
        lease.force(2 * bytes);
      } else if (bytes > Caller.budget() / 4
          || (2 * tasks < Caller.threads() && grouping.rows() > 4L * Tuning.block())
          || !lease.grow(tasks * bytes)) {
        return Optional.empty();
      }
      int window = tasks;
      if (fixed) {
        window =
            (int)
                Math.min(2L * Caller.threads(), 1 + Math.max(0, lease.room()) / Math.max(1, bytes));
        lease.force((window - 1) * bytes);
      }
      // Small tallies are quick to merge, and those that last would come to share cache lines.
      Tally all =
          stages != null && !rounds && count > Tuning.batch()
              ? inAnyOrder(some, stages, window)
              : tally(some, tasks, window);
      return Optional.of(all.finish(store));
    }
  }

  /** The rows of a pipeline may be far fewer than those of its table, so it is cut less finely. */
  private int stretches() {
    Layout blocks = Layout.blocks(grouping.rows());
    long each = (long) grouping.count() * (stages == null ? ROWS_PER_GROUP : FewGroups.ROWS_PER_ID);

    long most =
        Math.max(stages == null ? 1 : FEWEST_STRETCHES, grouping.rows() / Math.max(1, each));
    return (int)
        Long.highestOneBit(Math.max(1, Math.min(Math.min(MOST_TASKS, blocks.parts()), most)));
  }

  /**
   * The exact statistics that end a pipeline need no order, so a task adds to any tally that is
   * idle, and there are only as many to merge as were in use at once.
   */
  private Tally inAnyOrder(List<Statistic> some, Stages pipeline, int most) {
    Layout blocks = Layout.blocks(grouping.rows());
    Deque<Tally> idle = new ConcurrentLinkedDeque<>();
    new Caller(Long.MAX_VALUE, most, null, null, null)
        .call(
            () ->
                Parallel.<Boolean>collect(
                    "aggregating",
                    blocks.parts(),
                    () -> {
                      Sieve sieve = new Sieve(pipeline, new LongAdder());
                      return block -> {
                        Tally tally =
                            Objects.requireNonNullElseGet(
                                idle.poll(), () -> new Tally(some, grouping.count()));
                        return idle.offerFirst(
                            tally.add(
                                sieve,
                                blocks.start(block),
                                blocks.end(block),
                                grouping.ids(),
                                0,
                                input -> input));
                      };
                    }));
    Tally total = idle.pop();
    idle.forEach(total::merge);
    return total;
  }

  private Tally tally(List<Statistic> some, int tasks, int window) {
    int rows = grouping.rows();
    IntUnaryOperator edge =
        task ->
            task == tasks
                ? rows
                : (int) ((long) rows * task / tasks / Tuning.batch() * Tuning.batch());
    List<Tally> total = new ArrayList<>();
    Parallel.<Tally>ordered(
        "aggregating",
        tasks,
        window,
        () -> {
          Sieve sieve = new Sieve(stages == null ? Stages.NONE : stages, new LongAdder());
          return task ->
              new Tally(some, grouping.count())
                  .add(
                      sieve,
                      edge.applyAsInt(task),
                      edge.applyAsInt(task + 1),
                      grouping.ids(),
                      0,
                      input -> input);
        },
        tally -> {
          if (total.isEmpty()) {
            total.add(tally);
          } else {
            total.get(0).merge(tally);
          }
        });
    return total.get(0);
  }

  private List<List<List<Run>>> byGroups(List<Statistic> some, Store store) {
    List<Vector> inputs = some.stream().flatMap(s -> s.inputs().stream()).distinct().toList();
    long bytes = (long) Caller.threads() * some.stream().mapToInt(Statistic::bytes).sum();
    long most = Math.min(Tuning.block(), Caller.budget() / 8 / bytes);
    int each =
        (int)
            Long.highestOneBit(
                Math.max(
                    16,
                    Math.min(most, Math.max(Tuning.batch(), grouping.count() / FEWEST_RANGES))));
    Layout ranges = Layout.uniform(grouping.count(), each);
    // Rows need only be in the order of their ranges, which takes one pass where a sort takes more.
    int shift = grouping.isOrdered() ? 0 : Integer.numberOfTrailingZeros(each);
    Clusters clusters =
        new Clusters(
            shift == 0
                ? grouping
                : new Grouping(
                    Kernel.ofLongs(DataType.LONG, grouping.ids(), id -> id >> shift),
                    grouping.rows(),
                    ranges.parts(),
                    false),
            Stream.concat(Stream.of(grouping.ids()), inputs.stream()).toList());
    return Parallel.map(
        "aggregating",
        ranges.parts(),
        range -> {
          int from = clusters.start(ranges.start(range) >> shift, 0);
          int to = clusters.start(shift == 0 ? ranges.end(range) : range + 1, from);
          return new Tally(some, Math.max(2, ranges.size(range)), ranges.size(range))
              .add(
                  new Sieve(Stages.NONE, new LongAdder()),
                  from,
                  to,
                  clusters.column(0),
                  ranges.start(range),
                  input -> clusters.column(1 + inputs.indexOf(input)))
              .finish(store);
        });
  }
}
