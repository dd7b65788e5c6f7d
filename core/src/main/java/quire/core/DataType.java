package quire.core;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column. Every type is nullable. Types compare by value.
 *
 * <p>DATETIME has no zone, and INSTANT is a moment in UTC. Both count microseconds; their {@code
 * _NS} forms count nanoseconds and reach from 1677 to 2262. TIME counts nanoseconds.
 */
public final class DataType {
  /** The most digits that a decimal may have. */
  public static final int MAX_PRECISION = 38;

  /** A type without its precision, scale or unit. */
  public enum Kind {
    BOOL(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    DECIMAL(BigDecimal.class),
    STRING(String.class),
    BINARY(byte[].class),
    DATE(LocalDate.class),
    TIME(LocalTime.class),
    DATETIME(LocalDateTime.class),
    INSTANT(Instant.class);

    private final Class<?> javaClass;

    Kind(Class<?> javaClass) {
      this.javaClass = javaClass;
    }
  }

  public static final DataType BOOL = new DataType(Kind.BOOL, 0, 0);
  public static final DataType BYTE = new DataType(Kind.BYTE, 3, 0);
  public static final DataType SHORT = new DataType(Kind.SHORT, 5, 0);
  public static final DataType INT = new DataType(Kind.INT, 10, 0);
  public static final DataType LONG = new DataType(Kind.LONG, 19, 0);
  public static final DataType FLOAT = new DataType(Kind.FLOAT, 0, 0);
  public static final DataType DOUBLE = new DataType(Kind.DOUBLE, 0, 0);
  public static final DataType STRING = new DataType(Kind.STRING, 0, 0);
  public static final DataType BINARY = new DataType(Kind.BINARY, 0, 0);
  public static final DataType DATE = new DataType(Kind.DATE, 0, 0);
  public static final DataType TIME = new DataType(Kind.TIME, 0, 9);
  public static final DataType DATETIME = new DataType(Kind.DATETIME, 0, 6);
  public static final DataType DATETIME_NS = new DataType(Kind.DATETIME, 0, 9);
  public static final DataType INSTANT = new DataType(Kind.INSTANT, 0, 6);
  public static final DataType INSTANT_NS = new DataType(Kind.INSTANT, 0, 9);

  private static final List<DataType> NAMED =
      List.of(
          BOOL,
          BYTE,
          SHORT,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          STRING,
          BINARY,
          DATE,
          TIME,
          DATETIME,
          DATETIME_NS,
          INSTANT,
          INSTANT_NS);
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d{1,9}),(\\d{1,9})\\)");

  private final Kind kind;
  private final int precision;
  private final int scale;

  private DataType(Kind kind, int precision, int scale) {
    this.kind = kind;
    this.precision = precision;
    this.scale = scale;
  }

  /**
   * Returns the exact decimal type of {@code precision} digits, {@code scale} of them after the
   * point.
   *
   * @throws QuireException unless {@code 1 <= precision <= 38} and {@code 0 <= scale <= precision}
   */
  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new QuireException(
          "There is no type DECIMAL("
              + precision
              + ","
              + scale
              + "): the precision is 1 to "
              + MAX_PRECISION
              + ", and the scale 0 to the precision");
    }
    return new DataType(Kind.DECIMAL, precision, scale);
  }

  /**
   * Returns the type that prints as {@code name}, in any letter case, such as {@code decimal(9,2)}.
   */
  public static DataType parse(String name) {
    String plain = name.replace(" ", "").toUpperCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(plain);
    if (decimal.matches()) {
      return decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return NAMED.stream()
        .filter(type -> type.toString().equalsIgnoreCase(plain))
        .findFirst()
        .orElseThrow(
            () ->
                new QuireException(
                    "Unknown type '" + name + "'. The types are " + NAMED + " and DECIMAL(p,s)"));
  }

  /** Returns the kind. */
  public Kind kind() {
    return kind;
  }

  /**
   * Returns the most digits that a decimal or an integer of this type has, and 0 for other types.
   */
  public int precision() {
    return precision;
  }

  /**
   * Returns the digits after the point of a decimal or of a time's seconds, and 0 for other types.
   */
  public int scale() {
    return scale;
  }

  /** Returns the class of the values that {@link Column#get} gives. */
  public Class<?> javaClass() {
    return kind.javaClass;
  }

  /** Returns whether this is BYTE, SHORT, INT or LONG. */
  public boolean isInteger() {
    return kind == Kind.BYTE || kind == Kind.SHORT || kind == Kind.INT || kind == Kind.LONG;
  }

  /** Returns whether this is FLOAT or DOUBLE. */
  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  /** Returns whether this is an integer, floating or decimal type. */
  public boolean isNumeric() {
    return isInteger() || isFloating() || kind == Kind.DECIMAL;
  }

  /** Returns whether this is DATE, TIME, DATETIME or INSTANT, in any unit. */
  public boolean isTemporal() {
    return kind == Kind.DATE || kind == Kind.TIME || kind == Kind.DATETIME || kind == Kind.INSTANT;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataType that
        && kind == that.kind
        && precision == that.precision
        && scale == that.scale;
  }

  @Override
  public int hashCode() {
    return (kind.ordinal() * 64 + precision) * 64 + scale;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case DATETIME, INSTANT -> scale == 9 ? kind + "(ns)" : kind.name();
      default -> kind.name();
    };
  }
}
