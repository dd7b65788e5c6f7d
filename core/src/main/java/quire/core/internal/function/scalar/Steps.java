package quire.core.internal.function.scalar;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalAmount;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/**
 * Divides time into numbered buckets. They are counted from the start of 1970, or from the Monday
 * before it if the step is whole weeks, unless an {@link Alignment} moves them.
 */
public final class Steps {

  private static final long NANOS_PER_DAY = 86_400_000_000_000L;
  private static final double DAYS_PER_MONTH = 365.2425 / 12;
  private final Named time;
  private final TemporalAmount step;
  private final Alignment alignment;
  private final ZoneId zone;
  private final long nanosPerSlot;
  // The slots in a bucket if all buckets are equally long, and otherwise 0.
  private final long length;
  // The slots in a bucket by the zone's clock, if a Duration follows that clock, and otherwise 0.
  private final long onClock;
  private final LocalDate firstDay;
  private final long origin;

  /**
   * Where buckets start.
   *
   * @param weekStart the first day of a bucket of whole weeks
   * @param offset how much later than otherwise each starts, on the zone's clock
   */
  public record Alignment(DayOfWeek weekStart, TemporalAmount offset) {
    public static final Alignment USUAL = new Alignment(DayOfWeek.MONDAY, Duration.ZERO);
  }

  /** Checks that a step, a {@link Period} or a {@link Duration}, suits a column and a zone. */
  public Steps(Named time, TemporalAmount step, ZoneId zone) {
    this(time, step, zone, Alignment.USUAL);
  }

  public Steps(Named time, TemporalAmount step, ZoneId zone, Alignment alignment) {
    this(time, step, zone, alignment, Instant.EPOCH);
  }

  private Steps(
      Named time, TemporalAmount step, ZoneId zone, Alignment alignment, Instant earliest) {
    this.alignment = alignment;
    this.time = time.require(DataType::isTemporal, "a date or a time");
    this.step = step;
    this.zone = zone;
    DataType type = time.type();
    if (!zone.normalized().equals(ZoneOffset.UTC)) {
      time.require(
          any -> TypeKind.of(type) == TypeKind.INSTANT, "INSTANT, the type that has a zone,");
    }
    nanosPerSlot = type.equals(DataType.DATE) ? NANOS_PER_DAY : Slots.powerOfTen(9 - type.scale());
    long perDay = NANOS_PER_DAY / nanosPerSlot;
    boolean weeks;
    if (step instanceof Period period && !period.isZero() && !period.isNegative()) {
      time.require(any -> !type.equals(DataType.TIME), "a type with a date");
      boolean days = period.toTotalMonths() == 0;
      weeks = days && period.getDays() % 7 == 0;
      onClock = 0;
      length =
          days && zone.getRules().isFixedOffset() ? slots(Duration.ofDays(period.getDays())) : 0;
    } else if (step instanceof Duration duration && !duration.isZero() && !duration.isNegative()) {
      long slots = slots(duration);
      onClock = drifts(duration, zone.getRules(), earliest) ? slots : 0;
      length = slots - onClock;
      weeks = slots % (7 * perDay) == 0;
    } else {
      throw new QuireException("A step must be a Period or a Duration above zero, not " + step);
    }
    firstDay =
        weeks
            ? LocalDate.EPOCH.with(TemporalAdjusters.previousOrSame(alignment.weekStart))
            : LocalDate.EPOCH;
    long offset = zone.getRules().getOffset(earliest).getTotalSeconds() * 1_000_000_000L;
    origin = firstDay.toEpochDay() * perDay - offset / nanosPerSlot + shift();
  }

  /**
   * Checks the offset, and returns it in slots. One of months is only a first guess at a bucket.
   */
  private long shift() {
    TemporalAmount offset = alignment.offset;
    if (offset instanceof Duration duration) {
      return slots(duration);
    }
    if (offset instanceof Period period
        && (period.toTotalMonths() == 0
            || (step instanceof Period own && own.toTotalMonths() > 0))) {
      return roughly(period);
    }
    throw new QuireException("Steps of " + step + " cannot have an offset of " + offset);
  }

  /** Returns the slots in a Duration or in a Period of days that all have one length, or else 0. */
  private long fixed(TemporalAmount span) {
    if (span instanceof Period period) {
      return period.toTotalMonths() == 0 && !mayChangeClock()
          ? slots(Duration.ofDays(period.getDays()))
          : 0;
    }
    return onClock == 0 && (length > 0 || !mayChangeClock()) ? slots((Duration) span) : 0;
  }

  /** Returns whether steps of one length would leave their hours when the clock changes. */
  private static boolean drifts(Duration step, ZoneRules rules, Instant earliest) {
    Stream<Duration> listed =
        rules.getTransitions().stream()
            .filter(change -> change.getInstant().isAfter(earliest))
            .map(ZoneOffsetTransition::getDuration);
    Stream<Duration> yearly =
        rules.getTransitionRules().stream().map(rule -> rule.createTransition(2000).getDuration());
    return step.toHours() > 0
        && Stream.concat(listed, yearly)
            .anyMatch(shift -> shift.toSeconds() % step.toSeconds() != 0);
  }

  /** Returns the slots in a Period whose months have their mean length. */
  private long roughly(Period period) {
    return slots(
        Duration.ofDays(
            period.getDays() + (long) ((double) period.toTotalMonths() * DAYS_PER_MONTH)));
  }

  private long slots(Duration duration) {
    BigInteger[] slots =
        BigInteger.valueOf(duration.getSeconds())
            .multiply(BigInteger.valueOf(1_000_000_000))
            .add(BigInteger.valueOf(duration.getNano()))
            .divideAndRemainder(BigInteger.valueOf(nanosPerSlot));
    if (slots[1].signum() != 0 || slots[0].bitLength() > 62) {
      throw new QuireException(
          "Column '" + time.name() + "' is " + time.type() + " and cannot go in steps of " + step);
    }
    return slots[0].longValue();
  }

  public Named time() {
    return time;
  }

  /** Returns the slots in a bucket if all buckets are equally long, and otherwise 0. */
  public long length() {
    return length;
  }

  public ZoneId zone() {
    return zone;
  }

  public Alignment alignment() {
    return alignment;
  }

  public TemporalAmount step() {
    return step;
  }

  /** Returns whether the zone's clock changes, which can leave a day with no moment in it. */
  public boolean mayChangeClock() {
    return !zone.getRules().isFixedOffset();
  }

  /** Returns these steps with a fixed length counted from midnight on the clock of a moment. */
  public Steps startingAt(long slot) {
    return new Steps(time, step, zone, alignment, Values.instant(time.type(), slot));
  }

  /** Returns the bucket of each time. */
  public Vector buckets(Vector times) {
    return new Kernel(
            DataType.LONG,
            (in, out) -> {
              long bucket = 0;
              long from = 0;
              long to = 0;
              for (int i = 0; i < out.size; i++) {
                long slot = in[0].values[i];
                if ((slot < from || slot >= to) && !out.isNull(i)) {
                  bucket = bucketOf(slot);
                  from = start(bucket);
                  to = length == 0 ? start(bucket + 1) : from + length;
                }
                out.values[i] = bucket;
              }
            },
            times)
        .failing();
  }

  /** Returns the first moment of each bucket. */
  public Vector starts(Vector buckets) {
    return Kernel.ofLongs(time.type(), buckets, this::start).failing();
  }

  /** Returns the moment that lies a span after the start of each bucket. */
  public Vector ends(Vector buckets, TemporalAmount span) {
    long fixed = fixed(span);
    return Kernel.ofLongs(time.type(), buckets, bucket -> end(bucket, span, fixed)).failing();
  }

  /** Returns for each time the first bucket whose start is less than a span before it. */
  public Vector firstReaching(Vector times, TemporalAmount span) {
    long fixed = fixed(span);
    long about = span instanceof Period period ? roughly(period) : slots((Duration) span);
    return Kernel.ofLongs(
            DataType.LONG,
            times,
            slot -> {
              long bucket = bucketOf(slot - about);
              while (end(bucket, span, fixed) > slot) {
                bucket--;
              }
              while (end(bucket, span, fixed) <= slot) {
                bucket++;
              }
              return bucket;
            })
        .failing();
  }

  private long end(long bucket, TemporalAmount span, long fixed) {
    try {
      if (fixed > 0) {
        return Math.addExact(start(bucket), fixed);
      }
      if (step instanceof Period period && span instanceof Period whole) {
        // The offset comes last, so that a month from one month's end is the next one's.
        return slotOf(dayOf(bucket, period).plus(whole).atStartOfDay().plus(alignment.offset));
      }
      LocalDateTime wall =
          time.type().equals(DataType.DATE)
              ? LocalDate.ofEpochDay(start(bucket)).atStartOfDay()
              : LocalDateTime.ofInstant(Values.instant(time.type(), start(bucket)), zone);
      return slotOf(wall.plus(span));
    } catch (ArithmeticException | DateTimeException e) {
      throw overflow(e);
    }
  }

  private long bucketOf(long slot) {
    if (length > 0) {
      return Math.floorDiv(slot - origin, length);
    }
    long bucket = onClock > 0 ? Math.floorDiv(slot - origin, onClock) : nearPeriod(slot);
    while (start(bucket) > slot) {
      bucket--;
    }
    while (start(bucket + 1) <= slot) {
      bucket++;
    }
    return bucket;
  }

  private long nearPeriod(long slot) {
    Period period = (Period) step;
    double days =
        ((double) slot - (double) origin) * (double) nanosPerSlot / (double) NANOS_PER_DAY;
    return (long)
        Math.floor(days / ((double) period.toTotalMonths() * DAYS_PER_MONTH + period.getDays()));
  }

  /** Returns the first moment at which the zone's clock has reached a time. */
  private Instant reached(LocalDateTime wall) {
    ZoneOffsetTransition change = zone.getRules().getTransition(wall);
    return change != null && change.isGap() ? change.getInstant() : wall.atZone(zone).toInstant();
  }

  private long start(long bucket) {
    try {
      if (length > 0) {
        return Math.addExact(origin, Math.multiplyExact(bucket, length));
      }
      if (onClock > 0) {
        Duration passed =
            Duration.between(
                Instant.EPOCH, Values.instant(time.type(), Math.multiplyExact(bucket, onClock)));
        return slotOf(firstDay.atStartOfDay().plus(passed).plus(alignment.offset));
      }
      return slotOf(dayOf(bucket, (Period) step).atStartOfDay().plus(alignment.offset));
    } catch (ArithmeticException | DateTimeException e) {
      throw overflow(e);
    }
  }

  private LocalDate dayOf(long bucket, Period period) {
    return firstDay.plusMonths(bucket * period.toTotalMonths()).plusDays(bucket * period.getDays());
  }

  private long slotOf(LocalDateTime wall) {
    return time.type().equals(DataType.DATE)
        ? Math.toIntExact(wall.toLocalDate().toEpochDay())
        : Values.slot(time.type(), reached(wall));
  }

  private QuireException overflow(RuntimeException cause) {
    return new QuireException(
        "A bucket of " + step + " in column '" + time.name() + "' would overflow " + time.type(),
        cause);
  }
}
