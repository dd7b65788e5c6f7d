package quire.dsl.internal.records;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Conversions;

/** Makes single values of the classes that components have, from cells that are not null. */
final class CellReaders {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private CellReaders() {}

  /**
   * Returns the conversion of a column's cells, for one thread. It throws if a value does not fit.
   *
   * @throws QuireException if no value of that type would
   */
  static UnaryOperator<Object> of(Field column, Class<?> wanted) {
    DataType type = column.type();
    if (wanted.isEnum()) {
      Types.requireClass(column, String.class);
      return constants(wanted);
    }
    if (wanted == UUID.class) {
      Types.require(column, type.equals(DataType.STRING) || type.equals(DataType.BINARY), "STRING");
      return CellReaders::uuid;
    }
    if (wanted == Duration.class) {
      Types.require(column, type.isNumeric(), "a number of seconds");
      return CellReaders::duration;
    }
    if (wanted == OffsetDateTime.class || wanted == ZonedDateTime.class) {
      Types.require(
          column, TypeKind.of(type) == TypeKind.INSTANT, "INSTANT, from dt().toInstant(),");
      ZoneId zone = zone(column);
      return wanted == ZonedDateTime.class
          ? cell -> ((Instant) cell).atZone(zone)
          : cell -> OffsetDateTime.ofInstant((Instant) cell, zone);
    }
    if (type.isNumeric()
        && Number.class.isAssignableFrom(wanted)
        && !wanted.isAssignableFrom(type.javaClass())) {
      return wanted == BigDecimal.class
          ? CellReaders::decimal
          : numbers(Values.typeOfClass(wanted));
    }
    Types.requireClass(column, wanted);
    return cell -> cell;
  }

  private static ZoneId zone(Field column) {
    String zone = column.metadata().getOrDefault(JavaType.ZONE, "Z");
    try {
      return ZoneId.of(zone);
    } catch (DateTimeException e) {
      throw new QuireException(
          "The zone '" + zone + "' of column '" + column.name() + "' is unknown", e);
    }
  }

  private static UnaryOperator<Object> constants(Class<?> wanted) {
    Map<String, Object> byName = new LinkedHashMap<>();
    for (Object constant : wanted.getEnumConstants()) {
      byName.put(((Enum<?>) constant).name(), constant);
    }
    return cell -> {
      Object constant = byName.get((String) cell);
      if (constant == null) {
        throw Names.unknown(wanted.getSimpleName() + " constant", (String) cell, byName.keySet());
      }
      return constant;
    };
  }

  private static UnaryOperator<Object> numbers(DataType to) {
    if (to.equals(DataType.DOUBLE)) {
      return cell -> ((Number) cell).doubleValue();
    }
    Batch one = new Batch();
    return cell -> {
      boolean fits = Values.trySet(to, one.reset(1), 0, Conversions.number((Number) cell, to));
      Object value = fits ? Values.get(to, one, 0) : null;
      if (value == null) {
        throw unfit(cell, to.javaClass());
      }
      return value;
    };
  }

  private static BigDecimal decimal(Object cell) {
    if (!Double.isFinite(((Number) cell).doubleValue())) {
      throw unfit(cell, BigDecimal.class);
    }
    return new BigDecimal(Texts.of(cell));
  }

  private static Duration duration(Object cell) {
    try {
      BigDecimal seconds = new BigDecimal(Texts.of(cell));
      // A floating number stands for whatever is nearest, and a decimal for just its digits.
      RoundingMode mode =
          cell instanceof BigDecimal ? RoundingMode.UNNECESSARY : RoundingMode.HALF_EVEN;
      BigDecimal[] parts = seconds.setScale(9, mode).divideAndRemainder(BigDecimal.ONE);
      return Duration.ofSeconds(
          parts[0].longValueExact(), parts[1].movePointRight(9).longValueExact());
    } catch (ArithmeticException | NumberFormatException e) {
      throw unfit(cell, Duration.class);
    }
  }

  private static UUID uuid(Object cell) {
    if (cell instanceof byte[] bytes && bytes.length == 2 * Long.BYTES) {
      BigInteger whole = new BigInteger(bytes);
      return new UUID(whole.shiftRight(Long.SIZE).longValue(), whole.longValue());
    }
    if (cell instanceof String text && UUID_TEXT.matcher(text).matches()) {
      return UUID.fromString(text);
    }
    throw unfit(cell, UUID.class);
  }

  private static QuireException unfit(Object cell, Class<?> wanted) {
    return new QuireException("No " + wanted.getSimpleName() + " can hold " + Texts.of(cell));
  }
}
