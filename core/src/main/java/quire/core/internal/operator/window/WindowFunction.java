package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.Definition;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * A function that gives each row a value from the rows around it in its group.
 *
 * @param mayFail whether it may throw on operands like these
 */
public record WindowFunction(
    String name, BiFunction<WindowGroups, Arguments, Vector> kernel, Predicate<Arguments> mayFail)
    implements Definition {
  /** More rows than any group has, which a frame with no bound reaches. */
  public static final long ENDLESS = 1L << 60;

  public static List<WindowFunction> all() {
    return List.of(
        total("rowNumber", (groups, a) -> Neighbours.rowNumbers(groups)),
        rank("rank", Ties.RANK),
        rank("denseRank", Ties.DENSE),
        rank("ordinalRank", Ties.ORDINAL),
        runs("runNumber", Ties.DENSE),
        runs("runStart", Ties.START),
        runs("runEnd", Ties.END),
        total("session", (groups, a) -> Ties.sessions(groups, a.first(), a.option(0))),
        total("placeOf", Framing::placeOf),
        total("valueAt", Framing::valueAt),
        total(
            "lag",
            (groups, a) -> Neighbours.shift(groups, a.first().vector(), -(long) a.integer(0))),
        total("lead", (groups, a) -> Neighbours.shift(groups, a.first().vector(), a.integer(0))),
        total(
            "fillForward",
            (groups, a) -> Neighbours.fill(groups, a.first().vector(), true, reach(a))),
        total(
            "fillBackward",
            (groups, a) -> Neighbours.fill(groups, a.first().vector(), false, reach(a))),
        total(
            "interpolate",
            (groups, a) ->
                Neighbours.interpolate(
                    groups, a.first(), a.columns().size() > 1 ? a.second() : null)),
        total(
            "exponentialMean",
            (groups, a) -> Neighbours.exponentialMean(groups, a.first(), a.<Double>option(0))),
        moving("cumulative", (groups, a) -> measure(groups, a, Reach.soFar())),
        moving(
            "rollingRows",
            (groups, a) -> measure(groups, a, Reach.rows(a.<Long>option(2), a.<Long>option(3)))),
        moving(
            "rollingTime",
            (groups, a) ->
                measure(
                    groups.orderedBy(List.of(SortKey.ascending(fromEnd(a, 1).vector()))),
                    a,
                    Reach.time(fromEnd(a, 1), a.option(2)))),
        moving(
            "framed",
            (groups, a) ->
                measure(groups, a, Reach.places(fromEnd(a, 2).vector(), fromEnd(a, 1).vector()))));
  }

  private static WindowFunction total(
      String name, BiFunction<WindowGroups, Arguments, Vector> kernel) {
    return new WindowFunction(name, kernel, a -> false);
  }

  /** The greatest int stands for no limit. */
  private static long reach(Arguments fill) {
    return fill.integer(0) == Integer.MAX_VALUE ? ENDLESS : fill.integer(0);
  }

  /** The option says whether the order descends. */
  private static WindowFunction rank(String name, Ties ties) {
    return total(
        name, (groups, a) -> ties.ofValues(groups, a.first().vector(), a.<Boolean>option(0)));
  }

  private static WindowFunction runs(String name, Ties ties) {
    return total(
        name, (groups, a) -> ties.ofRuns(groups, a.columns().stream().map(Named::vector).toList()));
  }

  /**
   * The first option is the measure, and the second the least number of values. The measure's
   * operands come before those that say what a window covers.
   */
  private static WindowFunction moving(
      String name, BiFunction<WindowGroups, Arguments, Vector> kernel) {
    return new WindowFunction(name, kernel, a -> a.<Measure>option(0).mayFail(a.first()));
  }

  private static Vector measure(WindowGroups groups, Arguments a, Reach reach) {
    return a.<Measure>option(0).over(groups, a.columns(), reach, a.integer(1));
  }

  private static Named fromEnd(Arguments arguments, int place) {
    return arguments.columns().get(arguments.columns().size() - place);
  }
}
