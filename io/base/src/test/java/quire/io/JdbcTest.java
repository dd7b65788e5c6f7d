package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Row;
import quire.core.Series;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;

class JdbcTest {
  private static final String H2 = "jdbc:h2:mem:";
  private static final String DUCK = "jdbc:duckdb:";

  private static List<String> rows(Cursor cursor) {
    return cursor.stream().map(Row::toString).toList();
  }

  private static void execute(Connection db, String sql) throws SQLException {
    try (Statement statement = db.createStatement()) {
      statement.execute(sql);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {H2, DUCK})
  void everyTypeComesBackUnderAnyName(String url) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (Object value :
        List.of(
            true,
            (byte) -128,
            (short) 9,
            7,
            Long.MIN_VALUE,
            1.1f,
            Double.NaN,
            new BigDecimal("-1.25"),
            new BigDecimal("123456789012345678901234567890.125"),
            "'); drop table t; -- é𝄞",
            "",
            new byte[] {0, -1},
            LocalDate.of(1500, 1, 1),
            LocalTime.ofNanoOfDay(1),
            LocalDateTime.parse("1969-03-30T02:30:00.000001"),
            LocalDateTime.parse("1969-12-31T23:59:59.000000001"),
            Instant.parse("1500-01-01T00:00:00.5Z"))) {
      columns.add(
          Column.of(
              "a \"b\"; ? " + columns.size(), Values.typeOf(value), Arrays.asList(value, null)));
    }
    Cursor table = Cursor.of(columns);
    try (Connection db = DriverManager.getConnection(url)) {
      Jdbc.create(table, db, "x\".y");
      Cursor back = Jdbc.query(db, "select * from \"x\"\".y\"");
      assertThat(back.schema()).isEqualTo(table.schema());
      assertThat(rows(back)).isEqualTo(rows(table));
      assertThat(db.getAutoCommit()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {H2, DUCK})
  void aFailureLeavesTheDatabaseAsItWas(String url) throws SQLException {
    Cursor failing =
        Cursor.of(Column.of("N", DataType.INT, Series.of(2200, i -> i < 2100 ? (Object) i : "x")));
    try (Connection db = DriverManager.getConnection(url)) {
      assertThatThrownBy(() -> Jdbc.create(failing, db, "T")).hasMessageContaining("cannot hold");
      execute(db, "create table T (N int primary key)");
      Jdbc.append(Cursor.of(Column.ofInts("N", 2099)), db, "T");
      assertThatThrownBy(() -> Jdbc.append(failing.slice(0, 2100), db, "T"))
          .hasMessageStartingWith("Cannot write the table T");
      assertThatThrownBy(() -> Jdbc.create(failing, db, "T"))
          .hasMessageContaining("already exists");
      assertThat(rows(Jdbc.query(db, "select N, N from T where N > ?", -1)))
          .containsExactly("{N=2099, N_2=2099}");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {H2, DUCK})
  void theCallersTransactionStaysTheCallers(String url) throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      execute(db, "create schema S; create table S.T (N int)");
      db.setAutoCommit(false);
      Jdbc.append(Cursor.of(Column.ofInts("N", 1, 2)), db, "S", "T");
      assertThat(Jdbc.query(db, "select * from S.T").size()).isEqualTo(2);
      db.rollback();
      assertThat(Jdbc.query(db, "select * from S.T").size()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {H2, DUCK})
  void refusesWhatWouldBeRounded(String url) throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      execute(db, "create table T (P decimal(9,2), W timestamp)");
      assertThatThrownBy(() -> Jdbc.append(Cursor.of(Column.ofDoubles("P", 0.1, 0.125)), db, "T"))
          .hasMessageContainingAll("Row 1, column 'P'", "would round 0.125");
      Cursor fine =
          Cursor.of(
              Column.of(
                  "W",
                  DataType.DATETIME_NS,
                  List.of(LocalDateTime.parse("2020-01-01T00:00:00.000000001"))));
      assertThatThrownBy(() -> Jdbc.append(fine, db, "T")).hasMessageContaining("would round");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        H2 + "|cast(1.25 as decfloat)|DECIMAL(38,2)|1.25",
        H2 + "|cast(1e50 as decfloat)|STRING|1E+50",
        DUCK + "|sum(5)|DECIMAL(38,0)|5",
        DUCK + "|255::utinyint|SHORT|255",
        DUCK + "|[1, 2]|STRING|[1, 2]"
      })
  void otherTypesKeepTheirValues(String url, String expression, String type, String text)
      throws SQLException {
    try (Connection db = DriverManager.getConnection(url)) {
      Column column = Jdbc.query(db, "select " + expression).column(0);
      assertThat(column.type()).hasToString(type);
      assertThat(Texts.of(column.get(0))).isEqualTo(text);
    }
  }
}
