package quire.dsl.model;

import static quire.dsl.Quire.col;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalAmount;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.dsl.Expr;
import quire.dsl.Quire;
import quire.dsl.Resampled;
import quire.dsl.TimeFunctions;

/** Buckets, units and business days, each applied to a frame and to its model, step by step. */
final class CalendarSteps {
  private static final List<ZoneId> ZONES =
      Stream.of("UTC", "Europe/Berlin", "+05:30").map(ZoneId::of).toList();

  /** A step, a longer span, an offset, and a start that is before all times. */
  private record Grid(
      TemporalAmount step, TemporalAmount span, TemporalAmount offset, LocalDate first) {}

  private record Case(
      Expr expression, DataType type, BiFunction<ZonedDateTime, Byte, Object> function) {}

  private CalendarSteps() {}

  /** Returns times around the end of summer time in 2024, and small numbers. */
  private static Model times(Dice dice, Pair in) {
    Supplier<Object> hours = dice.values(DataType.BYTE);
    Supplier<Object> numbers = dice.values(DataType.BYTE);
    int scale = dice.pick(List.of(1, 6, 24));
    return in.model()
        .with(
            "at",
            DataType.INSTANT,
            i ->
                hours.get() instanceof Byte n
                    ? Instant.parse("2024-10-27T00:00:00Z").plusSeconds(3600L * n * scale)
                    : null)
        .with("n", DataType.BYTE, i -> numbers.get())
        .select(List.of("at", "n"));
  }

  static Pair buckets(Dice dice, Pair in) {
    Model model = times(dice, in);
    ZoneId zone = dice.pick(ZONES);
    DayOfWeek weekStart = DayOfWeek.of(1 + dice.below(7));
    LocalDate july = LocalDate.of(2024, 7, 1);
    Grid grid =
        dice.pick(
            List.of(
                new Grid(Duration.ofHours(12), Duration.ofHours(30), Duration.ofHours(-2), july),
                new Grid(Period.ofDays(1), Period.ofDays(3), Duration.ofHours(6), july),
                new Grid(Period.ofDays(1), Duration.ofHours(7), Duration.ZERO, july),
                new Grid(
                    Period.ofWeeks(1),
                    Period.ofDays(10),
                    Duration.ofHours(1),
                    july.with(weekStart)),
                new Grid(
                    Period.ofMonths(1), Period.ofMonths(2), Period.ofDays(-1), july.minusMonths(3)),
                new Grid(
                    Period.ofMonths(3),
                    Period.ofMonths(6),
                    Period.ofMonths(1),
                    july.minusYears(1))));
    boolean closed = dice.flip();
    boolean right = dice.flip();
    boolean spans = dice.flip();
    Function<LocalDateTime, Instant> moment =
        wall -> wall.plus(grid.offset).atZone(zone).toInstant();
    List<Instant> times =
        model.column("at").stream()
            .filter(Objects::nonNull)
            .map(time -> ((Instant) time).minusNanos(closed ? 1 : 0))
            .sorted()
            .toList();
    List<List<Object>> rows = new ArrayList<>();
    for (LocalDateTime wall = grid.first.atStartOfDay();
        !times.isEmpty() && !moment.apply(wall).isAfter(times.get(times.size() - 1));
        wall = wall.plus(grid.step)) {
      Instant start = moment.apply(wall);
      Instant end = moment.apply(wall.plus(spans ? grid.span : grid.step));
      long count =
          times.stream().filter(time -> !time.isBefore(start) && time.isBefore(end)).count();
      if (end.isAfter(times.get(0))) {
        rows.add(Arrays.asList(right ? end : start, count == 0 ? null : count));
      }
    }
    if (times.size() < model.rows().size()) {
      rows.add(Arrays.asList(null, (long) model.rows().size() - times.size()));
    }
    Resampled buckets =
        dice.frame(model)
            .resample("at", grid.step)
            .offset(grid.offset)
            .zone(zone)
            .weekStart(weekStart);
    buckets = closed ? buckets.closedRight() : buckets;
    buckets = right ? buckets.labelRight() : buckets;
    return new Pair(
        (spans ? buckets.span(grid.span) : buckets)
            .agg(Quire.count(col("n").fillNull(0)).as("count")),
        new Model(
            List.of(Field.of("at", DataType.INSTANT), Field.of("count", DataType.LONG)), rows));
  }

  static Pair units(Dice dice, Pair in) {
    ZoneId zone = dice.pick(ZONES);
    DayOfWeek first = DayOfWeek.of(1 + dice.below(7));
    TimeFunctions at = col("at").dt().zone(zone).weekStart(first);
    ChronoUnit unit =
        dice.pick(List.of(ChronoUnit.MILLIS, ChronoUnit.HOURS, ChronoUnit.DAYS, ChronoUnit.MONTHS));
    Expr later = at.plus(col("n"), unit);
    Expr seconds = at.toEpoch(ChronoUnit.SECONDS);
    List<Case> moved =
        List.of(
            new Case(later, DataType.INSTANT, (time, n) -> time.plus(n, unit).toInstant()),
            new Case(later.dt().hour(), DataType.INT, (time, n) -> time.plus(n, unit).getHour()),
            new Case(
                at.until(later, unit),
                DataType.LONG,
                (time, n) -> time.until(time.plus(n, unit), unit)),
            new Case(
                at.secondsSince(later),
                DataType.decimal(18, 6),
                (time, n) ->
                    BigDecimal.valueOf(time.plus(n, unit).until(time, ChronoUnit.MICROS), 6)),
            new Case(
                seconds.plus(col("n").div(4)).dt().fromEpoch(ChronoUnit.SECONDS),
                DataType.INSTANT,
                (time, n) -> time.toInstant().plusMillis(250L * n)),
            new Case(
                later.dt().monthEnd(),
                DataType.DATE,
                (time, n) ->
                    time.plus(n, unit).toLocalDate().with(TemporalAdjusters.lastDayOfMonth())),
            new Case(
                later.dt().weekday(),
                DataType.INT,
                (time, n) -> time.plus(n, unit).get(WeekFields.of(first, 1).dayOfWeek())),
            new Case(
                later.dt().truncate(Period.ofWeeks(1)).dt().date(),
                DataType.DATE,
                (time, n) ->
                    time.plus(n, unit)
                        .toLocalDate()
                        .with(TemporalAdjusters.previousOrSame(first))));
    return apply(dice, in, zone, dice.pick(moved));
  }

  static Pair businessDays(Dice dice, Pair in) {
    ZoneId zone = dice.pick(ZONES);
    List<DayOfWeek> weekend = dice.some(List.of(DayOfWeek.values()), 0, 4);
    List<LocalDate> holidays =
        Stream.generate(() -> LocalDate.of(2024, 10, 15).plusDays(dice.below(30)))
            .limit(dice.below(20))
            .toList();
    Predicate<LocalDate> works =
        day -> !weekend.contains(day.getDayOfWeek()) && !holidays.contains(day);
    TimeFunctions at =
        col("at").dt().zone(zone).weekend(weekend.toArray(DayOfWeek[]::new)).holidays(holidays);
    Expr later = at.plus(col("n"), ChronoUnit.DAYS);
    Function<ZonedDateTime, BiFunction<Integer, Integer, Stream<LocalDate>>> days =
        time ->
            (from, step) ->
                Stream.iterate(time.toLocalDate().plusDays(from), day -> day.plusDays(step));
    List<Case> cases =
        List.of(
            new Case(
                later.dt().isBusinessDay(),
                DataType.BOOL,
                (time, n) -> works.test(time.plusDays(n).toLocalDate())),
            new Case(
                at.businessDaysUntil(later),
                DataType.LONG,
                (time, n) ->
                    Integer.signum(n)
                        * days.apply(time)
                            .apply(0, Integer.signum(n))
                            .limit(Math.abs(n))
                            .filter(works)
                            .count()),
            new Case(
                at.plusBusinessDays(col("n")).dt().date(),
                DataType.DATE,
                (time, n) ->
                    days.apply(time)
                        .apply(Integer.signum(n), n < 0 ? -1 : 1)
                        .filter(works)
                        .skip(Math.max(0, Math.abs(n) - 1))
                        .findFirst()
                        .orElseThrow()));
    return apply(dice, in, zone, dice.pick(cases));
  }

  private static Pair apply(Dice dice, Pair in, ZoneId zone, Case chosen) {
    Model model = times(dice, in);
    return new Pair(
        dice.frame(model).with(chosen.expression.as("result")),
        model.with(
            "result",
            chosen.type,
            i ->
                model.rows().get(i).get(0) instanceof Instant time
                        && model.rows().get(i).get(1) instanceof Byte n
                    ? chosen.function.apply(time.atZone(zone), n)
                    : null));
  }
}
