package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.TextFiles.csv;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Texts;

/** Holds each database to "exact or refused", in a zone with summer time. */
class JdbcValuesTest {
  private static final Postgres POSTGRES = new Postgres();

  /** The column, the type and text of a value, and what is read back; nothing if it is refused. */
  private static final String APPENDS =
      """
      numeric(12,2)|FLOAT|12345.67|12345.67
      numeric(12,2)|DOUBLE|0.1|0.10
      numeric(12,2)|DOUBLE|1e9|1000000000.00
      numeric(12,2)|DOUBLE|1e10|
      numeric(12,2)|DOUBLE|0.125|
      numeric(5,1)|STRING|1.26|
      numeric(5,1)|STRING|1.20|1.2
      numeric(5,1)|STRING|1e999999999|
      numeric(5,1)|STRING|abc|
      numeric(38,0)|DOUBLE|4611686018427387904|4611686018427387904
      double precision|LONG|9007199254740993|
      double precision|LONG|9007199254740992|9007199254740992.0
      double precision|STRING|9007199254740993|
      double precision|DECIMAL(30,20)|0.1|0.1
      double precision|DECIMAL(30,20)|0.10000000000000000001|
      double precision|DOUBLE|-Infinity|-Infinity
      real|DOUBLE|0.1|
      real|DOUBLE|1e300|
      real|DOUBLE|0.5|0.5
      real|DOUBLE|NaN|NaN
      real|INT|16777217|
      integer|DOUBLE|NaN|
      integer|DOUBLE|Infinity|
      integer|DOUBLE|2.5|
      integer|DOUBLE|2|2
      integer|STRING|2.5|
      integer|LONG|2147483648|
      boolean|INT|2|
      boolean|INT|1|true
      date|DATE|1582-10-10|1582-10-10
      date|DATETIME|2024-01-01T10:00:00|
      date|STRING|2024-01-01 10:00:00|
      date|STRING|2024-01-31|2024-01-31
      time|DATETIME|2024-01-01T10:00:00|
      time|STRING|10:00:00+02|
      timestamp|INSTANT|2023-10-29T00:30:00Z|2023-10-29T00:30:00
      timestamp|DATETIME|2023-03-26T02:30:00|2023-03-26T02:30:00
      timestamp|DATE|1500-03-01|1500-03-01T00:00:00
      timestamp|STRING|2024-01-01 10:00:00.1234567|
      timestamp(0)|DATETIME|2024-01-01T10:00:00.5|
      timestamp with time zone|INSTANT|2023-10-29T00:30:00Z|2023-10-29T00:30:00Z
      timestamp with time zone|INSTANT|2023-10-29T01:30:00Z|2023-10-29T01:30:00Z
      timestamp with time zone|INSTANT|1500-01-01T00:00:00Z|1500-01-01T00:00:00Z
      timestamp with time zone|STRING|2024-01-01 10:00:00+02|2024-01-01T08:00:00Z
      timestamp with time zone|DATETIME|2024-01-01T10:00:00|
      varchar|INSTANT|2023-10-29T00:30:00Z|2023-10-29T00:30:00Z
      """;

  private final TimeZone usual = TimeZone.getDefault();

  @BeforeEach
  void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
  }

  @AfterEach
  void restoreTheZone() {
    TimeZone.setDefault(usual);
  }

  @AfterAll
  static void stop() throws IOException {
    POSTGRES.close();
  }

  private static Connection connect(String product) throws SQLException {
    return product.equals("postgres")
        ? POSTGRES.connect()
        : DriverManager.getConnection("jdbc:" + product);
  }

  private static void execute(Connection db, String sql) throws SQLException {
    try (Statement statement = db.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void checkAppends(Connection db, String cases) throws SQLException {
    for (String line : cases.lines().toList()) {
      String[] parts = line.split("\\|", -1);
      execute(db, "create table \"t\" (\"v\" " + parts[0] + ")");
      Cursor one =
          TextFiles.read("v\n" + parts[2], Csv.format().type("v", DataType.parse(parts[1])));
      if (parts[3].isEmpty()) {
        assertThatThrownBy(() -> Jdbc.append(one, db, "t"), line)
            .isInstanceOf(QuireException.class)
            .hasMessageStartingWith("Row 0, column 'v'");
      } else {
        Jdbc.append(one, db, "t");
        assertThat(Texts.of(Jdbc.query(db, "select * from \"t\"").column(0).get(0)))
            .as(line)
            .isEqualTo(parts[3]);
      }
      execute(db, "drop table \"t\"");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"h2:mem:", "duckdb:", "postgres"})
  void anAppendIsExactOrRefused(String product) throws SQLException {
    try (Connection db = connect(product)) {
      checkAppends(db, APPENDS);
    }
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    try (Connection db = connect(product)) {
      checkAppends(db, "timestamp with time zone|DATE|2024-01-01|2024-01-01T00:00:00Z");
    }
  }

  @Test
  void anAppendToSqliteIsExactOrRefused() throws SQLException {
    try (Connection db = connect("sqlite::memory:")) {
      checkAppends(
          db,
          """
          real|LONG|9007199254740993|
          real|DOUBLE|NaN|
          real|DOUBLE|Infinity|Infinity
          integer|DOUBLE|NaN|
          integer|DOUBLE|2.5|2.5
          integer|STRING|12345678901234567890123|
          |STRING|12345678901234567890123|12345678901234567890123
          |STRING|007|007
          numeric(5,1)|STRING|1.26|1.26
          numeric|DECIMAL(20,0)|9007199254740993|9007199254740993
          numeric|DECIMAL(30,2)|12345678901234567.89|
          text|DOUBLE|0.30000000000000004|0.30000000000000004
          timestamp|INSTANT|2023-10-29T00:30:00Z|2023-10-29T00:30:00Z
          """);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite::memory:", "duckdb:", "postgres"})
  void aCreatedTableReadsBack(String product) throws SQLException {
    Cursor table =
        TextFiles.read(
            """
            b,i,l,d,p,s,x,day,t,local,at
            ,,,,,,,,,,
            true,1,1,1,1,007,0x00FFx0,1582-10-10,10:00:00,2023-03-26T02:30:00,2023-10-29T00:30:00Z
            false,-2,9007199254740993,0.1,1.25,é,0x01x0,0001-01-01,00:00:00.5,1500-01-01T00:00:00.000001,2023-10-29T01:30:00Z
            """,
            Csv.format()
                .type("i", DataType.INT)
                .type("p", DataType.decimal(9, 2))
                .type("x", DataType.BINARY));
    try (Connection db = connect(product)) {
      Jdbc.create(table, db, "t");
      Cursor back = Jdbc.query(db, "select * from t");
      assertThat(back.schema().types()).isEqualTo(table.schema().types());
      assertThat(csv(back)).isEqualTo(csv(table));
      assertThat(Jdbc.query(db, "select * from t where 1 = 0").schema()).isEqualTo(back.schema());
      assertThat(
              Jdbc.query(
                      db,
                      "select i from t where day = ? and \"at\" = ?",
                      LocalDate.of(1582, 10, 10),
                      Instant.parse("2023-10-29T00:30:00Z"))
                  .size())
          .isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb:", "postgres"})
  void infinityAndAncientDatesGoBothWays(String product) throws SQLException {
    try (Connection db = connect(product)) {
      execute(db, "create table t (d date, l timestamp, z timestamptz, f float8)");
      for (String end : List.of("infinity", "-infinity")) {
        execute(db, "insert into t values ('%s', '%<s', '%<s', '%<s')".formatted(end));
      }
      Jdbc.append(
          Cursor.of(Column.of("d", DataType.DATE, List.of(LocalDate.of(-43, 3, 15)))), db, "t");
      Cursor read = Jdbc.query(db, "select * from t");
      assertThat(read.column("d").stream().map(day -> ((LocalDate) day).getYear()))
          .containsExactly(5881580, -5877641, -43);
      Jdbc.create(read, db, "u");
      assertThat(Jdbc.query(db, "select * from t except select * from u").size()).isZero();
      assertThat(Jdbc.query(db, "select * from u where z = ?", read.column("z").get(0)).size())
          .isEqualTo(1);
      assertThatThrownBy(() -> Jdbc.query(db, "select time '24:00:00' as closing"))
          .isInstanceOf(QuireException.class)
          .hasMessageContaining("closing");
    }
  }

  @Test
  void theTypesOfPostgresGoBothWays() throws SQLException {
    try (Connection db = connect("postgres")) {
      execute(
          db,
          """
          create type mood as enum ('sad', 'glad');
          create table t (id uuid, doc jsonb, mood mood, cash money, n numeric, tags int[]);
          create table u (like t);
          insert into t values (null, null, null, null, null, null),
            ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '[1]', 'glad', -1234567.89, 'Infinity', '{1}')
          """);
      Cursor read = Jdbc.query(db, "select * from t");
      assertThat(read.column("cash").type()).isEqualTo(DataType.decimal(19, 2));
      assertThat(csv(read))
          .endsWith("\na0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,[1],glad,-1234567.89,Infinity,{1}\n");
      Jdbc.append(read, db, "u");
      assertThat(csv(Jdbc.query(db, "select * from u"))).isEqualTo(csv(read));
      execute(db, "drop table t");
      checkAppends(
          db,
          """
          money|DOUBLE|1.005|
          money|DOUBLE|1000.5|1000.50
          money|DOUBLE|NaN|
          numeric|FLOAT|12345.67|12345.67
          numeric(50,2)|DOUBLE|0.125|
          numeric(2,-2)|INT|150|
          numeric(2,-2)|INT|1500|1500
          varchar(2)|STRING|"ab  "|
          """);
      Cursor early = Cursor.of(Column.of("d", DataType.DATE, List.of(LocalDate.of(-5000, 1, 1))));
      assertThatThrownBy(() -> Jdbc.create(early, db, "v")).hasMessageContaining("cannot hold");
    }
  }

  @Test
  void everyRowOfSqliteCountsTowardsAType() throws SQLException {
    try (Connection db = connect("sqlite::memory:")) {
      execute(
          db,
          "create table t (a numeric, b decimal(9,2), c integer, d integer, e integer, f, g date,"
              + " h datetime, i datetime)");
      execute(
          db,
          "insert into t values (1, 1, 1, 1, 1, 9007199254740993, '2024-01-01', 1600000000, 1600000000000),"
              + " (1.5, 1.555, 2.5, 4000000000, 'n/a', 0.5, '2024-01-01 10:00:00', null, null)");
      Cursor read = Jdbc.query(db, "select *, a * 1 as j from t");
      assertThat(read.schema().types().stream().map(DataType::toString))
          .containsExactlyElementsOf(
              Stream.of(
                      "DECIMAL(38,1) DECIMAL(38,3) DOUBLE LONG STRING STRING DATETIME INT DATETIME DOUBLE"
                          .split(" "))
                  .toList());
      assertThat(csv(read))
          .endsWith(
              """
              1.0,1.000,1.0,1,1,9007199254740993,2024-01-01T00:00:00,1600000000,2020-09-13T14:26:40,1.0
              1.5,1.555,2.5,4000000000,n/a,0.5,2024-01-01T10:00:00,,,1.5
              """);
    }
  }
}
