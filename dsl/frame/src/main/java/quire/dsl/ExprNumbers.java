package quire.dsl;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.dsl.internal.Term;

/** The arithmetic and the mathematical functions of an {@link Expr}. */
interface ExprNumbers {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract sealed class Layer extends ExprConditions.Layer permits ExprWindows.Layer {
    Layer(Term term) {
      super(term);
    }

    /**
     * Returns the sum: a checked LONG of integers, an exact DECIMAL of decimals, or else DOUBLE.
     */
    public Expr plus(Object operand) {
      return binary("plus", notNull(operand));
    }

    /** Returns the difference, typed as {@link #plus} is. */
    public Expr minus(Object operand) {
      return binary("minus", notNull(operand));
    }

    /** Returns the product, typed as {@link #plus} is. */
    public Expr times(Object operand) {
      return binary("times", notNull(operand));
    }

    /** Returns the quotient as a DOUBLE. Dividing by zero gives an infinity or NaN. */
    public Expr div(Object operand) {
      return binary("div", notNull(operand));
    }

    /** Returns the quotient rounded down. Dividing an integer or a decimal by zero is an error. */
    public Expr floorDiv(Object operand) {
      return binary("floorDiv", notNull(operand));
    }

    /** Returns what {@link #floorDiv} leaves over, which has the sign of the operand. */
    public Expr mod(Object operand) {
      return binary("mod", notNull(operand));
    }

    /** Returns the magnitude. */
    public Expr abs() {
      return unary("abs");
    }

    /** Returns this with the opposite sign. */
    public Expr negate() {
      return times(-1);
    }

    /** Returns -1, 0 or 1. */
    public Expr sign() {
      return unary("sign");
    }

    /** Rounds to a whole number, halves away from zero. */
    public Expr round() {
      return round(0);
    }

    /** Rounds to some digits after the point, or before it if negative, halves away from zero. */
    public Expr round(int digits) {
      return round(digits, RoundingMode.HALF_UP);
    }

    /** Rounds in some mode. A floating value rounds as it prints, so 2.675 is a half. */
    public Expr round(int digits, RoundingMode mode) {
      return Expr.call(
          term.call("round", digits, mode.name()), "round", List.of(self()), digits, mode);
    }

    /** Rounds down to a whole number. */
    public Expr floor() {
      return round(0, RoundingMode.FLOOR);
    }

    /** Rounds up to a whole number. */
    public Expr ceil() {
      return round(0, RoundingMode.CEILING);
    }

    /** Returns this to a power, as a DOUBLE. */
    public Expr pow(Object exponent) {
      return binary("pow", notNull(exponent));
    }

    /** Returns the square root, which is NaN of a negative number. */
    public Expr sqrt() {
      return unary("sqrt");
    }

    /** Returns e to this power. */
    public Expr exp() {
      return unary("exp");
    }

    /** Returns the natural logarithm. */
    public Expr log() {
      return unary("log");
    }

    /** Returns the logarithm to base 10. */
    public Expr log10() {
      return unary("log10");
    }

    /** Returns the natural logarithm of one more than this. */
    public Expr log1p() {
      return unary("log1p");
    }

    /** Returns the sine of an angle in radians. */
    public Expr sin() {
      return unary("sin");
    }

    /** Returns the cosine of an angle in radians. */
    public Expr cos() {
      return unary("cos");
    }

    /** Returns the tangent of an angle in radians. */
    public Expr tan() {
      return unary("tan");
    }

    /** Returns the arc sine in radians. */
    public Expr asin() {
      return unary("asin");
    }

    /** Returns the arc cosine in radians. */
    public Expr acos() {
      return unary("acos");
    }

    /** Returns the angle, in radians, of the point with this as its y. */
    public Expr atan2(Object x) {
      return binary("atan2", notNull(x));
    }

    /** Divides integers, rounding towards zero. */
    public Expr quotient(Object operand) {
      return binary("quotient", notNull(operand));
    }

    /** Returns the remainder of a division, with the sign of this. */
    public Expr remainder(Object operand) {
      return binary("remainder", notNull(operand));
    }

    /** Returns the bits that both integers have. */
    public Expr bitAnd(Object operand) {
      return binary("bitAnd", notNull(operand));
    }

    /** Returns the bits that either integer has. */
    public Expr bitOr(Object operand) {
      return binary("bitOr", notNull(operand));
    }

    /** Returns the bits that just one of two integers has. */
    public Expr bitXor(Object operand) {
      return binary("bitXor", notNull(operand));
    }

    /** Shifts an integer left by some bits. To lose one is an error. */
    public Expr shiftLeft(Object operand) {
      return binary("shiftLeft", notNull(operand));
    }

    /** Shifts an integer right by some bits, keeping its sign. */
    public Expr shiftRight(Object operand) {
      return binary("shiftRight", notNull(operand));
    }

    /** Returns the cube root. */
    public Expr cbrt() {
      return unary("cbrt");
    }

    /** Returns the logarithm to base 2. */
    public Expr log2() {
      return unary("log2");
    }

    /** Returns the arc tangent. */
    public Expr atan() {
      return unary("atan");
    }

    /** Returns the hyperbolic sine. */
    public Expr sinh() {
      return unary("sinh");
    }

    /** Returns the hyperbolic cosine. */
    public Expr cosh() {
      return unary("cosh");
    }

    /** Returns the hyperbolic tangent. */
    public Expr tanh() {
      return unary("tanh");
    }

    /** Returns whether this is NaN. */
    public Expr isNaN() {
      return unary("isNaN");
    }

    /** Returns whether this is neither NaN nor infinite. */
    public Expr isFinite() {
      return unary("isFinite");
    }

    /** Returns this where it is not NaN, and the operand, which may be null, elsewhere. */
    public Expr fillNaN(@Nullable Object operand) {
      return binary("fillNaN", operand);
    }

    /**
     * Returns the nearest value from {@code least} to {@code most}, both inclusive. Null is no
     * bound.
     */
    public Expr clip(@Nullable Object least, @Nullable Object most) {
      List<Expr> all = List.of(self(), Expr.of(least), Expr.of(most));
      return Expr.call(term.call("clip", all.get(1).term, all.get(2).term), "clip", all);
    }

    /**
     * Returns the INT number, from 0, of the bin from one edge (inclusive) to the next, or else
     * null.
     */
    public Expr bin(double... edges) {
      double[] copy = edges.clone();
      return Expr.call(
          term.call("bin", DoubleStream.of(copy).boxed().toList()),
          "bin",
          List.of(self()),
          (Object) copy);
    }

    /** As {@link #bin(double...)}, with a label for each bin. */
    public Expr bin(List<String> labels, double... edges) {
      if (labels.size() != edges.length - 1) {
        throw new QuireException(
            "Bins have one label fewer than edges, but there are "
                + labels.size()
                + " labels and "
                + edges.length
                + " edges");
      }
      List<String> copy = new ArrayList<>(labels);
      return bin(edges).unary("label", copy);
    }

    /** Returns a function of each value as a double, written under a name with some options. */
    Expr mapReal(String method, DoubleUnaryOperator function, Object... written) {
      return Expr.call(term.call(method, written), "mapReal", List.of(self()), function);
    }
  }
}
