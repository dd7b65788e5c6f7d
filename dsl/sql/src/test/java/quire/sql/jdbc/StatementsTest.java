package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest extends Connected {
  @Test
  void insertsValuesAndQueries() throws SQLException {
    update(
        "create table t(a integer, b varchar(30) default 'it''s', c decimal(9,2), d date, e double)");
    assertThat(update("insert into t(C, a) values (1.5, 1), (-2, 1 + 1)")).isEqualTo(2);
    update(
        "insert into main.t values ('3', default, null, '2024-02-29', 0.1), (4, 4, 4, date '2024-03-01', 1e3)");
    update("insert into T by name select 'x' as b, max(a) + 1 as a from t");
    assertThat(rows("from t"))
        .containsExactly(
            "1|it's|1.50|null|null",
            "2|it's|-2.00|null|null",
            "3|it's|null|2024-02-29|0.1",
            "4|4|4.00|2024-03-01|1000.0",
            "5|x|null|null|null");
    assertThat(update("insert into t select * from t")).isEqualTo(5);
    assertThat(rows("select count(*) from t")).containsExactly("10");
  }

  @Test
  void keepsTheOrderOfManySmallInserts() throws SQLException {
    update("create table t(id bigint primary key)");
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      expected.add(String.valueOf(i * 37 % 200));
      update("insert into t values (" + expected.get(i) + ")");
    }
    assertThat(rows("from t")).isEqualTo(expected);
    for (String id : expected) {
      refusal("23505", "insert into t values (" + id + ")");
    }
  }

  @Test
  void aStatementThatBreaksARuleChangesNothing() throws SQLException {
    update("create table t(a int, b text not null, c int unique, primary key (a, b))");
    update("insert into t values (1, 'x', null), (1, 'y', null), (2, 'x', 5)");
    refusal("23505", "insert into t values (3, 'x', 1), (3, 'x', 2)");
    refusal("23505", "insert into t values (4, 'x', 1), (1, 'y', 2)");
    refusal("23505", "insert into t values (4, 'x', 5)");
    refusal("23502", "insert into t(a) values (9)");
    refusal("21S01", "insert into t values (9)");
    assertThatThrownBy(() -> update("insert into t values (8, 'x', 8), (3000000000, 'x', 9)"))
        .isInstanceOf(SQLDataException.class);
    assertThat(rows("select count(*) from t")).containsExactly("3");
    assertThat(rows("describe t"))
        .containsExactly(
            "a|INTEGER|NO|PRI|null|null",
            "b|VARCHAR|NO|PRI|null|null",
            "c|INTEGER|YES|UNI|null|null");
  }

  @Test
  void aViewFollowsItsTablesAndACopyDoesNot() throws SQLException {
    update(
        "create table t as select 1 as a; create view v(n) as select a * 10 from t; create table copied(m) as from v");
    update("insert into t values (2)");
    assertThat(rows("select n from v")).containsExactly("10", "20");
    assertThat(rows("select m from copied")).containsExactly("10");
    assertThat(rows("show tables")).containsExactly("copied", "t", "v");
    refusal("42P07", "create table T(a int)");
    update("create table if not exists t(z int)");
    update("create or replace table t as select a + 5 as a from t");
    assertThat(rows("from v")).containsExactly("60", "70");
    refusal("42809", "drop table v");
    refusal("42809", "insert into v values (1)");
    update("drop table t; drop table if exists t");
    refusal("42P01", "from v");
    update(
        "create or replace view v as from copied; create view w as from v; create or replace view v as from w");
    refusal("42P17", "from v");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "create table u(a int check (a > 0)) | CHECK",
        "create table u(a int references t) | REFERENCES",
        "create table u(a int) engine = x | ENGINE",
        "create table u(a date default current_date) | DEFAULT",
        "create index i on t(a) | CREATE INDEX",
        "create materialized view m as from t | MATERIALIZED",
        "insert or ignore into t values (1) | INSERT OR",
        "insert into t values (1) returning a | RETURNING",
        "update t set a = 1 returning a | RETURNING",
        "create table u(a int) partition by a | PARTITION BY",
        "truncate t | TRUNCATE",
        "explain insert into t values (1) | EXPLAIN INSERT"
      })
  void refusesByName(String sql, String name) throws SQLException {
    update("create table t(a int)");
    assertThat(refusal("0A000", sql)).contains(name, "^");
  }

  @Test
  void pointsAtMistakes() throws SQLException {
    update("create table sales(qty int)");
    assertThat(refusal("42601", "selct 1")).contains("Did you mean SELECT?");
    assertThat(refusal("42P01", "insert into sale values (1)"))
        .contains("Did you mean 'sales'?", "column 13");
    assertThat(refusal("42703", "insert into sales\n (qti) values (1)"))
        .contains("Did you mean 'qty'?", "line 2, column 3");
    assertThat(refusal("42601", "create table t(a int")).contains("the end of the statement");
    refusal("42701", "create table t(a int, A int)");
  }

  @Test
  void copiesToFilesAndBack() throws SQLException, IOException {
    update("create table t(a int, b text); insert into t values (1, '1.50'), (2, null)");
    assertThat(
            update("copy t to 'out/t.txt' (format csv, delimiter ';', header false, null 'nil')"))
        .isEqualTo(2);
    assertThat(folder.resolve("out/t.txt")).hasContent("1;1.50\n2;nil\n");
    update("copy (select a from t where a > 1) to 'big.isam'");
    assertThat(rows("from big")).containsExactly("2");
    update(
        "create table back(a int, b text); copy back from 'out/t.txt' (delim ';', header false, nullstr 'nil')");
    assertThat(rows("from back")).isEqualTo(rows("from t"));
    assertThat(refusal("22000", "copy t to 'x.csv' (per_thread_output)"))
        .contains("per_thread_output");
    assertThat(refusal("22000", "copy t to 'x.xyz'")).contains("format");
    assertThat(folder.resolve("x.csv")).doesNotExist();
  }

  @Test
  void explainsAndProfiles() throws SQLException {
    assertThat(rows("explain select sum(range) from range(100) where range > 5").get(0))
        .contains("Filter");
    try (Statement statement = db.createStatement()) {
      assertThat(
              rows(
                  statement.executeQuery(
                      "explain analyze select * from range(100) where range > 5"),
                  "rows"))
          .contains("94");
    }
    assertThat(rows("describe select 1 as a, 'x' as a"))
        .containsExactly("a|INTEGER|YES|null|null|null", "a|VARCHAR|YES|null|null|null");
  }

  @Test
  void rollsBack() throws SQLException {
    update("create table t(a int)");
    refusal("25000", db::commit);
    db.setAutoCommit(false);
    update("insert into t values (1)");
    db.commit();
    update("insert into t values (2); create table u(a int)");
    db.rollback();
    db.setAutoCommit(true);
    update("begin; drop table t; rollback");
    assertThat(rows("show tables")).containsExactly("t");
    assertThat(rows("from t")).containsExactly("1");
    db.setReadOnly(true);
    refusal("25006", "insert into t values (3)");
    refusal("25006", "select 1; copy t to 'x.csv'");
  }
}
