package quire.dsl;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.List;
import quire.core.DataType;
import quire.core.QuireException;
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
    return derive("year");
  }

  /** Returns the number of the era, as {@link java.time.chrono.Era#getValue} gives it. */
  public Expr era() {
    return derive("era");
  }

  /** Returns the quarter, from 1 to 4. */
  public Expr quarter() {
    return month().plus(2).floorDiv(3).cast(DataType.INT);
  }

  /** Returns the month, from 1. */
  public Expr month() {
    return derive("month");
  }

  /** Returns the day of the month, from 1. */
  public Expr day() {
    return derive("day");
  }

  /** Returns the day of the year, from 1. */
  public Expr dayOfYear() {
    return derive("dayOfYear");
  }

  /** Returns the day of the week, from 1 for Monday to 7 for Sunday. */
  public Expr weekday() {
    return derive("weekday");
  }

  /** Returns the week of the month. Week 1 holds the first day, and each Monday starts another. */
  public Expr weekOfMonth() {
    return derive("weekOfMonth");
  }

  /** Returns the week of the {@link #weekYear}, from 1 to 53, by the rule of ISO 8601. */
  public Expr week() {
    return derive("week");
  }

  /** Returns the year that holds the Thursday of the week. */
  public Expr weekYear() {
    return derive("weekYear");
  }

  /** Returns the hour, from 0 to 23. */
  public Expr hour() {
    return derive("hour");
  }

  /** Returns the minute of the hour. */
  public Expr minute() {
    return derive("minute");
  }

  /** Returns the second of the minute. */
  public Expr second() {
    return derive("second");
  }

  /** Returns the nanosecond of the second. */
  public Expr nano() {
    return derive("nano");
  }

  /** Returns the DATE. */
  public Expr date() {
    return derive("date");
  }

  /** Returns the TIME of day. */
  public Expr time() {
    return derive("time");
  }

  /** Returns the DATETIME on the zone's clock. A date gives its midnight. */
  public Expr toDateTime() {
    return derive("toDateTime");
  }

  /** Returns the INSTANT. A time that the zone's clock skips or shows twice is an error. */
  public Expr toInstant() {
    return derive("toInstant");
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
    return derive("truncate", "truncate", step);
  }

  /**
   * Adds a {@link java.time.Period}, which follows the calendar and keeps within a month's end, or
   * a {@link java.time.Duration}. Either may be negative. A TIME wraps at midnight.
   */
  public Expr plus(TemporalAmount amount) {
    return derive("plus", "later", amount);
  }

  /** Returns the whole units, as a LONG, from this to another column or a literal. */
  public Expr until(Object end, ChronoUnit unit) {
    Expr other = Expr.of(end);
    return Expr.call(
        term.call("until", other.term, unit.name()),
        "until",
        List.of(source, other),
        zone,
        calendar,
        unit);
  }

  /** Returns text by a {@link java.time.format.DateTimeFormatter} pattern, with English names. */
  public Expr format(String pattern) {
    return derive("format", "format", pattern);
  }

  private Expr derive(String function) {
    return Expr.call(term.call(function), function, List.of(source), zone, calendar);
  }

  private Expr derive(String method, String function, Object option) {
    return Expr.call(term.call(method, option), function, List.of(source), zone, calendar, option);
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
