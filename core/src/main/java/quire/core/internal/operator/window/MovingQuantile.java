package quire.core.internal.operator.window;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.aggregate.Quantiles;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Vector;

/**
 * A quantile of a moving window. Short windows keep their values sorted. If some window is long,
 * all ask a {@link Wavelet} of the column, in a time that does not depend on their length.
 */
public final class MovingQuantile extends Measure {
  private static final long NAN = Slots.orderKey(Slots.bits(Double.NaN));
  private final double fraction;
  private final boolean discrete;

  /** The order keys of a window's values. */
  interface Ranked {
    /** Moves to some positions, and returns how many of them have a value. */
    int cover(long start, long end);

    /** Returns the key that has {@code rank} others before it. */
    long at(int rank);

    /** Returns whether the greatest of the window's values is this, the greatest of all keys. */
    boolean endsWith(long key);
  }

  /**
   * Creates the measure.
   *
   * @param discrete whether it is the least value that the fraction of all are at most, or a DOUBLE
   *     between the two nearest
   */
  public MovingQuantile(double fraction, boolean discrete) {
    this.fraction = fraction;
    this.discrete = discrete;
  }

  @Override
  Recipe recipe(List<Named> operands) {
    Quantiles.check(fraction);
    Named column = operands.get(0);
    Vector values =
        discrete
            ? column.require(type -> !Slots.isText(type), "a number or a time").vector()
            : Casts.toDouble(column.requireNumeric().vector());
    boolean floating = values.type().isFloating();
    return new Recipe(
        values.type(),
        List.of(values),
        (rows, reach) -> {
          Track keys = rows.column(0).map(OrderKeys::of);
          Supplier<Ranked> windows =
              reach.exceeds(rows, 2 * Tuning.batch())
                  ? Wavelets.of(keys, column.name())
                  : () -> new Sorted(keys.reader(), keys.reader());
          return () -> {
            Ranked window = windows.get();
            return (position, start, end, least, out) -> {
              int count = window.cover(start, end);
              if (count < Math.max(1, least)) {
                out.addNulls(1);
              } else if (discrete) {
                long key = window.at(discreteRank(count));
                out.add(floating ? Slots.fromOrderKey(key) : key);
              } else {
                out.addReal(window.endsWith(NAN) ? Double.NaN : between(window, count));
              }
            };
          };
        });
  }

  private int discreteRank(int count) {
    int needed = (int) Math.ceil(count * fraction);
    // The product may be rounded up past a whole number, as 100 * 0.07 is.
    return Math.max(0, needed - ((needed - 1.0) / count >= fraction ? 2 : 1));
  }

  private double between(Ranked window, int count) {
    double place = fraction * (count - 1);
    int below = (int) place;
    long low = window.at(below);
    return Quantiles.between(low, place > below ? window.at(below + 1) : low, place - below);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MovingQuantile that
        && Double.compare(fraction, that.fraction) == 0
        && discrete == that.discrete;
  }

  @Override
  public int hashCode() {
    return Double.hashCode(fraction);
  }

  @Override
  public String toString() {
    return "QUANTILE " + fraction;
  }

  /** A window of a few thousand rows at most, whose keys are quicker to shift than to link. */
  private static final class Sorted implements Ranked {
    private final ColumnReader entering;
    private final ColumnReader leaving;
    private long[] keys = new long[16];
    private int count;
    private long start;
    private long end;

    Sorted(ColumnReader entering, ColumnReader leaving) {
      this.entering = entering;
      this.leaving = leaving;
    }

    @Override
    public int cover(long from, long to) {
      if (keys.length <= Math.max(count, to - from) + 1) {
        keys = Arrays.copyOf(keys, 2 * Math.max(count, (int) (to - from)) + 4);
      }
      if (from < start || to < end || from >= end) {
        refill(from, to);
      }
      // A key that enters takes the place of one that leaves, and only those between them move.
      while (start < from || end < to) {
        int hole = start == from || leaving.isNull(start) ? count++ : find(leaving.slot(start));
        start += start < from ? 1 : 0;
        if (end == to || entering.isNull(end)) {
          System.arraycopy(keys, hole + 1, keys, hole, --count - hole);
        } else {
          replace(hole, entering.slot(end));
        }
        end += end < to ? 1 : 0;
      }
      return count;
    }

    private void refill(long from, long to) {
      count = 0;
      for (long position = from; position < to; position++) {
        if (!entering.isNull(position)) {
          keys[count++] = entering.slot(position);
        }
      }
      Arrays.sort(keys, 0, count);
      start = from;
      end = to;
    }

    private int find(long key) {
      return search(key, 0, count);
    }

    /** Returns the first place from {@code from} whose key is not below this, with no branch. */
    private int search(long key, int from, int to) {
      int low = from;
      for (int size = to - from; size > 0; size /= 2) {
        low += (size - size / 2) & -(int) Slots.less(keys[low + size / 2], key);
      }
      return low;
    }

    private void replace(int hole, long key) {
      int place;
      if (hole > 0 && key < keys[hole - 1]) {
        place = search(key, 0, hole);
        System.arraycopy(keys, place, keys, place + 1, hole - place);
      } else {
        place = search(key, hole + 1, count) - 1;
        System.arraycopy(keys, hole + 1, keys, hole, place - hole);
      }
      keys[place] = key;
    }

    @Override
    public long at(int rank) {
      return keys[rank];
    }

    @Override
    public boolean endsWith(long key) {
      return keys[count - 1] == key;
    }
  }
}
