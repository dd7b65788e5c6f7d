package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Computes all the statistics that were asked of it together, when the first is read.
 *
 * <p>Few groups are tallied in stretches of rows, which are merged in order. Where that rounds, the
 * stretches do not depend on the thread count, so no result does. Many groups are sorted together
 * first, and tallied a range at a time.
 */
public final class Pass {
  private static final int MOST_TOGETHER = 32;
  private static final int MOST_TASKS = 256;
  // A merge costs each group once, so a stretch should give each several rows.
  private static final int ROWS_PER_GROUP = 8;
  private final Grouping grouping;
  private final Map<List<Object>, Vector> requested = new HashMap<>();
  private final List<Statistic> statistics = new ArrayList<>();
  private final Once<List<Vector>> results = new Once<>(this::run);

  public Pass(Grouping grouping) {
    this.grouping = grouping;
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
      long bytes = (long) grouping.count() * some.stream().mapToInt(Statistic::bytes).sum();
      boolean few =
          grouping.count() == 1
              || (grouping.count() <= 16L * Tuning.block()
                  && bytes <= Caller.budget() / 4
                  && (!grouping.isOrdered()
                      || grouping.count() <= grouping.rows() / Tuning.batch()));
      try (Store store = new Store()) {
        List<List<List<Run>>> parts =
            few ? List.of(byRows(some, bytes).finish(store)) : byGroups(some, store);
        for (int s = 0; s < some.size(); s++) {
          int column = s;
          all.add(
              Stored.of(some.get(s).type(), parts.stream().map(part -> part.get(column)).toList()));
        }
      }
    }
    return all;
  }

  private int tasks(List<Statistic> some) {
    long least = Math.max(Tuning.block(), (long) ROWS_PER_GROUP * grouping.count());
    int tasks =
        (int) Long.highestOneBit(Math.max(1, Math.min(MOST_TASKS, grouping.rows() / least)));
    if (least == Tuning.block() || some.stream().anyMatch(s -> s.create().apply(0).rounds())) {
      return tasks;
    }
    return Math.min(Caller.threads(), ROWS_PER_GROUP / 2 * tasks);
  }

  private Tally byRows(List<Statistic> some, long bytes) {
    int rows = grouping.rows();
    int tasks = tasks(some);
    IntUnaryOperator edge =
        task ->
            task == tasks
                ? rows
                : (int) ((long) rows * task / tasks / Tuning.batch() * Tuning.batch());
    List<Tally> total = new ArrayList<>();
    Parallel.<Tally>ordered(
        "aggregating",
        tasks,
        (int) Math.min(2L * Caller.threads(), Caller.budget() / Math.max(1, bytes) - 1),
        () -> {
          Scan scan = new Scan();
          return task ->
              new Tally(some, grouping.count())
                  .add(
                      scan.over(edge.applyAsInt(task), edge.applyAsInt(task + 1)),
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
    Clusters clusters = new Clusters(grouping, inputs);
    long bytes = (long) Caller.threads() * some.stream().mapToInt(Statistic::bytes).sum();
    int each = (int) Math.max(16, Math.min(Tuning.block(), Caller.budget() / 2 / bytes));
    Layout ranges = Layout.uniform(grouping.count(), each);
    return Parallel.map(
        "aggregating",
        ranges.parts(),
        range -> {
          int from = clusters.start(ranges.start(range), 0);
          Scan scan = new Scan().over(from, clusters.start(ranges.end(range), from));
          return new Tally(some, Math.max(2, ranges.size(range)), ranges.size(range))
              .add(
                  scan,
                  clusters.ids(),
                  ranges.start(range),
                  input -> clusters.column(inputs.indexOf(input)))
              .finish(store);
        });
  }
}
