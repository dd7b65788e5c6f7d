package quire.core.internal.operator.space;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Spreads the coordinates of one column over the cells of an axis. Its marks are the least and the
 * greatest, and if the values lie unevenly also sampled quantiles, so that neither a column's unit
 * nor an outlier decides how much it counts.
 */
final class Gauge {
  private static final int SAMPLE = 4096;
  private static final int MOST_STRETCHES = 256;
  private static final double UNEVEN = 0.125;

  // Halved, so that no difference overflows.
  private final double[] marks;

  Gauge(Vector coordinates, int rows) {
    double[] ends = ends(coordinates, rows);
    double[] sample = sample(coordinates, rows);
    int stretches = Math.min(MOST_STRETCHES, sample.length);
    double[] quantiles = new double[stretches + 1];
    boolean even = true;
    for (int i = 1; i < stretches; i++) {
      quantiles[i] = sample[i * sample.length / stretches];
      even &=
          Math.abs((quantiles[i] - ends[0]) / (ends[1] - ends[0]) - (double) i / stretches)
              <= UNEVEN;
    }
    quantiles[0] = ends[0];
    quantiles[stretches] = ends[1];
    marks = even ? ends : quantiles;
  }

  /** Writes the cell, of {@code 2^bits}, of each coordinate. One that is missing gets the last. */
  void measure(Batch coordinates, int bits, long[] cells) {
    long last = (1L << bits) - 1;
    double scale = (double) (1L << bits) / (marks.length - 1);
    for (int i = 0; i < coordinates.size; i++) {
      long key = coordinates.values[i];
      cells[i] =
          key == Coordinates.MISSING
              ? last
              : Math.min(last, (long) (scale * place(Coordinates.real(key) / 2)));
    }
  }

  /** Returns where a value lies among the marks. One that fills several lies in their middle. */
  private double place(double value) {
    int above = countBelow(Math.nextUp(value));
    if (above > 1 && marks[above - 2] == value) {
      return (countBelow(value) + above - 1) / 2.0;
    }
    if (above == 0 || above == marks.length) {
      return Math.max(0, above - 1);
    }
    return above - 1 + (value - marks[above - 1]) / (marks[above] - marks[above - 1]);
  }

  private int countBelow(double value) {
    int low = 0;
    for (int size = marks.length; size > 1; size -= size / 2) {
      low += marks[low + size / 2 - 1] < value ? size / 2 : 0;
    }
    return low + (marks[low] < value ? 1 : 0);
  }

  /** Returns half of the least and of the greatest finite value, or two zeros. */
  private static double[] ends(Vector coordinates, int rows) {
    long infinity = Coordinates.key(Double.POSITIVE_INFINITY);
    Layout blocks = Layout.blocks(rows);
    IntFunction<Zone> measure =
        block -> {
          long least = infinity;
          long most = -infinity;
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
              scan.next(List.of(coordinates)); ) {
            long[] keys = scan.read(coordinates).values;
            for (int i = 0; i < scan.count(); i++) {
              if (keys[i] < infinity && keys[i] > -infinity) {
                least = Math.min(least, keys[i]);
                most = Math.max(most, keys[i]);
              }
            }
          }
          return least <= most ? Zone.of(false, least, most) : Zone.EMPTY;
        };
    Zone all =
        Parallel.map("measuring", blocks.parts(), measure).stream().reduce(Zone.EMPTY, Zone::union);
    return new double[] {Coordinates.real(all.min()) / 2, Coordinates.real(all.max()) / 2};
  }

  /** Returns half of each finite value in a sample, which is always the same, in order. */
  private static double[] sample(Vector coordinates, int rows) {
    int size = Math.min(rows, SAMPLE);
    SplittableRandom random = new SplittableRandom(rows);
    Vector picked =
        Gather.of(
            coordinates,
            Stored.ofSlots(
                DataType.LONG, size, i -> (long) i * rows / size + random.nextInt(rows / size)));
    DoubleStream.Builder values = DoubleStream.builder();
    for (Scan scan = new Scan().over(0, size); scan.next(List.of(picked)); ) {
      Arrays.stream(scan.read(picked).values, 0, scan.count())
          .forEach(key -> values.add(Coordinates.real(key) / 2));
    }
    return values.build().filter(Double::isFinite).sorted().toArray();
  }
}
