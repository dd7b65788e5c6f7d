package quire.io.internal.jdbc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/** Inserts the rows of a table in batches, within the connection's transaction. */
public final class JdbcWriter {
  private final Connection connection;
  private final Table table;
  private final String quote;
  private final String product;
  private final String name;

  /** A column of the database's table. */
  private record Target(Field source, String typeName, int sqlType, DataType type, int digits) {}

  public JdbcWriter(Connection connection, Table table, List<String> name) throws SQLException {
    if (name.isEmpty() || table.schema().size() == 0) {
      throw new QuireException("A table in a database needs a name and at least one column");
    }
    this.connection = connection;
    this.table = table;
    quote = connection.getMetaData().getIdentifierQuoteString();
    product = connection.getMetaData().getDatabaseProductName();
    this.name = name.stream().map(this::quoted).collect(Collectors.joining("."));
  }

  /** Returns a value as a class that JDBC defines a binding for. */
  static @Nullable Object bindable(@Nullable Object value) {
    return value instanceof Instant moment ? moment.atOffset(ZoneOffset.UTC) : value;
  }

  /** Writes all rows, and returns their number. */
  public int write(boolean create) throws SQLException {
    int rows = table.size();
    if (create) {
      execute(
          "CREATE TABLE "
              + name
              + " ("
              + list(field -> quoted(field.name()) + " " + SqlTypes.name(field.type(), product))
              + ")");
    }
    try {
      insert();
      return rows;
    } catch (SQLException | RuntimeException e) {
      // Where creating a table commits, rolling back would leave it behind, empty.
      if (create && connection.getMetaData().dataDefinitionCausesTransactionCommit()) {
        execute("DROP TABLE " + name);
      }
      throw e;
    }
  }

  private void insert() throws SQLException {
    String columns = list(field -> quoted(field.name()));
    List<Target> targets = targets(columns);
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO " + name + " (" + columns + ") VALUES (" + list(field -> "?") + ")")) {
      Scan scan = new Scan();
      for (int row = 0; row < table.size(); row += scan.count()) {
        Parallel.checkInterrupt();
        scan.seek(row, Math.min(table.pageRows(), table.size() - row));
        List<Batch> batches = table.vectors().stream().map(scan::read).toList();
        for (int i = 0; i < scan.count(); i++) {
          for (int column = 0; column < targets.size(); column++) {
            Target target = targets.get(column);
            Object value = Values.get(target.source.type(), batches.get(column), i);
            if (value == null) {
              insert.setNull(column + 1, target.sqlType);
            } else {
              insert.setObject(column + 1, exact(value, target, row + i));
            }
          }
          insert.addBatch();
        }
        insert.executeBatch();
      }
    }
  }

  private List<Target> targets(String columns) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT " + columns + " FROM " + name + " WHERE 1 = 0")) {
      ResultSetMetaData found = none.getMetaData();
      List<Target> targets = new ArrayList<>();
      for (int i = 1; i <= found.getColumnCount(); i++) {
        targets.add(
            new Target(
                table.schema().get(i - 1),
                found.getColumnTypeName(i),
                found.getColumnType(i),
                SqlTypes.of(found, i),
                SqlTypes.fractionDigits(found, i)));
      }
      return targets;
    }
  }

  /** Returns what to bind for a value, or refuses one that the database would round in silence. */
  private @Nullable Object exact(Object value, Target target, int row) {
    int digits = 0;
    if (value instanceof Number number
        && Types.isExact(target.type)
        && !target.source.type().isInteger()
        && Double.isFinite(number.doubleValue())) {
      digits = new BigDecimal(Texts.of(number)).stripTrailingZeros().scale();
    } else if (value instanceof TemporalAccessor time
        && time.isSupported(ChronoField.NANO_OF_SECOND)
        && target.type.isTemporal()) {
      digits =
          BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), 9).stripTrailingZeros().scale();
    }
    boolean dropsTime =
        target.type.equals(DataType.DATE)
            && (value instanceof LocalDateTime || value instanceof Instant);
    if (digits > Math.max(0, target.digits) || dropsTime) {
      throw new QuireException(
          "Row "
              + row
              + ", column '"
              + target.source.name()
              + "': the database's "
              + target.typeName
              + " would round "
              + Texts.of(value));
    }
    // DuckDB's driver cuts bound times to microseconds, but the database parses text in full.
    return digits > 6 && value instanceof TemporalAccessor && product.equals(SqlTypes.DUCK_DB)
        ? Texts.of(value)
        : bindable(value);
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private String list(Function<Field, String> item) {
    return table.schema().stream().map(item).collect(Collectors.joining(", "));
  }

  private String quoted(String identifier) {
    if (quote.isBlank()) {
      throw new QuireException(product + " cannot quote names, so they cannot be written safely");
    }
    return quote + identifier.replace(quote, quote + quote) + quote;
  }
}
