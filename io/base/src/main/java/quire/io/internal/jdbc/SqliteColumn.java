package quire.io.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Texts;
import quire.core.internal.data.TypeKind;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Foreign;
import quire.io.internal.columnar.MixedColumn;

/**
 * A column of SQLite, where each value has a type of its own and the driver reports that of the
 * first row. The values are kept as they are stored; then the first type that holds them all, of
 * those that the declaration suggests, is the column's.
 */
final class SqliteColumn implements Incoming {
  // The driver stores a java.sql.Timestamp as milliseconds. Other counts may be in another unit.
  private static final long FEWEST_MILLIS = 100_000_000_000L;
  private static final long MOST_MILLIS = 1000 * FEWEST_MILLIS;

  private final int position;
  private final String declared;
  private final boolean decimal;
  private final List<DataType> suggested = new ArrayList<>();
  private final MixedColumn stored;
  private int count;
  private int scale;

  SqliteColumn(
      String name, ResultSetMetaData columns, int i, Function<DataType, ColumnBuilder> builders)
      throws SQLException {
    stored = new MixedColumn(name, builders);
    position = i;
    declared = columns.getColumnTypeName(i).toUpperCase(Locale.ROOT);
    // An expression that starts with a null is called NUMERIC too.
    decimal = declared.matches("DEC.*|NUM.*") && !columns.getTableName(i).isEmpty();
    if (decimal && Foreign.isDecimal(columns.getPrecision(i), columns.getScale(i))) {
      suggested.add(DataType.decimal(columns.getPrecision(i), columns.getScale(i)));
    }
  }

  @Override
  public void add(ResultSet rows) throws SQLException {
    Object found = rows.getObject(position);
    Object value = found instanceof Integer small ? (Object) small.longValue() : found;
    if (value != null) {
      stored.set(count, value);
    }
    if (decimal && value instanceof Double real && Numerals.decimal(real) != null) {
      scale = Math.max(scale, requireNonNull(Numerals.decimal(real)).scale());
    }
    count++;
  }

  @Override
  public Vector finish() {
    for (DataType type : candidates()) {
      Vector all = stored.as(type, count, value -> exact(type, value));
      if (all != null) {
        return all;
      }
    }
    boolean binary = stored.types().contains(DataType.BINARY);
    return requireNonNull(
        binary
            ? stored.as(DataType.BINARY, count, SqliteColumn::bytes)
            : stored.as(DataType.STRING, count, Texts::of));
  }

  private List<DataType> candidates() {
    List<DataType> moments =
        List.of(DataType.DATETIME, DataType.DATETIME_NS, DataType.INSTANT, DataType.INSTANT_NS);
    List<DataType> types = new ArrayList<>(suggested);
    types.addAll(
        switch (declared) {
          case "BOOL", "BOOLEAN" -> List.of(DataType.BOOL);
          case "TINYINT" -> List.of(DataType.BYTE);
          case "SMALLINT", "INT2" -> List.of(DataType.SHORT);
          case "BIGINT", "INT8", "UNSIGNED BIG INT" -> List.of(DataType.LONG);
          case "DATE" -> List.of(DataType.DATE);
          case "TIME" -> List.of(DataType.TIME);
          case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> moments.subList(2, 4);
          case "BLOB", "BINARY", "VARBINARY" -> List.of(DataType.BINARY);
          default ->
              switch (SqliteAffinity.of(declared)) {
                case REAL -> List.of(DataType.DOUBLE);
                case TEXT -> List.of(DataType.STRING);
                default -> List.<DataType>of();
              };
        });
    if (declared.matches("DATE|DATETIME|TIMESTAMP.*")) {
      types.addAll(moments);
    }
    types.addAll(List.of(DataType.INT, DataType.LONG));
    if (decimal && scale <= DataType.MAX_PRECISION) {
      types.add(DataType.decimal(DataType.MAX_PRECISION, scale));
    }
    types.add(DataType.DOUBLE);
    return types;
  }

  /** Returns a stored value in the form of a type if it has one, and otherwise as it is. */
  private static Object exact(DataType type, Object value) {
    if (type.equals(DataType.BOOL) && (value.equals(0L) || value.equals(1L))) {
      return value.equals(1L);
    }
    if (TypeKind.of(type) == TypeKind.DECIMAL && value instanceof Double real) {
      BigDecimal number = Numerals.decimal(real);
      return number == null ? value : number;
    }
    Temporal time = type.isTemporal() ? time(value) : null;
    boolean fits =
        time != null && time instanceof Instant == (TypeKind.of(type) == TypeKind.INSTANT);
    Temporal converted = time != null && fits ? Times.as(type, time) : null;
    return converted == null ? value : converted;
  }

  private static @Nullable Temporal time(Object value) {
    if (value instanceof Long millis) {
      boolean likely = Math.abs(millis) >= FEWEST_MILLIS && Math.abs(millis) < MOST_MILLIS;
      return likely ? new Timestamp(millis).toLocalDateTime() : null;
    }
    return value instanceof String text ? Times.parse(text) : null;
  }

  private static Object bytes(Object value) {
    return value instanceof byte[] ? value : Texts.of(value).getBytes(StandardCharsets.UTF_8);
  }
}
