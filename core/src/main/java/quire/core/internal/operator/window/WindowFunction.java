package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.Definition;
import quire.core.internal.operator.aggregate.AggregateFunction;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Vector;

/**
 * A function that gives each row a value from the rows around it in its group.
 *
 * @param mayFail whether it may throw on operands like these
 */
public record WindowFunction(
    String name,
    BiFunction<Supplier<Grouping>, Arguments, Vector> kernel,
    Predicate<Arguments> mayFail)
    implements Definition {
  public static List<WindowFunction> all() {
    return List.of(
        total("rowNumber", (groups, a) -> Neighbours.rowNumbers(groups)),
        rank("rank", Ranks.FIRST),
        rank("denseRank", Ranks.DENSE),
        rank("ordinalRank", Ranks.ORDINAL),
        total(
            "lag",
            (groups, a) -> Neighbours.shift(groups, a.first().vector(), -(long) a.integer(0))),
        total("lead", (groups, a) -> Neighbours.shift(groups, a.first().vector(), a.integer(0))),
        total(
            "fillForward",
            (groups, a) -> Neighbours.fill(groups, a.first().vector(), true, a.integer(0))),
        total(
            "fillBackward",
            (groups, a) -> Neighbours.fill(groups, a.first().vector(), false, a.integer(0))),
        total(
            "interpolate",
            (groups, a) ->
                Neighbours.interpolate(
                    groups, a.first(), a.columns().size() > 1 ? a.second() : null)),
        total(
            "exponentialMean",
            (groups, a) -> Neighbours.exponentialMean(groups, a.first(), a.<Double>option(0))),
        moving("cumulative", (groups, a) -> statistic(a).cumulative(groups, a.first())),
        moving(
            "rollingRows",
            (groups, a) ->
                statistic(a).byRows(groups, a.first(), a.integer(2), a.integer(3), a.integer(1))),
        moving(
            "rollingTime",
            (groups, a) ->
                statistic(a).byTime(groups, a.first(), a.second(), a.option(2), a.integer(1))));
  }

  private static WindowFunction total(
      String name, BiFunction<Supplier<Grouping>, Arguments, Vector> kernel) {
    return new WindowFunction(name, kernel, a -> false);
  }

  /** The option says whether the order descends. */
  private static WindowFunction rank(String name, Ranks ranks) {
    return total(name, (groups, a) -> ranks.of(groups, a.first().vector(), a.<Boolean>option(0)));
  }

  /** The first option is the statistic, and the second the least number of values. */
  private static WindowFunction moving(
      String name, BiFunction<Supplier<Grouping>, Arguments, Vector> kernel) {
    return new WindowFunction(
        name,
        kernel,
        a -> statistic(a) == Moving.SUM && AggregateFunction.mayOverflow(a.first().type()));
  }

  private static Moving statistic(Arguments arguments) {
    return arguments.option(0);
  }
}
