package quire.io.internal.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.UniqueNames;

/** Streams the rows of a query into scratch. */
public final class JdbcReader {
  private static final int FETCH_ROWS = 4096;
  private static final int MOST_PENDING = 1 << 21;

  private JdbcReader() {}

  public static Table read(Connection connection, String sql, @Nullable Object[] parameters)
      throws SQLException {
    Product product = Product.of(connection);
    try (PreparedStatement statement = connection.prepareStatement(sql);
        Store store = new Store()) {
      statement.setFetchSize(FETCH_ROWS);
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, product.bindable(parameters[i]));
      }
      try (ResultSet rows = statement.executeQuery()) {
        return read(connection, product, rows, store);
      }
    }
  }

  private static Table read(Connection connection, Product product, ResultSet rows, Store store)
      throws SQLException {
    ResultSetMetaData described = rows.getMetaData();
    int blockRows = Math.min(Tuning.block(), MOST_PENDING / described.getColumnCount());
    Function<DataType, ColumnBuilder> builders =
        type -> new ColumnBuilder(type, store, null, blockRows);
    UniqueNames unique = new UniqueNames();
    Map<String, Incoming> columns = new LinkedHashMap<>();
    for (int i = 1; i <= described.getColumnCount(); i++) {
      String name = unique.claim(described.getColumnLabel(i));
      if (product == Product.SQLITE) {
        columns.put(name, new SqliteColumn(name, described, i, builders));
      } else {
        Field field = Field.of(name, SqlTypes.of(connection, product, described, i));
        columns.put(name, new TypedColumn(product, field, rows, i, builders.apply(field.type())));
      }
    }
    int size = 0;
    for (; rows.next(); size = Layout.checkRows(size + 1L)) {
      Parallel.checkInterrupt();
      for (Incoming column : columns.values()) {
        column.add(rows);
      }
    }
    List<Field> fields = new ArrayList<>();
    List<Vector> vectors = new ArrayList<>();
    columns.forEach(
        (name, column) -> {
          Vector values = column.finish();
          fields.add(Field.of(name, values.type()));
          vectors.add(values);
        });
    return new Table(Schema.of(fields), vectors, size);
  }
}
