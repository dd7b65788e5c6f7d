package quire.dsl;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.scalar.BusinessDays;
import quire.dsl.internal.Term;

/**
 * The functions of dates and times, reached through {@link Expr#dt()}. They follow UTC and the ISO
 * calendar unless given others, and never the machine's zone or locale. Parts are INT.
 *
 * <p>The zone, the week's start, the weekend and the holidays stay with the result of {@code plus},
 * {@code plusBusinessDays}, {@code truncate} and {@code fromEpoch}, for the next {@code dt()} of
 * the same expression.
 *
 * <pre>{@code
 * col("at").dt().zone(ZoneId.of("Asia/Tokyo")).weekday().as("weekday")
 * }</pre>
 */
public final class TimeFunctions {
  private final Expr source;
  private final Term term;
  private final TimeRules rules;
  private final Chronology calendar;

  TimeFunctions(Expr source, TimeRules rules) {
    this(source, source.term.call("dt"), rules, IsoChronology.INSTANCE);
  }

  private TimeFunctions(Expr source, Term term, TimeRules rules, Chronology calendar) {
    this.source = source;
    this.term = term;
    this.rules = rules;
    this.calendar = calendar;
  }

  /** Sees an INSTANT on a zone's clock, or takes a DATE or DATETIME to have been read from it. */
  public TimeFunctions zone(ZoneId other) {
    return with(term.call("zone", other.getId()), other, rules.weekStart(), rules.workdays());
  }

  /** Follows another calendar, such as {@code HijrahChronology.INSTANCE}. */
  public TimeFunctions calendar(Chronology other) {
    return new TimeFunctions(source, term.call("calendar", other.getId()), rules, other);
  }

  /** Starts weeks on this day and not on Monday, for {@link #truncate} and the parts of weeks. */
  public TimeFunctions weekStart(DayOfWeek day) {
    return with(term.call("weekStart", day.name()), rules.zone(), day, rules.workdays());
  }

  /** Takes these days of the week, and not Saturday and Sunday, to be no business days. */
  public TimeFunctions weekend(DayOfWeek... days) {
    return with(
        term.call("weekend", Stream.of(days).map(DayOfWeek::name).toList()),
        rules.zone(),
        rules.weekStart(),
        rules.workdays().withWeekend(List.of(days)));
  }

  /** Takes these dates, in any order, to be no business days. */
  public TimeFunctions holidays(Collection<LocalDate> dates) {
    List<LocalDate> copy = List.copyOf(dates);
    return with(
        term.call("holidays", copy),
        rules.zone(),
        rules.weekStart(),
        rules.workdays().withHolidays(copy));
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

  /** Returns the day of the week, from 1 for Monday, or for the {@link #weekStart}, to 7. */
  public Expr weekday() {
    return call(term.call("weekday"), "weekday", List.of(), rules.weekStart());
  }

  /**
   * Returns the week of the month. Week 1 holds the first day, and each week's start begins
   * another.
   */
  public Expr weekOfMonth() {
    return call(term.call("weekOfMonth"), "weekOfMonth", List.of(), rules.weekStart());
  }

  /** Returns the week of the {@link #weekYear}, from 1 to 53, by the rule of ISO 8601. */
  public Expr week() {
    return call(term.call("week"), "week", List.of(), rules.weekStart());
  }

  /** Returns the year that holds the fourth day of the week, by default its Thursday. */
  public Expr weekYear() {
    return call(term.call("weekYear"), "weekYear", List.of(), rules.weekStart());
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
   * Returns the start of the step that holds each value, on the zone's clock. Weeks have their
   * {@link #weekStart}, and other steps are counted from 1970.
   */
  public Expr truncate(TemporalAmount step) {
    if (!calendar.equals(IsoChronology.INSTANCE)) {
      throw new QuireException(
          "truncate follows the ISO calendar only; group by year() and month() instead");
    }
    return call(term.call("truncate", step), "truncate", List.of(), step, rules.weekStart())
        .following(rules);
  }

  /**
   * Adds a {@link java.time.Period}, which follows the calendar and keeps within a month's end, or
   * a {@link java.time.Duration}. Either may be negative. A TIME wraps at midnight.
   */
  public Expr plus(TemporalAmount amount) {
    return derive("plus", "later", amount).following(rules);
  }

  /**
   * Adds a column or a literal of whole units. Days and longer units follow the calendar and the
   * zone's clock, as a {@link java.time.Period} does.
   */
  public Expr plus(Object amounts, ChronoUnit unit) {
    Expr other = Expr.of(amounts);
    return call(term.call("plus", other.term, unit.name()), "plusUnits", List.of(other), unit)
        .following(rules);
  }

  /**
   * Returns this less another column or a literal, as an exact DECIMAL of seconds. It has nine
   * digits after the point for types of nanoseconds, and otherwise six.
   */
  public Expr secondsSince(Object start) {
    Expr other = Expr.of(start);
    return call(term.call("secondsSince", other.term), "secondsSince", List.of(other));
  }

  /**
   * Returns the whole units since the start of 1970 in UTC, as a LONG that is rounded down. DAYS
   * are those of the zone's calendar, and are the longest unit.
   */
  public Expr toEpoch(ChronoUnit unit) {
    return call(term.call("toEpoch", unit.name()), "toEpoch", List.of(), unit);
  }

  /**
   * Returns the INSTANT that each number of units after the start of 1970 stands for, with a
   * fraction rounded to the microsecond. NANOS give an INSTANT(ns), and whole DAYS a DATE.
   */
  public Expr fromEpoch(ChronoUnit unit) {
    return call(term.call("fromEpoch", unit.name()), "fromEpoch", List.of(), unit).following(rules);
  }

  /** Returns the DATE of the month's last day. */
  public Expr monthEnd() {
    return derive("monthEnd");
  }

  /** Returns whether the day is the last of its month. */
  public Expr isMonthEnd() {
    return date().eq(monthEnd());
  }

  /** Returns whether the day is neither in the {@link #weekend} nor among the {@link #holidays}. */
  public Expr isBusinessDay() {
    return call(term.call("isBusinessDay"), "isBusinessDay", List.of(), rules.workdays());
  }

  /**
   * Moves to the n-th business day after each day, or before it, and keeps the time of day. A step
   * of 0 moves a day off to the next business day.
   */
  public Expr plusBusinessDays(Object steps) {
    Expr other = Expr.of(steps);
    return call(
            term.call("plusBusinessDays", other.term),
            "plusBusinessDays",
            List.of(other),
            rules.workdays())
        .following(rules);
  }

  /**
   * Counts the business days from each day, included, to the end's, left out, as a LONG. It is
   * negative if the end is earlier.
   */
  public Expr businessDaysUntil(Object end) {
    Expr other = Expr.of(end);
    return call(
        term.call("businessDaysUntil", other.term),
        "businessDaysUntil",
        List.of(other),
        rules.workdays());
  }

  /**
   * Numbers sessions from 1 in the order of time, whatever that of the rows. A pause of more than
   * the gap starts another. It is a window, and null where the time is.
   *
   * <pre>{@code
   * col("at").dt().session(Duration.ofMinutes(30)).over("user").as("session")
   * }</pre>
   */
  public Expr session(TemporalAmount gap) {
    return Expr.named(
        "session",
        term.call("session", gap),
        List.of(source),
        scope -> scope.window("session", "session", List.of(source), gap));
  }

  /** Returns the whole units, as a LONG, from this to another column or a literal. */
  public Expr until(Object end, ChronoUnit unit) {
    Expr other = Expr.of(end);
    return call(term.call("until", other.term, unit.name()), "until", List.of(other), unit);
  }

  /** Returns text by a {@link java.time.format.DateTimeFormatter} pattern, with English names. */
  public Expr format(String pattern) {
    return derive("format", "format", pattern);
  }

  private Expr derive(String function) {
    return call(term.call(function), function, List.of());
  }

  private Expr derive(String method, String function, Object option) {
    return call(term.call(method, option), function, List.of(), option);
  }

  private Expr call(Term text, String function, List<Expr> others, Object... options) {
    return Expr.call(
        text,
        function,
        Stream.concat(Stream.of(source), others.stream()).toList(),
        Stream.concat(Stream.of(rules.zone(), calendar), Stream.of(options)).toArray());
  }

  private TimeFunctions with(Term text, ZoneId zone, DayOfWeek weekStart, BusinessDays workdays) {
    return new TimeFunctions(source, text, new TimeRules(zone, weekStart, workdays), calendar);
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
