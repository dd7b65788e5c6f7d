package quire.io.internal.jdbc;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Values;

/** Dates and times as databases have them. Infinity is the last value that a type can hold. */
final class Times {
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[uuuu-M-d['T'][ ]]")
          .appendOptional(DateTimeFormatter.ISO_LOCAL_TIME)
          .parseLenient()
          .appendPattern("[ ]")
          .optionalStart()
          .appendOffset("+HH:mm:ss", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final LocalDate LAST_DAY = LocalDate.ofEpochDay(Integer.MAX_VALUE);
  private static final LocalDate FIRST_DAY = LocalDate.ofEpochDay(-Integer.MAX_VALUE);
  private static final Instant LAST = Values.instant(DataType.INSTANT, Long.MAX_VALUE);
  private static final Instant FIRST = Values.instant(DataType.INSTANT, -Long.MAX_VALUE);

  private Times() {}

  /** Returns the date, time, timestamp or instant that ISO text stands for, or null. */
  static @Nullable Temporal parse(String text) {
    try {
      Temporal time =
          (Temporal)
              ISO.parseBest(
                  text.strip().replace('/', '-'),
                  Instant::from,
                  LocalDateTime::from,
                  LocalDate::from,
                  LocalTime::from);
      return time instanceof LocalTime && text.matches(".*[-+zZ].*") ? null : time;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Returns the value that stands for infinity, or for minus infinity, in a type. */
  static Temporal infinite(DataType type, boolean late) {
    Instant moment = late ? LAST : FIRST;
    return switch (TypeKind.of(type)) {
      case DATE -> late ? LAST_DAY : FIRST_DAY;
      case DATETIME -> LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
      default -> moment;
    };
  }

  /** Returns 1 for infinity, -1 for minus infinity, and otherwise 0. */
  static int infinity(Temporal time) {
    Object value = time instanceof LocalDateTime local ? utc(local) : time;
    if (value.equals(LAST) || value.equals(LAST_DAY)) {
      return 1;
    }
    return value.equals(FIRST) || value.equals(FIRST_DAY) ? -1 : 0;
  }

  /** Returns the extreme of a value's class, which is how PostgreSQL's driver spells infinity. */
  static Temporal javaExtreme(Temporal like, boolean late) {
    if (like instanceof LocalDate) {
      return late ? LocalDate.MAX : LocalDate.MIN;
    }
    if (like instanceof LocalDateTime) {
      return late ? LocalDateTime.MAX : LocalDateTime.MIN;
    }
    return late ? OffsetDateTime.MAX : OffsetDateTime.MIN;
  }

  /** Returns the digits that a value needs after the point of its seconds. */
  static int fractionDigits(Temporal time) {
    return time.isSupported(ChronoField.NANO_OF_SECOND)
        ? BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9).stripTrailingZeros().scale()
        : 0;
  }

  /** Returns a value as another kind, with UTC for a missing zone, or null if a part is lost. */
  static @Nullable Temporal as(DataType type, Temporal time) {
    if (time instanceof LocalTime || type.equals(DataType.TIME)) {
      return type.javaClass().isInstance(time) ? time : null;
    }
    LocalDateTime local = local(time);
    return switch (TypeKind.of(type)) {
      case DATE -> local.toLocalTime().equals(LocalTime.MIDNIGHT) ? local.toLocalDate() : null;
      case DATETIME -> local;
      default -> utc(local);
    };
  }

  /** Returns a date, timestamp or instant on the clock of UTC. */
  static LocalDateTime local(Temporal time) {
    if (time instanceof Instant moment) {
      return LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
    }
    return time instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) time;
  }

  private static Instant utc(LocalDateTime local) {
    return local.toInstant(ZoneOffset.UTC);
  }
}
