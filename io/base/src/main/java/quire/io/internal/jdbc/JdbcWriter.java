package quire.io.internal.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.function.text.Spans;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/** Inserts the rows of a table in batches, within the connection's transaction. */
public final class JdbcWriter {
  private final Connection connection;
  private final Table table;
  private final String quote;
  private final Product product;
  private final String name;

  public JdbcWriter(Connection connection, Table table, List<String> name) throws SQLException {
    if (name.isEmpty() || table.schema().size() == 0) {
      throw new QuireException("A table in a database needs a name and at least one column");
    }
    this.connection = connection;
    this.table = table;
    quote = connection.getMetaData().getIdentifierQuoteString();
    product = Product.of(connection);
    this.name = name.stream().map(this::quoted).collect(Collectors.joining("."));
  }

  /** Writes all rows, and returns their number. */
  public long write(boolean create) throws SQLException {
    List<Table> pieces = Pieces.of(table);
    long rows = Pieces.rows(pieces);
    if (create) {
      execute(
          "CREATE TABLE "
              + name
              + " ("
              + list(field -> quoted(field.name()) + " " + SqlTypes.name(field.type(), product))
              + ")");
    }
    try {
      insert(pieces);
      return rows;
    } catch (SQLException | RuntimeException e) {
      // Where creating a table commits, rolling back would leave it behind, empty.
      if (create && connection.getMetaData().dataDefinitionCausesTransactionCommit()) {
        execute("DROP TABLE " + name);
      }
      throw e;
    }
  }

  private void insert(List<Table> pieces) throws SQLException {
    String columns = list(field -> quoted(field.name()));
    List<Target> targets = targets(columns);
    try (PreparedStatement insert =
        connection.prepareStatement(
            "INSERT INTO " + name + " (" + columns + ") VALUES (" + list(field -> "?") + ")")) {
      long first = 0;
      for (Table piece : pieces) {
        insert(piece, first, insert, targets);
        first += piece.size();
      }
    }
  }

  private static void insert(
      Table piece, long first, PreparedStatement insert, List<Target> targets) throws SQLException {
    Scan scan = new Scan();
    for (int row = 0; row < piece.size(); row += scan.count()) {
      Parallel.checkInterrupt();
      scan.seek(row, Math.min(piece.pageRows(), piece.size() - row));
      List<Batch> batches = piece.vectors().stream().map(scan::read).toList();
      for (int i = 0; i < scan.count(); i++) {
        for (int column = 0; column < targets.size(); column++) {
          Target target = targets.get(column);
          Field field = piece.schema().get(column);
          Object value = Values.get(field.type(), batches.get(column), i);
          if (!target.bind(insert, column + 1, value)) {
            throw refusal(first + row + i, field, target, requireNonNull(value));
          }
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private List<Target> targets(String columns) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none =
            statement.executeQuery("SELECT " + columns + " FROM " + name + " WHERE 1 = 0")) {
      ResultSetMetaData found = none.getMetaData();
      List<Target> targets = new ArrayList<>();
      for (int i = 1; i <= found.getColumnCount(); i++) {
        targets.add(new Target(connection, product, found, i));
      }
      return targets;
    }
  }

  private static QuireException refusal(long row, Field field, Target target, Object value) {
    return new QuireException(
        "Row %s, column '%s': the database's %s %s %s. %s"
            .formatted(
                row,
                field.name(),
                target.typeName,
                target.rounds(value) ? "would round" : "cannot hold",
                value instanceof String text ? Spans.show(text) : Texts.of(value),
                target.advice(value)));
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
      throw new QuireException(
          "This database cannot quote names, so they cannot be written safely");
    }
    return quote + identifier.replace(quote, quote + quote) + quote;
  }
}
