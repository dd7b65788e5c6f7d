package quire.core.internal.function.scalar;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.Chronology;
import java.time.chrono.IsoChronology;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Counts, adds and subtracts times in units. Units of one length take no java.time objects. */
final class TimeUnits {
  private static final Set<ChronoUnit> OF_EPOCHS = EnumSet.range(ChronoUnit.NANOS, ChronoUnit.DAYS);

  private TimeUnits() {}

  /** Returns the slots in a unit if that is whole and always the same, and otherwise 0. */
  private static long length(Clock clock, DataType type, ChronoUnit unit) {
    boolean steady =
        unit.isTimeBased()
            || ((unit == ChronoUnit.DAYS || unit == ChronoUnit.WEEKS)
                && (TypeKind.of(type) != TypeKind.INSTANT
                    || clock.zone().getRules().isFixedOffset()));
    return steady ? unit.getDuration().toNanos() / nanos(type) : 0;
  }

  private static long nanos(DataType type) {
    return type.equals(DataType.DATE)
        ? Duration.ofDays(1).toNanos()
        : Slots.powerOfTen(9 - type.scale());
  }

  private static void check(Clock clock, DataType type, ChronoUnit unit) {
    Temporal sample =
        clock.is(TypeKind.DATE)
            ? LocalDate.EPOCH
            : clock.is(TypeKind.TIME) ? LocalTime.NOON : LocalDateTime.MIN;
    if (!sample.isSupported(unit)) {
      throw new QuireException(
          "Column '"
              + clock.column().name()
              + "' is "
              + type
              + " and cannot be counted in "
              + unit);
    }
  }

  private static Temporal read(Clock clock, DataType type, Batch batch, int i) {
    return clock.zoned(requireNonNull(Values.get(type, batch, i)));
  }

  /** Returns the whole units from each value to another of the same type, as a LONG. */
  static Vector until(Clock clock, Named end, ChronoUnit unit, Chronology calendar) {
    List<Vector> both = Operands.unify("subtract", List.of(clock.column(), end));
    DataType type = both.get(0).type();
    check(clock, type, unit);
    long length = calendar.equals(IsoChronology.INSTANCE) ? length(clock, type, unit) : 0;
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long a = in[0].values[i];
            long b = in[1].values[i];
            if (length > 0 && ((a ^ b) & (b ^ (b - a))) >= 0) {
              out.values[i] = (b - a) / length;
            } else if (!out.isNull(i)) {
              Temporal from = read(clock, type, in[0], i);
              try {
                out.values[i] =
                    Clock.inCalendar(from, calendar)
                        .until(Clock.inCalendar(read(clock, type, in[1], i), calendar), unit);
              } catch (DateTimeException | ArithmeticException e) {
                throw clock.failure(
                    "is too far from '" + end.name() + "' to count in " + unit, from, e);
              }
            }
          }
        };
    return new Kernel(DataType.LONG, loop, both.get(0), both.get(1)).failing();
  }

  /** Adds to each value its own number of units. A TIME wraps at midnight. */
  static Vector plus(Clock clock, Named amounts, ChronoUnit unit, Chronology calendar) {
    Named column = clock.column();
    DataType type = column.type();
    check(clock, type, unit);
    amounts.require(DataType::isInteger, "an integer");
    long length = type.equals(DataType.TIME) ? 0 : length(clock, type, unit);
    long most = Slots.max(type);
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            if (out.isNull(i)) {
              continue;
            }
            long count = in[1].values[i];
            try {
              if (length > 0) {
                out.values[i] = Math.addExact(in[0].values[i], Math.multiplyExact(count, length));
                if (out.values[i] > most || out.values[i] < ~most) {
                  throw new ArithmeticException("the result is out of range");
                }
              } else {
                Temporal time = read(clock, type, in[0], i);
                Temporal moved =
                    unit.isTimeBased()
                        ? time.plus(count, unit)
                        : time.with(LocalDate.from(calendar.date(time).plus(count, unit)));
                Values.set(
                    column.field(),
                    out,
                    i,
                    moved instanceof ZonedDateTime at ? at.toInstant() : moved);
              }
            } catch (DateTimeException | ArithmeticException e) {
              throw clock.failure(
                  "cannot take a step of " + count + " " + unit, read(clock, type, in[0], i), e);
            }
          }
        };
    return new Kernel(type, loop, column.vector(), amounts.vector()).failing();
  }

  /** Returns the exact seconds from a start to each value, with the digits of the finer type. */
  static Vector secondsSince(Clock clock, Named start) {
    List<Vector> both = Operands.unify("subtract", List.of(clock.column(), start));
    DataType from = both.get(0).type();
    boolean wide = from.scale() == 9;
    DataType type = wide ? DataType.decimal(20, 9) : DataType.decimal(18, 6);
    long factor = wide ? 1 : nanos(from) / 1000;
    long most = wide ? 0 : Slots.max(type) / factor;
    Kernel.Loop loop =
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            long a = in[0].values[i];
            long b = in[1].values[i];
            out.values[i] = (a - b) * factor;
            if (wide) {
              out.setWide(i, a < b ? -1 : 0, a - b);
            } else if (Long.compareUnsigned(a < b ? b - a : a - b, most) > 0 && !out.isNull(i)) {
              throw clock.failure(
                  "is too far from '" + start.name() + "'",
                  read(clock, from, in[0], i),
                  new ArithmeticException("the seconds do not fit " + type));
            }
          }
        };
    return new Kernel(type, loop, both.get(0), both.get(1)).failingIf(!wide);
  }

  private static long ofEpoch(ChronoUnit unit) {
    if (!OF_EPOCHS.contains(unit)) {
      throw new QuireException("Epoch numbers count days or a shorter unit, not " + unit);
    }
    return unit.getDuration().toNanos();
  }

  /**
   * Returns the whole units since 1970 in UTC, rounded down, or the days on the zone's calendar.
   */
  static Vector toEpoch(Clock clock, ChronoUnit unit) {
    long length = ofEpoch(unit);
    Named column =
        clock.column().require(type -> !type.equals(DataType.TIME), "a type with a date");
    Vector times =
        unit == ChronoUnit.DAYS
            ? clock.dates()
            : clock.zone().normalized().equals(ZoneOffset.UTC)
                ? column.vector()
                : clock.toInstant();
    long own = nanos(times.type());
    if (own <= length) {
      long divisor = length / own;
      return Kernel.ofLongs(DataType.LONG, times, slot -> Math.floorDiv(slot, divisor));
    }
    return scaled(column, times, own / length, DataType.LONG);
  }

  /** Returns the INSTANT, or for days the DATE, that some units after 1970 stand for. */
  static Vector fromEpoch(Named numbers, ChronoUnit unit) {
    long length = ofEpoch(unit);
    DataType type =
        switch (unit) {
          case NANOS -> DataType.INSTANT_NS;
          case DAYS -> DataType.DATE;
          default -> DataType.INSTANT;
        };
    long factor = length / nanos(type);
    if (numbers.requireNumeric().type().isInteger() || unit == ChronoUnit.DAYS) {
      return scaled(numbers, Casts.exact(numbers, DataType.LONG), factor, type);
    }
    Vector slots = Arithmetic.TIMES.of(numbers.vector(), Constant.of(factor));
    return scaled(numbers, RoundingCasts.of(numbers.with(slots), DataType.LONG, false), 1, type);
  }

  private static Vector scaled(Named column, Vector slots, long factor, DataType type) {
    long most = Slots.max(type) / factor;
    long least = Slots.min(type) / factor;
    return Kernel.ofLongs(
            type,
            slots,
            slot -> {
              if (slot > most || slot < least) {
                Batch one = new Batch().reset(1);
                one.values[0] = slot;
                throw new QuireException(
                    "The value %s of '%s' is out of the range of %s in that unit"
                        .formatted(
                            Texts.of(Values.get(slots.type(), one, 0)), column.name(), type));
              }
              return slot * factor;
            })
        .failing();
  }
}
