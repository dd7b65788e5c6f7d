package quire.io.internal.jdbc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.UniqueNames;

/** Streams the rows of a query into scratch. */
public final class JdbcReader {
  private static final int FETCH_ROWS = 4096;
  private static final int MOST_PENDING = 1 << 21;

  private final Field field;
  private final int position;
  private final ColumnBuilder values;

  // A column of numbers with no stated digits is kept as text until all of them have been seen.
  private boolean numbers;
  private long wholeDigits = 1;
  private int scale;

  private JdbcReader(ResultSetMetaData columns, int position, String name, Store store)
      throws SQLException {
    this.position = position;
    field = Field.of(name, SqlTypes.of(columns, position));
    numbers = field.type().equals(DataType.STRING) && SqlTypes.isExact(columns, position);
    values =
        new ColumnBuilder(
            field.type(),
            store,
            null,
            Math.min(Tuning.block(), MOST_PENDING / columns.getColumnCount()));
  }

  public static Table read(Connection connection, String sql, @Nullable Object[] parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        Store store = new Store()) {
      statement.setFetchSize(FETCH_ROWS);
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, JdbcWriter.bindable(parameters[i]));
      }
      try (ResultSet rows = statement.executeQuery()) {
        return read(rows, store);
      }
    }
  }

  private static Table read(ResultSet rows, Store store) throws SQLException {
    ResultSetMetaData described = rows.getMetaData();
    UniqueNames names = new UniqueNames();
    List<JdbcReader> columns = new ArrayList<>();
    for (int i = 1; i <= described.getColumnCount(); i++) {
      columns.add(new JdbcReader(described, i, names.claim(described.getColumnLabel(i)), store));
    }
    int size = 0;
    for (; rows.next(); size = Layout.checkRows(size + 1L)) {
      Parallel.checkInterrupt();
      for (JdbcReader column : columns) {
        Object value = column.value(rows);
        column.values.add(column.field, rows.wasNull() ? null : value);
      }
    }
    return new Table(
        Schema.of(columns.stream().map(column -> column.field.withType(column.type())).toList()),
        columns.stream().map(JdbcReader::vector).toList(),
        size);
  }

  private @Nullable Object value(ResultSet rows) throws SQLException {
    return switch (field.type().kind()) {
      case BOOL -> rows.getBoolean(position);
      case BYTE, SHORT, INT, LONG -> rows.getLong(position);
      case FLOAT -> rows.getFloat(position);
      case DOUBLE -> rows.getDouble(position);
      case DECIMAL -> rows.getBigDecimal(position);
      case BINARY -> rows.getBytes(position);
      case STRING -> measured(rows.getString(position));
      case DATE, TIME, DATETIME -> rows.getObject(position, field.type().javaClass());
      case INSTANT -> {
        OffsetDateTime moment = rows.getObject(position, OffsetDateTime.class);
        yield moment == null ? null : moment.toInstant();
      }
    };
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

  private DataType type() {
    return numbers ? DataType.decimal(DataType.MAX_PRECISION, scale) : field.type();
  }

  private Vector vector() {
    Field decimal = field.withType(type());
    return !numbers
        ? values.build()
        : new Kernel(
            decimal.type(),
            (in, out) -> {
              for (int i = 0; i < out.size; i++) {
                Values.set(decimal, out, i, out.isNull(i) ? null : new BigDecimal(in[0].string(i)));
              }
            },
            values.build());
  }
}
