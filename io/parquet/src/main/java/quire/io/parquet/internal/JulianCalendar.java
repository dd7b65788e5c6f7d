package quire.io.parquet.internal;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Corrects the dates and instants that Spark writes in its legacy mode. They count in the calendar
 * of {@link GregorianCalendar}, which is Julian until October 1582 and knows no local mean times.
 * Each keeps the date and the time of day that its writer saw.
 *
 * @param zone the zone of the writing session
 */
record JulianCalendar(ZoneId zone) {
  /** From this day on, the calendars agree. */
  static final long AGREED_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /** From this second on, the zones agree too. */
  static final long AGREED_SECOND = Instant.parse("1900-01-01T00:00:00Z").getEpochSecond();

  static long day(long day) {
    return day >= AGREED_DAY
        ? day
        : date(fields(ZoneOffset.UTC, Math.multiplyExact(day, 86_400))).toEpochDay();
  }

  Instant instant(Instant stored) {
    if (stored.getEpochSecond() >= AGREED_SECOND) {
      return stored;
    }
    Calendar seen = fields(zone, stored.getEpochSecond());
    return date(seen)
        .atTime(
            seen.get(Calendar.HOUR_OF_DAY),
            seen.get(Calendar.MINUTE),
            seen.get(Calendar.SECOND),
            stored.getNano())
        .atZone(zone)
        .withLaterOffsetAtOverlap()
        .toInstant();
  }

  private static Calendar fields(ZoneId zone, long second) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
    calendar.setTimeInMillis(Math.multiplyExact(second, 1000));
    return calendar;
  }

  /**
   * A leap day that only the Julian calendar has becomes the first of March, as it does in Spark.
   */
  private static LocalDate date(Calendar seen) {
    int year = seen.get(Calendar.YEAR);
    return LocalDate.of(
            seen.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            seen.get(Calendar.MONTH) + 1,
            1)
        .plusDays(seen.get(Calendar.DAY_OF_MONTH) - 1L);
  }
}
