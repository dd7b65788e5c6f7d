package quire.dsl.model;

import static quire.dsl.Quire.col;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.dsl.Expr;
import quire.dsl.Quire;
import quire.dsl.Rolling;
import quire.dsl.SortOrder;

/**
 * The windows, each applied to a frame and to its model, by looking through the group for every
 * row.
 */
public final class WindowSteps {
  /** Gives the result for one row of a group. */
  record Window(Expr expression, DataType type, BiFunction<Model, Integer, Object> function) {}

  private record Statistic(
      Function<Rolling, Expr> of, DataType type, Function<List<Object>, Object> function) {}

  private static final MathContext PRECISE = new MathContext(120);

  private WindowSteps() {}

  public static Pair neighbours(Dice dice, Pair in) {
    String name = dice.pick(in.model().names());
    DataType type = in.model().type(name);
    int rows = dice.pick(List.of(0, 1, 1, 2, 9, Integer.MAX_VALUE));
    return apply(
        dice,
        in,
        dice.pick(
            List.of(
                new Window(
                    col(name).lag(rows),
                    type,
                    (group, i) -> at(group.column(name), (long) i - rows)),
                new Window(
                    col(name).lead(rows),
                    type,
                    (group, i) -> at(group.column(name), (long) i + rows)),
                new Window(
                    col(name).fillForward(rows),
                    type,
                    (group, i) -> nearest(group.column(name), i, -1, rows)),
                new Window(
                    col(name).fillBackward(rows),
                    type,
                    (group, i) -> nearest(group.column(name), i, 1, rows)),
                new Window(Quire.rowNumber(), DataType.LONG, (group, i) -> (long) i))));
  }

  public static Pair rank(Dice dice, Pair in) {
    String name = dice.pick(in.model().names());
    int sign = dice.flip() ? 1 : -1;
    SortOrder order = sign > 0 ? Quire.asc(name) : Quire.desc(name);
    int kind = dice.below(3);
    return apply(
        dice,
        in,
        new Window(
            List.of(Quire.rank(order), Quire.denseRank(order), Quire.ordinalRank(order)).get(kind),
            DataType.LONG,
            (group, i) -> {
              List<Object> values = group.column(name);
              if (values.get(i) == null) {
                return null;
              }
              Stream<Object> ahead =
                  IntStream.range(0, values.size())
                      .filter(j -> values.get(j) != null)
                      .filter(
                          j -> {
                            int comparison = sign * Model.compare(values.get(j), values.get(i));
                            return comparison < 0 || (kind == 2 && comparison == 0 && j < i);
                          })
                      .mapToObj(j -> Model.key(values.get(j)));
              return 1 + (kind == 1 ? ahead.distinct() : ahead).count();
            }));
  }

  public static Pair rolling(Dice dice, Pair in) {
    String name = dice.pick(in.model().names());
    Statistic statistic = statistic(dice, in.model(), name);
    int rows = dice.pick(List.of(1, 2, 3, 4, 10, 37, Integer.MAX_VALUE));
    int least = dice.pick(List.of(0, 1, Math.min(rows, 3), rows));
    int after = dice.flip() ? (rows - 1) / 2 : -1;
    Rolling window = after < 0 ? col(name).rolling(rows) : col(name).rollingCentered(rows);
    return apply(
        dice,
        in,
        new Window(
            statistic.of.apply(least == rows ? window : window.minimum(least)),
            statistic.type,
            (group, i) -> {
              long end = i + 1L + Math.max(0, after);
              return reduce(
                  statistic,
                  group
                      .column(name)
                      .subList(
                          (int) Math.max(0, end - rows), (int) Math.min(group.rows().size(), end)),
                  least);
            }));
  }

  public static Pair cumulative(Dice dice, Pair in) {
    String name = dice.pick(in.model().names());
    List<Statistic> all = statistics(in.model(), name);
    Expr values = col(name);
    int kind = dice.below(Math.min(5, all.size()));
    Expr expression =
        List.of(
                values.cumCount(),
                values.cumMin(),
                values.cumMax(),
                values.cumMean(),
                values.cumSum())
            .get(kind);
    return kind == 4 && all.size() < 7
        ? in
        : apply(
            dice,
            in,
            new Window(
                expression,
                all.get(kind).type,
                (group, i) ->
                    kind > 0 && group.column(name).get(i) == null
                        ? null
                        : reduce(all.get(kind), group.column(name).subList(0, i + 1), 0)));
  }

  public static Pair byTime(Dice dice, Pair in) {
    DataType type =
        dice.pick(List.of(DataType.DATE, DataType.DATETIME, DataType.INSTANT, DataType.INSTANT_NS));
    Supplier<Object> times = dice.values(type);
    Model timed = in.model().with("time", type, i -> times.get());
    Pair pair =
        Pair.of(dice, dice.below(3) == 0 ? timed.sort(List.of("time"), List.of(false)) : timed);
    TemporalAmount span =
        dice.pick(
            type.equals(DataType.DATE)
                ? List.of(
                    Period.ofDays(1), Period.ofDays(6), Period.ofMonths(1), Period.of(0, 2, 3))
                : List.of(Duration.ofMinutes(700), Duration.ofSeconds(40_000), Period.ofDays(9)));
    String name = dice.pick(in.model().names());
    Statistic statistic = statistic(dice, in.model(), name);
    int least = dice.below(3);
    return apply(
        dice,
        pair,
        new Window(
            statistic.of.apply(col(name).rolling("time", span).minimum(least)),
            statistic.type,
            (group, i) -> {
              List<Object> when = group.column("time");
              List<Object> values = group.column(name);
              Temporal now = (Temporal) when.get(i);
              return now == null
                  ? null
                  : reduce(
                      statistic,
                      IntStream.range(0, when.size())
                          .filter(
                              j ->
                                  when.get(j) != null
                                      && Model.compare(when.get(j), now) <= 0
                                      && Model.compare(when.get(j), now.minus(span)) > 0)
                          .mapToObj(values::get)
                          .toList(),
                      least);
            }));
  }

  public static Pair smooth(Dice dice, Pair in) {
    Supplier<Object> numbers = dice.values(DataType.BYTE);
    DataType placeType = dice.pick(List.of(DataType.LONG, DataType.decimal(9, 2)));
    Supplier<Object> places = dice.values(placeType);
    Pair pair =
        Pair.of(
            dice,
            in.model()
                .with("y", DataType.BYTE, i -> numbers.get())
                .with("x", placeType, i -> places.get()));
    double alpha = dice.pick(List.of(0.01, 0.5, 1.0));
    return apply(
        dice,
        pair,
        dice.pick(
            List.of(
                new Window(
                    col("y").interpolate(),
                    DataType.DOUBLE,
                    (group, i) -> line(group.column("y"), j -> j, i)),
                new Window(
                    col("y").interpolate("x"),
                    DataType.DOUBLE,
                    (group, i) -> {
                      Model sorted =
                          group.with("i", DataType.INT, j -> j).sort(List.of("x"), List.of(false));
                      List<Object> xs = sorted.column("x");
                      return line(
                          sorted.column("y"),
                          j -> (Number) xs.get(j),
                          sorted.column("i").indexOf(i));
                    }),
                new Window(
                    col("y").diff(2),
                    DataType.LONG,
                    (group, i) ->
                        at(group.column("y"), i) instanceof Byte now
                                && at(group.column("y"), i - 2) instanceof Byte then
                            ? (Object) ((long) now - then)
                            : null),
                new Window(
                    col("y").exponentialMean(alpha),
                    DataType.DOUBLE,
                    (group, i) -> {
                      List<Object> ys = group.column("y");
                      int[] seen =
                          IntStream.rangeClosed(0, i).filter(j -> ys.get(j) != null).toArray();
                      return ys.get(i) == null
                          ? null
                          : (Object)
                              (IntStream.of(seen)
                                      .mapToDouble(
                                          j -> Math.pow(1 - alpha, i - j) * real(ys.get(j)))
                                      .sum()
                                  / IntStream.of(seen)
                                      .mapToDouble(j -> Math.pow(1 - alpha, i - j))
                                      .sum());
                    }))));
  }

  private static Object line(List<Object> ys, IntFunction<Number> xs, int i) {
    int a = IntStream.rangeClosed(0, i).filter(j -> ys.get(j) != null).max().orElse(-1);
    int b = IntStream.range(i, ys.size()).filter(j -> ys.get(j) != null).min().orElse(-1);
    if (a < 0 || b < 0 || (a < b && xs.apply(b) == null)) {
      return null;
    }
    double width = a == b ? 0 : real(xs.apply(b)) - real(xs.apply(a));
    return real(ys.get(a))
        + (width == 0
            ? 0
            : (real(ys.get(b)) - real(ys.get(a)))
                * (real(xs.apply(i)) - real(xs.apply(a)))
                / width);
  }

  static Pair apply(Dice dice, Pair in, Window window) {
    Model model = in.model();
    List<String> keys = dice.some(model.names(), 0, dice.below(3));
    Map<Object, Object> results = new HashMap<>();
    List<String> by = dice.below(3) == 0 ? dice.some(model.names(), 1, 2) : List.of();
    List<Boolean> descending = by.stream().map(key -> dice.flip()).toList();
    for (Model group : model.with("#", DataType.INT, i -> i).sort(by, descending).groups(keys)) {
      List<Object> rows = group.column("#");
      IntStream.range(0, rows.size())
          .forEach(i -> results.put(rows.get(i), window.function.apply(group, i)));
    }
    String name = RowSteps.fresh(dice);
    Expr expression = window.expression;
    if (keys.size() == 1 && dice.flip()) {
      expression = expression.over(Quire.coalesce(col(keys.get(0)), col(keys.get(0))));
    } else if (!keys.isEmpty()) {
      expression = expression.over(GroupSteps.array(keys));
    }
    expression = by.isEmpty() ? expression : expression.orderBy(RowSteps.orders(by, descending));
    return new Pair(
        in.frame().with(expression.as(name)), model.with(name, window.type, results::get));
  }

  private static Object at(List<Object> values, long index) {
    return index >= 0 && index < values.size() ? values.get((int) index) : null;
  }

  private static Object nearest(List<Object> values, int from, int step, int limit) {
    return LongStream.rangeClosed(0, Math.min(limit, values.size()))
        .mapToObj(k -> at(values, from + step * k))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static Object reduce(Statistic statistic, List<Object> window, int least) {
    List<Object> values = window.stream().filter(Objects::nonNull).toList();
    return values.size() < least ? null : statistic.function.apply(values);
  }

  private static Statistic statistic(Dice dice, Model model, String name) {
    return dice.pick(statistics(model, name));
  }

  /**
   * Returns count, min, max, mean, sum, variance and std, less those that do not suit the column.
   */
  private static List<Statistic> statistics(Model model, String name) {
    DataType type = model.type(name);
    List<Statistic> all =
        new ArrayList<>(
            List.of(new Statistic(Rolling::count, DataType.LONG, values -> (long) values.size())));
    if (!type.isNested() && !type.equals(DataType.STRING) && !type.equals(DataType.BINARY)) {
      all.add(of(Rolling::min, type, 1, values -> extreme(values, -1)));
      all.add(of(Rolling::max, type, 1, values -> extreme(values, 1)));
    }
    if (type.isNumeric()) {
      all.add(of(Rolling::mean, DataType.DOUBLE, 1, values -> real(total(values)) / values.size()));
      if (type.isFloating()) {
        all.add(of(Rolling::sum, DataType.DOUBLE, 1, values -> real(total(values))));
      } else if (!type.isInteger()) {
        all.add(of(Rolling::sum, DataType.decimal(38, type.scale()), 1, WindowSteps::total));
      } else if (model.column(name).stream()
          .allMatch(value -> value == null || Math.abs(real(value)) < 1e15)) {
        all.add(of(Rolling::sum, DataType.LONG, 1, values -> total(values).longValue()));
      }
      all.add(of(Rolling::variance, DataType.DOUBLE, 2, WindowSteps::variance));
      all.add(of(Rolling::std, DataType.DOUBLE, 2, values -> Math.sqrt(variance(values))));
    }
    return all;
  }

  private static Statistic of(
      Function<Rolling, Expr> of,
      DataType type,
      int least,
      Function<List<Object>, Object> function) {
    return new Statistic(of, type, values -> values.size() < least ? null : function.apply(values));
  }

  private static Object extreme(List<Object> values, int sign) {
    return values.stream()
        .filter(value -> Model.key(value).equals(Double.NaN))
        .findFirst()
        .orElseGet(() -> Collections.max(values, (a, b) -> sign * Model.compare(a, b)));
  }

  private static Number total(List<Object> values) {
    if (!values.stream().allMatch(value -> Double.isFinite(real(value)))) {
      return values.stream().map(WindowSteps::real).reduce(0.0, Double::sum);
    }
    return values.stream()
        .map(
            value ->
                Model.key(value) instanceof Double real
                    ? new BigDecimal(real)
                    : new BigDecimal(value.toString()))
        .reduce(BigDecimal::add)
        .orElseThrow();
  }

  private static double variance(List<Object> values) {
    if (!(total(values.stream().<Object>map(WindowSteps::real).toList())
        instanceof BigDecimal total)) {
      return Double.NaN;
    }
    double mean = total.divide(BigDecimal.valueOf(values.size()), PRECISE).doubleValue();
    return values.stream().mapToDouble(value -> Math.pow(real(value) - mean, 2)).sum()
        / (values.size() - 1);
  }

  private static double real(Object value) {
    return ((Number) value).doubleValue();
  }
}
