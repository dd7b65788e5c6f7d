package quire.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Quire and DuckDB side by side, with the same tables. */
final class Engines implements AutoCloseable {
  private final Connection quire = DriverManager.getConnection("jdbc:quire:");
  private final Connection duck = DriverManager.getConnection("jdbc:duckdb:");

  Engines(List<String> setup) throws SQLException {
    rows(duck, "set threads = 1");
    for (String statement : setup) {
      rows(quire, statement);
      rows(duck, statement);
    }
  }

  /** Makes each of Quire's tables a stack of small ones. */
  void divideTables() throws SQLException {
    for (String table : rows(duck, "select table_name from duckdb_tables()")) {
      int size = (int) Double.parseDouble(rows(quire, "select count(*) from " + table).get(0));
      List<String> parts = new ArrayList<>();
      for (int from = 0; from <= size; from += 2) {
        String part = table + "_" + from;
        rows(quire, "create table %s as from %s limit 2 offset %d".formatted(part, table, from));
        parts.add("select * from " + part);
      }
      rows(quire, "drop table " + table);
      rows(quire, "create view " + table + " as " + String.join(" union all ", parts));
    }
  }

  /** Asserts that both give the same rows, and the same order if {@code ordered}. */
  void agree(String sql, boolean ordered) throws SQLException {
    List<String> expected = rows(duck, sql);
    List<String> actual;
    try {
      actual = rows(quire, sql);
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
    if (!ordered) {
      Collections.sort(expected);
      Collections.sort(actual);
    }
    assertThat(actual).as("%s", sql).isEqualTo(expected);
  }

  private static List<String> rows(Connection engine, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = engine.createStatement()) {
      if (statement.execute(sql)) {
        for (ResultSet result = statement.getResultSet(); result.next(); ) {
          List<String> cells = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            cells.add(text(result.getObject(i)));
          }
          rows.add(String.join("|", cells));
        }
      }
    }
    return rows;
  }

  private static String text(Object cell) throws SQLException {
    if (cell instanceof Array || cell instanceof Struct) {
      List<String> parts = new ArrayList<>();
      for (Object part :
          cell instanceof Array list
              ? (Object[]) list.getArray()
              : ((Struct) cell).getAttributes()) {
        parts.add(text(part));
      }
      return (cell instanceof Array ? "list" : "struct") + parts;
    }
    if (cell instanceof Number number) {
      // The addend takes in the sign of zero, and moves ties of the last digit out of the way.
      return String.format(Locale.ROOT, "%.6f", number.doubleValue() + 1.23e-7);
    }
    return String.valueOf(cell instanceof Timestamp time ? time.toLocalDateTime() : cell);
  }

  @Override
  public void close() throws SQLException {
    quire.close();
    duck.close();
  }
}
