package quire.dsl.model;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.when;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.dsl.Expr;
import quire.dsl.Quire;
import quire.dsl.TimeFunctions;

/** The functions of single rows, each applied to a frame and to its model. */
public final class ValueSteps {
  /** A function of a column whose values are not null. */
  private record Rule(
      UnaryOperator<Expr> expression, DataType type, Function<Object, Object> function) {}

  private ValueSteps() {}

  public static Pair text(Dice dice, Pair in) {
    int from = dice.below(9) - 4;
    int to = dice.below(9) - 4;
    return apply(
        dice,
        in,
        DataType.STRING,
        List.of(
            text(x -> x.str().upper(), DataType.STRING, s -> s.toUpperCase(Locale.ROOT)),
            text(x -> x.str().upper().str().lower().str().trim(), DataType.STRING, String::strip),
            text(x -> x.str().length(), DataType.INT, s -> (int) s.codePoints().count()),
            text(x -> x.str().contains("n "), DataType.BOOL, s -> s.contains("n ")),
            text(x -> x.str().startsWith("a"), DataType.BOOL, s -> s.startsWith("a")),
            text(x -> x.str().endsWith("1"), DataType.BOOL, s -> s.endsWith("1")),
            text(x -> x.str().matches("[a-z ]+"), DataType.BOOL, s -> s.matches("[a-z ]+")),
            text(
                x -> x.str().containsRegex("\\d"),
                DataType.BOOL,
                s -> s.chars().anyMatch(Character::isDigit)),
            text(
                x -> x.str().extract("(\\d+)$", 1).cast(DataType.INT),
                DataType.INT,
                s -> s.matches("(?s).*\\d") ? Integer.valueOf(s.replaceAll("\\D", "")) : null),
            text(x -> x.str().replace("e", "$."), DataType.STRING, s -> s.replace("e", "$.")),
            text(
                x -> x.str().replaceRegex("(\\d)\\d*", "<$1>"),
                DataType.STRING,
                s -> s.replaceAll("(\\d)\\d*", "<$1>")),
            text(
                x -> x.str().split(" ", 1),
                DataType.STRING,
                s -> s.contains(" ") ? s.split(" ", -1)[1] : null),
            text(
                x -> x.str().split(" ", -1),
                DataType.STRING,
                s -> s.substring(s.lastIndexOf(' ') + 1)),
            text(
                x -> x.str().padLeft(3, '0'),
                DataType.STRING,
                s -> "000".substring((int) Math.min(3, s.codePoints().count())) + s),
            text(x -> Quire.concat(x, "-", 1, x), DataType.STRING, s -> s + "-1" + s),
            text(
                x -> x.tryCast(DataType.BYTE),
                DataType.BYTE,
                s -> s.matches("-?\\d+") ? Byte.valueOf(s) : null),
            text(
                x -> x.map(String.class, DataType.LONG, s -> s.isEmpty() ? null : s.hashCode()),
                DataType.LONG,
                s -> s.isEmpty() ? null : (Object) (long) s.hashCode()),
            text(
                x -> x.str().substring(from, to),
                DataType.STRING,
                s -> {
                  int[] points = s.codePoints().toArray();
                  return IntStream.range(0, points.length)
                      .filter(
                          i ->
                              i >= (from < 0 ? points.length + from : from)
                                  && i < (to < 0 ? points.length + to : to))
                      .mapToObj(i -> Character.toString(points[i]))
                      .collect(Collectors.joining());
                })));
  }

  public static Pair number(Dice dice, Pair in) {
    DataType type = dice.pick(Dice.TYPES.stream().filter(DataType::isNumeric).toList());
    int digits = dice.below(5) - 2;
    RoundingMode mode =
        dice.pick(
            List.of(
                RoundingMode.HALF_UP,
                RoundingMode.HALF_EVEN,
                RoundingMode.FLOOR,
                RoundingMode.CEILING,
                RoundingMode.DOWN));
    return apply(
        dice,
        in,
        type,
        List.of(
            real(Expr::abs, Math::abs),
            real(Expr::sign, Math::signum),
            real(Expr::sqrt, Math::sqrt),
            real(x -> x.abs().log(), x -> Math.log(Math.abs(x))),
            real(x -> x.pow(3), x -> x * x * x),
            real(x -> x.clip(-1, 2), x -> Math.max(-1, Math.min(2, x))),
            real(x -> x.clip(null, 2), x -> Math.min(2, x)),
            real(x -> x.fillNaN(7), x -> Double.isNaN(x) ? 7 : x),
            new Rule(
                x -> x.round(digits, mode).cast(DataType.DOUBLE),
                DataType.DOUBLE,
                x ->
                    Double.isFinite(((Number) x).doubleValue())
                        ? new BigDecimal(x.toString()).setScale(digits, mode).doubleValue()
                        : ((Number) x).doubleValue()),
            new Rule(x -> x.bin(-1, 0, 2.5, 40), DataType.INT, x -> bin((Number) x)),
            new Rule(
                x -> x.bin(List.of("a", "b", "a"), -1, 0, 2.5, 40),
                DataType.STRING,
                x -> bin((Number) x) == null ? null : bin((Number) x) == 1 ? "b" : "a"),
            new Rule(
                x -> x.tryCast(DataType.SHORT),
                DataType.SHORT,
                x ->
                    ((Number) x).doubleValue() == ((Number) x).shortValue()
                        ? (Object) ((Number) x).shortValue()
                        : null)));
  }

  public static Pair throughText(Dice dice, Pair in) {
    DataType type = dice.pick(Dice.TYPES);
    return apply(
        dice, in, type, List.of(new Rule(x -> x.cast(DataType.STRING).cast(type), type, x -> x)));
  }

  public static Pair time(Dice dice, Pair in) {
    DataType type = dice.pick(List.of(DataType.DATETIME, DataType.INSTANT, DataType.INSTANT_NS));
    ZoneId zone =
        ZoneId.of(
            dice.pick(
                List.of("Z", "Europe/Berlin", "America/St_Johns", "Asia/Kathmandu", "-11:00")));
    Function<Object, ZonedDateTime> seen =
        x ->
            x instanceof Instant moment
                ? moment.atZone(zone)
                : ((LocalDateTime) x).atZone(ZoneOffset.UTC);
    Function<ZonedDateTime, Object> back =
        x -> type.equals(DataType.DATETIME) ? x.toLocalDateTime() : x.toInstant();
    List<Rule> rules = new ArrayList<>();
    BiConsumer<Function<TimeFunctions, Expr>, ToIntFunction<ZonedDateTime>> part =
        (of, function) ->
            rules.add(
                new Rule(
                    x -> of.apply(x.dt().zone(zone)),
                    DataType.INT,
                    x -> function.applyAsInt(seen.apply(x))));
    BiConsumer<Function<TimeFunctions, Expr>, UnaryOperator<ZonedDateTime>> move =
        (of, function) ->
            rules.add(
                new Rule(
                    x -> of.apply(x.dt().zone(zone)), type, seen.andThen(function).andThen(back)));
    part.accept(TimeFunctions::year, ZonedDateTime::getYear);
    part.accept(TimeFunctions::quarter, x -> x.get(IsoFields.QUARTER_OF_YEAR));
    part.accept(TimeFunctions::month, ZonedDateTime::getMonthValue);
    part.accept(TimeFunctions::day, ZonedDateTime::getDayOfMonth);
    part.accept(TimeFunctions::dayOfYear, ZonedDateTime::getDayOfYear);
    part.accept(TimeFunctions::weekday, x -> x.getDayOfWeek().getValue());
    part.accept(TimeFunctions::week, x -> x.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    part.accept(TimeFunctions::weekYear, x -> x.get(IsoFields.WEEK_BASED_YEAR));
    part.accept(
        TimeFunctions::weekOfMonth,
        x -> (x.getDayOfMonth() + x.withDayOfMonth(1).getDayOfWeek().getValue() + 5) / 7);
    part.accept(TimeFunctions::hour, ZonedDateTime::getHour);
    part.accept(TimeFunctions::minute, ZonedDateTime::getMinute);
    part.accept(TimeFunctions::second, ZonedDateTime::getSecond);
    move.accept(
        x -> x.plus(Period.of(0, -1, 2)), x -> x.with(x.toLocalDate().plus(Period.of(0, -1, 2))));
    move.accept(x -> x.plus(Duration.ofHours(25)), x -> x.plusHours(25));
    move.accept(x -> x.truncate(Duration.ofHours(1)), x -> x.truncatedTo(ChronoUnit.HOURS));
    move.accept(
        x -> x.truncate(Period.ofMonths(1)), x -> x.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS));
    rules.add(
        new Rule(
            x -> x.dt().zone(zone).date(),
            DataType.DATE,
            seen.andThen(ZonedDateTime::toLocalDate)));
    rules.add(
        new Rule(
            x -> x.dt().zone(zone).time(),
            DataType.TIME,
            seen.andThen(ZonedDateTime::toLocalTime)));
    rules.add(
        new Rule(
            x ->
                x.dt()
                    .zone(zone)
                    .format("dd.MM.yyyy HH:mm:ss")
                    .str()
                    .parseTime("dd.MM.yyyy HH:mm:ss"),
            DataType.DATETIME,
            seen.andThen(ZonedDateTime::toLocalDateTime)));
    Object end = back.apply(ZonedDateTime.of(2024, 11, 1, 3, 0, 0, 0, zone));
    rules.add(
        new Rule(
            x -> x.dt().zone(zone).until(end, ChronoUnit.DAYS),
            DataType.LONG,
            x -> seen.apply(x).until(seen.apply(end), ChronoUnit.DAYS)));
    return apply(dice, in, type, rules);
  }

  public static Pair choice(Dice dice, Pair in) {
    DataType type = dice.pick(Dice.TYPES);
    Pair pair =
        Pair.of(
            dice,
            add(
                dice,
                add(
                    dice,
                    add(dice, add(dice, in.model(), "p", DataType.BOOL), "q", DataType.BOOL),
                    "x",
                    type),
                "y",
                type));
    Model model = pair.model();
    Object literal = dice.values(type).get();
    int kind = dice.below(4);
    Expr expression =
        List.of(
                when(col("p")).then(col("x")).when(col("q")).then(literal).otherwise(col("y")),
                when(col("p")).then("a").when(col("q")).then(null).otherwise("b"),
                Quire.coalesce(col("x"), col("y"), literal),
                Quire.compute("r", type, row -> row.get(row.isNull("p") ? "x" : "y")))
            .get(kind);
    return new Pair(
        pair.frame().with(expression.as("r")),
        model.with(
            "r",
            kind == 1 ? DataType.STRING : type,
            i -> {
              List<Object> row = model.pick(model.rows().get(i), List.of("p", "q", "x", "y"));
              int taken =
                  Boolean.TRUE.equals(row.get(0)) ? 0 : Boolean.TRUE.equals(row.get(1)) ? 1 : 2;
              return switch (kind) {
                case 0 -> Arrays.asList(row.get(2), literal, row.get(3)).get(taken);
                case 1 -> Arrays.asList("a", null, "b").get(taken);
                case 2 ->
                    Stream.of(row.get(2), row.get(3), literal)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                default -> row.get(row.get(0) == null ? 2 : 3);
              };
            }));
  }

  private static Integer bin(Number number) {
    double x = number.doubleValue();
    return x >= -1 && x < 40 ? (Integer) (x < 0 ? 0 : x < 2.5 ? 1 : 2) : null;
  }

  private static Rule text(
      UnaryOperator<Expr> expression, DataType type, Function<String, Object> function) {
    return new Rule(expression, type, value -> function.apply((String) value));
  }

  private static Rule real(UnaryOperator<Expr> expression, DoubleUnaryOperator function) {
    return new Rule(
        x -> expression.apply(x).cast(DataType.DOUBLE),
        DataType.DOUBLE,
        value -> function.applyAsDouble(((Number) value).doubleValue()));
  }

  static Model add(Dice dice, Model model, String name, DataType type) {
    Supplier<Object> values = dice.values(type);
    return model.with(name, type, i -> values.get());
  }

  private static Pair apply(Dice dice, Pair in, DataType from, List<Rule> rules) {
    Rule rule = dice.pick(rules);
    Pair pair = Pair.of(dice, add(dice, in.model(), "x", from));
    Pair source = dice.below(3) == 0 ? RowSteps.filter(dice, pair) : pair;
    List<Object> values = source.model().column("x");
    return new Pair(
        source.frame().with(rule.expression.apply(col("x")).as("r")),
        source
            .model()
            .with(
                "r",
                rule.type,
                i -> values.get(i) == null ? null : rule.function.apply(values.get(i))));
  }
}
