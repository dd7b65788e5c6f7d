package quire.core.internal.function.scalar;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Functions of numbers. */
public final class Maths {
  private Maths() {}

  /** Applies a function to each value as a double. */
  public static Kernel real(Named column, DoubleUnaryOperator function) {
    return new Kernel(
        DataType.DOUBLE,
        (in, out) -> {
          long[] values = in[0].values;
          long[] results = out.values;
          for (int i = 0, count = out.size; i < count; i++) {
            results[i] =
                out.isNull(i) ? 0 : Slots.bits(function.applyAsDouble(Slots.real(values[i])));
          }
        },
        reals(column));
  }

  /** Applies a function to each pair of values as doubles. */
  public static Vector real(Named a, Named b, DoubleBinaryOperator function) {
    return new Kernel(
        DataType.DOUBLE,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = Slots.bits(function.applyAsDouble(in[0].real(i), in[1].real(i)));
          }
        },
        reals(a),
        reals(b));
  }

  /** Tests each value as a double. */
  public static Vector test(Named column, DoublePredicate test) {
    return Kernel.ofLongs(
        DataType.BOOL, reals(column), slot -> test.test(Slots.real(slot)) ? 1 : 0);
  }

  /** Returns each magnitude: a checked LONG of an integer, and otherwise in the same type. */
  public static Vector abs(Named column) {
    DataType type = column.requireNumeric().type();
    if (type.isFloating()) {
      return Kernel.ofLongs(type, column.vector(), slot -> slot & Long.MAX_VALUE);
    }
    if (Slots.isText(type)) {
      return PerValue.of(column, type, value -> ((BigDecimal) value).abs());
    }
    return Kernel.ofLongs(
            type.isInteger() ? DataType.LONG : type,
            column.vector(),
            slot -> {
              if (slot == Long.MIN_VALUE) {
                throw new QuireException("LONG overflow in abs of " + column.name() + ": " + slot);
              }
              return Math.abs(slot);
            })
        .failingIf(type.equals(DataType.LONG));
  }

  /** Returns -1, 0 or 1: a DOUBLE of a floating value, so that NaN stays, and otherwise a LONG. */
  public static Vector sign(Named column) {
    return column.type().isFloating()
        ? real(column, Math::signum)
        : Kernel.ofLongs(
            DataType.LONG, reals(column), slot -> (long) Math.signum(Slots.real(slot)));
  }

  /**
   * Rounds to some digits after the point, or before it if negative. A float rounds as it prints.
   */
  public static Vector round(Named column, int digits, RoundingMode mode) {
    DataType type = column.requireNumeric().type();
    if (digits < -DataType.MAX_PRECISION
        || digits > DataType.MAX_PRECISION
        || mode == RoundingMode.UNNECESSARY) {
      throw new QuireException(
          "Cannot round "
              + mode
              + " to "
              + digits
              + " digits: there may be -38 to 38, and the mode must round");
    }
    if (type.equals(DataType.DOUBLE)) {
      double unit = Math.pow(10, digits);
      return real(column, value -> round(value, digits, unit, mode));
    }
    if (type.isFloating()) {
      return PerValue.of(column, DataType.DOUBLE, value -> roundText((Number) value, digits, mode));
    }
    if (digits >= type.scale()) {
      return type.isInteger() ? Casts.exact(column, DataType.LONG) : column.vector();
    }
    int scale = Math.max(0, digits);
    int whole = Math.max(type.precision() - type.scale(), -digits) + 1;
    DataType result =
        type.isInteger()
            ? DataType.LONG
            : DataType.decimal(Math.min(DataType.MAX_PRECISION, whole + scale), scale);
    return PerValue.of(
        column, result, value -> new BigDecimal(value.toString()).setScale(digits, mode));
  }

  private static double round(double value, int digits, double unit, RoundingMode mode) {
    double scaled = value * unit;
    double magnitude = Math.abs(scaled);
    if (digits == 0 && (mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING)) {
      return (mode == RoundingMode.FLOOR ? Math.floor(value) : Math.ceil(value)) + 0.0;
    }
    boolean nearest =
        mode == RoundingMode.HALF_UP
            || mode == RoundingMode.HALF_EVEN
            || mode == RoundingMode.HALF_DOWN;
    // Away from a tie, the error of scaling cannot change which neighbour is nearer.
    return nearest
            && digits >= 0
            && digits <= 22
            && magnitude < 1e12
            && Math.abs(magnitude - Math.floor(magnitude) - 0.5) > 1e-3
        ? Math.rint(scaled) / unit + 0.0
        : roundText(value, digits, mode);
  }

  private static double roundText(Number value, int digits, RoundingMode mode) {
    return Double.isFinite(value.doubleValue())
        ? new BigDecimal(Texts.of(value)).setScale(digits, mode).doubleValue()
        : value.doubleValue();
  }

  /**
   * Returns the INT number of the bin, from one edge (inclusive) to the next, or null if in none.
   */
  public static Vector bin(Named column, double[] edges) {
    if (edges.length < 2
        || !IntStream.range(1, edges.length).allMatch(i -> edges[i - 1] < edges[i])) {
      throw new QuireException(
          "Bins need two or more edges in ascending order, not " + Arrays.toString(edges));
    }
    // Whoever writes the edge 0.1 for a FLOAT means that type's 0.1.
    double[] own =
        DoubleStream.of(edges)
            .map(edge -> (column.type().equals(DataType.FLOAT) ? (float) edge : edge) + 0.0)
            .toArray();
    Vector values = reals(column);
    return new Vector(DataType.INT, values) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(values);
        for (int i = 0; i < out.size; i++) {
          int found = Arrays.binarySearch(own, in.real(i) + 0.0);
          int bin = found >= 0 ? found : -found - 2;
          out.values[i] = bin;
          if (in.isNull(i) || bin < 0 || bin >= own.length - 1) {
            out.setNull(i);
          }
        }
        return out;
      }

      @Override
      public Zone summary() {
        return Zone.of(true, 0, own.length - 2L);
      }
    };
  }

  /** Returns the values as doubles, with null for each that a test rejects. */
  public static Vector only(Named column, DoublePredicate test) {
    Vector values = reals(column);
    return !column.type().isFloating()
        ? values
        : new Vector(DataType.DOUBLE, values) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            out.copy(0, scan.read(values), 0, out.size);
            for (int i = 0; i < out.size; i++) {
              if (!test.test(out.real(i))) {
                out.setNull(i);
              }
            }
            return out;
          }
        };
  }

  private static Vector reals(Named column) {
    return Casts.toDouble(column.requireNumeric().vector());
  }
}
