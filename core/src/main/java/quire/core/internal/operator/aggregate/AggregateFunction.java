package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import quire.core.DataType;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.Definition;

/**
 * A function of a group's rows.
 *
 * @param seesOrder whether its result may change with the order of the rows
 * @param mayFail whether it may throw on operands like these, or runs a user's code
 */
public record AggregateFunction(
    String name,
    Function<Arguments, Aggregate> kernel,
    boolean seesOrder,
    Predicate<Arguments> mayFail)
    implements Definition {
  // A frame's rows add at most this many digits to a sum.
  private static final int SUM_DIGITS = 10;

  public static List<AggregateFunction> all() {
    return List.of(
        unordered(
            "count", a -> a.columns().isEmpty() ? Aggregates.count() : Aggregates.count(a.first())),
        unordered("countDistinct", a -> Aggregates.countDistinct(a.first())),
        new AggregateFunction(
            "sum", a -> Aggregates.sum(a.first()), false, a -> mayOverflow(a.first().type())),
        unordered("mean", a -> Aggregates.mean(a.first())),
        unordered("min", a -> Aggregates.min(a.first())),
        unordered("max", a -> Aggregates.max(a.first())),
        unordered("any", a -> Aggregates.max(a.first().requireBool())),
        unordered("all", a -> Aggregates.min(a.first().requireBool())),
        unordered("median", a -> Aggregates.quantile(a.first(), 0.5)),
        unordered("quantile", a -> Aggregates.quantile(a.first(), a.<Double>option(0))),
        ordered("first", a -> Aggregates.first(a.first())),
        ordered("last", a -> Aggregates.last(a.first())),
        ordered("mode", a -> Aggregates.mode(a.first())),
        // These round differently in another order, by more than a compensated sum does.
        ordered("std", a -> Aggregates.std(a.first())),
        ordered("variance", a -> Aggregates.variance(a.first())),
        ordered("corr", a -> Aggregates.correlation(a.first(), a.second())),
        new AggregateFunction(
            "aggregate",
            a -> Aggregates.custom(a.option(0), a.rows(), a.option(1)),
            true,
            a -> true));
  }

  /** Returns whether a sum of values of this type may be too large for its own type. */
  public static boolean mayOverflow(DataType type) {
    return type.equals(DataType.LONG) || type.precision() + SUM_DIGITS > DataType.MAX_PRECISION;
  }

  private static AggregateFunction unordered(String name, Function<Arguments, Aggregate> kernel) {
    return new AggregateFunction(name, kernel, false, a -> false);
  }

  private static AggregateFunction ordered(String name, Function<Arguments, Aggregate> kernel) {
    return new AggregateFunction(name, kernel, true, a -> false);
  }
}
