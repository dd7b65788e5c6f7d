package quire.core.internal.operator.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Joins each row of a table to what it finds in a tree. The pairs are stored as row numbers, in the
 * order of the left rows.
 */
public final class SpatialJoin {
  // A search takes some microseconds, so a task has fewer rows than a block.
  private static final int BATCHES_IN_TASK = 4;

  /** One thread's way to find the partners of a left row, whose coordinates it is given. */
  @FunctionalInterface
  private interface Probe {
    void find(double[] coordinates, Partners partners);
  }

  @FunctionalInterface
  private interface Partners {
    void add(long row, double distance);
  }

  private SpatialJoin() {}

  /**
   * Returns each pair of rows that touch. Left points have the same columns for both corners.
   *
   * @param fields those of the left table and then of the right one, under their new names
   */
  public static Table touching(
      Table left, List<String> low, List<String> high, Located right, List<Field> fields) {
    List<Vector> corners = new ArrayList<>(right.probes(left, low));
    corners.addAll(right.probes(left, high));
    Supplier<Probe> probes =
        () -> {
          Located.Boxes search = right.new Boxes();
          return (both, partners) -> {
            double[] from = Arrays.copyOf(both, low.size());
            double[] to = Arrays.copyOfRange(both, low.size(), both.length);
            right.requireWestToEast(from, to);
            int[] few = search.find(from, to, false).orElse(null);
            if (few != null) {
              for (int row : few) {
                partners.add(row, 0);
              }
            } else {
              Stored many = search.scan();
              IntStream.range(0, many.size()).forEach(i -> partners.add(many.slot(i), 0));
            }
          };
        };
    return table(left, corners, right, probes, fields);
  }

  /** As {@link #touching}, for each left point and its nearest rows, with one more field. */
  public static Table nearest(
      Table left, List<String> point, Located right, int count, List<Field> fields) {
    Supplier<Probe> probes =
        () -> {
          NearestSearch search = right.nearestSearch(count);
          return (from, partners) -> {
            right.requirePlace(point, from);
            for (int place = 0, found = search.find(from); place < found; place++) {
              partners.add(search.row(place), search.distance(place));
            }
          };
        };
    return table(left, right.probes(left, point), right, probes, fields);
  }

  private static Table table(
      Table left,
      List<Vector> coordinates,
      Located right,
      Supplier<Probe> probes,
      List<Field> fields) {
    Once<List<Stored>> pairs =
        new Once<>(
            () -> {
              right.prepare();
              return pairs(coordinates, left.size(), probes);
            });
    Vector[] inputs = coordinates.toArray(Vector[]::new);
    Extent size = Extent.lazy(() -> pairs.get().get(0).size());
    List<Vector> columns = new ArrayList<>();
    columns.addAll(
        left.take(new Deferred(DataType.LONG, () -> pairs.get().get(0), inputs), size).vectors());
    columns.addAll(
        right
            .table()
            .take(new Deferred(DataType.LONG, () -> pairs.get().get(1), inputs), size)
            .vectors());
    columns.add(new Deferred(DataType.DOUBLE, () -> pairs.get().get(2), inputs));
    return new Table(Schema.of(fields), columns.subList(0, fields.size()), size);
  }

  /** Returns the left rows, the right rows and the distances of all pairs. */
  private static List<Stored> pairs(List<Vector> coordinates, int rows, Supplier<Probe> probes) {
    List<DataType> types = List.of(DataType.LONG, DataType.LONG, DataType.DOUBLE);
    Layout tasks = Layout.uniform(rows, BATCHES_IN_TASK * Tuning.batch());
    List<List<List<Run>>> results = new ArrayList<>();
    AtomicLong total = new AtomicLong();
    try (Store store = new Store()) {
      Parallel.<List<List<Run>>>ordered(
          "joining",
          tasks.parts(),
          Integer.MAX_VALUE,
          () -> {
            Worker worker =
                new Worker(
                    coordinates,
                    probes.get(),
                    types.stream().map(type -> new ColumnBuilder(type, store)).toList(),
                    total);
            return task -> worker.run(tasks.start(task), tasks.end(task));
          },
          results::add);
    }
    return IntStream.range(0, types.size())
        .mapToObj(i -> Stored.of(types.get(i), results.stream().map(runs -> runs.get(i)).toList()))
        .toList();
  }

  /** One thread's buffers. */
  private static final class Worker implements Partners {
    private final List<Vector> coordinates;
    private final Probe probe;
    private final List<ColumnBuilder> builders;
    private final AtomicLong total;
    private final Scan scan = new Scan();
    private int left;
    private int uncounted;

    Worker(List<Vector> coordinates, Probe probe, List<ColumnBuilder> builders, AtomicLong total) {
      this.coordinates = coordinates;
      this.probe = probe;
      this.builders = builders;
      this.total = total;
    }

    List<List<Run>> run(int from, int to) {
      double[] point = new double[coordinates.size()];
      for (scan.over(from, to); scan.next(coordinates); ) {
        Batch[] axes = coordinates.stream().map(scan::read).toArray(Batch[]::new);
        for (int i = 0; i < scan.count(); i++) {
          for (int axis = 0; axis < point.length; axis++) {
            point[axis] = Coordinates.real(axes[axis].values[i]);
          }
          left = scan.row(i);
          probe.find(point, this);
        }
      }
      return builders.stream().map(ColumnBuilder::finish).toList();
    }

    @Override
    public void add(long row, double distance) {
      builders.get(0).add(left);
      builders.get(1).add(row);
      builders.get(2).add(Slots.bits(distance));
      // Too many pairs are refused before they have filled the disk.
      if (++uncounted == Tuning.block()) {
        Parallel.checkInterrupt();
        Layout.checkRows(total.addAndGet(uncounted));
        uncounted = 0;
      }
    }
  }
}
