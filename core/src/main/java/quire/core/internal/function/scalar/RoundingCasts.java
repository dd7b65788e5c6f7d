package quire.core.internal.function.scalar;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Spans;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The casts of SQL, which round to what the type can hold. An INSTANT is seen in UTC. */
final class RoundingCasts {
  private RoundingCasts() {}

  /** Casts a column. A value that does not convert is null if {@code lenient}, or else an error. */
  static Vector of(Named column, DataType to, boolean lenient) {
    DataType from = column.type();
    boolean numbers = isNumber(from) && isNumber(to);
    if (from.equals(to) || (numbers && to.equals(DataType.DOUBLE))) {
      return Conversions.cast(column, to, false);
    }
    if (from.isNested() && to.isNested()) {
      return NestedCasts.convert(column, to, (part, type) -> of(part, type, lenient));
    }
    boolean widens = numbers && Types.widen(from, to).filter(to::equals).isPresent();
    boolean exact =
        (from.isInteger() && Types.isExact(to))
            || (from.equals(DataType.DATE) && TypeKind.of(to) == TypeKind.DATETIME);
    if (widens || (exact && !lenient)) {
      return Casts.exact(column, to);
    }
    if (isMoment(from) && to.equals(DataType.DATE)) {
      return new Clock(column, ZoneOffset.UTC).dates();
    }
    if (isMoment(from) && isMoment(to) && from.scale() == to.scale()) {
      return Casts.relabel(column.vector(), to);
    }
    boolean times =
        (isMoment(from) && to.isTemporal()) || (from.equals(DataType.DATE) && isMoment(to));
    if (!(numbers || times || from.equals(DataType.STRING) || to.equals(DataType.STRING))) {
      throw new QuireException("Cannot cast " + from + " to " + to);
    }
    boolean safe =
        to.equals(DataType.STRING)
            || (numbers && !from.isFloating() && !Types.isExact(to))
            || (Types.isExact(from)
                && Types.isExact(to)
                && to.precision() - to.scale() > from.precision() - from.scale() + 1);
    return new PerValue(
            to,
            column.vector(),
            (in, i, out, j) -> {
              Object value = requireNonNull(Values.get(from, in, i));
              Object result = convert(value, to);
              if (result == null || !Values.trySet(to, out, j, result)) {
                if (!lenient) {
                  throw new QuireException(
                      "The value %s of '%s' does not convert to %s"
                          .formatted(Spans.show(SqlSpelling.text(value)), column.name(), to));
                }
                out.setNull(j);
              }
            })
        .failingIf(!lenient && !safe);
  }

  private static boolean isNumber(DataType type) {
    return type.isNumeric() || type.equals(DataType.BOOL);
  }

  private static boolean isMoment(DataType type) {
    return TypeKind.of(type) == TypeKind.DATETIME || TypeKind.of(type) == TypeKind.INSTANT;
  }

  static @Nullable Object convert(Object value, DataType to) {
    if (to.isNested()) {
      return NestedSpelling.read((String) value, to);
    }
    if (to.equals(DataType.STRING)) {
      return SqlSpelling.text(value);
    }
    try {
      Object read = value instanceof String text ? SqlSpelling.read(text, to) : value;
      if (read instanceof Boolean truth) {
        return number(truth ? 1 : 0, to);
      }
      if (read instanceof Number number) {
        return number(number, to);
      }
      return read == null || !to.isTemporal() ? read : time(read, to);
    } catch (NumberFormatException | DateTimeException e) {
      return null;
    }
  }

  private static @Nullable Object number(Number value, DataType to) {
    double real = value.doubleValue();
    if (to.equals(DataType.BOOL)) {
      return real != 0;
    }
    if (to.equals(DataType.FLOAT)) {
      return Double.isFinite(real) && Float.isInfinite(value.floatValue())
          ? null
          : value.floatValue();
    }
    if (to.equals(DataType.DOUBLE)) {
      return real;
    }
    // These also keep a vast exponent from being written out.
    if (!(Math.abs(real) < 1e39)) {
      return null;
    }
    if (Math.abs(real) < 1e-39) {
      return 0;
    }
    if (value instanceof Double || value instanceof Float) {
      // A tie goes to the even integer, but away from zero in a decimal.
      return to.isInteger()
          ? new BigDecimal(Math.rint(real))
          : new BigDecimal(real * Math.pow(10, to.scale()))
              .setScale(0, RoundingMode.HALF_UP)
              .movePointLeft(to.scale());
    }
    return (value instanceof BigDecimal exact ? exact : BigDecimal.valueOf(value.longValue()))
        .setScale(to.scale(), RoundingMode.HALF_UP);
  }

  private static Object time(Object value, DataType to) {
    if (value instanceof LocalTime) {
      return value;
    }
    LocalDateTime wall =
        value instanceof Instant moment
            ? LocalDateTime.ofInstant(moment, ZoneOffset.UTC)
            : value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
    wall = to.scale() == 9 ? wall : wall.truncatedTo(ChronoUnit.MICROS);
    return switch (TypeKind.of(to)) {
      case DATE -> wall.toLocalDate();
      case TIME -> wall.toLocalTime();
      case DATETIME -> wall;
      default -> wall.toInstant(ZoneOffset.UTC);
    };
  }
}
