package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.lenient;
import static quire.core.internal.function.ScalarFunction.strict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import quire.core.internal.data.Types;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Blame;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/** The functions of values of any type: comparisons, logic, choices, casts and users' lambdas. */
public final class BasicKernels {
  private BasicKernels() {}

  public static List<ScalarFunction> all() {
    List<ScalarFunction> all = new ArrayList<>();
    for (Comparison comparison : Comparison.values()) {
      all.add(
          strict(
              comparison.name().toLowerCase(Locale.ROOT),
              a -> comparison.of(a.first(), a.second())));
    }
    Collections.addAll(
        all,
        strict("in", a -> Membership.of(a.first(), a.option(0))),
        lenient("notDistinct", a -> NullSafe.notDistinct(a.first(), a.second())),
        lenient("nullSafe", a -> new NullSafe(a.first().vector())),
        lenient("isNull", a -> Logic.isNull(a.first().vector(), true)),
        lenient("isNotNull", a -> Logic.isNull(a.first().vector(), false)),
        lenient("and", a -> Logic.and(truth(a.first()), truth(a.second()))),
        lenient("or", a -> Logic.or(truth(a.first()), truth(a.second()))),
        strict("not", a -> Logic.not(truth(a.first()))),
        lenient("when", BasicKernels::when),
        lenient("coalesce", a -> Cases.coalesce(a.columns())),
        lenient("clip", a -> Cases.clip(a.first(), a.second(), a.columns().get(2))),
        strict("label", a -> Cases.labels(a.first().vector(), a.option(0))),
        strict("cast", a -> Conversions.cast(a.first(), a.option(0), false)),
        strict("tryCast", a -> Conversions.cast(a.first(), a.option(0), true)),
        strict("widen", a -> Casts.exact(a.first(), a.option(0))),
        strict("concat", a -> Concatenation.of(a.columns())),
        new ScalarFunction("written", BasicKernels::written, false, true),
        new ScalarFunction("map", BasicKernels::map, true, true),
        new ScalarFunction(
            "compute", a -> RowFunction.of(a.rows(), a.option(0), a.option(1)), false, true));
    return all;
  }

  /** Equal values may differ in their text, so this must stay where it is, as if it could fail. */
  private static Vector written(Arguments arguments) {
    return new View(arguments.first().vector().written()) {
      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }

  private static Vector truth(Named column) {
    return column.requireBool().vector();
  }

  /** The operands are conditions and values in turn, and last the value where none is true. */
  private static Vector when(Arguments arguments) {
    List<Named> all = arguments.columns();
    List<Vector> conditions = new ArrayList<>();
    List<Named> values = new ArrayList<>();
    for (int i = 0; i + 1 < all.size(); i += 2) {
      conditions.add(truth(all.get(i)));
      values.add(all.get(i + 1));
    }
    values.add(all.get(all.size() - 1));
    return Cases.of(conditions, values);
  }

  private static Vector map(Arguments arguments) {
    Types.requireClass(arguments.first().field(), arguments.option(0));
    return Blame.of(
        PerValue.of(arguments.first(), arguments.option(1), arguments.option(2)),
        arguments.first());
  }
}
