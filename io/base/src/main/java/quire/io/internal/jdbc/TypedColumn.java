package quire.io.internal.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Vector;

/** A column whose values all have the type that the database states. */
final class TypedColumn implements Incoming {
  private final Product product;
  private final Field field;
  private final int position;
  private final boolean money;
  private final ColumnBuilder values;

  // A column of numbers with no stated digits is kept as text until all of them have been seen.
  private boolean numbers;
  private long wholeDigits = 1;
  private int scale;

  TypedColumn(Product product, Field field, ResultSet rows, int position, ColumnBuilder values)
      throws SQLException {
    this.product = product;
    this.field = field;
    this.position = position;
    this.values = values;
    money = SqlTypes.isMoney(product, rows.getMetaData(), position);
    numbers =
        field.type().equals(DataType.STRING) && SqlTypes.isExact(rows.getMetaData(), position);
  }

  @Override
  public void add(ResultSet rows) throws SQLException {
    Object value = value(rows);
    values.add(field, rows.wasNull() ? null : value);
  }

  private @Nullable Object value(ResultSet rows) throws SQLException {
    return switch (TypeKind.of(field.type())) {
      case BOOL -> rows.getBoolean(position);
      case BYTE, SHORT, INT, LONG -> rows.getLong(position);
      case FLOAT -> rows.getFloat(position);
      case DOUBLE -> rows.getDouble(position);
      case DECIMAL -> money ? amount(rows.getString(position)) : rows.getBigDecimal(position);
      case BINARY -> rows.getBytes(position);
      case LIST, STRUCT -> throw Types.notFlat(field.type());
      case STRING -> measured(rows.getString(position));
      case DATE, TIME, DATETIME, INSTANT -> {
        try {
          yield product == Product.DUCK_DB ? duckTime(rows) : time(rows);
        } catch (DateTimeException e) {
          throw noCounterpart(String.valueOf(e.getMessage()));
        }
      }
    };
  }

  /** Money is printed with all its decimals, among the marks of some locale. */
  private @Nullable BigDecimal amount(@Nullable String text) {
    if (text == null) {
      return null;
    }
    BigDecimal size =
        new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), field.type().scale());
    return text.contains("-") || text.contains("(") ? size.negate() : size;
  }

  /** DuckDB's driver takes the usual requests through the Julian calendar and the JVM's zone. */
  private @Nullable Object duckTime(ResultSet rows) throws SQLException {
    if (TypeKind.of(field.type()) != TypeKind.INSTANT) {
      return field.type().equals(DataType.DATE) ? rows.getObject(position) : time(rows);
    }
    Long count = rows.getObject(position, Long.class);
    return count == null ? null : Values.instant(field.type(), count);
  }

  private @Nullable Object time(ResultSet rows) throws SQLException {
    DataType type = field.type();
    Class<?> wanted =
        TypeKind.of(type) == TypeKind.INSTANT ? OffsetDateTime.class : type.javaClass();
    Temporal time = (Temporal) rows.getObject(position, wanted);
    if (product == Product.POSTGRES && time != null) {
      if (time.equals(LocalTime.MAX)) {
        throw noCounterpart("24:00:00");
      }
      boolean late = time.equals(Times.javaExtreme(time, true));
      if (late || time.equals(Times.javaExtreme(time, false))) {
        return Times.infinite(type, late);
      }
    }
    return time instanceof OffsetDateTime moment ? moment.toInstant() : time;
  }

  private QuireException noCounterpart(String what) {
    return new QuireException(
        "Column '%s' has a value that no %s holds (%s); cast it to text in the query"
            .formatted(field.name(), field.type(), what));
  }

  private @Nullable String measured(@Nullable String text) {
    if (numbers && text != null) {
      try {
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
        numbers = wholeDigits + scale <= DataType.MAX_PRECISION;
      } catch (NumberFormatException notFinite) {
        numbers = false;
      }
    }
    return text;
  }

  @Override
  public Vector finish() {
    if (!numbers) {
      return values.build();
    }
    Field decimal = field.withType(DataType.decimal(DataType.MAX_PRECISION, scale));
    return new Kernel(
        decimal.type(),
        (in, out) -> {
          for (int i = 0; i < out.size; i++) {
            Values.set(decimal, out, i, out.isNull(i) ? null : new BigDecimal(in[0].string(i)));
          }
        },
        values.build());
  }
}
