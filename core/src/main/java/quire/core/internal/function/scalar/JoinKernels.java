package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.strict;

import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** The functions that make the keys and the bounds of a join out of its condition. None fails. */
public final class JoinKernels {
  // Several times the error of rounding two numbers and their sum.
  private static final double MARGIN = 0x1p-50;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private JoinKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        strict("nearest", a -> Casts.toDouble(a.first().vector())),
        strict("exactOrNull", a -> exactOrNull(a.first().vector(), a.option(0))),
        strict("loosely", JoinKernels::loosely));
  }

  /** Returns a LONG as a DOUBLE, or a time in a finer unit, and null where that has no equal. */
  private static Vector exactOrNull(Vector values, DataType to) {
    if (to.isFloating()) {
      return where(
          values,
          to,
          slot -> slot != Long.MAX_VALUE && (long) (double) slot == slot,
          slot -> Slots.bits((double) slot));
    }
    long factor =
        values.type().equals(DataType.DATE)
            ? MICROS_PER_DAY * Slots.powerOfTen(to.scale() - 6)
            : Slots.powerOfTen(to.scale() - values.type().scale());
    return where(
        values,
        to,
        slot -> slot >= Long.MIN_VALUE / factor && slot <= Long.MAX_VALUE / factor,
        slot -> slot * factor);
  }

  private static Vector where(
      Vector values, DataType type, LongPredicate fits, LongUnaryOperator convert) {
    return new Vector(type, values) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(values);
        out.addNulls(in);
        for (int i = 0; i < out.size; i++) {
          out.values[i] = convert.applyAsLong(in.values[i]);
          if (!fits.test(in.values[i])) {
            out.setNull(i);
          }
        }
        return out;
      }
    };
  }

  /**
   * Returns a number plus an offset, moved outward by more than any rounding. The options are the
   * offset's sign, the direction (1 or -1), and whether a NaN is known to match nothing. Any other
   * sum that is not finite is no bound at all.
   */
  private static Vector loosely(Arguments arguments) {
    Vector values = Casts.toDouble(arguments.first().vector());
    Vector offsets = Casts.toDouble(arguments.second().vector());
    int sign = arguments.integer(0);
    int direction = arguments.integer(1);
    boolean dropsNaN = arguments.option(2);
    return new Vector(DataType.DOUBLE, values, offsets) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch value = scan.read(values);
        Batch offset = scan.read(offsets);
        out.addNulls(value);
        out.addNulls(offset);
        for (int i = 0; i < out.size; i++) {
          double x = value.real(i);
          double c = sign * offset.real(i);
          double bound = x + c + direction * MARGIN * (Math.abs(x) + Math.abs(c));
          out.values[i] =
              Slots.bits(Double.isFinite(bound) ? bound : direction * Double.POSITIVE_INFINITY);
          if (dropsNaN && Double.isNaN(x)) {
            out.setNull(i);
          }
        }
        return out;
      }
    };
  }
}
