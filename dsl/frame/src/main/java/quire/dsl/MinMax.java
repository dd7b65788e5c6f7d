package quire.dsl;

import java.util.List;
import quire.core.Cursor;
import quire.core.internal.data.Names;

/**
 * Scales columns, in place and as DOUBLE, so that the values it was fitted on run from 0 to 1.
 * Nothing is clipped, a constant column has range 1, and null and NaN pass through. A scaler is
 * immutable.
 *
 * <pre>{@code
 * MinMax scale = MinMax.fit(train, "qty");
 * scale.invert(scale.apply(test));
 * }</pre>
 */
public final class MinMax {
  private static final String FORMAT = "MinMax 1";

  private final List<Scaling> columns;

  private MinMax(List<Scaling> columns) {
    this.columns = columns;
  }

  /**
   * Reads the least and greatest values of some columns now, or of all numeric ones if none is
   * named.
   */
  public static MinMax fit(Cursor data, String... columns) {
    return new MinMax(
        Scaling.fit(
            data,
            columns,
            values -> {
              Expr least = Quire.min(values);
              return List.of(least, Quire.max(values).minus(least));
            }));
  }

  /** Restores a scaler from what {@link #toFrame} gave. */
  public static MinMax fromFrame(Cursor saved) {
    return new MinMax(Scaling.restore(FORMAT, saved));
  }

  /** Returns this with another target than 0 to 1. */
  public MinMax range(double low, double high) {
    return new MinMax(
        columns.stream()
            .map(each -> new Scaling(each.column(), each.origin(), each.spread(), low, high))
            .toList());
  }

  /** Scales a table, lazily. */
  public Frame apply(Cursor data) {
    return Scaling.apply(columns, data, true);
  }

  /** Undoes {@link #apply}, lazily. */
  public Frame invert(Cursor scaled) {
    return Scaling.apply(columns, scaled, false);
  }

  /** Returns this as a frame with a row for each column, to be written in any format. */
  public Frame toFrame() {
    return Scaling.save(FORMAT, columns);
  }

  @Override
  public String toString() {
    return "MinMax " + Names.list(columns.stream().map(Scaling::column).toList());
  }
}
