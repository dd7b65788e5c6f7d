package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Brings each group's rows together, sweeps the groups on all cores, and puts the results back in
 * the order of the rows. A sweep holds only batches, so a group may be of any size.
 */
final class Sweeps {
  private Sweeps() {}

  /**
   * Sweeps each group in the order of its rows. A STRING result must be values of the first input.
   */
  static Vector inRowOrder(
      Supplier<Grouping> groups, DataType type, Sweep.Factory sweep, Vector... inputs) {
    return new Deferred(type, () -> run(groups.get(), type, sweep, withRows(inputs)), inputs);
  }

  /**
   * Sweeps each group in the stable order of the first input, which is not floating, nulls last.
   */
  static Vector inKeyOrder(
      Supplier<Grouping> groups, DataType type, Sweep.Factory sweep, Vector... inputs) {
    return new Deferred(
        type,
        () -> {
          Grouping grouping = groups.get();
          List<Vector> carried = withRows(inputs);
          if (Ascending.test(inputs[0], grouping.rows())) {
            return run(grouping, type, sweep, carried);
          }
          List<Vector> sorted =
              Order.arrange(
                  inputs[0],
                  grouping.rows(),
                  Stream.concat(Stream.of(grouping.ids()), carried.stream()).toList());
          return run(
              new Grouping(sorted.get(0), grouping.rows(), grouping.count(), grouping.full()),
              type,
              sweep,
              sorted.subList(1, sorted.size()));
        },
        inputs);
  }

  private static List<Vector> withRows(Vector[] inputs) {
    return Stream.concat(Stream.of(inputs), Stream.of(Sequence.ROWS)).toList();
  }

  private static Vector run(
      Grouping grouping, DataType type, Sweep.Factory factory, List<Vector> carried) {
    Clusters clusters = new Clusters(grouping, carried);
    Dictionary known = type.equals(DataType.STRING) ? clusters.column(0).dictionary() : null;
    Layout ranges = clusters.ranges();
    List<Run> runs = new ArrayList<>();
    try (Store store = new Store()) {
      Parallel.<List<Run>>ordered(
          "windows",
          ranges.parts(),
          Integer.MAX_VALUE,
          () -> {
            Sweep sweep =
                factory.create(input -> new ColumnReader(clusters.column(input), grouping.rows()));
            WindowOutput out = new WindowOutput(type, store, known);
            return range -> {
              int from = clusters.start(ranges.start(range), 0);
              for (int group = ranges.start(range); group < ranges.end(range); group++) {
                int to = clusters.start(group + 1, from);
                if (to > from) {
                  sweep.run(from, to, out);
                }
                from = to;
              }
              return out.finish();
            };
          },
          runs::addAll);
    }
    return clusters.restore(clusters.column(carried.size() - 1), new Stored(type, runs, known));
  }
}
