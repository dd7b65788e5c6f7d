package quire.dsl;

import java.util.List;
import quire.core.Cursor;
import quire.core.internal.data.Names;

/**
 * Scales columns, in place and as DOUBLE, so that the values it was fitted on have mean 0 and
 * standard deviation 1. As in scikit-learn, the deviation is the population's (n), and a constant
 * column's is 1. Null and NaN pass through. A scaler is immutable.
 */
public final class StandardScaler {
  private static final String FORMAT = "StandardScaler 1";

  private final List<Scaling> columns;

  private StandardScaler(List<Scaling> columns) {
    this.columns = columns;
  }

  /** Reads the mean and deviation of some columns now, or of all numeric ones if none is named. */
  public static StandardScaler fit(Cursor data, String... columns) {
    return new StandardScaler(
        Scaling.fit(
            data,
            columns,
            values -> {
              Expr count = Quire.count(values);
              return List.of(
                  Quire.mean(values), Quire.std(values).times(count.minus(1).div(count).sqrt()));
            }));
  }

  /** Restores a scaler from what {@link #toFrame} gave. */
  public static StandardScaler fromFrame(Cursor saved) {
    return new StandardScaler(Scaling.restore(FORMAT, saved));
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
    return "StandardScaler " + Names.list(columns.stream().map(Scaling::column).toList());
  }
}
