package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DriverTest extends Connected {
  private static final String ENDLESS =
      "select count(*) from range(2000000000) where range::varchar like '%x%'";

  @Test
  void parametersStayValues() throws SQLException {
    String hostile = "x'); drop table t; -- ?";
    update("create table t(s text, n int)");
    try (PreparedStatement insert = db.prepareStatement("insert into t values (?, ? + 1) -- ?");
        PreparedStatement select = db.prepareStatement("select n, '?' from t where s = ?")) {
      assertThat(insert.getParameterMetaData().getParameterCount()).isEqualTo(2);
      insert.setString(1, hostile);
      refusal("07001", insert::execute);
      refusal("07009", () -> insert.setInt(3, 1));
      insert.setInt(2, 1);
      insert.executeUpdate();
      assertThat(select.getMetaData().getColumnType(1)).isEqualTo(Types.INTEGER);
      select.setString(1, hostile);
      assertThat(rows(select.executeQuery())).containsExactly("2|?");
      select.setString(1, "' or ''='");
      assertThat(rows(select.executeQuery())).isEmpty();
    }
  }

  @Test
  void everyTypeGoesInAndComesBack() throws SQLException {
    List<Object> values =
        List.of(
            true,
            (byte) 1,
            (short) 2,
            3,
            4L,
            0.1f,
            0.1,
            new BigDecimal("12345678901234567890.12"),
            "é😀",
            new byte[] {0, -1},
            LocalDate.of(1500, 2, 28),
            LocalTime.of(1, 2, 3, 4),
            LocalDateTime.of(2024, 3, 31, 2, 30, 0, 1000),
            OffsetDateTime.parse("2024-01-01T00:00Z"));
    update(
        "create table t(a bool, b tinyint, c smallint, d int, e bigint, f real, g double, h decimal(22,2), i text, j blob, k date, l time, m timestamp, n timestamptz)");
    try (PreparedStatement insert =
        db.prepareStatement("insert into t values (?" + ", ?".repeat(13) + ")")) {
      for (int i = 0; i < values.size(); i++) {
        insert.setObject(i + 1, values.get(i));
      }
      insert.execute();
      update("insert into t(a) values (null)");
      ResultSet result = db.createStatement().executeQuery("from t");
      result.next();
      for (int i = 1; i <= values.size(); i++) {
        Object value = values.get(i - 1);
        assertThat(result.getObject(i)).isEqualTo(value);
        assertThat((Object) result.getObject(i, value.getClass())).isEqualTo(value);
        assertThat(result.getMetaData().getColumnClassName(i))
            .isEqualTo(value.getClass().getName());
      }
      assertThat(result.getDate("K")).isEqualTo(Date.valueOf("1500-02-28"));
      assertThat(result.getString("m")).isEqualTo("2024-03-31 02:30:00.000001");
      assertThat(result.getObject("n", Instant.class)).isEqualTo("2024-01-01T00:00:00Z");
      Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
      assertThat(result.getTimestamp("m", tokyo).toInstant())
          .isEqualTo("2024-03-30T17:30:00.000001Z");
      assertThat(result.getTimestamp("n", tokyo).toInstant()).isEqualTo("2024-01-01T00:00:00Z");
      refusal("22003", () -> result.getLong("h"));
      refusal("22003", () -> result.getInt("g"));
      refusal("22018", () -> result.getInt("i"));
      refusal("42703", () -> result.getInt("z"));
      result.next();
      assertThat(result.getInt("d")).isZero();
      assertThat(result.wasNull()).isTrue();
      assertThat(result.getObject("k", LocalDate.class)).isNull();
      assertThat(result.next()).isFalse();
      refusal("24000", () -> result.getInt(1));
    }
  }

  @Test
  void aBatchStopsAtItsFirstFailure() throws SQLException {
    update("create table t(id int primary key)");
    try (PreparedStatement insert = db.prepareStatement("insert into t values (?)")) {
      for (int id : new int[] {1, 2, 3}) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
      for (int id : new int[] {4, 5, 4, 6}) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      assertThatThrownBy(insert::executeBatch)
          .isInstanceOfSatisfying(
              BatchUpdateException.class,
              e -> {
                assertThat(e.getUpdateCounts()).containsExactly(1, 1);
                assertThat(e.getSQLState()).isEqualTo("23505");
              });
      assertThat(insert.executeBatch()).isEmpty();
    }
    assertThat(rows("from t")).containsExactly("1", "2", "3", "4", "5");
  }

  @Test
  void streamsAResultThatNoHeapWouldHold() throws SQLException {
    try (Statement statement = db.createStatement()) {
      ResultSet result =
          statement.executeQuery(
              "select range, 'row ' || range from range(2000000000) where range % 3 = 0");
      for (int row = 1; row <= 10_000; row++) {
        assertThat(result.next() && result.getRow() == row && result.getLong(1) == 3L * (row - 1))
            .isTrue();
      }
      statement.setMaxRows(2);
      assertThat(rows(statement.executeQuery("from range(5)"))).containsExactly("0", "1");
      assertThat(result.isClosed()).isTrue();
    }
  }

  @Test
  void aResultKeepsTheRowsThatItStartedWith() throws SQLException {
    update("create table t as from range(5000)");
    ResultSet result = db.createStatement().executeQuery("from t");
    update("insert into t values (1); drop table t");
    assertThat(rows(result)).hasSize(5000);
  }

  @Test
  void timesOutAndGoesOn() throws SQLException {
    try (Statement statement = db.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(ENDLESS))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      statement.setQueryTimeout(0);
      assertThat(rows(statement.executeQuery("select 1"))).containsExactly("1");
    }
  }

  @Test
  void isCancelledFromAnotherThread() throws SQLException {
    try (Statement statement = db.createStatement()) {
      CompletableFuture<String> running =
          CompletableFuture.supplyAsync(
              () -> refusal("57014", () -> statement.execute("create table t as " + ENDLESS)));
      while (!running.isDone()) {
        statement.cancel();
        Thread.yield();
      }
      assertThat(running.join()).contains("cancelled");
      assertThat(rows(statement.executeQuery("show tables"))).isEmpty();
      ResultSet result = statement.executeQuery("from range(100000)");
      statement.cancel();
      refusal("57014", () -> rows(result));
      refusal("24000", result::next);
    }
  }

  @Test
  void connectionsKeepToThemselves() throws IOException {
    file("shared.csv", "a\n1\n2\n");
    IntStream.range(0, 8).parallel().forEach(this::useAConnection);
  }

  private void useAConnection(int factor) {
    try (Connection own = DriverManager.getConnection("jdbc:quire:" + folder);
        Statement statement = own.createStatement()) {
      statement.execute("create table t as select a * " + factor + " as a from shared");
      assertThat(rows(statement.executeQuery("select sum(a) from t")))
          .containsExactly(String.valueOf(3 * factor));
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void describesTablesAndColumns() throws IOException, SQLException {
    file("a_b.csv", "id,name\n1,x\n");
    file("broken.isam", "not a volume");
    update("create table axb(k decimal(9,2) primary key); create view v as from axb");
    DatabaseMetaData meta = db.getMetaData();
    assertThat(rows(meta.getTables(null, null, "%", null), "TABLE_NAME", "TABLE_TYPE"))
        .containsExactly("a_b|TABLE", "axb|TABLE", "broken|TABLE", "v|VIEW");
    assertThat(rows(meta.getTables("", "%", "a\\_b", new String[] {"TABLE"}), "TABLE_NAME"))
        .containsExactly("a_b");
    assertThat(
            rows(
                meta.getColumns(null, null, null, null),
                "COLUMN_NAME",
                "TYPE_NAME",
                "DECIMAL_DIGITS",
                "IS_NULLABLE",
                "ORDINAL_POSITION"))
        .containsExactly(
            "id|BIGINT|0|YES|1", "name|VARCHAR|0|YES|2", "k|DECIMAL|2|NO|1", "k|DECIMAL|2|YES|1");
    assertThatThrownBy(() -> meta.getColumns(null, null, "broken", null))
        .hasMessageContaining("broken.isam");
    assertThat(rows(meta.getPrimaryKeys(null, null, "axb"), "COLUMN_NAME", "KEY_SEQ"))
        .containsExactly("k|1");
    assertThat(rows(meta.getTypeInfo(), "TYPE_NAME")).contains("VARCHAR", "DECIMAL", "TIMESTAMP");
    assertThat(meta.supportsBatchUpdates()).isTrue();
    assertThat(meta.supportsSavepoints()).isFalse();
  }

  @Test
  void everyMethodAnswersOrThrowsAnSqlException() throws SQLException {
    Map<Class<?>, Callable<Object>> subjects =
        Map.of(
            Connection.class, () -> DriverManager.getConnection("jdbc:quire:"),
            PreparedStatement.class, () -> db.prepareStatement("show tables"),
            ResultSet.class, () -> db.getMetaData().getTableTypes(),
            ResultSetMetaData.class, () -> db.getMetaData().getTableTypes().getMetaData(),
            ParameterMetaData.class, () -> db.prepareStatement("select ?").getParameterMetaData(),
            DatabaseMetaData.class, db::getMetaData);
    subjects.forEach(
        (type, subject) ->
            Stream.of(type.getMethods())
                .filter(method -> !method.isDefault())
                .forEach(method -> call(method, subject)));
    assertThatThrownBy(() -> db.prepareCall("x"))
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContaining("prepareCall");
    refusal("0A000", () -> db.getMetaData().getTableTypes().previous());
    refusal(
        "0A000",
        () -> db.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY));
  }

  private static void call(Method method, Callable<Object> subject) {
    Object[] arguments =
        Stream.of(method.getParameterTypes())
            .map(
                type ->
                    type == String.class
                        ? "x"
                        : type == Class.class
                            ? String.class
                            : Array.get(Array.newInstance(type, 1), 0))
            .toArray();
    Throwable thrown = catchThrowable(() -> method.invoke(subject.call(), arguments));
    assertThat(thrown == null || thrown.getCause() instanceof SQLException)
        .as("%s: %s", method, thrown)
        .isTrue();
  }

  @Test
  void refusesCallsOutOfTurn() throws SQLException {
    Statement statement = db.createStatement();
    refusal("07005", () -> statement.executeQuery("create table t(a int)"));
    refusal("07003", () -> statement.executeUpdate("select 1"));
    refusal("07001", () -> statement.execute("select ?"));
    ResultSet result = statement.executeQuery("show tables");
    assertThat(result.next()).isFalse();
    db.close();
    assertThat(statement.isClosed() && result.isClosed()).isTrue();
    refusal("08003", db::createStatement);
    refusal("08001", () -> DriverManager.getConnection("jdbc:quire:" + folder.resolve("missing")));
  }
}
