package quire.io.internal.jdbc;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;

/**
 * A column of the database's table. Values are brought to its type here, since a database that does
 * so rounds them without a word.
 */
final class Target {
  // PostgreSQL's driver sends anything before 4713 BC as minus infinity.
  private static final int FIRST_POSTGRES_YEAR = -4712;

  final String typeName;
  private final Product product;
  private final int sqlType;
  private final DataType type;
  private final boolean exact;
  private final int precision;
  private final int scale;
  private final SqliteAffinity affinity;
  private final boolean inUtc = ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC);

  Target(Connection connection, Product product, ResultSetMetaData columns, int i)
      throws SQLException {
    this.product = product;
    typeName = columns.getColumnTypeName(i);
    sqlType = columns.getColumnType(i);
    type = SqlTypes.of(connection, product, columns, i);
    exact = TypeKind.of(type) == TypeKind.DECIMAL || SqlTypes.isExact(columns, i);
    boolean decimal = TypeKind.of(type) == TypeKind.DECIMAL;
    precision = decimal ? type.precision() : columns.getPrecision(i);
    scale = decimal ? type.scale() : SqlTypes.fractionDigits(product, columns, i);
    affinity =
        product == Product.SQLITE ? SqliteAffinity.of(connection, columns, i) : SqliteAffinity.NONE;
  }

  /** Binds a value, if the column will hold that very value. */
  boolean bind(PreparedStatement statement, int position, @Nullable Object value)
      throws SQLException {
    // PostgreSQL takes what has no stated type as the column's own: an enum, a uuid, JSON.
    boolean untyped = product == Product.POSTGRES;
    if (value == null) {
      statement.setNull(position, untyped ? Types.OTHER : sqlType);
      return true;
    }
    Object fitted = product.bindable(product == Product.SQLITE ? affinity.fit(value) : fit(value));
    if (untyped && fitted instanceof String) {
      statement.setObject(position, fitted, Types.OTHER);
    } else if (fitted != null) {
      statement.setObject(position, fitted);
    }
    return fitted != null;
  }

  /** Says what to do about a value that was refused. */
  String advice(Object value) {
    if (TypeKind.of(type) == TypeKind.INSTANT && !inUtc && !(value instanceof Instant)) {
      return "Say which zone it is in, with dt().toInstant(zone)";
    }
    return value instanceof String ? "Parse or correct it first" : "Round or cast it first";
  }

  /** Returns whether a refused value is of the right kind, but too fine. */
  boolean rounds(Object value) {
    Number number = Numerals.of(value);
    return number != null
        ? Double.isFinite(number.doubleValue()) && (type.isFloating() || hasTooManyDecimals(number))
        : value instanceof Temporal time && Times.fractionDigits(time) > scale;
  }

  private boolean hasTooManyDecimals(Number number) {
    BigDecimal decimal = Numerals.decimal(number);
    return (exact || type.isInteger())
        && decimal != null
        && decimal.stripTrailingZeros().scale() > scale;
  }

  private @Nullable Object fit(Object value) {
    if (exact || type.isNumeric()) {
      Number number = Numerals.of(value);
      return number == null ? null : number(number);
    }
    if (type.isTemporal()) {
      return time(value);
    }
    return switch (TypeKind.of(type)) {
      case BOOL -> value instanceof Number number ? truth(number) : value;
      case BINARY -> value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : value;
      default -> text(value);
    };
  }

  private static @Nullable Boolean truth(Number number) {
    Long whole = Numerals.whole(number);
    return (whole == null || whole < 0 || whole > 1) ? null : whole == 1;
  }

  private @Nullable Object number(Number number) {
    if (type.isFloating()) {
      return Numerals.floating(number, type.equals(DataType.FLOAT));
    }
    if (type.isInteger()) {
      Long whole = Numerals.whole(number);
      return whole == null || whole < Slots.min(type) || whole > Slots.max(type) ? null : whole;
    }
    BigDecimal decimal = Numerals.decimal(number);
    boolean decfloat = typeName.equalsIgnoreCase("DECFLOAT");
    if (decimal == null) {
      boolean held = decfloat || (product == Product.POSTGRES && typeName.equals("numeric"));
      return held ? Texts.of(number) : null;
    }
    BigDecimal least = decimal.stripTrailingZeros();
    if (least.signum() == 0 || precision == 0) {
      return decimal.scale() > scale && precision > 0 ? least : decimal;
    }
    if (decfloat) {
      return least.precision() <= precision ? least : null;
    }
    // The precision that drivers give for their huge integers is not a limit.
    boolean tooLong =
        sqlType != Types.OTHER && least.precision() - least.scale() > precision - scale;
    return least.scale() > scale || tooLong ? null : least;
  }

  private @Nullable Object time(Object value) {
    boolean endless = product.hasInfinity() && !type.equals(DataType.TIME);
    if (endless && value instanceof String text && text.matches("(?i)-?infinity")) {
      return text;
    }
    Object parsed = value instanceof String text ? Times.parse(text) : value;
    if (!(parsed instanceof Temporal time)) {
      return null;
    }
    if (endless && Times.infinity(time) != 0) {
      return Times.infinite(type, Times.infinity(time) > 0);
    }
    // A session takes its zone from the JVM, and only UTC leaves no doubt which one is meant.
    boolean needsZone = TypeKind.of(type) == TypeKind.INSTANT && !(time instanceof Instant);
    boolean tooEarly =
        product == Product.POSTGRES
            && !(time instanceof LocalTime)
            && Times.local(time).getYear() < FIRST_POSTGRES_YEAR;
    return Times.fractionDigits(time) > Math.max(0, scale) || (needsZone && !inUtc) || tooEarly
        ? null
        : Times.as(type, time);
  }

  private @Nullable Object text(Object value) {
    boolean characters =
        sqlType == Types.CHAR
            || sqlType == Types.VARCHAR
            || sqlType == Types.NCHAR
            || sqlType == Types.NVARCHAR;
    if (!characters) {
      return value;
    }
    if (value instanceof String text) {
      // Spaces past the length would be cut.
      return precision > 0 && text.codePointCount(0, text.length()) > precision ? null : text;
    }
    if (value instanceof byte[]) {
      return null;
    }
    // The database would print an instant in the session's zone, and may round the others.
    boolean ours =
        value instanceof Instant
            || (value instanceof Temporal time && Times.fractionDigits(time) > 6)
            || (Numerals.isFloating(value) && product == Product.OTHER);
    return ours ? text(Texts.of(value)) : value;
  }
}
