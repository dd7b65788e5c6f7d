package quire.sql.internal.bind;

import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.plan.Expression;

/** The scalar functions of SQL, in terms of the registry's. Those of numbers and nulls are here. */
final class ScalarCalls {
  static final Family<Function<List<Expression>, Expression>> ALL = new Family<>();

  static {
    ALL.add("coalesce", 1, Family.ANY, Ops::coalesce);
    ALL.add("ifnull", 2, 2, Ops::coalesce);
    ALL.add(
        "nullif", 2, 2, a -> Ops.when(Ops.compare("eq", a.get(0), a.get(1)), Ops.NULL, a.get(0)));
    ALL.add("if", 3, 3, a -> Ops.when(Ops.truth(a.get(0)), a.get(1), a.get(2)));
    ALL.add("greatest", 1, Family.ANY, a -> extreme("gt", Ops.unify(a)));
    ALL.add("least", 1, Family.ANY, a -> extreme("lt", Ops.unify(a)));
    ALL.add("typeof", 1, 1, a -> Ops.of(TypeNames.name(a.get(0).type())));
    ALL.add("clip", 3, 3, a -> Ops.call("clip", Ops.unify(a)));
    ALL.add("fill_nan", 2, 2, a -> Ops.call("fillNaN", Ops.unify(a)));
    for (String name :
        "abs sign sqrt cbrt exp log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh"
            .split(" ", -1)) {
      ALL.add(name, 1, 1, a -> Ops.call(name, a));
    }
    ALL.add("ln", 1, 1, a -> Ops.call("log", a));
    ALL.add(
        "log",
        1,
        2,
        a ->
            a.size() == 1
                ? Ops.call("log10", a)
                : Ops.call("div", Ops.call("log10", a.get(1)), Ops.call("log10", a.get(0))));
    ALL.add("pow power", 2, 2, a -> Ops.call("pow", a));
    ALL.add("atan2", 2, 2, a -> Ops.call("atan2", a));
    ALL.add("pi", 0, 0, a -> Ops.of(Math.PI));
    ALL.add("degrees", 1, 1, a -> Ops.call("times", a.get(0), Ops.of(180 / Math.PI)));
    ALL.add("radians", 1, 1, a -> Ops.call("times", a.get(0), Ops.of(Math.PI / 180)));
    ALL.add("mod", 2, 2, a -> Ops.arithmetic("remainder", a.get(0), a.get(1)));
    ALL.add("fmod", 2, 2, a -> Ops.call("mod", Ops.cast(a.get(0), DataType.DOUBLE), a.get(1)));
    ALL.add("fdiv", 2, 2, a -> Ops.call("floorDiv", Ops.cast(a.get(0), DataType.DOUBLE), a.get(1)));
    ALL.add("xor", 2, 2, a -> Ops.call("bitXor", a));
    ALL.add("isnan", 1, 1, a -> Ops.call("isNaN", a));
    ALL.add("isfinite", 1, 1, a -> Ops.call("isFinite", a));
    ALL.add(
        "isinf", 1, 1, a -> Ops.not(Ops.call("or", Ops.call("isFinite", a), Ops.call("isNaN", a))));
    ALL.add("round", 1, 2, a -> round(a, RoundingMode.HALF_UP));
    ALL.add("round_even", 2, 2, a -> round(a, RoundingMode.HALF_EVEN));
    ALL.add("trunc", 1, 2, a -> round(a, RoundingMode.DOWN));
    ALL.add("floor", 1, 1, a -> round(a, RoundingMode.FLOOR));
    ALL.add("ceil ceiling", 1, 1, a -> round(a, RoundingMode.CEILING));
    ALL.add(
        "bin_of",
        3,
        Family.ANY,
        a -> {
          double[] edges =
              a.stream()
                  .skip(1)
                  .mapToDouble(edge -> (Double) Ops.constant(edge, DataType.DOUBLE))
                  .toArray();
          return Ops.call("bin", a.subList(0, 1), (Object) edges);
        });
    ALL.add("great_circle", 4, 4, a -> Ops.call("greatCircle", a));
    ALL.add(
        "hilbert_index",
        2,
        Family.ANY,
        a ->
            Ops.call("hilbertIndex", a.subList(1, a.size()), Ops.constant(a.get(0), DataType.INT)));
    ALL.add(
        "hilbert_coordinate",
        4,
        4,
        a ->
            Ops.call(
                "hilbertCoordinate",
                a.subList(1, 2),
                Stream.of(0, 2, 3).map(i -> Ops.constant(a.get(i), DataType.INT)).toArray()));
    TextCalls.addTo(ALL);
    ListCalls.addTo(ALL);
    StructCalls.addTo(ALL);
    TimeCalls.addTo(ALL);
  }

  private ScalarCalls() {}

  private static Expression round(List<Expression> operands, RoundingMode mode) {
    int digits = operands.size() > 1 ? (Integer) Ops.constant(operands.get(1), DataType.INT) : 0;
    Expression value = operands.get(0);
    if (!value.type().isFloating()) {
      return Ops.call("round", List.of(value), digits, mode);
    }
    // SQL scales and rounds, where the engine would round the number as it prints.
    Expression unit = Ops.of(Math.pow(10, Math.abs(digits)));
    Expression scaled = Ops.call(digits < 0 ? "div" : "times", value, unit);
    Expression whole = Ops.call("round", List.of(scaled), 0, mode);
    Expression result = Ops.call(digits < 0 ? "times" : "div", whole, unit);
    return Ops.cast(Ops.when(Ops.call("isFinite", result), result, value), value.type());
  }

  /** Skips nulls. */
  private static Expression extreme(String better, List<Expression> values) {
    if (values.size() == 1) {
      return values.get(0);
    }
    Expression a = extreme(better, values.subList(0, values.size() / 2));
    Expression b = extreme(better, values.subList(values.size() / 2, values.size()));
    return Ops.when(Ops.call("or", Ops.call(better, b, a), Ops.call("isNull", a)), b, a);
  }
}
