package quire.dsl;

import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import quire.core.internal.function.scalar.BusinessDays;

/** The settings of {@link TimeFunctions} that stay with the times that it moves. */
record TimeRules(ZoneId zone, DayOfWeek weekStart, BusinessDays workdays) {
  static final TimeRules USUAL =
      new TimeRules(ZoneOffset.UTC, DayOfWeek.MONDAY, BusinessDays.USUAL);
}
