package quire.dsl;

import java.time.Duration;
import java.time.temporal.TemporalAmount;
import java.util.List;
import quire.core.QuireException;
import quire.core.internal.operator.reshape.Pivot;
import quire.core.internal.plan.Query;
import quire.dsl.internal.Term;
import quire.dsl.internal.Unpivot;

/** The verbs of a {@link Frame} that summarise, reshape or encode it. */
abstract class ShapeVerbs extends JoinVerbs {
  ShapeVerbs(Query query, Term term) {
    super(query, term);
  }

  /** Returns one row of aggregates over all rows. */
  public Frame agg(Expr... aggregates) {
    return agg(List.of(aggregates));
  }

  /** As {@link #agg(Expr...)}. */
  public Frame agg(List<Expr> aggregates) {
    return grouped(List.of()).agg(aggregates);
  }

  /** Groups the rows by some columns. */
  public Grouped groupBy(String... keys) {
    return grouped(List.of(keys));
  }

  /** Groups the rows by some expressions. */
  public Grouped groupBy(Expr... keys) {
    List<Expr> list = List.of(keys);
    return new Grouped(
        self(), Scope.of(query).bind(list), term.step("groupBy", Expr.terms(list).toArray()));
  }

  /** Prepares to make a column for each value of the keys, which it reads at once. */
  public Pivoted pivot(String... keys) {
    return new Pivoted(
        new Grouped(self(), List.of(), term),
        false,
        pivotOf(keys),
        term.step("pivot", (Object[]) keys));
  }

  /**
   * Prepares to put the rows, in any order, into buckets of time.
   *
   * @param step a {@link java.time.Period}, which follows the calendar, or a {@link Duration}
   */
  public Resampled resample(String time, TemporalAmount step) {
    return grouped(List.of()).resample(time, step);
  }

  /** Returns all rows, and then a row for each step that has none, with nulls but for its time. */
  public Frame fillGaps(String time, TemporalAmount step) {
    return resample(time, step).fillGaps();
  }

  /** Returns each combination of these columns with its {@code count}, the most frequent first. */
  public Frame valueCounts(String... columns) {
    return grouped(columns.length == 0 ? schema().names() : List.of(columns))
        .agg(Quire.count())
        .sort(Quire.desc("count"));
  }

  /**
   * Stacks these columns, one after another, into {@code name} and {@code value}. Others repeat.
   */
  public Frame unpivot(String... columns) {
    return unpivot(List.of(columns), "name", "value");
  }

  /** As {@link #unpivot(String...)}, with other names for the two new columns. */
  public Frame unpivot(List<String> columns, String name, String value) {
    return next(
        Unpivot.of(table(), List.copyOf(columns), name, value), "unpivot", columns, name, value);
  }

  /**
   * Returns a row for each column, with its type, its counts of values, nulls and distinct values,
   * its least and greatest value as text, and for numbers the mean, deviation, median and a
   * histogram.
   */
  public Frame describe() {
    return next(Description.of(self()), "describe");
  }

  /** Fits a {@link OneHot} encoder on these columns, which it reads at once, and applies it. */
  public Frame oneHot(String... columns) {
    return OneHot.fit(self(), columns).apply(self());
  }

  /** Fits a {@link MinMax} scaler on these columns, or on all numeric ones, and applies it. */
  public Frame minMax(String... columns) {
    return MinMax.fit(self(), columns).apply(self());
  }

  /** Fits a {@link StandardScaler} on these columns, or on all numeric ones, and applies it. */
  public Frame standardize(String... columns) {
    return StandardScaler.fit(self(), columns).apply(self());
  }

  Pivot pivotOf(String... keys) {
    if (keys.length == 0) {
      throw new QuireException("A pivot needs at least one key to make its columns of");
    }
    return new Pivot(grouped(List.of(keys)).groups());
  }

  private Grouped grouped(List<String> keys) {
    return new Grouped(
        self(),
        keys.stream().map(query.heading()::column).toList(),
        term.step("groupBy", keys.toArray()));
  }
}
