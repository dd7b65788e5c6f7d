package quire.core.internal.function.scalar;

import java.math.BigDecimal;
import java.math.RoundingMode;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The operators. Integers give a checked LONG, decimals an exact DECIMAL, and the rest DOUBLE. */
public enum Arithmetic {
  PLUS("+"),
  MINUS("-"),
  TIMES("*"),
  DIV("/"),
  FLOOR_DIV("floorDiv"),
  MOD("mod");

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  /** Applies this operator to two numeric columns. */
  public Vector of(Named a, Named b) {
    DataType left = a.requireNumeric().type();
    DataType right = b.requireNumeric().type();
    if (this == DIV || left.isFloating() || right.isFloating()) {
      return new Kernel(
          DataType.DOUBLE,
          (in, out) -> reals(in[0].values, in[1].values, out.values, out.size),
          Casts.toDouble(a.vector()),
          Casts.toDouble(b.vector()));
    }
    return left.isInteger() && right.isInteger()
        ? checked(DataType.LONG, a, b)
        : decimals(digitsOnly(a), digitsOnly(b));
  }

  /**
   * Adds, subtracts or multiplies integers with no check. Where {@link #of} gives a value, this
   * does too.
   */
  Vector wrapping(Vector a, Vector b) {
    return new Kernel(
        DataType.LONG,
        (in, out) -> tryLongs(in[0].values, in[1].values, out.values, out.size),
        a,
        b);
  }

  /** Applies this operator to slots that count rows or groups. */
  public Vector of(Vector a, Vector b) {
    return of(Named.of("left", a), Named.of("right", b));
  }

  private Vector checked(DataType type, Named a, Named b) {
    return new Kernel(
            type,
            (in, out) -> {
              if (!tryLongs(in[0].values, in[1].values, out.values, out.size)) {
                for (int i = 0; i < out.size; i++) {
                  try {
                    out.values[i] = out.isNull(i) ? 0 : exact(in[0].values[i], in[1].values[i]);
                  } catch (ArithmeticException e) {
                    throw failure(type, a, b, in, i);
                  }
                }
              }
            },
            a.vector(),
            b.vector())
        .failingIf(mayFail(type, a, b));
  }

  /** A decimal type has room for every result, and a LONG for those of smaller integers. */
  private boolean mayFail(DataType type, Named a, Named b) {
    if (divides()) {
      return !(b.vector() instanceof Constant divisor && divisor.batch().values[0] > 0);
    }
    return type.isInteger() && (a.type().equals(type) || b.type().equals(type));
  }

  /** Computes every slot, nulls too, and returns false if any may have overflowed. */
  private boolean tryLongs(long[] a, long[] b, long[] out, int count) {
    long suspect = 0;
    switch (this) {
      case PLUS -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] + b[i];
          suspect |= (a[i] ^ out[i]) & (b[i] ^ out[i]);
        }
        return suspect >= 0;
      }
      case MINUS -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] - b[i];
          suspect |= (a[i] ^ b[i]) & (a[i] ^ out[i]);
        }
        return suspect >= 0;
      }
      case TIMES -> {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] * b[i];
          suspect |= (a[i] + (1L << 31)) | (b[i] + (1L << 31));
        }
        return suspect >>> 32 == 0;
      }
      default -> {
        return false;
      }
    }
  }

  private long exact(long a, long b) {
    return switch (this) {
      case PLUS -> Math.addExact(a, b);
      case MINUS -> Math.subtractExact(a, b);
      case TIMES -> Math.multiplyExact(a, b);
      case MOD -> Math.floorMod(a, b);
      default -> b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
    };
  }

  private void reals(long[] a, long[] b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Slots.bits(real(Slots.real(a[i]), Slots.real(b[i])));
    }
  }

  private double real(double a, double b) {
    if (this == TIMES) {
      return a * b;
    }
    if (this == PLUS) {
      return a + b;
    }
    if (this == MINUS) {
      return a - b;
    }
    if (this == DIV) {
      return a / b;
    }
    double rest = a % b;
    rest = rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    if (this == MOD) {
      return rest;
    }
    return Double.isFinite(rest) ? Math.rint((a - rest) / b) : Math.floor(a / b);
  }

  /** Gives an integer literal no more digits than it has, so that results stay narrow. */
  private static Named digitsOnly(Named operand) {
    if (operand.vector() instanceof Constant constant
        && operand.type().isInteger()
        && constant.value() instanceof Number number) {
      BigDecimal value = BigDecimal.valueOf(number.longValue());
      return operand.with(new Constant(Values.typeOf(value), value));
    }
    return operand;
  }

  private Vector decimals(Named a, Named b) {
    DataType left = a.type();
    DataType right = b.type();
    int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    int scale =
        switch (this) {
          case TIMES -> left.scale() + right.scale();
          case FLOOR_DIV -> 0;
          default -> Math.max(left.scale(), right.scale());
        };
    int precision =
        switch (this) {
          case TIMES -> left.precision() + right.precision();
          case FLOOR_DIV -> left.precision() - left.scale() + right.scale() + 1;
          default -> whole + scale + 1;
        };
    if (scale > DataType.MAX_PRECISION) {
      throw new QuireException(
          "The product of '"
              + a.name()
              + "' and '"
              + b.name()
              + "' would need "
              + scale
              + " digits after the point, and a decimal has at most "
              + DataType.MAX_PRECISION);
    }
    DataType type = DataType.decimal(Math.min(precision, DataType.MAX_PRECISION), scale);
    if (!Slots.isText(type) && this != FLOOR_DIV) {
      return this == TIMES
          ? checked(type, a, b)
          : checked(type, a.with(Casts.exact(a, type)), b.with(Casts.exact(b, type)));
    }
    Decimals.Fallback one =
        (in, out, i) -> {
          BigDecimal y = Decimals.value(right, in[1], i);
          if ((divides() && y.signum() == 0)
              || !Values.trySet(type, out, i, decimal(Decimals.value(left, in[0], i), y))) {
            throw failure(type, a, b, in, i);
          }
        };
    if (!divides()) {
      return Decimals.apply(this, type, a.vector(), b.vector(), precision > type.precision(), one);
    }
    return new Kernel(
            type,
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                if (!out.isNull(i)) {
                  one.apply(in, out, i);
                }
              }
            },
            a.vector(),
            b.vector())
        .failing();
  }

  private BigDecimal decimal(BigDecimal a, BigDecimal b) {
    return switch (this) {
      case PLUS -> a.add(b);
      case MINUS -> a.subtract(b);
      case TIMES -> a.multiply(b);
      case MOD -> a.subtract(a.divide(b, 0, RoundingMode.FLOOR).multiply(b));
      default -> a.divide(b, 0, RoundingMode.FLOOR);
    };
  }

  private boolean divides() {
    return this == FLOOR_DIV || this == MOD;
  }

  private QuireException failure(DataType type, Named a, Named b, Batch[] in, int i) {
    BigDecimal x = Decimals.value(a.type(), in[0], i);
    BigDecimal y = Decimals.value(b.type(), in[1], i);
    return new QuireException(
        (divides() && y.signum() == 0 ? "Division by zero" : type + " overflow")
            + " in "
            + a.name()
            + " "
            + symbol
            + " "
            + b.name()
            + ": "
            + Texts.of(x)
            + " "
            + symbol
            + " "
            + Texts.of(y));
  }
}
