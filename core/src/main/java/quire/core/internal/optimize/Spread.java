package quire.core.internal.optimize;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many values a key takes, before any filter.
 *
 * @param distinct the number of its distinct values
 * @param rows the rows of the table that it comes from
 * @param bounds where its values lie, if that is known
 */
record Spread(double distinct, double rows, @Nullable Bounds bounds) {
  /**
   * The least and greatest slot of a key.
   *
   * @param least the least among the rows that pass its table's filter, or else among all
   * @param most the greatest to match
   */
  record Bounds(double min, double max, double least, double most) {}

  Spread(double distinct, double rows) {
    this(distinct, rows, null);
  }

  /** Returns the spread of a key that equals both. */
  Spread and(Spread other) {
    return new Spread(
        Math.min(distinct, other.distinct),
        Math.max(rows, other.rows),
        distinct <= other.distinct ? bounds : other.bounds);
  }

  /**
   * Returns the number of values that this key and another are drawn from. A calendar has far more
   * days than the sales in it, but a filter on it asks for days among theirs.
   */
  private double domain(Spread other) {
    if (distinct < other.distinct) {
      return other.domain(this);
    }
    Bounds narrow = other.bounds;
    if (bounds == null || narrow == null) {
      return distinct;
    }
    double overlap = Math.min(bounds.most, narrow.max) - Math.max(bounds.least, narrow.min) + 1;
    double among = distinct * (narrow.max - narrow.min + 1) / (bounds.max - bounds.min + 1);
    double inside = overlap / (bounds.most - bounds.least + 1);
    return overlap <= 0 ? distinct : Math.min(distinct, Math.max(other.distinct, among) / inside);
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
      double distinct = left.get(i).domain(right.get(i));
      product *= distinct;
      widest = Math.max(widest, distinct);
    }
    // Keys with more combinations than either side has rows go together, as a compound key does.
    double a = of(left).rows;
    double b = of(right).rows;
    return product > Math.max(a, b) ? Math.max(widest, Math.min(a, b)) : product;
  }
}
