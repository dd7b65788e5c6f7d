package quire.examples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import quire.core.Field;
import quire.dsl.Frame;
import quire.io.Csv;

/** DuckDB with its tables in memory, as the peer and as the judge of answers. */
final class Duck implements AutoCloseable {
  private static final Pattern ORDER = Pattern.compile("ORDER BY([\\w\\s,]+?)(LIMIT \\d+)?;");

  private final Connection connection;
  private final Path folder;

  Duck(Path folder) throws SQLException {
    this.folder = folder;
    connection = DriverManager.getConnection("jdbc:duckdb:");
    run("set temp_directory = " + text(folder.resolve("duckdb.tmp")));
  }

  void limit(String memory) throws SQLException {
    run("set memory_limit = " + text(memory));
  }

  void load(String table) throws SQLException {
    run(
        "create table "
            + table
            + " as from read_csv("
            + text(folder.resolve(table + ".csv"))
            + ")");
  }

  /** Gives a Parquet file a name, as a table in memory or as a view of the file. */
  void attach(String table, Path parquet, boolean inMemory) throws SQLException {
    run(
        "create %s %s as from read_parquet(%s)"
            .formatted(inMemory ? "table" : "view", table, text(parquet)));
  }

  /** Stores a text column as an ENUM, which is what DuckDB groups by quickest. */
  void encode(String table, String column) throws SQLException {
    run(
        "create type %s_type as enum (select distinct %s from %s where %s is not null order by 1)"
            .formatted(column, column, table, column));
    run("alter table %s alter %s type %s_type".formatted(table, column, column));
  }

  void answer(BenchQuery query) throws SQLException {
    run("create temporary table answer as " + query.sql());
  }

  void forget() throws SQLException {
    run("drop table if exists answer");
  }

  /**
   * Throws unless a frame has the rows of the last answer, doubles to 1e-9, and any order it asks
   * for.
   */
  void check(BenchQuery query, Frame frame) throws SQLException, IOException {
    Path file = folder.resolve("answer.csv");
    frame.write(file, Csv.format().keepBlankRows());
    List<String> columns = new ArrayList<>();
    List<String> types = new ArrayList<>();
    List<String> equal = new ArrayList<>();
    for (Field field : frame.schema().fields()) {
      String name = '"' + field.name() + '"';
      boolean real = field.type().isFloating();
      String type = real ? "double" : field.type().isInteger() ? "bigint" : "varchar";
      columns.add(name + "::" + type + " " + name);
      types.add(text(field.name()) + ": " + text(type));
      equal.add(
          "(a.@ is not distinct from b.@%s)"
              .formatted(real ? " or abs(a.@ - b.@) <= 1e-9 * (1 + abs(a.@))" : "")
              .replace("@", name));
    }
    String ours =
        "from read_csv(%s, header = true, columns = {%s})"
            .formatted(text(file), String.join(", ", types));
    String theirs = "select " + String.join(", ", columns) + " from answer";
    String differing = "select count(*) from (%s) a positional join (%s) b where (%s) is not true";
    long wrong =
        Math.abs(frame.size() - number("select count(*) from answer"))
            + Math.abs(frame.schema().size() - number("select count(*) from (describe answer)"))
            + number(
                differing.formatted(
                    ours + " order by all", theirs + " order by all", String.join(" and ", equal)));
    if (query.sql().matches("(?s).*order by \\w+")) {
      wrong += number(differing.formatted(ours, theirs, equal.get(equal.size() - 1)));
    }
    Matcher order = ORDER.matcher(query.sql());
    if (order.find()) {
      // Rows that tie may come in any order, so only the keys are compared by position.
      for (String key : order.group(1).split(",", -1)) {
        int column = frame.schema().indexOf(key.replace(" DESC", "").strip());
        wrong += number(differing.formatted(ours, theirs, equal.get(column)));
      }
    }
    Files.delete(file);
    if (wrong > 0) {
      throw new IllegalStateException(
          query.name() + " differs from DuckDB's answer in " + wrong + " rows");
    }
  }

  private long number(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      return result.next() ? result.getLong(1) : 0;
    }
  }

  private void run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static String text(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
