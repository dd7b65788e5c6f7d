package quire.dsl;

import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Join;
import quire.core.Row;
import quire.core.Series;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Names;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.GroupSummary;
import quire.core.internal.plan.GroupingSets;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Verbs;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/** A frame's rows in groups, which come in order of first appearance. Null is a key. */
public final class Grouped {
  final Frame frame;
  final List<Output> keys;
  private final Term term;
  private final Once<GroupBy> groups;

  Grouped(Frame frame, List<Output> keys, Term term) {
    this.frame = frame;
    this.keys = keys;
    this.term = term;
    groups = new Once<>(() -> groups(frame.table()));
  }

  private GroupBy groups(Table rows) {
    return new GroupBy(rows, Evaluator.of(rows).named(keys));
  }

  /** Returns the groups, to a verb that works on them itself. */
  GroupBy groups() {
    return groups.get();
  }

  /** Returns some aggregates, to a verb that divides these groups further. */
  GroupSummary summary(List<Expr> aggregates) {
    return summary(groups(), aggregates);
  }

  /** As {@link #summary(List)}, of other rows with the same columns. */
  GroupSummary summary(GroupBy rows, List<Expr> aggregates) {
    return new GroupSummary(rows, bind(aggregates));
  }

  private List<Output> bind(List<Expr> aggregates) {
    return Scope.of(frame.query).groupedBy(keys).bind(aggregates);
  }

  /** Returns a row for each group: its keys, and then the aggregates or expressions over them. */
  public Frame agg(Expr... aggregates) {
    return agg(List.of(aggregates));
  }

  /** As {@link #agg(Expr...)}. */
  public Frame agg(List<Expr> aggregates) {
    return new Frame(
        Verbs.aggregate(
            frame.query,
            Output.values(keys),
            Stream.concat(keys.stream(), bind(aggregates).stream()).toList()),
        term.call("agg", Expr.terms(aggregates).toArray()));
  }

  /**
   * Returns the groups, then their subtotals without the last key, and so on up to the grand total.
   * A key that a row sums over is null; {@link Quire#grouping} tells that from a null in the data.
   */
  public Frame rollup(Expr... aggregates) {
    return subtotals("rollup", GroupingSets::rollup, List.of(aggregates));
  }

  /** As {@link #rollup}, with subtotals for every choice of the keys, which are ten at most. */
  public Frame cube(Expr... aggregates) {
    return subtotals("cube", GroupingSets::cube, List.of(aggregates));
  }

  private Frame subtotals(
      String verb, UnaryOperator<List<List<Expression>>> sets, List<Expr> aggregates) {
    List<Output> values = Scope.of(frame.query).subtotalsBy(keys).bind(aggregates);
    return new Frame(
        GroupingSets.stack(
            frame.query,
            keys,
            sets.apply(keys.stream().map(key -> List.of(key.value())).toList()),
            values),
        term.call(verb, Expr.terms(aggregates).toArray()));
  }

  /** Returns the first {@code count} rows of each group in some order, group after group. */
  public Frame top(int count, SortOrder... order) {
    Frame.checkCount(count);
    List<Expression> values = Scope.of(frame.query).sortKeys(order);
    Function<GroupBy, Table> top =
        rows ->
            rows.top(
                count,
                SortKey.of(
                    Evaluator.of(rows.table()).vectors(values), SortOrder.directions(order)));
    UnaryOperator<Table> best = rows -> top.apply(groups(rows));
    return frame.derived(
        "top",
        Pieces.either(
            frame.table(),
            top.apply(groups()),
            pieces -> best.apply(Pieces.concat(pieces.stream().map(best).toList()))),
        term.call("top", count, SortOrder.terms(order)));
  }

  /** Prepares a table with a row for each group and a column for each value of the keys. */
  public Pivoted pivot(String... keys) {
    return new Pivoted(this, true, frame.pivotOf(keys), term.call("pivot", List.of(keys)));
  }

  /**
   * Prepares to put each group's rows, in any order, into buckets of time.
   *
   * @param step a {@link java.time.Period}, which follows the calendar, or a {@link
   *     java.time.Duration}
   */
  public Resampled resample(String time, TemporalAmount step) {
    return new Resampled(
        this, Named.in(frame.table(), time), step, term.call("resample", time, step));
  }

  /**
   * Returns all rows, and then a row with the keys and the time of each step that a group lacks.
   */
  public Frame fillGaps(String time, TemporalAmount step) {
    return resample(time, step).fillGaps();
  }

  /**
   * Returns a pair for each group, in order of first appearance: {@code a()} is a row of its keys,
   * and {@code b()} the frame of its rows, with all their columns. It finds the groups at once.
   *
   * <pre>{@code
   * for (Join<Row, Frame> group : sales.groupBy("store").split()) {
   *   group.b().write(group.a().getString("store") + ".csv");
   * }
   * }</pre>
   */
  public Series<Join<Row, Frame>> split() {
    return groups().withKeys(List.of()).zip(groups().split().map(Frame::of));
  }

  /**
   * Calls a function on each group's frame, at once, and stacks the results. Keys that a result
   * lacks are put in front of it. With no rows it is called on the empty frame, for its columns.
   */
  public Frame apply(Function<Frame, ? extends Cursor> function) {
    Series<Table> parts = groups().split();
    Function<Table, Table> call =
        part -> {
          Parallel.checkInterrupt();
          return Table.of(function.apply(Frame.of(part)));
        };
    List<Table> each =
        parts.isEmpty() ? List.of(call.apply(groups().table()).head(0)) : parts.map(call).toList();
    Table stacked = Combine.of(each, false);
    Layout layout = Layout.of(each.size(), part -> each.get(part).size());
    List<Named> columns =
        new ArrayList<>(
            groups()
                .keysAt(
                    Kernel.ofLongs(DataType.LONG, Sequence.ROWS, row -> layout.partOf((int) row))));
    columns.removeIf(key -> stacked.schema().contains(key.name()));
    columns.addAll(Named.all(stacked));
    return frame.derived(
        "apply", Named.table(columns, stacked.extent()), term.call("apply", Term.LAMBDA));
  }

  @Override
  public String toString() {
    return "Groups by "
        + Names.list(keys.stream().map(Output::name).toList())
        + "; agg(...) makes a frame of them";
  }
}
