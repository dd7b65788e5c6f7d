package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.lenient;
import static quire.core.internal.function.ScalarFunction.strict;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import quire.core.internal.function.ScalarFunction;

/** The functions of numbers. */
public final class NumberKernels {
  private NumberKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        operator("plus", Arithmetic.PLUS),
        operator("minus", Arithmetic.MINUS),
        operator("times", Arithmetic.TIMES),
        operator("div", Arithmetic.DIV),
        operator("floorDiv", Arithmetic.FLOOR_DIV),
        operator("mod", Arithmetic.MOD),
        strict(
            "wrapping",
            a -> a.<Arithmetic>option(0).wrapping(a.first().vector(), a.second().vector())),
        strict("abs", a -> Maths.abs(a.first())),
        strict("sign", a -> Maths.sign(a.first())),
        strict("round", a -> Maths.round(a.first(), a.integer(0), a.option(1))),
        strict("pow", a -> Maths.real(a.first(), a.second(), Math::pow)),
        strict("atan2", a -> Maths.real(a.first(), a.second(), Math::atan2)),
        real("sqrt", Math::sqrt),
        real("exp", Math::exp),
        real("log", Math::log),
        real("log10", Math::log10),
        real("log1p", Math::log1p),
        real("sin", Math::sin),
        real("cos", Math::cos),
        real("tan", Math::tan),
        real("asin", Math::asin),
        real("acos", Math::acos),
        strict("isNaN", a -> Maths.test(a.first(), Double::isNaN)),
        strict("isFinite", a -> Maths.test(a.first(), Double::isFinite)),
        lenient(
            "fillNaN",
            a ->
                Cases.of(
                    List.of(Maths.test(a.first(), Double::isNaN)), List.of(a.second(), a.first()))),
        strict("withoutNaN", a -> Maths.only(a.first(), value -> !Double.isNaN(value))),
        strict("finite", a -> Maths.only(a.first(), Double::isFinite)),
        strict("bin", a -> Maths.bin(a.first(), a.option(0))),
        new ScalarFunction(
            "mapReal", a -> Maths.real(a.first(), a.option(0)).failing(), true, true));
  }

  private static ScalarFunction operator(String name, Arithmetic operator) {
    return strict(name, a -> operator.of(a.first(), a.second()));
  }

  private static ScalarFunction real(String name, DoubleUnaryOperator function) {
    return strict(name, a -> Maths.real(a.first(), function));
  }
}
