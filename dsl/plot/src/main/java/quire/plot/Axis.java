package quire.plot;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.min;

import java.util.List;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/** The range of a column of positions: numbers as they are, and times as milliseconds. */
record Axis(DataType type, double low, double high) {
  static final double DAY = 86_400_000;
  private static final double LARGEST = 1e300;

  /** Equally wide bins, the last of which holds its upper edge too. */
  record Bins(double start, double width, int count) {
    Expr of(String positions) {
      // The slack keeps a value on an edge, such as 0.3, out of the bin below it.
      Expr bin = col(positions).minus(start).div(width).plus(1e-9).floorDiv(1.0).cast(DataType.INT);
      return Quire.when(bin.lt(count)).then(bin).otherwise(count - 1);
    }

    double edge(int bin) {
      return start + bin * width;
    }
  }

  static boolean fits(DataType type) {
    return type.isNumeric() || type.isTemporal();
  }

  /** Returns the positions of a column's values, lazily. */
  static Column positions(Frame frame, String column, String name) {
    Table table = Table.of(frame.select(column));
    Vector values = table.vector(0);
    DataType type = values.type();
    double unit =
        type.isNumeric() ? 1 : type.equals(DataType.DATE) ? DAY : 1000.0 / Slots.perSecond(type);
    Vector positions =
        type.isNumeric()
            ? Casts.toDouble(values)
            : Kernel.ofLongs(DataType.DOUBLE, values, slot -> Slots.bits(slot * unit));
    return table
        .withColumns(List.of(Field.of(name, DataType.DOUBLE)), List.of(positions))
        .column(0);
  }

  static Expr isFinite(String positions) {
    return col(positions)
        .gt(Double.NEGATIVE_INFINITY)
        .and(col(positions).lt(Double.POSITIVE_INFINITY));
  }

  /** Returns the range of some finite positions, of which there is at least one. */
  static Axis of(Frame frame, String positions, DataType type) {
    Row ends = frame.agg(min(positions).as("low"), max(positions).as("high")).get(0);
    return checked(type, ends.getDouble("low"), ends.getDouble("high"));
  }

  static Axis checked(DataType type, double low, double high) {
    if (!(Math.max(-low, high) <= LARGEST)) {
      throw new QuireException("A chart cannot show numbers beyond 1e300; filter or scale them");
    }
    return new Axis(type, low, high);
  }

  /** Adds a share of the range at each end. Ends that cannot be told apart are moved apart. */
  Axis padded(double share) {
    double size = Math.max(-low, high);
    double least = type.isTemporal() ? 1 : Math.max(size * 1e-14, 1 / LARGEST / 1e3);
    double more;
    if (high - low >= least) {
      more = (high - low) * share;
    } else if (type.isTemporal()) {
      more = type.equals(DataType.DATE) ? DAY : Math.max(1000, size * 1e-12);
    } else {
      more = Math.max(type.isInteger() || size < least ? 1 : 0, size / 10);
    }
    return new Axis(type, low - more, high + more);
  }

  /** Returns where a position is, from 0 at the low end to 1 at the high one. */
  double share(double position) {
    return (position - low) / (high - low);
  }

  /** Divides the range exactly. */
  private Bins split(int count) {
    return new Bins(low, high > low ? (high - low) / count : 1, count);
  }

  /** Covers the range with at most so many bins. Those of numbers have round edges. */
  Bins rounded(int most) {
    double whole = type.equals(DataType.DATE) ? DAY : type.isInteger() ? 1 : 0;
    if (high == low) {
      return new Bins(low, whole > 0 ? whole : Math.max(1, Math.abs(low) / 1024), 1);
    }
    if (most == 1 || (type.isTemporal() && whole == 0)) {
      return split(most);
    }
    double unit = whole > 0 ? whole : 1;
    double least = Math.max(whole / unit, (high - low) / unit / most);
    for (double power = unit * Math.pow(10, Math.floor(Math.log10(least))); ; power *= 10) {
      for (double width : new double[] {power, 2 * power, 5 * power}) {
        double start = Math.min(low, Math.floor(low / width) * width);
        double count =
            whole > 0 ? Math.floor((high - start) / width) + 1 : Math.ceil((high - start) / width);
        if (count <= most) {
          return new Bins(start, width, (int) Math.max(1, count));
        }
      }
    }
  }
}
