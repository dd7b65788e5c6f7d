package quire.core.internal.function.scalar;

import java.math.BigDecimal;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * Exact arithmetic on decimals of more than 18 digits, in one long while the values fit and then in
 * two. Kernels pass such values to each other in <em>compact</em> batches, which hold either longs
 * or the usual bytes. Only a kernel that has asked for {@link #compact} sees one.
 */
public final class Decimals {
  /** Computes one slot where two longs have not been enough, or throws. */
  interface Fallback {
    void apply(Batch[] in, Batch out, int i);
  }

  /** The usual form of a compact vector. */
  private static final class Wide extends Vector {
    final Vector compact;

    Wide(DataType type, Vector compact) {
      super(type, compact);
      this.compact = compact;
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      Batch in = scan.read(compact);
      if (!areLongs(in)) {
        return in;
      }
      out.addNulls(in);
      for (int i = 0; i < out.size; i++) {
        out.setWide(i, in.values[i] >> 63, in.values[i]);
      }
      return out;
    }

    @Override
    public int depth() {
      return compact.depth();
    }

    @Override
    public Zone summary() {
      return Zone.UNKNOWN.withNulls(compact.summary().nulls());
    }

    @Override
    public boolean isAtHand() {
      return compact.isAtHand();
    }
  }

  private Decimals() {}

  /** Returns a vector of exact numbers in compact batches. */
  public static Vector compact(Vector vector) {
    if (vector instanceof Wide wide) {
      return wide.compact;
    }
    return !Slots.isText(vector.type())
        ? vector
        : new View(vector) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            Batch in = scan.read(vector);
            for (int i = 0; i < out.size; i++) {
              if (!in.isNull(i)) {
                out.values[i] = Slots.low(in.dictionary, in.code(i));
                if (Slots.high(in.dictionary, in.code(i)) != out.values[i] >> 63) {
                  return in;
                }
              }
            }
            out.addNulls(in);
            return out;
          }

          @Override
          public int depth() {
            return vector.depth();
          }
        };
  }

  /** Returns the wide decimals whose unscaled values are these longs. */
  public static Vector ofLongs(DataType type, Vector unscaled) {
    return new Wide(type, unscaled);
  }

  /** Returns whether a compact batch holds longs. */
  public static boolean areLongs(Batch compact) {
    return compact.dictionary == Dictionary.NONE;
  }

  /** Returns a value of a compact batch. */
  static BigDecimal value(DataType type, Batch compact, int i) {
    return areLongs(compact)
        ? BigDecimal.valueOf(compact.values[i], type.scale())
        : Values.decimal(type, compact, i);
  }

  /** Returns exact numbers in a wide type that holds them all. */
  static Vector widen(Vector values, DataType type) {
    return apply(
        Arithmetic.PLUS,
        type,
        values,
        new Constant(DataType.decimal(1, 0), 0),
        false,
        (in, out, i) -> Values.trySet(type, out, i, value(values.type(), in[0], i)));
  }

  /** Adds, subtracts or multiplies exact numbers into a wide type. */
  static Vector apply(
      Arithmetic operator,
      DataType type,
      Vector a,
      Vector b,
      boolean mayOverflow,
      Fallback fallback) {
    int left = operator == Arithmetic.TIMES ? 0 : type.scale() - a.type().scale();
    int right = operator == Arithmetic.TIMES ? 0 : type.scale() - b.type().scale();
    Kernel.Loop loop =
        (in, out) -> {
          boolean longs =
              areLongs(in[0]) && areLongs(in[1]) && Math.max(left, right) <= Slots.NARROW_DIGITS;
          if (longs
              && (operator == Arithmetic.TIMES
                  ? multiply(in, out)
                  : add(in, left, right, operator == Arithmetic.MINUS, out))) {
            return;
          }
          Int128 x = new Int128();
          Int128 y = new Int128();
          for (int i = 0; i < out.size; i++) {
            if (out.isNull(i)) {
              continue;
            }
            if (x.set(in[0], i).shift(left)
                && y.set(in[1], i).shift(right)
                && apply(operator, x, y)
                && x.fits(type.precision())) {
              out.setWide(i, x.high(), x.low());
            } else {
              fallback.apply(in, out, i);
            }
          }
        };
    return new Wide(type, new Kernel(type, loop, compact(a), compact(b)).failingIf(mayOverflow));
  }

  private static boolean apply(Arithmetic operator, Int128 x, Int128 y) {
    if (operator == Arithmetic.MINUS) {
      y.negate();
    }
    return operator == Arithmetic.TIMES ? x.multiply(y) : x.add(y.high(), y.low());
  }

  /** Computes every slot, and returns false if any does not fit in a long. */
  private static boolean multiply(Batch[] in, Batch out) {
    long[] a = in[0].values;
    long[] b = in[1].values;
    long[] products = out.values;
    long lost = 0;
    for (int i = 0, count = out.size; i < count; i++) {
      long product = a[i] * b[i];
      lost |= Math.multiplyHigh(a[i], b[i]) ^ (product >> 63);
      products[i] = product;
    }
    return lost == 0;
  }

  private static boolean add(Batch[] in, int left, int right, boolean subtract, Batch out) {
    long[] a = in[0].values;
    long[] b = in[1].values;
    long first = Slots.powerOfTen(left);
    long second = Slots.powerOfTen(right) * (subtract ? -1 : 1);
    long lost = 0;
    for (int i = 0, count = out.size; i < count; i++) {
      long x = a[i] * first;
      long y = b[i] * second;
      long sum = x + y;
      lost |=
          (Math.multiplyHigh(a[i], first) ^ (x >> 63))
              | (Math.multiplyHigh(b[i], second) ^ (y >> 63))
              | (((x ^ sum) & (y ^ sum)) >> 63);
      out.values[i] = sum;
    }
    return lost == 0;
  }
}
