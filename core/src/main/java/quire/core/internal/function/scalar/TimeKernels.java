package quire.core.internal.function.scalar;

import static quire.core.internal.function.ScalarFunction.strict;

import java.time.DayOfWeek;
import java.time.chrono.Chronology;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.ScalarFunction;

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
        part("weekday", ChronoField.DAY_OF_WEEK),
        part("weekOfMonth", WeekFields.of(DayOfWeek.MONDAY, 1).weekOfMonth()),
        part("week", WeekFields.ISO.weekOfWeekBasedYear()),
        part("weekYear", WeekFields.ISO.weekBasedYear()),
        part("hour", ChronoField.HOUR_OF_DAY),
        part("minute", ChronoField.MINUTE_OF_HOUR),
        part("second", ChronoField.SECOND_OF_MINUTE),
        part("nano", ChronoField.NANO_OF_SECOND),
        strict("date", a -> clock(a).dates()),
        strict("time", a -> clock(a).times()),
        strict("toDateTime", a -> clock(a).toDateTime()),
        strict("toInstant", a -> clock(a).toInstant()),
        strict("truncate", a -> clock(a).truncate(a.option(2))),
        strict("later", a -> clock(a).plus(a.option(2), calendar(a))),
        strict("until", a -> clock(a).until(a.second(), a.option(2), calendar(a))),
        strict("format", a -> clock(a).format(a.option(2), calendar(a))));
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
