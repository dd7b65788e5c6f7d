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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Foreign;

/**
 * A column of SQLite, where each value has a type of its own and the driver reports that of the
 * first row. The values are kept as they are stored; then the first type that holds them all, of
 * those that the declaration suggests, is the column's.
 */
final class SqliteColumn implements Incoming {
  // The driver stores a java.sql.Timestamp as milliseconds. Other counts may be in another unit.
  private static final long FEWEST_MILLIS = 100_000_000_000L;
  private static final long MOST_MILLIS = 1000 * FEWEST_MILLIS;

  private final String name;
  private final int position;
  private final String declared;
  private final boolean decimal;
  private final List<DataType> suggested = new ArrayList<>();
  private final Function<DataType, ColumnBuilder> builders;
  private final Map<Field, ColumnBuilder> stored = new LinkedHashMap<>();
  private int count;
  private int scale;

  SqliteColumn(
      String name, ResultSetMetaData columns, int i, Function<DataType, ColumnBuilder> builders)
      throws SQLException {
    this.name = name;
    this.builders = builders;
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
    if (value != null && stored.keySet().stream().noneMatch(kind -> holds(kind, value))) {
      Field kind = Field.of(name, Values.typeOf(value));
      ColumnBuilder builder = builders.apply(kind.type());
      for (int row = 0; row < count; row++) {
        builder.addNull();
      }
      stored.put(kind, builder);
    }
    stored.forEach((kind, builder) -> builder.add(kind, holds(kind, value) ? value : null));
    if (decimal && value instanceof Double real && Numerals.decimal(real) != null) {
      scale = Math.max(scale, requireNonNull(Numerals.decimal(real)).scale());
    }
    count++;
  }

  private static boolean holds(Field kind, @Nullable Object value) {
    return kind.type().javaClass().isInstance(value);
  }

  @Override
  public Vector finish() {
    List<Vector> kinds = stored.values().stream().<Vector>map(ColumnBuilder::build).toList();
    for (DataType type : candidates()) {
      Vector all = convert(kinds, type, value -> exact(type, value));
      if (all != null) {
        return all;
      }
    }
    boolean binary = kinds.stream().anyMatch(kind -> kind.type().equals(DataType.BINARY));
    return requireNonNull(
        binary
            ? convert(kinds, DataType.BINARY, SqliteColumn::bytes)
            : convert(kinds, DataType.STRING, Texts::of));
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

  /** Returns all values in a type, or null if one does not fit. */
  private @Nullable Vector convert(
      List<Vector> kinds, DataType type, UnaryOperator<Object> change) {
    if (kinds.size() == 1 && kinds.get(0).type().equals(type)) {
      return kinds.get(0);
    }
    ColumnBuilder builder = builders.apply(type);
    Batch out = new Batch();
    for (Scan scan = new Scan().over(0, count); scan.next(); ) {
      List<Batch> batches = kinds.stream().map(scan::read).toList();
      out.reset(scan.count());
      for (int i = 0; i < out.size; i++) {
        Object value = null;
        for (int kind = 0; kind < kinds.size() && value == null; kind++) {
          value = Values.get(kinds.get(kind).type(), batches.get(kind), i);
        }
        if (!Values.trySet(type, out, i, value == null ? null : change.apply(value))) {
          return null;
        }
      }
      builder.add(out);
    }
    return builder.build();
  }

  /** Returns a stored value in the form of a type if it has one, and otherwise as it is. */
  private static Object exact(DataType type, Object value) {
    if (type.equals(DataType.BOOL) && (value.equals(0L) || value.equals(1L))) {
      return value.equals(1L);
    }
    if (type.kind() == DataType.Kind.DECIMAL && value instanceof Double real) {
      BigDecimal number = Numerals.decimal(real);
      return number == null ? value : number;
    }
    Temporal time = type.isTemporal() ? time(value) : null;
    boolean fits =
        time != null && time instanceof Instant == (type.kind() == DataType.Kind.INSTANT);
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
