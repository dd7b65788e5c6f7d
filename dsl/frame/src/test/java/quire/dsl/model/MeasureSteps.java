package quire.dsl.model;

import static quire.dsl.Quire.col;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.dsl.Expr;
import quire.dsl.Quire;
import quire.dsl.Rolling;
import quire.dsl.SortOrder;
import quire.dsl.model.WindowSteps.Window;

/** Quantiles, pairs and users' functions of moving windows; shares of a group; and sessions. */
final class MeasureSteps {
  private record Case(
      Function<Rolling, Expr> of, DataType type, Function<Model, Object> function) {}

  private MeasureSteps() {}

  private static Pair with(Dice dice, Pair in, Map<String, DataType> columns) {
    Model model = in.model();
    for (String name : new TreeSet<>(columns.keySet())) {
      Supplier<Object> values = dice.values(columns.get(name));
      model = model.with(name, columns.get(name), i -> values.get());
    }
    return Pair.of(dice, model);
  }

  static Pair rolling(Dice dice, Pair in) {
    DataType type = dice.pick(List.of(DataType.DOUBLE, DataType.SHORT, DataType.decimal(9, 2)));
    Pair pair =
        with(
            dice,
            in,
            Map.of("x", type, "y", DataType.BYTE, "s", DataType.STRING, "day", DataType.DATE));
    double fraction = dice.pick(List.of(0.0, 0.1, 0.75, 1.0));
    List<Case> cases =
        List.of(
            new Case(
                Rolling::median,
                DataType.DOUBLE,
                rows -> Reduction.quantile(rows.column("x"), 0.5)),
            new Case(
                w -> w.quantile(fraction),
                DataType.DOUBLE,
                rows -> Reduction.quantile(rows.column("x"), fraction)),
            new Case(Rolling::skew, DataType.DOUBLE, rows -> Reduction.shape(rows.column("x"), 3)),
            new Case(
                w -> w.covariance(col("y")), DataType.DOUBLE, rows -> covariance(rows, "x", "y")),
            new Case(w -> w.corr(col("y")), DataType.DOUBLE, MeasureSteps::correlation),
            new Case(
                w -> w.reduce(String.class, String::concat), DataType.STRING, MeasureSteps::text),
            new Case(
                w -> w.apply(String.class, DataType.STRING, texts -> String.join("", texts)),
                DataType.STRING,
                MeasureSteps::text));
    int kind = dice.below(cases.size());
    Case chosen = cases.get(kind);
    List<String> read = kind < 3 ? List.of("x") : kind < 5 ? List.of("x", "y") : List.of("s");
    int first = dice.pick(List.of(-1000, -20, -5, -2, 0, 3));
    int last = first + dice.pick(List.of(0, 2, 5, 20, 1000));
    int days = dice.pick(List.of(0, 0, 4, 100));
    int least = dice.below(3);
    Expr source = col(read.get(0));
    Rolling window =
        days > 0 ? source.rolling("day", Period.ofDays(days)) : source.rollingBetween(first, last);
    return WindowSteps.apply(
        dice,
        pair,
        new Window(
            chosen.of.apply(window.minimum(least)),
            chosen.type,
            (group, i) -> {
              int size = group.rows().size();
              Model covered =
                  days > 0
                      ? recent(group, (LocalDate) group.column("day").get(i), days)
                      : group.withRows(
                          group.rows().subList(clip(i + first, size), clip(i + last + 1, size)));
              List<List<Object>> rows =
                  covered.select(read).rows().stream().filter(row -> !row.contains(null)).toList();
              return rows.size() < Math.max(1, least)
                  ? null
                  : chosen.function.apply(group.select(read).withRows(rows));
            }));
  }

  private static int clip(int place, int size) {
    return Math.max(0, Math.min(size, place));
  }

  private static Model recent(Model group, LocalDate now, int days) {
    int at = group.indexOf("day");
    return group
        .withRows(
            group.rows().stream()
                .filter(
                    row ->
                        now != null
                            && row.get(at) instanceof LocalDate day
                            && !day.isAfter(now)
                            && day.isAfter(now.minusDays(days)))
                .toList())
        .sort(List.of("day"), List.of(false));
  }

  private static Object text(Model rows) {
    return rows.column("s").stream().map(String.class::cast).collect(Collectors.joining());
  }

  /** Sums over all pairs of rows, which needs no mean. */
  private static Double covariance(Model rows, String x, String y) {
    double[] xs =
        rows.column(x).stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
    double[] ys =
        rows.column(y).stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
    int n = xs.length;
    double sum =
        IntStream.range(0, n * n)
            .mapToDouble(k -> (xs[k / n] - xs[k % n]) * (ys[k / n] - ys[k % n]))
            .sum();
    return n < 2 ? null : (Double) (sum / (2.0 * n * (n - 1)));
  }

  private static Double correlation(Model rows) {
    Double both = covariance(rows, "x", "y");
    return both == null
        ? null
        : (Double) (both / Math.sqrt(covariance(rows, "x", "x") * covariance(rows, "y", "y")));
  }

  static Pair shares(Dice dice, Pair in) {
    String name = dice.pick(in.model().names());
    boolean descending = dice.flip();
    SortOrder order = descending ? Quire.desc(name) : Quire.asc(name);
    int tiles = dice.pick(List.of(0, 0, 1, 3, 50));
    return WindowSteps.apply(
        dice,
        in,
        new Window(
            tiles == 0 ? Quire.percentRank(order) : Quire.ntile(tiles, order),
            tiles == 0 ? DataType.DOUBLE : DataType.LONG,
            (group, i) -> {
              Object value = group.column(name).get(i);
              Model sorted =
                  group.with("i", DataType.INT, j -> j).sort(List.of(name), List.of(descending));
              List<Object> keys =
                  sorted.column(name).stream().filter(Objects::nonNull).map(Model::key).toList();
              if (value == null || tiles == 0) {
                return value == null
                    ? null
                    : keys.indexOf(Model.key(value)) / Math.max(1.0, keys.size() - 1);
              }
              return IntStream.range(0, keys.size())
                  .mapToLong(j -> j % tiles + 1)
                  .sorted()
                  .toArray()[sorted.column("i").indexOf(i)];
            }));
  }

  static Pair sessions(Dice dice, Pair in) {
    Duration gap = Duration.ofSeconds(dice.pick(List.of(1, 20_000, 50_000)));
    return WindowSteps.apply(
        dice,
        with(dice, in, Map.of("at", DataType.INSTANT)),
        new Window(
            col("at").dt().session(gap),
            DataType.LONG,
            (group, i) -> {
              if (!(group.column("at").get(i) instanceof Instant now)) {
                return null;
              }
              List<Instant> times =
                  group.column("at").stream()
                      .map(Instant.class::cast)
                      .filter(time -> time != null && !time.isAfter(now))
                      .sorted()
                      .toList();
              return 1
                  + IntStream.range(1, times.size())
                      .filter(j -> times.get(j - 1).plus(gap).isBefore(times.get(j)))
                      .count();
            }));
  }
}
