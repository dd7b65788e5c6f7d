package quire.core.internal.operator.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Counts the distinct values of small groups, one group at a time in the processor's cache. */
final class DistinctCounts {
  private static final int MOST_ROWS_ON_AVERAGE = 1024;
  private static final int FEW = 16;

  private DistinctCounts() {}

  /** Returns the counts, unless the groups are large or the values are text with no dictionary. */
  static Optional<Vector> of(Grouping grouping, Vector values) {
    if (grouping.rows() / MOST_ROWS_ON_AVERAGE >= grouping.count()
        || (Slots.isText(values.type()) && values.dictionary() == null)) {
      return Optional.empty();
    }
    Clusters clusters = new Clusters(grouping, List.of(OrderKeys.of(values)));
    Layout ranges = clusters.ranges();
    long most = Caller.budget() / 16 / Caller.threads();
    for (int range = 0; range < ranges.parts(); range++) {
      if (clusters.start(ranges.end(range), 0) - clusters.start(ranges.start(range), 0) > most) {
        return Optional.empty();
      }
    }
    try (Store store = new Store()) {
      return Optional.of(
          Stored.of(
              DataType.LONG,
              Parallel.map(
                  "counting",
                  ranges.parts(),
                  range -> count(clusters, ranges.start(range), ranges.end(range), store))));
    }
  }

  private static List<Run> count(Clusters clusters, int first, int last, Store store) {
    int from = clusters.start(first, 0);
    int rows = clusters.start(last, from) - from;
    long[] values = new long[rows];
    // After a zero, where the values of each group end.
    int[] ends = new int[last - first + 1];
    int size = 0;
    for (Scan scan = new Scan().over(from, from + rows); scan.next(); ) {
      long[] ids = scan.read(clusters.ids()).values;
      size = append(scan.read(clusters.column(0)), ids, first, values, size, ends);
    }
    ColumnBuilder counts = new ColumnBuilder(DataType.LONG, store);
    counts.add(distinct(values, ends));
    return counts.finish();
  }

  private static int append(Batch batch, long[] ids, int first, long[] values, int at, int[] ends) {
    int size = at;
    for (int i = 0; i < batch.size; i++) {
      if (!batch.isNull(i)) {
        values[size++] = batch.values[i];
        ends[(int) ids[i] - first + 1] = size;
      }
    }
    return size;
  }

  private static Batch distinct(long[] values, int[] ends) {
    Batch counts = new Batch().reset(ends.length - 1);
    for (int group = 1; group < ends.length; group++) {
      ends[group] = Math.max(ends[group], ends[group - 1]);
      counts.values[group - 1] = distinct(values, ends[group - 1], ends[group]);
    }
    return counts;
  }

  private static int distinct(long[] values, int from, int to) {
    int window = to - from <= FEW ? FEW : 1;
    if (window == 1) {
      Arrays.sort(values, from, to);
    }
    int count = 0;
    for (int i = from; i < to; i++) {
      boolean repeated = false;
      for (int j = Math.max(from, i - window); j < i; j++) {
        repeated |= values[j] == values[i];
      }
      count += repeated ? 0 : 1;
    }
    return count;
  }
}
