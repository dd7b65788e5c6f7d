package quire.core.internal.operator.window;

import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/** The windows that take a row's value from the rows next to it. */
public final class Neighbours {
  private Neighbours() {}

  /** Returns each row's number in its group, from 0. */
  public static Vector rowNumbers(Supplier<Grouping> groups) {
    Vector swept =
        Sweeps.inRowOrder(
            groups,
            DataType.LONG,
            fingers ->
                (from, to, out) -> {
                  for (int position = from; position < to; position++) {
                    out.add((long) position - from);
                  }
                });
    return new Deferred(
        DataType.LONG,
        () ->
            groups.get().count() == 1
                ? new Bounded(Sequence.ROWS, groups.get().rows(), false)
                : swept);
  }

  /** Returns the value {@code offset} rows later in the group, or null if there is no such row. */
  public static Vector shift(Supplier<Grouping> groups, Vector values, long offset) {
    return Sweeps.inRowOrder(
        groups,
        values.type(),
        fingers -> {
          ColumnReader source = fingers.apply(0);
          return (from, to, out) -> {
            for (long position = from + offset; position < to + offset; position++) {
              if (position < from || position >= to) {
                out.addNulls(1);
              } else {
                out.copy(source, (int) position);
              }
            }
          };
        },
        values);
  }

  /**
   * Fills each null with the last value before it, or the next after it, within {@code limit} rows.
   */
  public static Vector fill(Supplier<Grouping> groups, Vector values, boolean forward, int limit) {
    return Sweeps.inRowOrder(
        groups,
        values.type(),
        fingers -> {
          ColumnReader here = fingers.apply(0);
          ColumnReader source = fingers.apply(0);
          return (from, to, out) -> {
            int nearest = -1;
            for (int position = from; position < to; position++) {
              if (!here.isNull(position)) {
                nearest = position;
                out.copy(here, position);
                continue;
              }
              if (!forward && nearest < position) {
                nearest = source.nextValue(position, to);
              }
              if (nearest < from || nearest == to || Math.abs(position - nearest) > limit) {
                out.addNulls(1);
              } else {
                out.copy(source, nearest);
              }
            }
          };
        },
        values);
  }

  /**
   * Fills each null that lies between two values from the straight line through them.
   *
   * @param by a number or a time to measure along, or null to count rows
   */
  public static Vector interpolate(Supplier<Grouping> groups, Named column, @Nullable Named by) {
    Vector values = Casts.toDouble(column.requireNumeric().vector());
    if (by == null) {
      return Sweeps.inRowOrder(
          groups,
          DataType.DOUBLE,
          fingers -> line(fingers.apply(0), position -> false, (a, b) -> (double) b - a),
          values);
    }
    by.require(type -> type.isNumeric() || type.isTemporal(), "a number, a date or a time");
    boolean real = by.type().isNumeric() && !by.type().isInteger();
    return Sweeps.inKeyOrder(
        groups,
        DataType.DOUBLE,
        fingers -> {
          ColumnReader left = fingers.apply(0);
          ColumnReader right = fingers.apply(0);
          ColumnReader here = fingers.apply(0);
          Distance reals =
              (a, b) ->
                  Slots.real(Slots.fromOrderKey(right.slot(b)))
                      - Slots.real(Slots.fromOrderKey(left.slot(a)));
          Distance counts =
              (a, b) -> {
                long difference = right.slot(b) - left.slot(a);
                return difference < 0 ? (double) difference + 0x1p64 : (double) difference;
              };
          return line(fingers.apply(1), here::isNull, real ? reals : counts);
        },
        real ? OrderKeys.of(Casts.toDouble(by.vector())) : by.vector(),
        values);
  }

  private interface Distance {
    double between(int earlier, int later);
  }

  private static Sweep line(ColumnReader values, IntPredicate unplaced, Distance distance) {
    return (from, to, out) -> {
      double before = 0;
      for (int position = from; position < to; ) {
        int next = values.nextValue(position, to);
        double after = next < to ? values.real(next) : 0;
        if (next > position && position > from && next < to && !unplaced.test(next)) {
          double width = distance.between(position - 1, next);
          for (int gap = position; gap < next; gap++) {
            double share = width == 0 ? 0 : distance.between(position - 1, gap) / width;
            out.addReal(
                before == after || share == 0
                    ? before
                    : Double.isFinite(after - before)
                        ? before + share * (after - before)
                        : before * (1 - share) + after * share);
          }
        } else {
          out.addNulls(next - position);
        }
        if (next == to) {
          break;
        }
        out.addReal(after);
        before = after;
        position = next + 1;
      }
    };
  }

  /**
   * Returns the mean of the values so far, where each row back weighs {@code 1 - alpha} as much.
   */
  public static Vector exponentialMean(Supplier<Grouping> groups, Named column, double alpha) {
    if (!(alpha > 0 && alpha <= 1)) {
      throw new QuireException(
          "The alpha of an exponential mean is above 0 and at most 1, not " + alpha);
    }
    return Sweeps.inRowOrder(
        groups,
        DataType.DOUBLE,
        fingers -> {
          ColumnReader values = fingers.apply(0);
          return (from, to, out) -> {
            double sum = 0;
            double weight = 0;
            for (int position = from; position < to; position++) {
              sum = alpha == 1 ? 0 : sum * (1 - alpha);
              weight *= 1 - alpha;
              if (values.isNull(position)) {
                out.addNulls(1);
              } else {
                sum += values.real(position);
                weight++;
                out.addReal(sum / weight);
              }
            }
          };
        },
        Casts.toDouble(column.requireNumeric().vector()));
  }
}
