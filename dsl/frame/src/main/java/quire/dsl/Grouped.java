package quire.dsl;

import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Join;
import quire.core.Row;
import quire.core.Series;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Names;
import quire.core.internal.operator.aggregate.GroupBy;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/** A frame's rows in groups, which come in order of first appearance. Null is a key. */
public final class Grouped {
  private final GroupBy groups;
  private final Term term;

  Grouped(GroupBy groups, Term term) {
    this.groups = groups;
    this.term = term;
  }

  /** Returns a row for each group: its keys, and then the aggregates or expressions over them. */
  public Frame agg(Expr... aggregates) {
    return agg(List.of(aggregates));
  }

  /** As {@link #agg(Expr...)}. */
  public Frame agg(List<Expr> aggregates) {
    return new Frame(
        groups.aggregate(Scope.summary(groups, aggregates)),
        term.call("agg", Expr.terms(aggregates).toArray()));
  }

  /** Returns the first {@code count} rows of each group in some order, group after group. */
  public Frame top(int count, SortOrder... order) {
    return new Frame(
        groups.top(Frame.checkCount(count), Scope.of(groups.table()).sortKeys(List.of(order))),
        term.call("top", count, SortOrder.terms(order)));
  }

  /** Prepares a table with a row for each group and a column for each value of the keys. */
  public Pivoted pivot(String... keys) {
    return new Pivoted(
        groups, Frame.pivotOf(groups.table(), keys), term.call("pivot", List.of(keys)));
  }

  /**
   * Prepares to put each group's rows, in any order, into buckets of time.
   *
   * @param step a {@link java.time.Period}, which follows the calendar, or a {@link
   *     java.time.Duration}
   */
  public Resampled resample(String time, TemporalAmount step) {
    return new Resampled(
        groups, Named.in(groups.table(), time), step, term.call("resample", time, step));
  }

  /**
   * Returns all rows, and then a row with the keys and the time of each step that a group lacks.
   */
  public Frame fillGaps(String time, TemporalAmount step) {
    return resample(time, step).fillGaps();
  }

  /** Returns the keys and the rows of each group. It finds the groups at once. */
  public Series<Join<Row, Frame>> split() {
    return groups.withKeys(List.of()).zip(groups.split().map(Frame::of));
  }

  /**
   * Calls a function on each group's frame, at once, and stacks the results. Keys that a result
   * lacks are put in front of it. With no rows it is called on the empty frame, for its columns.
   */
  public Frame apply(Function<Frame, ? extends Cursor> function) {
    Series<Table> parts = groups.split();
    Function<Table, Table> call =
        part -> {
          Parallel.checkInterrupt();
          return Table.of(function.apply(Frame.of(part)));
        };
    List<Table> each =
        parts.isEmpty() ? List.of(call.apply(groups.table()).head(0)) : parts.map(call).toList();
    Table stacked = Combine.of(each, false);
    Layout layout = Layout.of(each.size(), part -> each.get(part).size());
    List<Named> columns =
        new ArrayList<>(
            groups.keysAt(
                Kernel.ofLongs(DataType.LONG, Sequence.ROWS, row -> layout.partOf((int) row))));
    columns.removeIf(key -> stacked.schema().contains(key.name()));
    columns.addAll(Named.all(stacked));
    return new Frame(Named.table(columns, stacked.extent()), term.call("apply", Term.LAMBDA));
  }

  @Override
  public String toString() {
    return "Groups by "
        + Names.list(groups.keys().stream().map(Named::name).toList())
        + "; agg(...) makes a frame of them";
  }
}
