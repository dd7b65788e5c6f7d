package quire.sql.internal.jdbc;

import static java.util.Map.entry;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.NestedValues;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.SqlSpelling;
import quire.core.internal.function.text.Spans;

/**
 * Converts between the engine's values and the classes that JDBC's callers use. Only a floating
 * type rounds. The classes of {@code java.sql} are in a calendar's zone, or else in the JVM's.
 */
final class JavaValues {
  private static final Map<Class<?>, Function<Object, Object>> PLAIN =
      Map.ofEntries(
          entry(String.class, JavaValues::text),
          entry(Boolean.class, JavaValues::truth),
          entry(Byte.class, value -> number(value).byteValueExact()),
          entry(Short.class, value -> number(value).shortValueExact()),
          entry(Integer.class, value -> number(value).intValueExact()),
          entry(Long.class, value -> number(value).longValueExact()),
          entry(BigInteger.class, value -> number(value).toBigIntegerExact()),
          entry(BigDecimal.class, JavaValues::number),
          entry(Float.class, JavaValues::single),
          entry(Double.class, JavaValues::real),
          entry(byte[].class, JavaValues::bytes),
          entry(InputStream.class, value -> new ByteArrayInputStream(bytes(value))),
          entry(Reader.class, value -> new StringReader(text(value))),
          entry(UUID.class, value -> UUID.fromString((String) value)),
          entry(LocalDate.class, value -> local(value).toLocalDate()),
          entry(LocalTime.class, JavaValues::time),
          entry(LocalDateTime.class, JavaValues::local),
          entry(Instant.class, value -> local(value).toInstant(ZoneOffset.UTC)),
          entry(OffsetDateTime.class, value -> local(value).atOffset(ZoneOffset.UTC)),
          entry(ZonedDateTime.class, value -> local(value).atZone(ZoneOffset.UTC)));

  private JavaValues() {}

  /** Returns a value of a column as an object of a class. */
  @SuppressWarnings("unchecked") // Class.cast would refuse the wrapper of a primitive class.
  static <T> T toJdbc(Object value, Class<T> type, @Nullable Calendar calendar)
      throws SQLException {
    if (type.isInstance(value)) {
      return type.cast(
          type == Object.class && value instanceof Instant moment
              ? moment.atOffset(ZoneOffset.UTC)
              : value);
    }
    try {
      Function<Object, Object> plain = PLAIN.get(Values.wrap(type));
      return (T) (plain != null ? plain.apply(value) : legacy(value, type, calendar));
    } catch (ArithmeticException e) {
      throw Errors.of(
          "22003",
          "The value "
              + Spans.show(text(value))
              + " does not fit "
              + type.getSimpleName()
              + " exactly");
    } catch (ClassCastException | IllegalArgumentException | DateTimeException e) {
      throw Errors.of(
          "22018",
          "Cannot read the value " + Spans.show(text(value)) + " as " + type.getSimpleName());
    }
  }

  /** Returns a parameter as a value that a column can hold. */
  static @Nullable Object fromJdbc(@Nullable Object value, @Nullable Calendar calendar)
      throws SQLException {
    if (value instanceof Timestamp stamp) {
      return calendar == null ? stamp.toLocalDateTime() : inZone(stamp.toInstant(), calendar);
    } else if (value instanceof Date date) {
      return calendar == null
          ? date.toLocalDate()
          : inZone(Instant.ofEpochMilli(date.getTime()), calendar).toLocalDate();
    } else if (value instanceof Time time) {
      return inZone(Instant.ofEpochMilli(time.getTime()), calendar).toLocalTime();
    } else if (value instanceof java.util.Date moment) {
      return moment.toInstant();
    } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Instant.from((TemporalAccessor) value);
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID) {
      return value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Array array) {
      return fromJdbc(array.getArray(), calendar);
    } else if (value instanceof QuireStruct struct) {
      return struct.fields();
    } else if (value != null && NestedValues.isNested(value)) {
      return nested(value, calendar);
    } else if (value != null && !PLAIN.containsKey(value.getClass())) {
      throw Errors.unsupported("a parameter of " + value.getClass());
    }
    return value;
  }

  /** Returns a copy, which the caller cannot change before the statement runs. */
  private static @Nullable Object nested(Object value, @Nullable Calendar calendar)
      throws SQLException {
    Collection<?> elements = NestedValues.elements(value);
    if (elements == null) {
      return new LinkedHashMap<>(Objects.requireNonNull(NestedValues.fields(value)));
    }
    List<@Nullable Object> copy = new ArrayList<>();
    for (Object element : elements) {
      copy.add(fromJdbc(element, calendar));
    }
    return copy;
  }

  /** Returns a parameter as a value of one of {@link java.sql.Types}. */
  static @Nullable Object fromJdbcAs(@Nullable Object given, int code) throws SQLException {
    Object value = fromJdbc(given, null);
    if (value == null) {
      return null;
    }
    Class<?> type =
        switch (code) {
          case Types.BOOLEAN, Types.BIT -> Boolean.class;
          case Types.TINYINT -> Byte.class;
          case Types.SMALLINT -> Short.class;
          case Types.INTEGER -> Integer.class;
          case Types.BIGINT -> Long.class;
          case Types.REAL -> Float.class;
          case Types.FLOAT, Types.DOUBLE -> Double.class;
          case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
          case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR ->
              String.class;
          case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> byte[].class;
          case Types.DATE -> LocalDate.class;
          case Types.TIME -> LocalTime.class;
          case Types.TIMESTAMP -> LocalDateTime.class;
          case Types.TIMESTAMP_WITH_TIMEZONE -> Instant.class;
          case Types.OTHER, Types.JAVA_OBJECT, Types.ARRAY, Types.STRUCT -> value.getClass();
          default -> throw Errors.unsupported("a parameter of the JDBC type " + code);
        };
    return toJdbc(value, type, null);
  }

  private static Object legacy(Object value, Class<?> type, @Nullable Calendar calendar) {
    // Without a calendar, valueOf keeps the fields of dates before 1582, where the two APIs part.
    if (type == Timestamp.class || type == java.util.Date.class) {
      if (value instanceof Instant moment) {
        return Timestamp.from(moment);
      }
      return calendar == null
          ? Timestamp.valueOf(local(value))
          : Timestamp.from(at(local(value), calendar));
    }
    Object local = value instanceof Instant moment ? inZone(moment, calendar) : value;
    if (type == Date.class) {
      LocalDate date = local(local).toLocalDate();
      return calendar == null
          ? Date.valueOf(date)
          : new Date(at(date.atStartOfDay(), calendar).toEpochMilli());
    }
    if (type == Time.class) {
      return new Time(at(time(local).atDate(LocalDate.EPOCH), calendar).toEpochMilli());
    }
    throw new IllegalArgumentException();
  }

  private static ZoneId zone(@Nullable Calendar calendar) {
    return calendar == null ? ZoneId.systemDefault() : calendar.getTimeZone().toZoneId();
  }

  private static Instant at(LocalDateTime local, @Nullable Calendar calendar) {
    return local.atZone(zone(calendar)).toInstant();
  }

  private static LocalDateTime inZone(Instant moment, @Nullable Calendar calendar) {
    return LocalDateTime.ofInstant(moment, zone(calendar));
  }

  private static String text(Object value) {
    if (value instanceof List || value instanceof Map) {
      return SqlSpelling.text(value);
    }
    if (value instanceof LocalDateTime) {
      return Texts.of(value).replace('T', ' ');
    }
    return value instanceof Instant ? text(local(value)) + "+00" : Texts.of(value);
  }

  private static byte[] bytes(Object value) {
    return value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
  }

  private static BigDecimal number(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return value instanceof BigDecimal exact ? exact : new BigDecimal(text(value).strip());
  }

  private static double real(Object value) {
    return (value instanceof Number number ? number : number(value)).doubleValue();
  }

  private static float single(Object value) {
    double real = real(value);
    if (Double.isFinite(real) && Float.isInfinite((float) real)) {
      throw new ArithmeticException();
    }
    return (float) real;
  }

  private static boolean truth(Object value) {
    if (value instanceof String text && text.strip().matches("(?i)true|false")) {
      return Boolean.parseBoolean(text.strip());
    }
    return number(value).signum() != 0;
  }

  private static LocalTime time(Object value) {
    if (value instanceof String text) {
      return LocalTime.parse(text.strip());
    }
    return value instanceof LocalTime time ? time : local(value).toLocalTime();
  }

  /** Returns a date as its start, and an instant as it is in UTC. */
  private static LocalDateTime local(Object value) {
    if (value instanceof String text) {
      String iso = text.strip().replace(' ', 'T');
      return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
    }
    if (value instanceof Instant moment) {
      return LocalDateTime.ofInstant(moment, ZoneOffset.UTC);
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
  }
}
