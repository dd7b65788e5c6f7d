package quire.core.internal.optimize;

import java.util.List;

/**
 * How many values a key takes, before any filter.
 *
 * @param distinct the number of its distinct values
 * @param rows the rows of the table that it comes from
 */
record Spread(double distinct, double rows) {
  /** Returns the spread of a key that equals both. */
  Spread and(Spread other) {
    return new Spread(Math.min(distinct, other.distinct), Math.max(rows, other.rows));
  }

  /** Returns whether many rows share a value. */
  boolean repeats() {
    return rows > 1.5 * distinct;
  }

  /** Returns the spread of several keys together. */
  static Spread of(List<Spread> keys) {
    double distinct = 1;
    double rows = 1;
    for (Spread key : keys) {
      distinct *= key.distinct;
      rows = Math.max(rows, key.rows);
    }
    return new Spread(Math.min(distinct, rows), rows);
  }

  /** Returns the number of values that the keys of a join's two sides are drawn from. */
  static double domain(List<Spread> left, List<Spread> right) {
    double product = 1;
    double widest = 1;
    for (int i = 0; i < left.size(); i++) {
      double distinct = Math.max(left.get(i).distinct, right.get(i).distinct);
      product *= distinct;
      widest = Math.max(widest, distinct);
    }
    // Keys with more combinations than either side has rows go together, as a compound key does.
    double a = of(left).rows;
    double b = of(right).rows;
    return product > Math.max(a, b) ? Math.max(widest, Math.min(a, b)) : product;
  }
}
