package quire.plot;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Batch;
import quire.core.internal.operator.group.Groups;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;

/**
 * Keeps the points that make a difference to a picture: for each series the first, last, lowest and
 * highest in each column of a grid, and for dots also the first in each of its cells. Thinning what
 * was thinned changes nothing, so parts are thinned apart and then together.
 */
final class Thinning implements PointSummary {
  private static final int TASK_ROWS = 1 << 20;
  private static final int DOT_PIXELS = 3;
  // Each column has the x and y of its first, lowest, highest and last point.
  private static final int SLOTS = 8;

  /** Equal parts of a range. */
  private record Parts(double low, double perUnit, int count) {
    static Parts of(Axis axis, int count) {
      return new Parts(axis.low(), count / (axis.high() - axis.low()), count);
    }

    int of(double position) {
      return Math.min(count - 1, (int) ((position - low) * perUnit));
    }
  }

  private final Parts columns;
  private final Parts dotsAcross;
  private final @Nullable Parts dotsUp;
  private final double[][] extremes;
  private final BitSet[] taken;
  private final Points dots = new Points();

  private static final class Points implements PointSummary {
    final IntArrayList series = new IntArrayList();
    final DoubleArrayList x = new DoubleArrayList();
    final DoubleArrayList y = new DoubleArrayList();

    @Override
    public void add(int id, double across, double up) {
      series.add(id);
      x.add(across);
      y.add(up);
    }

    @Override
    public void replay(PointSummary sink) {
      for (int i = 0; i < x.size(); i++) {
        sink.add(series.getInt(i), x.getDouble(i), y.getDouble(i));
      }
    }
  }

  private Thinning(int series, Axis across, @Nullable Axis up, int width, int height) {
    columns = Parts.of(across, up == null ? width : 1);
    dotsAcross = Parts.of(across, width / DOT_PIXELS);
    dotsUp = up == null ? null : Parts.of(up, height / DOT_PIXELS);
    extremes = new double[series][];
    taken = new BitSet[series];
  }

  /**
   * Thins a frame of some keys, and then {@code x} and {@code y}, for a panel of some pixels. It
   * reads the frame twice: for its range, and for its points.
   */
  static Frame of(Frame rows, List<String> keys, boolean dots, int width, int height) {
    Table table = Table.of(rows);
    Groups groups = Groups.of(table.vectors(keys), table.size());
    Range range = new Range();
    pass(table, groups, Range::new, range);
    if (range.lowX > range.highX) {
      return rows.head(0);
    }
    Axis across = Axis.checked(DataType.DOUBLE, range.lowX, range.highX).padded(0);
    Axis up = Axis.checked(DataType.DOUBLE, range.lowY, range.highY).padded(0);
    Supplier<Thinning> empty =
        () -> new Thinning(groups.count(), across, dots ? up : null, width, height);
    Thinning all = empty.get();
    pass(table, groups, empty, all);
    Points kept = new Points();
    all.replay(kept);
    int size = kept.x.size();
    return Frame.of(
            table
                .select(keys)
                .take(groups.firstRows(), Extent.of(groups.count()))
                .gather(kept.series.toIntArray()))
        .beside(
            Frame.ofColumn("x", DataType.DOUBLE, Series.of(size, kept.x::getDouble)),
            Frame.ofColumn("y", DataType.DOUBLE, Series.of(size, kept.y::getDouble)))
        .distinct();
  }

  private static void pass(
      Table table, Groups groups, Supplier<? extends PointSummary> empty, PointSummary all) {
    int size = table.size();
    Parallel.ordered(
        "Drawing",
        (size - 1) / TASK_ROWS + 1,
        2 * Caller.threads(),
        () ->
            task -> {
              PointSummary part = empty.get();
              int first = task * TASK_ROWS;
              Scan scan = new Scan().over(first, first + Math.min(TASK_ROWS, size - first));
              while (scan.next()) {
                feed(
                    scan.read(groups.ids()),
                    scan.read(table.vector("x")),
                    scan.read(table.vector("y")),
                    part);
              }
              return part;
            },
        (PointSummary part) -> part.replay(all));
  }

  private static void feed(Batch series, Batch across, Batch up, PointSummary sink) {
    for (int i = 0; i < across.size; i++) {
      double x = across.real(i);
      double y = up.real(i);
      if (Double.isFinite(x) && Double.isFinite(y) && !across.isNull(i) && !up.isNull(i)) {
        sink.add((int) series.values[i], x, y);
      }
    }
  }

  @Override
  public void add(int series, double x, double y) {
    if (extremes[series] == null) {
      extremes[series] = new double[columns.count * SLOTS];
      Arrays.fill(extremes[series], Double.NaN);
      taken[series] = new BitSet();
    }
    double[] ends = extremes[series];
    int at = columns.of(x) * SLOTS;
    // A comparison with the NaN of an empty column is false.
    keepUnless(x >= ends[at], ends, at, x, y);
    keepUnless(y >= ends[at + 3], ends, at + 2, x, y);
    keepUnless(y <= ends[at + 5], ends, at + 4, x, y);
    keepUnless(x < ends[at + 6], ends, at + 6, x, y);
    if (dotsUp != null) {
      int cell = dotsAcross.of(x) * dotsUp.count + dotsUp.of(y);
      if (!taken[series].get(cell)) {
        taken[series].set(cell);
        dots.add(series, x, y);
      }
    }
  }

  private static void keepUnless(boolean beaten, double[] ends, int at, double x, double y) {
    if (!beaten) {
      ends[at] = x;
      ends[at + 1] = y;
    }
  }

  @Override
  public void replay(PointSummary sink) {
    dots.replay(sink);
    for (int series = 0; series < extremes.length; series++) {
      double[] ends = extremes[series];
      for (int at = 0; ends != null && at < ends.length; at += 2) {
        if (!Double.isNaN(ends[at])) {
          sink.add(series, ends[at], ends[at + 1]);
        }
      }
    }
  }

  /** The box around some points. */
  private static final class Range implements PointSummary {
    double lowX = Double.POSITIVE_INFINITY;
    double lowY = Double.POSITIVE_INFINITY;
    double highX = Double.NEGATIVE_INFINITY;
    double highY = Double.NEGATIVE_INFINITY;

    @Override
    public void add(int series, double x, double y) {
      lowX = x < lowX ? x : lowX;
      lowY = y < lowY ? y : lowY;
      highX = x > highX ? x : highX;
      highY = y > highY ? y : highY;
    }

    @Override
    public void replay(PointSummary sink) {
      if (lowX <= highX) {
        sink.add(0, lowX, lowY);
        sink.add(0, highX, highY);
      }
    }
  }
}
