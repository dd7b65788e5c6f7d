package quire.dsl.model;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.TypeKind;
import quire.dsl.Resampled;

/** Resampling, applied to a frame and to its model, by walking the calendar. */
public final class TimeSteps {
  private static final List<ZoneId> ZONES =
      Stream.of("UTC", "Europe/Berlin", "America/St_Johns", "+05:30").map(ZoneId::of).toList();

  private record Calendar(DataType type, ZoneId zone, Period step) {
    LocalDate floor(Object time) {
      LocalDate day =
          time instanceof Instant moment
              ? LocalDate.ofInstant(moment, zone)
              : LocalDate.from((TemporalAccessor) time);
      return switch (step.getDays()) {
        case 0 -> day.withDayOfMonth(1).minusMonths((day.getMonthValue() - 1) % step.getMonths());
        case 7 -> day.with(DayOfWeek.MONDAY);
        default -> day.minusDays(Math.floorMod(day.toEpochDay(), step.getDays()));
      };
    }

    Object label(LocalDate day) {
      return type.equals(DataType.DATE)
          ? day
          : TypeKind.of(type) == TypeKind.DATETIME
              ? day.atStartOfDay()
              : day.atStartOfDay(zone).toInstant();
    }
  }

  private TimeSteps() {}

  public static Pair resample(Dice dice, Pair in) {
    Model model = in.model();
    List<String> times = model.names().stream().filter(n -> isDated(model, n)).toList();
    if (times.isEmpty()) {
      return in;
    }
    String time = dice.pick(times);
    int at = model.indexOf(time);
    Calendar calendar =
        new Calendar(
            model.type(time),
            TypeKind.of(model.type(time)) == TypeKind.INSTANT ? dice.pick(ZONES) : ZoneOffset.UTC,
            dice.pick(Stream.of("P1D", "P3D", "P1W", "P1M", "P3M").map(Period::parse).toList()));
    List<String> keys = dice.some(model.drop(List.of(time)).names(), 0, 1);
    boolean common = dice.below(4) == 0;
    Reduction reduction = Reduction.pick(dice, model);
    List<String> labels = Model.concat(keys, List.of(time));
    List<List<Object>> buckets = new ArrayList<>();
    List<List<Object>> gaps = new ArrayList<>();
    for (Model group : model.rows().isEmpty() ? List.<Model>of() : model.groups(keys)) {
      for (LocalDate day :
          days(calendar, (common ? model : group).column(time), group.column(time))) {
        List<List<Object>> rows =
            group.rows().stream()
                .filter(
                    row ->
                        Objects.equals(
                            day, row.get(at) == null ? null : calendar.floor(row.get(at))))
                .toList();
        List<Object> label =
            Model.concat(
                model.pick(group.rows().get(0), keys),
                Collections.singletonList(day == null ? null : calendar.label(day)));
        buckets.add(
            Model.concat(
                label,
                Collections.singletonList(
                    rows.isEmpty() ? null : reduction.function().apply(model.withRows(rows)))));
        if (rows.isEmpty()) {
          gaps.add(
              model.names().stream()
                  .map(name -> labels.contains(name) ? label.get(labels.indexOf(name)) : null)
                  .toList());
        }
      }
    }
    Resampled resampled =
        in.frame()
            .groupBy(GroupSteps.array(keys))
            .resample(time, calendar.step)
            .zone(calendar.zone);
    resampled = common ? resampled.commonRange() : resampled;
    Field result = Field.of(RowSteps.fresh(dice), reduction.type());
    return dice.below(3) == 0
        ? new Pair(resampled.fillGaps(), model.withRows(Model.concat(model.rows(), gaps)))
        : new Pair(
            resampled.agg(reduction.expression().as(result.name())),
            new Model(Model.concat(model.select(labels).fields(), List.of(result)), buckets));
  }

  /** Returns whether a column has dates, all of them near each other. */
  private static boolean isDated(Model model, String name) {
    return model.type(name).isTemporal()
        && !model.type(name).equals(DataType.TIME)
        && model.column(name).stream()
                .filter(Objects::nonNull)
                .map(time -> time.toString().charAt(0))
                .distinct()
                .count()
            < 2;
  }

  private static List<LocalDate> days(Calendar calendar, List<Object> range, List<Object> own) {
    List<LocalDate> seen =
        range.stream().filter(Objects::nonNull).map(calendar::floor).sorted().toList();
    List<LocalDate> days = new ArrayList<>();
    if (!seen.isEmpty()) {
      seen.get(0)
          .datesUntil(seen.get(seen.size() - 1).plusDays(1), calendar.step)
          .forEach(days::add);
    }
    if (own.stream().anyMatch(Objects::isNull)) {
      days.add(null);
    }
    return days;
  }
}
