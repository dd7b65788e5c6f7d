package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.strict;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Vector;

/** The functions of dates and times. The first two options of each are a zone and a calendar. */
public final class TimeKernels {
  private TimeKernels() {}

  public static List<ScalarFunction> all() {
    return List.of(
        strict("year", a -> clock(a).part(yearField(calendar(a)), calendar(a))),
        part("era", ChronoField.ERA),
        part("month", ChronoField.MONTH_OF_YEAR),
        part("day", ChronoField.DAY_OF_MONTH),
        part("dayOfYear", ChronoField.DAY_OF_YEAR),
        ofWeek("weekday", 1, WeekFields::dayOfWeek),
        ofWeek("weekOfMonth", 1, WeekFields::weekOfMonth),
        ofWeek("week", 4, WeekFields::weekOfWeekBasedYear),
        ofWeek("weekYear", 4, WeekFields::weekBasedYear),
        part("hour", ChronoField.HOUR_OF_DAY),
        part("minute", ChronoField.MINUTE_OF_HOUR),
        part("second", ChronoField.SECOND_OF_MINUTE),
        part("nano", ChronoField.NANO_OF_SECOND),
        strict("date", a -> clock(a).dates()),
        strict("time", a -> clock(a).times()),
        strict("toDateTime", a -> clock(a).toDateTime()),
        strict("toInstant", a -> clock(a).toInstant()),
        strict("truncate", a -> clock(a).truncate(a.option(2), weekStart(a, 3))),
        strict("later", a -> clock(a).plus(a.option(2), calendar(a))),
        strict("until", a -> TimeUnits.until(clock(a), a.second(), a.option(2), calendar(a))),
        strict("plusUnits", a -> TimeUnits.plus(clock(a), a.second(), a.option(2), calendar(a))),
        strict("secondsSince", a -> TimeUnits.secondsSince(clock(a), a.second())),
        strict("toEpoch", a -> TimeUnits.toEpoch(clock(a), a.option(2))),
        strict("fromEpoch", a -> TimeUnits.fromEpoch(a.first(), a.option(2))),
        strict("monthEnd", TimeKernels::monthEnd),
        strict("isBusinessDay", a -> workdays(a).test(clock(a).dates())),
        strict(
            "businessDaysUntil",
            a -> workdays(a).between(clock(a).dates(), new Clock(a.second(), a.option(0)).dates())),
        strict(
            "plusBusinessDays",
            a ->
                TimeUnits.plus(
                    clock(a),
                    a.second().with(workdays(a).distance(clock(a).dates(), a.second())),
                    ChronoUnit.DAYS,
                    IsoChronology.INSTANCE)),
        strict("format", a -> clock(a).format(a.option(2), calendar(a))));
  }

  /** Returns a part that depends on the week's first day, and on the days in a first week. */
  private static ScalarFunction ofWeek(
      String name, int leastDays, Function<WeekFields, TemporalField> field) {
    return strict(
        name,
        a -> {
          TemporalField own = field.apply(WeekFields.of(weekStart(a, 2), leastDays));
          boolean plain = own.equals(WeekFields.of(DayOfWeek.MONDAY, 1).dayOfWeek());
          return clock(a).part(plain ? ChronoField.DAY_OF_WEEK : own, calendar(a));
        });
  }

  private static DayOfWeek weekStart(Arguments arguments, int position) {
    return arguments.options().size() > position ? arguments.option(position) : DayOfWeek.MONDAY;
  }

  private static BusinessDays workdays(Arguments arguments) {
    return arguments.option(2);
  }

  private static Vector monthEnd(Arguments arguments) {
    Clock clock = clock(arguments);
    Chronology calendar = calendar(arguments);
    return Kernel.ofLongs(
            DataType.DATE,
            clock.dates(),
            day -> {
              try {
                ChronoLocalDate date = calendar.dateEpochDay(day);
                return Math.toIntExact(
                    day + date.lengthOfMonth() - date.get(ChronoField.DAY_OF_MONTH));
              } catch (DateTimeException | ArithmeticException e) {
                throw clock.failure("has no end of its month", LocalDate.ofEpochDay(day), e);
              }
            })
        .failing();
  }

  private static TemporalField yearField(Chronology calendar) {
    return calendar.getId().equals("Japanese") ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
  }

  private static ScalarFunction part(String name, TemporalField field) {
    return strict(name, a -> clock(a).part(field, calendar(a)));
  }

  private static Clock clock(Arguments arguments) {
    return new Clock(arguments.first(), arguments.option(0));
  }

  private static Chronology calendar(Arguments arguments) {
    return arguments.option(1);
  }
}
