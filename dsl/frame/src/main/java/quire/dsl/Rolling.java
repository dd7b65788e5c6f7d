package quire.dsl;

import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Locale;
import quire.core.QuireException;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.plan.Expression;
import quire.dsl.internal.Term;

/**
 * A moving window that awaits its statistic. It skips nulls, and gives null where it has fewer
 * values than its minimum. Results are typed as the aggregates of the same names are, and take the
 * same time for a window of any length.
 *
 * <pre>{@code
 * col("qty").rolling("date", Period.ofDays(7)).sum().over("store")
 * }</pre>
 */
public final class Rolling {
  private final Expr source;
  private final Term term;
  private final Window window;
  private final int least;

  private interface Window {
    Expression compute(Moving statistic, Scope scope, int least);
  }

  private Rolling(Expr source, Term term, Window window, int least) {
    this.source = source;
    this.term = term;
    this.window = window;
    this.least = least;
  }

  static Rolling byRows(Expr source, int rows, boolean centered) {
    if (rows < 1) {
      throw new QuireException("A rolling window has at least one row, not " + rows);
    }
    int after = centered ? (rows - 1) / 2 : 0;
    return new Rolling(
        source,
        source.term.call(centered ? "rollingCentered" : "rolling", rows),
        (statistic, scope, least) -> {
          if (least > rows) {
            throw new QuireException(
                "A window of " + rows + " rows can never have its minimum of " + least + " values");
          }
          return scope.window(
              "rolling", "rollingRows", List.of(source), statistic, least, rows - 1 - after, after);
        },
        rows);
  }

  static Rolling between(Expr source, int first, int last) {

    List<Expr> operands =
        List.of(source, Quire.rowNumber().plus(first), Quire.rowNumber().plus(last + 1L));
    return new Rolling(
        source,
        source.term.call("rollingBetween", first, last),
        (statistic, scope, least) -> {
          if (first > last) {
            throw new QuireException(
                "A window cannot reach from row " + first + " back to " + last);
          }
          return scope.window("rolling", "framed", operands, statistic, least);
        },
        0);
  }

  static Rolling byTime(Expr source, String time, TemporalAmount span) {
    return new Rolling(
        source,
        source.term.call("rolling", time, span),
        (statistic, scope, least) ->
            scope.window(
                "rolling", "rollingTime", List.of(source, Quire.col(time)), statistic, least, span),
        0);
  }

  /** Gives a result wherever the window has this many values. */
  public Rolling minimum(int values) {
    return new Rolling(source, term.call("minimum", values), window, Frame.checkCount(values));
  }

  /** Returns the number of values. */
  public Expr count() {
    return of(Moving.COUNT);
  }

  /** Returns the sum. */
  public Expr sum() {
    return of(Moving.SUM);
  }

  /** Returns the mean. */
  public Expr mean() {
    return of(Moving.MEAN);
  }

  /** Returns the least value. */
  public Expr min() {
    return of(Moving.MIN);
  }

  /** Returns the greatest value. */
  public Expr max() {
    return of(Moving.MAX);
  }

  /** Returns the sample variance. */
  public Expr variance() {
    return of(Moving.VARIANCE);
  }

  /** Returns the sample standard deviation. */
  public Expr std() {
    return of(Moving.STD);
  }

  private Expr of(Moving statistic) {
    return Expr.derive(
        term.call(statistic.name().toLowerCase(Locale.ROOT)),
        List.of(source),
        scope -> window.compute(statistic, scope, least));
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
