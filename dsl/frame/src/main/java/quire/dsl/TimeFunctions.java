package quire.dsl;

import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.chrono.JapaneseChronology;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.function.Function;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.scalar.Clock;
import quire.core.internal.vector.Vector;
import quire.dsl.internal.Term;

/**
 * The functions of dates and times, reached through {@link Expr#dt()}. They follow UTC and the ISO
 * calendar unless given others, and never the machine's zone or locale. Parts are INT.
 *
 * <pre>{@code
 * col("at").dt().zone(ZoneId.of("Asia/Tokyo")).weekday().as("weekday")
 * }</pre>
 */
public final class TimeFunctions {
  private final Expr source;
  private final Term term;
  private final ZoneId zone;
  private final Chronology calendar;

  TimeFunctions(Expr source) {
    this(source, source.term.call("dt"), ZoneOffset.UTC, IsoChronology.INSTANCE);
  }

  private TimeFunctions(Expr source, Term term, ZoneId zone, Chronology calendar) {
    this.source = source;
    this.term = term;
    this.zone = zone;
    this.calendar = calendar;
  }

  /** Sees an INSTANT on a zone's clock, or takes a DATE or DATETIME to have been read from it. */
  public TimeFunctions zone(ZoneId other) {
    return new TimeFunctions(source, term.call("zone", other.getId()), other, calendar);
  }

  /** Follows another calendar, such as {@code HijrahChronology.INSTANCE}. */
  public TimeFunctions calendar(Chronology other) {
    return new TimeFunctions(source, term.call("calendar", other.getId()), zone, other);
  }

  /** Returns the year. In the Japanese calendar it is the year of the {@link #era}. */
  public Expr year() {
    return part(
        "year",
        calendar.equals(JapaneseChronology.INSTANCE) ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR);
  }

  /** Returns the number of the era, as {@link java.time.chrono.Era#getValue} gives it. */
  public Expr era() {
    return part("era", ChronoField.ERA);
  }

  /** Returns the quarter, from 1 to 4. */
  public Expr quarter() {
    return month().plus(2).floorDiv(3).cast(DataType.INT);
  }

  /** Returns the month, from 1. */
  public Expr month() {
    return part("month", ChronoField.MONTH_OF_YEAR);
  }

  /** Returns the day of the month, from 1. */
  public Expr day() {
    return part("day", ChronoField.DAY_OF_MONTH);
  }

  /** Returns the day of the year, from 1. */
  public Expr dayOfYear() {
    return part("dayOfYear", ChronoField.DAY_OF_YEAR);
  }

  /** Returns the day of the week, from 1 for Monday to 7 for Sunday. */
  public Expr weekday() {
    return part("weekday", ChronoField.DAY_OF_WEEK);
  }

  /** Returns the week of the month. Week 1 holds the first day, and each Monday starts another. */
  public Expr weekOfMonth() {
    return part("weekOfMonth", WeekFields.of(DayOfWeek.MONDAY, 1).weekOfMonth());
  }

  /** Returns the week of the {@link #weekYear}, from 1 to 53, by the rule of ISO 8601. */
  public Expr week() {
    return part("week", WeekFields.ISO.weekOfWeekBasedYear());
  }

  /** Returns the year that holds the Thursday of the week. */
  public Expr weekYear() {
    return part("weekYear", WeekFields.ISO.weekBasedYear());
  }

  /** Returns the hour, from 0 to 23. */
  public Expr hour() {
    return part("hour", ChronoField.HOUR_OF_DAY);
  }

  /** Returns the minute of the hour. */
  public Expr minute() {
    return part("minute", ChronoField.MINUTE_OF_HOUR);
  }

  /** Returns the second of the minute. */
  public Expr second() {
    return part("second", ChronoField.SECOND_OF_MINUTE);
  }

  /** Returns the nanosecond of the second. */
  public Expr nano() {
    return part("nano", ChronoField.NANO_OF_SECOND);
  }

  /** Returns the DATE. */
  public Expr date() {
    return derive("date", Clock::dates);
  }

  /** Returns the TIME of day. */
  public Expr time() {
    return derive("time", Clock::times);
  }

  /** Returns the DATETIME on the zone's clock. A date gives its midnight. */
  public Expr toDateTime() {
    return derive("toDateTime", Clock::toDateTime);
  }

  /** Returns the INSTANT. A time that the zone's clock skips or shows twice is an error. */
  public Expr toInstant() {
    return derive("toInstant", Clock::toInstant);
  }

  /**
   * Returns the start of the step that holds each value, on the zone's clock. Weeks start on
   * Monday, and other steps are counted from 1970.
   */
  public Expr truncate(TemporalAmount step) {
    if (!calendar.equals(IsoChronology.INSTANCE)) {
      throw new QuireException(
          "truncate follows the ISO calendar only; group by year() and month() instead");
    }
    return derive("truncate", clock -> clock.truncate(step), step);
  }

  /**
   * Adds a {@link java.time.Period}, which follows the calendar and keeps within a month's end, or
   * a {@link java.time.Duration}. Either may be negative. A TIME wraps at midnight.
   */
  public Expr plus(TemporalAmount amount) {
    return derive("plus", clock -> clock.plus(amount, calendar), amount);
  }

  /** Returns the whole units, as a LONG, from this to another column or a literal. */
  public Expr until(Object end, ChronoUnit unit) {
    Expr other = Expr.of(end);
    return Expr.derive(
        term.call("until", other.term, unit.name()),
        List.of(source, other),
        scope -> new Clock(scope.bind(source), zone).until(scope.bind(other), unit, calendar));
  }

  /** Returns text by a {@link java.time.format.DateTimeFormatter} pattern, with English names. */
  public Expr format(String pattern) {
    return derive("format", clock -> clock.format(pattern, calendar), pattern);
  }

  private Expr part(String name, TemporalField field) {
    return derive(name, clock -> clock.part(field, calendar));
  }

  private Expr derive(String method, Function<Clock, Vector> compute, Object... options) {
    return Expr.derive(
        term.call(method, options),
        List.of(source),
        scope -> compute.apply(new Clock(scope.bind(source), zone)));
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
