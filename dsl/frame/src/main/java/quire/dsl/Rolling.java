package quire.dsl;

import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.operator.window.Measure;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.operator.window.MovingObjects;
import quire.core.internal.operator.window.MovingQuantile;
import quire.core.internal.plan.Expression;
import quire.dsl.internal.Term;

/**
 * A moving window that awaits its statistic. It skips nulls, and gives null where it has fewer
 * values than its minimum. Results are typed as the aggregates of the same names are. But for
 * {@link #apply}, their time does not grow with the length of the window beyond a bound.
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
    Expression compute(Measure measure, List<Expr> operands, Scope scope, int least);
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
        (measure, operands, scope, least) -> {
          if (least > rows) {
            throw new QuireException(
                "A window of " + rows + " rows can never have its minimum of " + least + " values");
          }
          return scope.window(
              "rolling", "rollingRows", operands, measure, least, after + 1L - rows, (long) after);
        },
        rows);
  }

  static Rolling between(Expr source, int first, int last) {

    return new Rolling(
        source,
        source.term.call("rollingBetween", first, last),
        (measure, operands, scope, least) -> {
          if (first > last) {
            throw new QuireException(
                "A window cannot reach from row " + first + " back to " + last);
          }
          return scope.window(
              "rolling", "rollingRows", operands, measure, least, (long) first, (long) last);
        },
        0);
  }

  static Rolling byTime(Expr source, String time, TemporalAmount span) {
    return new Rolling(
        source,
        source.term.call("rolling", time, span),
        (measure, operands, scope, least) ->
            scope.window(
                "rolling",
                "rollingTime",
                Stream.concat(operands.stream(), Stream.of(Quire.col(time))).toList(),
                measure,
                least,
                span),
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

  /** Returns the skewness of the sample. */
  public Expr skew() {
    return of(Moving.SKEW);
  }

  /** Returns the middle value, or the mean of the middle two. */
  public Expr median() {
    return of(term.call("median"), new MovingQuantile(0.5, false), List.of(source));
  }

  /** Returns the value that a fraction, from 0 to 1, lies below, interpolating linearly. */
  public Expr quantile(double fraction) {
    return of(
        term.call("quantile", fraction), new MovingQuantile(fraction, false), List.of(source));
  }

  /** Returns the correlation with another column. Only the rows that have both values count. */
  public Expr corr(Expr other) {
    return of(term.call("corr", other.term), Moving.CORR, List.of(source, other));
  }

  /** Returns the sample covariance with another column, over the rows that have both values. */
  public Expr covariance(Expr other) {
    return of(term.call("covariance", other.term), Moving.COVARIANCE, List.of(source, other));
  }

  /**
   * Combines the values, first to last, to one of the same type. The function is called a few times
   * for each row, however long the window is, and from several threads. It must be associative,
   * since it also combines results, and must not give null.
   *
   * <pre>{@code
   * col("growth").rolling(250).reduce(Double.class, (a, b) -> a * b)
   * }</pre>
   */
  public <T> Expr reduce(Class<T> javaClass, BinaryOperator<T> reducer) {
    return of(
        term.call("reduce", Term.LAMBDA),
        MovingObjects.reducing(javaClass, reducer),
        List.of(source));
  }

  /**
   * Returns a function of each window's values, which come oldest first and without nulls. It is
   * called from several threads, once for each row whose window has a value. One that reads all its
   * values so takes the rows times the window's length, which {@link #reduce} does not. A window
   * must fit in the heap.
   */
  public <T> Expr apply(
      Class<T> javaClass,
      DataType type,
      Function<? super List<T>, ? extends @Nullable Object> function) {
    return of(
        term.call("apply", type, Term.LAMBDA),
        MovingObjects.applying(javaClass, type, function),
        List.of(source));
  }

  private Expr of(Moving statistic) {
    return of(term.call(statistic.toString().toLowerCase(Locale.ROOT)), statistic, List.of(source));
  }

  private Expr of(Term text, Measure measure, List<Expr> operands) {
    return Expr.derive(text, operands, scope -> window.compute(measure, operands, scope, least));
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
