package quire.core.internal.function.scalar;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.ValueRange;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * A column of dates or times as a wall clock shows them. An INSTANT is seen in the zone; the other
 * types are on a wall clock already.
 */
public record Clock(Named column, ZoneId zone) {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int DAYS_REMEMBERED = 4096;

  public Clock {
    column.require(DataType::isTemporal, "a date or a time");
  }

  /** Returns the DATE of each value. */
  public Vector dates() {
    requireDate();
    if (is(TypeKind.DATE)) {
      return column.vector();
    }
    long unit = Slots.perSecond(column.type());
    return ranged(
        DataType.DATE,
        column.vector(),
        slot -> Math.floorDiv(wallSecond(slot, unit), SECONDS_PER_DAY),
        all ->
            Zone.of(
                all.nulls(),
                Math.floorDiv(all.min(), unit * SECONDS_PER_DAY) - 1,
                Math.floorDiv(all.max(), unit * SECONDS_PER_DAY) + 1));
  }

  /** Returns the TIME of each value. */
  public Vector times() {
    column.require(type -> !type.equals(DataType.DATE), "a type with a time of day");
    long unit = Slots.perSecond(column.type());
    return Kernel.ofLongs(
        DataType.TIME,
        column.vector(),
        slot ->
            Math.floorMod(wallSecond(slot, unit), SECONDS_PER_DAY) * 1_000_000_000
                + Math.floorMod(slot, unit) * (1_000_000_000 / unit));
  }

  /** Returns a field of each value as an INT. */
  public Vector part(TemporalField field, Chronology calendar) {
    ValueRange range = field instanceof ChronoField plain ? calendar.range(plain) : field.range();
    if (!range.isIntValue()) {
      throw new QuireException(
          "The field " + field + " does not fit an INT; use until() to count units of time");
    }
    if (field.isTimeBased()) {
      return ranged(
          DataType.INT,
          times(),
          slot -> LocalTime.ofNanoOfDay(slot).getLong(field),
          all -> Zone.of(all.nulls(), range.getMinimum(), range.getMaximum()));
    }
    // Rows tend to repeat their days, and some calendars take long over one.
    Vector dates = dates();
    // Each entry is a day in its upper half and that day's value in the lower, or else 0. Threads
    // may race to fill it, and Java allows a long to tear, so the entries are atomic.
    Once<AtomicLongArray> known = new Once<>(() -> new AtomicLongArray(DAYS_REMEMBERED));
    return new Kernel(
        DataType.INT,
        (in, out) -> {
          AtomicLongArray entries = known.get();
          for (int i = 0; i < out.size; i++) {
            if (!out.isNull(i)) {
              long day = in[0].values[i];
              int place = (int) day & (DAYS_REMEMBERED - 1);
              long entry = entries.getOpaque(place);
              if (entry >> 32 != day || entry == 0) {
                entry = (day << 32) | (partOfDay(day, field, calendar) & 0xFFFFFFFFL);
                entries.setOpaque(place, entry);
              }
              out.values[i] = (int) entry;
            }
          }
        },
        dates) {
      @Override
      public Zone summary() {
        Zone all = dates.summary();
        return field == ChronoField.YEAR && calendar.equals(IsoChronology.INSTANCE)
            ? Zone.of(all.nulls(), year(all.min()), year(all.max()))
            : Zone.of(all.nulls(), range.getMinimum(), range.getMaximum());
      }

      @Override
      public boolean mayFail() {
        return !calendar.equals(IsoChronology.INSTANCE) || super.mayFail();
      }
    };
  }

  private static int year(long day) {
    return LocalDate.ofEpochDay(Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, day)))
        .getYear();
  }

  private long partOfDay(long day, TemporalField field, Chronology calendar) {
    try {
      return calendar.dateEpochDay(day).getLong(field);
    } catch (DateTimeException e) {
      throw failure(
          "has no " + field + " in the " + calendar + " calendar", LocalDate.ofEpochDay(day), e);
    }
  }

  /** Returns the DATETIME that the zone's clock shows. */
  public Vector toDateTime() {
    requireDate();
    DataType type = column.type().scale() == 9 ? DataType.DATETIME_NS : DataType.DATETIME;
    return is(TypeKind.INSTANT)
        ? map(type, "has no DATETIME", time -> ((ZonedDateTime) time).toLocalDateTime())
        : Casts.exact(column, type);
  }

  /**
   * Returns the INSTANT at which the zone's clock shows each value, or at which each day starts.
   */
  public Vector toInstant() {
    requireDate();
    if (is(TypeKind.INSTANT)) {
      return column.vector();
    }
    return map(
        column.type().scale() == 9 ? DataType.INSTANT_NS : DataType.INSTANT,
        "is no single moment in " + zone,
        time -> {
          if (time instanceof LocalDate day) {
            return day.atStartOfDay(zone);
          }
          int offsets = zone.getRules().getValidOffsets((LocalDateTime) time).size();
          if (offsets != 1) {
            throw new DateTimeException(
                offsets == 0 ? "the clock skips it" : "the clock shows it twice");
          }
          return ((LocalDateTime) time).atZone(zone);
        });
  }

  /** Returns the start of each value's bucket, with a Duration counted on the zone's clock. */
  public Vector truncate(TemporalAmount step, DayOfWeek weekStart) {
    Steps steps =
        new Steps(
            column,
            step,
            is(TypeKind.INSTANT) ? zone : ZoneOffset.UTC,
            new Steps.Alignment(weekStart, Duration.ZERO));
    if (step instanceof Period || !is(TypeKind.INSTANT) || zone.getRules().isFixedOffset()) {
      return steps.starts(steps.buckets(column.vector()));
    }
    Vector walls = new Clock(column.with(toDateTime()), ZoneOffset.UTC).truncate(step, weekStart);
    return new Kernel(
            column.type(),
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                if (!out.isNull(i)) {
                  LocalDateTime wall =
                      LocalDateTime.ofInstant(
                          Values.instant(walls.type(), in[1].values[i]), ZoneOffset.UTC);
                  Instant moment = Values.instant(column.type(), in[0].values[i]);
                  ZoneOffsetTransition change = zone.getRules().getTransition(wall);
                  out.values[i] =
                      Values.slot(
                          column.type(),
                          change != null && change.isGap()
                              ? change.getInstant()
                              : ZonedDateTime.ofLocal(wall, zone, zone.getRules().getOffset(moment))
                                  .toInstant());
                }
              }
            },
            column.vector(),
            walls)
        .failing();
  }

  /** Adds a Period, which follows the calendar and the zone's clock, or a Duration. */
  public Vector plus(TemporalAmount amount, Chronology calendar) {
    if (amount instanceof Period period) {
      requireDate();
      TemporalAmount own = calendar.period(period.getYears(), period.getMonths(), period.getDays());
      return map(
          column.type(),
          "cannot take a step of " + amount,
          time -> time.with(LocalDate.from(calendar.date(time).plus(own))));
    }
    if (!(amount instanceof Duration) || is(TypeKind.DATE)) {
      throw new QuireException(
          "Column '"
              + column.name()
              + "' is "
              + column.type()
              + " and cannot take a step of "
              + amount
              + "; use a Period");
    }
    return map(column.type(), "cannot take a step of " + amount, time -> time.plus(amount));
  }

  /** Writes each value by a {@link DateTimeFormatter} pattern, with English names. */
  public Vector format(String pattern, Chronology calendar) {
    DateTimeFormatter formatter;
    try {
      formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
      LocalDateTime sample = LocalDateTime.of(2003, 11, 25, 16, 7);
      formatter.formatTo(
          switch (TypeKind.of(column.type())) {
            case DATE -> sample.toLocalDate();
            case TIME -> sample.toLocalTime();
            case DATETIME -> sample;
            default -> sample.atZone(zone);
          },
          new StringBuilder());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new QuireException(
          "Cannot write the "
              + column.type()
              + " column '"
              + column.name()
              + "' as '"
              + pattern
              + "': "
              + e.getMessage(),
          e);
    }
    return map(
        DataType.STRING,
        "cannot be written as " + pattern,
        time -> formatter.format(inCalendar(time, calendar)));
  }

  static Temporal inCalendar(Temporal time, Chronology calendar) {
    if (time instanceof LocalTime || calendar.equals(IsoChronology.INSTANCE)) {
      return time;
    }
    if (time instanceof ZonedDateTime moment) {
      return calendar.zonedDateTime(moment.toInstant(), moment.getZone());
    }
    return time instanceof LocalDate ? calendar.date(time) : calendar.localDateTime(time);
  }

  private Vector map(DataType type, String problem, Function<Temporal, Object> function) {
    return PerValue.of(
        column,
        type,
        value -> {
          try {
            Object result = function.apply(zoned(value));
            return result instanceof ZonedDateTime moment ? moment.toInstant() : result;
          } catch (DateTimeException | ArithmeticException e) {
            throw failure(problem, value, e);
          }
        });
  }

  Temporal zoned(Object value) {
    return value instanceof Instant moment ? moment.atZone(zone) : (Temporal) value;
  }

  private long wallSecond(long slot, long unit) {
    long second = Math.floorDiv(slot, unit);
    return is(TypeKind.INSTANT) && !zone.equals(ZoneOffset.UTC)
        ? second + zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds()
        : second;
  }

  boolean is(TypeKind kind) {
    return TypeKind.of(column.type()) == kind;
  }

  private void requireDate() {
    column.require(type -> !type.equals(DataType.TIME), "a type with a date");
  }

  QuireException failure(String problem, Object value, RuntimeException cause) {
    return new QuireException(
        "The value "
            + Texts.of(value)
            + " of '"
            + column.name()
            + "' "
            + problem
            + ": "
            + cause.getMessage(),
        cause);
  }

  private static Vector ranged(
      DataType type, Vector input, LongUnaryOperator function, UnaryOperator<Zone> bounds) {
    return new Kernel(
        type,
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = out.isNull(i) ? 0 : function.applyAsLong(in[0].values[i]);
          }
        },
        input) {
      @Override
      public Zone summary() {
        return bounds.apply(input.summary());
      }
    };
  }
}
