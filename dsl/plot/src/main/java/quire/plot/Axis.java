package quire.plot;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.min;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/** The range of a column of positions: numbers as they are, and times as milliseconds. */
record Axis(DataType type, double low, double high) {
  private static final double DAY = 86_400_000;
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
    Axis axis = new Axis(type, ends.getDouble("low"), ends.getDouble("high"));
    if (Math.max(-axis.low, axis.high) > LARGEST) {
      throw new QuireException("A chart cannot show numbers beyond 1e300; filter or scale them");
    }
    return axis;
  }

  /** Divides the range exactly. */
  Bins split(int count) {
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

  /** Returns a pattern for times that tells apart those that are a tenth of the range apart. */
  String pattern() {
    double span = high - low;
    String clock = span < 10_000 ? "HH:mm:ss.SSS" : span < 1_200_000 ? "HH:mm:ss" : "HH:mm";
    if (type.equals(DataType.TIME)) {
      return clock;
    }
    return type.equals(DataType.DATE) || span > 10 * DAY ? "yyyy-MM-dd" : "MM-dd " + clock;
  }

  String label(double position) {
    return type.isTemporal()
        ? DateTimeFormatter.ofPattern(pattern(), Locale.ROOT)
            .format(Instant.ofEpochMilli(Math.round(position)).atZone(ZoneOffset.UTC))
        : number(position);
  }

  static String number(double value) {
    return Texts.ofDouble(new BigDecimal(value).round(new MathContext(12)).doubleValue())
        .replaceFirst("\\.0$", "");
  }
}
