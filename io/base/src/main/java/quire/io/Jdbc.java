package quire.io;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.JsonParts;
import quire.io.internal.jdbc.JdbcReader;
import quire.io.internal.jdbc.JdbcWriter;

/**
 * Moves rows between cursors and databases. The connection stays the caller's, and stays open.
 *
 * <pre>{@code
 * Frame big = Frame.of(Jdbc.query(connection, "select * from sales where qty > ?", 3));
 * Jdbc.create(big, connection, "big sales");
 * }</pre>
 *
 * <p>Each call is one transaction. If the connection does not commit automatically, the call joins
 * the caller's transaction, which the caller then commits, or after a failure rolls back. Names are
 * always quoted, so they must be in the database's own letter case.
 */
public final class Jdbc {
  @FunctionalInterface
  private interface Work<T> {
    T run() throws SQLException;
  }

  private Jdbc() {}

  /** Runs a query with values for its {@code ?} marks, and streams all its rows into scratch. */
  public static Cursor query(Connection connection, String sql, @Nullable Object... parameters) {
    return transact(
        connection, "run the query", () -> JdbcReader.read(connection, sql, parameters));
  }

  /**
   * Creates a table of the cursor's columns and fills it. The table must not exist yet.
   *
   * @param table the table's name, after those of its catalog and schema if they are needed
   */
  public static void create(Cursor cursor, Connection connection, String... table) {
    write(cursor, connection, table, true);
  }

  /**
   * Adds rows to a table, matching columns by name. A value that its column would round, cut or
   * change is refused.
   *
   * @param table the table's name, after those of its catalog and schema if they are needed
   */
  public static void append(Cursor cursor, Connection connection, String... table) {
    write(cursor, connection, table, false);
  }

  private static void write(Cursor cursor, Connection connection, String[] table, boolean create) {
    transact(
        connection,
        "write the table " + String.join(".", table),
        () ->
            new JdbcWriter(connection, JsonParts.flat(Table.of(cursor)), List.of(table))
                .write(create));
  }

  // Some drivers also stream the rows of a query only within a transaction.
  private static <T> T transact(Connection connection, String what, Work<T> work) {
    try {
      if (!connection.getAutoCommit()) {
        return work.run();
      }
      connection.setAutoCommit(false);
      try {
        T result = work.run();
        connection.commit();
        connection.setAutoCommit(true);
        return result;
      } catch (SQLException | RuntimeException | Error e) {
        try {
          connection.rollback();
          connection.setAutoCommit(true);
        } catch (SQLException second) {
          e.addSuppressed(second);
        }
        throw e;
      }
    } catch (SQLException e) {
      throw new QuireException("Cannot " + what + ": " + e.getMessage(), e);
    }
  }
}
