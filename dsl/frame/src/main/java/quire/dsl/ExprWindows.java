package quire.dsl;

import java.time.temporal.TemporalAmount;
import java.util.List;
import quire.core.internal.operator.window.Moving;
import quire.core.internal.operator.window.WindowFunction;
import quire.dsl.internal.Term;

/** The functions of an {@link Expr} that read the rows around each row. */
interface ExprWindows {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract sealed class Layer extends ExprNumbers.Layer permits Expr {
    Layer(Term term) {
      super(term);
    }

    /**
     * Returns the value one row earlier, or null. Like every window, it keeps within {@link
     * Expr#over}.
     */
    public Expr lag() {
      return lag(1);
    }

    /** Returns the value some rows earlier, or null. */
    public Expr lag(int rows) {
      return window("lag", rows);
    }

    /** Returns the value one row later, or null. */
    public Expr lead() {
      return lead(1);
    }

    /** Returns the value some rows later, or null. */
    public Expr lead(int rows) {
      return window("lead", rows);
    }

    /** Returns the change since the row before. */
    public Expr diff() {
      return diff(1);
    }

    /** Returns the change since some rows earlier. */
    public Expr diff(int rows) {
      return minus(lag(rows));
    }

    /** Returns the sum so far, and null where this is null. */
    public Expr cumSum() {
      return cumulative("cumSum", Moving.SUM);
    }

    /** Returns the mean so far, and null where this is null. */
    public Expr cumMean() {
      return cumulative("cumMean", Moving.MEAN);
    }

    /** Returns the least value so far, and null where this is null. */
    public Expr cumMin() {
      return cumulative("cumMin", Moving.MIN);
    }

    /** Returns the greatest value so far, and null where this is null. */
    public Expr cumMax() {
      return cumulative("cumMax", Moving.MAX);
    }

    /** Returns the number of values so far that are not null. */
    public Expr cumCount() {
      return Expr.derive(
          term.call("cumCount"),
          List.of(self()),
          scope ->
              scope.window(
                  "cumCount",
                  "rollingRows",
                  List.of(self()),
                  Moving.COUNT,
                  0,
                  -WindowFunction.ENDLESS,
                  0L));
    }

    /**
     * Returns the window of each row and those before it. It needs {@code rows} values by default.
     */
    public Rolling rolling(int rows) {
      return Rolling.byRows(self(), rows, false);
    }

    /**
     * Prepares a window from one row to another, counted from each row: -2 and 0 cover three rows.
     */
    public Rolling rollingBetween(int first, int last) {
      return Rolling.between(self(), first, last);
    }

    /**
     * As {@link #rolling(int)}, with each row in the middle. An even window has one more row
     * before.
     */
    public Rolling rollingCentered(int rows) {
      return Rolling.byRows(self(), rows, true);
    }

    /**
     * Returns the window of the rows, in any order, whose time is after {@code span} ago and not
     * after a row's own. It needs one value by default, and a row with no time gives null.
     *
     * @param span a {@link java.time.Duration} or a {@link java.time.Period}, whose days are those
     *     of UTC
     */
    public Rolling rolling(String time, TemporalAmount span) {
      return Rolling.byTime(self(), time, span);
    }

    /** Is short for {@code rolling(rows).mean()}. */
    public Expr rollingMean(int rows) {
      return rolling(rows).mean();
    }

    /** Is short for {@code rolling(rows).minimum(minimum).mean()}. */
    public Expr rollingMean(int rows, int minimum) {
      return rolling(rows).minimum(minimum).mean();
    }

    /** Is short for {@code rolling(rows).sum()}. */
    public Expr rollingSum(int rows) {
      return rolling(rows).sum();
    }

    /**
     * Returns the mean so far, where each row back weighs {@code 1 - alpha} as much. Null stays
     * null.
     */
    public Expr exponentialMean(double alpha) {
      return window("exponentialMean", alpha);
    }

    /** Fills each null with the last value before it. */
    public Expr fillForward() {
      return fillForward(Integer.MAX_VALUE);
    }

    /** Fills each null with the last value before it, if that is at most {@code rows} away. */
    public Expr fillForward(int rows) {
      return window("fillForward", Frame.checkCount(rows));
    }

    /** Fills each null with the next value after it. */
    public Expr fillBackward() {
      return fillBackward(Integer.MAX_VALUE);
    }

    /** Fills each null with the next value after it, if that is at most {@code rows} away. */
    public Expr fillBackward(int rows) {
      return window("fillBackward", Frame.checkCount(rows));
    }

    /** Returns DOUBLEs, with each null between two values filled in equal steps. */
    public Expr interpolate() {
      return window("interpolate");
    }

    /** As {@link #interpolate()}, along a column of times or numbers, which may be in any order. */
    public Expr interpolate(String along) {
      return Expr.derive(
          term.call("interpolate", along),
          List.of(self()),
          scope -> scope.window("interpolate", "interpolate", List.of(self(), Quire.col(along))));
    }

    private Expr window(String function, Object... options) {
      return Expr.derive(
          term.call(function, options),
          List.of(self()),
          scope -> scope.window(function, function, List.of(self()), options));
    }

    private Expr cumulative(String method, Moving statistic) {
      return Expr.derive(
          term.call(method),
          List.of(self()),
          scope -> scope.window(method, "cumulative", List.of(self()), statistic, 0));
    }
  }
}
