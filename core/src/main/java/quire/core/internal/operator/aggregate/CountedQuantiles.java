package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Finds a quantile of each group, where each row stands for a number of rows with its value. */
public final class CountedQuantiles {
  private final Vector keys;
  private final Vector counts;
  private final Scan scan = new Scan();

  private CountedQuantiles(Clusters sorted) {
    keys = sorted.column(0);
    counts = sorted.column(1);
  }

  public static Aggregate of(Named values, Named counts, double fraction) {
    Vector keys = OrderKeys.of(Casts.toDouble(values.vector()));
    return new Aggregate(
        DataType.DOUBLE,
        pass ->
            new Deferred(
                DataType.DOUBLE, () -> of(pass.grouping(), keys, counts.vector(), fraction)),
        keys,
        counts.vector());
  }

  private static Vector of(Grouping grouping, Vector keys, Vector counts, double fraction) {
    List<Vector> byValue =
        Order.arrange(keys, grouping.rows(), List.of(grouping.ids(), keys, counts));
    Clusters sorted =
        new Clusters(
            new Grouping(byValue.get(0), grouping.rows(), grouping.count(), false),
            byValue.subList(1, 3));
    Stored starts = sorted.starts();
    Kernel.Loop loop =
        (in, out) -> {
          CountedQuantiles finder = new CountedQuantiles(sorted);
          for (int i = 0; i < out.size; i++) {
            int group = in[0].code(i);
            finder.set((int) starts.slot(group), (int) starts.slot(group + 1), fraction, out, i);
          }
        };
    return Materializer.vector(new Kernel(DataType.DOUBLE, loop, Sequence.ROWS), grouping.count());
  }

  private void set(int from, int to, double fraction, Batch out, int i) {
    long total = 0;
    for (scan.over(from, to); scan.next(); ) {
      Batch values = scan.read(keys);
      long[] each = scan.read(counts).values;
      for (int j = 0; j < values.size; j++) {
        total += values.isNull(j) ? 0 : each[j];
      }
    }
    if (total == 0) {
      out.setNull(i);
    } else if (at(from, to, total - 1) == Quantiles.NAN) {
      out.values[i] = Slots.bits(Double.NaN);
    } else {
      double place = fraction * (double) (total - 1);
      long low = at(from, to, (long) place);
      long high = at(from, to, (long) Math.ceil(place));
      out.values[i] = Slots.bits(Quantiles.between(low, high, place - Math.floor(place)));
    }
  }

  /** Returns the key that so many values of a group come before. Nulls come after them all. */
  private long at(int from, int to, long rank) {
    long seen = 0;
    for (scan.over(from, to); scan.next(); ) {
      long[] each = scan.read(counts).values;
      for (int j = 0; j < scan.count(); j++) {
        seen += each[j];
        if (seen > rank) {
          return scan.read(keys).values[j];
        }
      }
    }
    throw new IllegalStateException("A group has no value at " + rank);
  }
}
