package quire.sql.internal.bind;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.Definition;
import quire.core.internal.operator.aggregate.Quantiles;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Functions;

/** The aggregates of SQL, in terms of the registry's, for groups and for windows alike. */
final class AggregateCalls {
  /** Computes the registry's functions over the rows of a group or a frame. */
  interface Reducer {
    /** Returns an aggregate of the rows. */
    Expression reduce(String function, List<Expression> operands, Object... options);

    /** Returns a window over the rows, for an operand of an aggregate. */
    Expression within(String function, List<Expression> operands, Object... options);

    /** Returns whether all rows of a group get the same result, which {@link #within} needs. */
    default boolean isWhole() {
      return true;
    }
  }

  /** One call: its arguments as written, and which rows it covers. */
  record Use(List<Expression> written, Expression covered, Reducer reducer) {
    Expression only(Expression value) {
      return covered.equals(Ops.TRUE) ? value : Ops.when(covered, value, Ops.NULL);
    }

    Expression value(int position) {
      return only(written.get(position));
    }

    Expression of(String function, Expression... operands) {
      return reducer.reduce(function, List.of(operands));
    }

    Expression of(String function) {
      return of(function, value(0));
    }

    /** Returns one argument in the rows where the other is not null either. */
    Expression paired(int position) {
      return Ops.when(Ops.call("isNotNull", written.get(1 - position)), value(position), Ops.NULL);
    }
  }

  static final Family<Function<Use, Expression>> ALL = new Family<>();

  static {
    ALL.add("count count_star", 0, 1, AggregateCalls::count);
    ALL.add("approx_count_distinct", 1, 1, use -> use.of("countDistinct"));
    ALL.add("count_if countif", 1, 1, use -> use.of("sum", Ops.truth(use.value(0))));
    ALL.add("sum", 1, 1, use -> Elapsed.like(use.written.get(0), use.of("sum")));
    for (String name : List.of("min", "max", "mode", "product")) {
      ALL.add(name, 1, 1, use -> use.of(name));
    }
    ALL.add(
        "list array_agg",
        1,
        1,
        use ->
            use.covered.equals(Ops.TRUE)
                ? use.of("collect")
                : use.of("collect", use.written.get(0), use.covered));
    ALL.add("avg mean", 1, 1, use -> Elapsed.like(use.written.get(0), use.of("mean")));
    ALL.add("any_value", 1, 1, use -> use.of("first"));
    ALL.add("first arbitrary", 1, 1, use -> atEnd(use, "first"));
    ALL.add("last", 1, 1, use -> atEnd(use, "last"));
    ALL.add("bool_and", 1, 1, use -> use.of("all", Ops.truth(use.value(0))));
    ALL.add("bool_or", 1, 1, use -> use.of("any", Ops.truth(use.value(0))));
    ALL.add(
        "arg_max argmax max_by", 2, 2, use -> use.of("argMax", use.value(0), use.written.get(1)));
    ALL.add(
        "arg_min argmin min_by", 2, 2, use -> use.of("argMin", use.value(0), use.written.get(1)));
    ALL.add("skewness", 1, 1, use -> use.of("skew"));
    ALL.add("kurtosis", 1, 1, use -> use.of("kurtosis"));
    ALL.add("weighted_avg wavg", 2, 2, AggregateCalls::weighted);
    ALL.add("variance var_samp", 1, 1, use -> use.of("variance"));
    ALL.add("stddev stddev_samp", 1, 1, use -> use.of("std"));
    ALL.add("var_pop", 1, 1, use -> ofPopulation(use.of("variance"), use.of("count")));
    ALL.add(
        "stddev_pop",
        1,
        1,
        use -> Ops.call("sqrt", ofPopulation(use.of("variance"), use.of("count"))));
    ALL.add("covar_samp", 2, 2, AggregateCalls::covariance);
    ALL.add(
        "covar_pop", 2, 2, use -> ofPopulation(covariance(use), use.of("count", use.paired(0))));
    ALL.add("corr", 2, 2, use -> ofPairs(use, use.of("corr", use.value(0), use.value(1))));
    ALL.add(
        "regr_slope",
        2,
        2,
        use -> ofPairs(use, Ops.call("div", covariance(use), use.of("variance", use.paired(1)))));
    ALL.add(
        "median",
        1,
        1,
        use ->
            use.written.get(0).type().equals(DataType.STRING)
                ? discrete(use, 0.5)
                : continuous(use.value(0), 0.5, use.reducer::reduce));
    ALL.add(
        "quantile_cont", 2, 2, use -> continuous(use.value(0), fraction(use), use.reducer::reduce));
    ALL.add("quantile_disc quantile", 2, 2, use -> discrete(use, fraction(use)));
    ALL.add(
        "mad",
        1,
        1,
        use -> {
          Expression middle = continuous(use.value(0), 0.5, use.reducer::within);
          return continuous(
              Ops.call("abs", Ops.call("minus", use.value(0), middle)), 0.5, use.reducer::reduce);
        });
    ALL.add(
        "string_agg group_concat listagg",
        1,
        2,
        use ->
            use.reducer.reduce(
                "joined",
                List.of(Ops.cast(use.value(0), DataType.STRING)),
                use.written.size() > 1 ? TextCalls.text(use.written.get(1)) : ","));
  }

  private AggregateCalls() {}

  static Expression bind(
      String name,
      List<Expression> operands,
      boolean distinct,
      Expression filter,
      Reducer reducer) {
    Optional<Function<Use, Expression>> own = Functions.user(name).map(AggregateCalls::ofUser);
    Function<Use, Expression> function = own.orElseGet(() -> ALL.get(name, operands.size()));
    Use use = new Use(operands, filter, reducer);
    if (!distinct || (own.isEmpty() && (name.equals("min") || name.equals("max")))) {
      return function.apply(use);
    }
    if (operands.isEmpty() || !operands.stream().skip(1).allMatch(Literal.class::isInstance)) {
      throw new QuireException("DISTINCT in an aggregate needs one column");
    }
    if (own.isEmpty() && name.equals("count")) {
      return use.of("countDistinct");
    }
    if (name.equals("list") || name.equals("array_agg")) {
      return Ops.call("listDistinct", function.apply(use));
    }
    // Of equal values only the first has the rank that they all share.
    List<Expression> value = List.of(use.value(0));
    Expression first =
        Ops.call(
            "eq",
            reducer.within("rank", value, false),
            reducer.within("ordinalRank", value, false));
    return function.apply(new Use(operands, first, reducer));
  }

  private static Function<Use, Expression> ofUser(Definition aggregate) {
    return use ->
        use.reducer.reduce(aggregate.name(), use.written.stream().map(use::only).toList());
  }

  private static Expression count(Use use) {
    if (!use.written.isEmpty()) {
      return use.of("count");
    }
    return use.covered.equals(Ops.TRUE)
        ? use.reducer.reduce("count", List.of())
        : use.of("count", use.only(Ops.TRUE));
  }

  /** The engine's first and last skip nulls, and SQL's do not. */
  private static Expression atEnd(Use use, String end) {
    return Ops.when(
        use.of(end, use.only(Ops.call("isNull", use.written.get(0)))), Ops.NULL, use.of(end));
  }

  private static Expression weighted(Use use) {
    Expression weights = Ops.call("div", use.paired(1), Ops.of(1));
    return Ops.call(
        "div", use.of("sum", Ops.call("times", use.value(0), weights)), use.of("sum", weights));
  }

  private static Expression covariance(Use use) {
    return use.of("covariance", use.value(0), use.value(1));
  }

  /** A statistic of pairs is NaN where there are some but it has no value. */
  private static Expression ofPairs(Use use, Expression statistic) {
    Expression some = Ops.call("gt", use.of("count", use.paired(0)), Ops.of(0));
    return Ops.when(some, Ops.call("coalesce", statistic, Ops.of(Double.NaN)), Ops.NULL);
  }

  private static Expression ofPopulation(Expression ofSample, Expression count) {
    Expression share = Ops.call("div", Ops.call("minus", count, Ops.of(1.0)), count);
    return Ops.when(
        Ops.call("eq", count, Ops.of(1)), Ops.of(0.0), Ops.call("times", ofSample, share));
  }

  private static double fraction(Use use) {
    double fraction = (Double) Ops.constant(use.written.get(1), DataType.DOUBLE);
    Quantiles.check(fraction);
    return fraction;
  }

  /** Interpolates between two values. A decimal keeps its type, and loses the digits beyond it. */
  private static Expression continuous(Expression value, double fraction, Step step) {
    DataType type = value.type();
    if (TypeKind.of(type) != TypeKind.DECIMAL) {
      return step.apply("quantile", List.of(value), fraction);
    }
    Expression unscaled = Ops.call("times", value, Ops.of(BigDecimal.TEN.pow(type.scale())));
    Expression whole =
        Ops.call(
            "round",
            List.of(step.apply("quantile", List.of(unscaled), fraction)),
            0,
            RoundingMode.DOWN);
    Expression unit = Ops.of(BigDecimal.ONE.movePointLeft(type.scale()));
    return Elapsed.like(
        value,
        Ops.cast(
            Ops.call("times", Ops.cast(whole, DataType.decimal(DataType.MAX_PRECISION, 0)), unit),
            type));
  }

  /** Either method of a reducer. */
  private interface Step {
    Expression apply(String function, List<Expression> operands, Object... options);
  }

  /** Returns the least value that a fraction of all are at most. */
  private static Expression discrete(Use use, double fraction) {
    List<Expression> value = List.of(use.value(0));
    if (!use.reducer.isWhole()) {
      return use.reducer.reduce("discrete", value, fraction);
    }
    Expression needed =
        Ops.call("times", use.reducer.within("count", value), Ops.of(BigDecimal.valueOf(fraction)));
    Expression enough = Ops.call("ge", use.reducer.within("ordinalRank", value, false), needed);
    return use.of("min", Ops.when(enough, value.get(0), Ops.NULL));
  }
}
