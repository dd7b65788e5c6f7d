package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Finds a quantile of each group: by selection in the heap, or in a large one by a bracket. */
public final class Quantiles {
  static final long NAN = Slots.orderKey(Slots.bits(Double.NaN));
  private final Vector keys;
  private final double fraction;
  private final Scan scan = new Scan();
  private final long most = Math.min(4L * Tuning.block(), Caller.budget() / 16 / Caller.threads());
  private long[] buffer = new long[0];
  private boolean nan;

  private Quantiles(Vector keys, double fraction) {
    this.keys = keys;
    this.fraction = fraction;
  }

  static Vector of(Grouping grouping, Vector reals, double fraction) {
    Clusters clusters = new Clusters(grouping, List.of(OrderKeys.of(reals)));
    Stored starts = clusters.starts();
    Layout ranges = clusters.ranges();
    List<Run> runs = new ArrayList<>();
    try (Store store = new Store()) {
      Parallel.<List<Run>>ordered(
          "selecting",
          ranges.parts(),
          Integer.MAX_VALUE,
          () -> {
            Quantiles worker = new Quantiles(clusters.column(0), fraction);
            ColumnBuilder results = new ColumnBuilder(DataType.DOUBLE, store);
            return range -> {
              for (int group = ranges.start(range); group < ranges.end(range); group++) {
                worker.add((int) starts.slot(group), (int) starts.slot(group + 1), results);
              }
              return results.finish();
            };
          },
          runs::addAll);
    }
    return new Stored(DataType.DOUBLE, runs);
  }

  /** Throws unless a number is a fraction. */
  public static void check(double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new QuireException("A quantile lies from 0 to 1, not at " + fraction);
    }
  }

  /** Returns the number that lies some share of the way from one order key to another. */
  public static double between(long lowKey, long highKey, double share) {
    double low = Slots.real(Slots.fromOrderKey(lowKey));
    double high = Slots.real(Slots.fromOrderKey(highKey));
    if (low == high) {
      return low;
    }
    return Double.isFinite(high - low)
        ? low + share * (high - low)
        : (1 - share) * low + share * high;
  }

  /** Returns quantiles, from the values on either side of their places and those places. */
  public static Vector between(List<Named> columns) {
    return new Kernel(
        DataType.DOUBLE,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long low = Slots.orderKey(in[0].values[i]);
            out.values[i] =
                Slots.bits(between(low, Slots.orderKey(in[1].values[i]), in[2].real(i) % 1));
          }
        },
        columns.stream().map(column -> Casts.toDouble(column.vector())).toArray(Vector[]::new));
  }

  private void add(int from, int to, ColumnBuilder results) {
    Bracket large =
        to - from <= most
            ? null
            : new Bracket(Gather.of(keys, new Sequence(Extent.of(from))), to - from, fraction);
    int count = large == null ? load(from, to) : large.count();
    if (count == 0) {
      results.addNull();
    } else if (large == null ? nan : large.hasNan()) {
      results.add(Slots.bits(Double.NaN));
    } else {
      double place = fraction * (count - 1);
      int below = (int) place;
      int above = (int) Math.ceil(place);
      long[] pair = large == null ? select(count, below, above) : large.at(below, above);
      results.add(Slots.bits(between(pair[0], pair[1], place - below)));
    }
  }

  /** Puts the keys of a group that are not null into the buffer, and returns how many they are. */
  private int load(int from, int to) {
    if (buffer.length < to - from) {
      buffer = new long[(int) Math.min(most, 2L * (to - from))];
    }
    int count = 0;
    nan = false;
    for (scan.over(from, to); scan.next(); ) {
      Batch batch = scan.read(keys);
      for (int i = 0; i < batch.size; i++) {
        if (!batch.isNull(i)) {
          nan |= batch.values[i] == NAN;
          buffer[count++] = batch.values[i];
        }
      }
    }
    return count;
  }

  private long[] select(int count, int below, int above) {
    int from = 0;
    int to = count;
    // Keys that defeat the choice of pivots again and again are sorted instead.
    for (int tries = 0; to - from > 16 && tries < 64; tries++) {
      long a = buffer[from];
      long b = buffer[(from + to) >>> 1];
      long pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), buffer[to - 1]));
      int split = partition(from, to, pivot);
      if (split == from) {
        split = partition(from, to, pivot + 1);
        if (below < split) {
          to = from;
          break;
        }
      }
      if (below < split) {
        to = split;
      } else {
        from = split;
      }
    }
    Arrays.sort(buffer, from, to);
    long next = buffer[above];
    for (int i = above; above > below && i < count; i++) {
      next = Math.min(next, buffer[i]);
    }
    return new long[] {buffer[below], next};
  }

  /** Moves the keys below a pivot to the front, with no branch, and returns where they end. */
  private int partition(int from, int to, long pivot) {
    long[] values = buffer;
    int split = from;
    for (int i = from; i < to; i++) {
      long value = values[i];
      values[i] = values[split];
      values[split] = value;
      split += (int) Slots.less(value, pivot);
    }
    return split;
  }
}
