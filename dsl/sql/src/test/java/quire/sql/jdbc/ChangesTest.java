package quire.sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;

class ChangesTest extends Connected {
  private Database stored;

  @BeforeEach
  void openADatabase() throws SQLException {
    stored = Database.open(folder);
    reconnect("");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table t(%s) partition by range(d, 2) sorted by (s, p)",
        "table t(%s) cluster by (d, p)",
        "table t(%s)",
        "temp table t(%s)"
      })
  void randomStatementsAgreeWithDuckDb(String table) throws SQLException {
    String columns = "id bigint, d int, s varchar, p decimal(24, 2)";
    update("create " + table.formatted(columns));
    Random random = new Random(table.length());
    List<String> statements =
        List.of(
            "insert into t select range + 100 * %1$d, range %% 5, 's' || range %% 7, range - 20 from range(40)",
            "delete from t where id %% 11 = %2$d",
            "update t set p = case when d is distinct from 2 then p + 1.25 else -p end, d = d + 1 where id %% 11 = %2$d",
            "update t as x set s = null where p > (select avg(p) + %2$d from t) and x.d = 1",
            "update t set s = 'k' || o.k from (select range as k from range(%2$d)) o where t.id %% 100 = o.k",
            "delete from t using (values (%2$d), (%2$d)) v(k) where id %% 100 = k",
            "merge into t using (select range + 100 * %1$d - 104 + %2$d as k from range(12)) n on t.id = n.k"
                + " when matched and d = 1 then delete when matched then update set p = k"
                + " when not matched and k %% 2 = 0 and k < 100 * %1$d then insert (id, s) values (k, 'new')"
                + " when not matched by source and id %% 50 = %2$d then update set s = 'old'");
    Map<Long, List<String>> versions = new TreeMap<>();
    try (Connection peer = DriverManager.getConnection("jdbc:duckdb:");
        Statement duck = peer.createStatement()) {
      duck.execute("create table t(" + columns + ")");
      for (int step = 0; step < 21; step++) {
        String sql =
            statements
                .get(step < statements.size() ? step : random.nextInt(statements.size()))
                .formatted(step, random.nextInt(11));
        assertThat(update(sql)).as(sql).isEqualTo(duck.executeUpdate(sql));
        List<String> expected = rows(duck.executeQuery("from t order by all"));
        assertThat(rows("from t order by all")).as(sql).isEqualTo(expected);
        versions.put(stored.snapshot().version(), expected);
        duck.execute("create or replace table v" + stored.snapshot().version() + " as from t");
        if (step % 4 == 3 && !table.startsWith("temp")) {
          List<Long> known = List.copyOf(versions.keySet());
          long old =
              step % 8 == 3 ? stored.snapshot().version() : known.get(random.nextInt(known.size()));
          try (DatabaseWriter writer = Database.openExisting(folder).writer()) {
            long made = step % 8 == 3 ? writer.compact() : writer.restore(old);
            duck.execute("create or replace table t as from v" + old);
            duck.execute("create or replace table v" + made + " as from t");
            versions.put(made, versions.get(old));
          }
          reconnect("");
        }
      }
    }
    versions.remove(0L);
    for (Map.Entry<Long, List<String>> version : versions.entrySet()) {
      assertThat(rows("from table_at('t', " + version.getKey() + ") order by all"))
          .isEqualTo(version.getValue());
    }
    assertThat(stored.tables().isEmpty()).isEqualTo(table.startsWith("temp"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "temp"})
  void conflictsAndAlterations(String temp) throws SQLException {
    update("create " + temp + " table t as select * from (values (1, 10), (2, 20)) v(id, n)");
    assertThat(
            update(
                "insert into t values (2, 0), (3, 30), (3, 31), (null, 5) on conflict (id) do nothing"))
        .isEqualTo(2);
    try (PreparedStatement upsert =
        db.prepareStatement(
            "insert into t select * from (values (?, 1), (2, 2), (4, 4)) on conflict (ID) do update set n = n + excluded.n + excluded.id where t.n < ?")) {
      upsert.setInt(1, 1);
      upsert.setInt(2, 15);
      assertThat(upsert.executeUpdate()).isEqualTo(2);
    }
    refusal("21000", "insert into t values (1, 1), (1, 2) on conflict (id) do update set n = 0");
    refusal("21000", "update t set n = k from range(2) r(k)");
    refusal("42P10", "insert into t values (1, 1) on conflict do nothing");
    assertThat(refusal("42703", "update t set n = nn")).contains("column 18");
    update(
        "alter table t add column note varchar; alter table t alter n type decimal(22, 1); alter table t rename n to m");
    update("alter table T rename to u; alter table u drop column id");
    assertThat(rows("select m, note from u"))
        .containsExactly("12.0|null", "20.0|null", "30.0|null", "5.0|null", "4.0|null");
    update("drop table u");
    assertThat(rows("show tables")).isEmpty();
  }

  @Test
  void aTransactionIsOneVersionAndSurvivesAFailedStatement() throws SQLException {
    db.setAutoCommit(false);
    update("create table t(a int, b date) partition by month(b)");
    update("insert into t values (1, '2024-01-01'), (2, '2024-02-01')");
    assertThatThrownBy(() -> update("update t set a = a * 2000000000"))
        .isInstanceOf(SQLException.class);
    update("update t set a = a + 1");
    assertThat(rows("select a from t")).containsExactly("2", "3");
    assertThat(stored.tables()).isEmpty();
    db.commit();
    assertThat(stored.snapshot().version()).isOne();
    assertThat(stored.journal("t").column("operation").toList())
        .containsExactly("create table", "insert", "update");
    update("drop table t; create table t as select 7 as c");
    db.rollback();
    update("delete from t");
    reconnect("");
    assertThat(rows("select a from t")).containsExactly("2", "3");
    update("create or replace table t as select sum(a) as c from t");
    assertThat(rows("from t")).containsExactly("5");
    assertThat(rows("select count(*) from table_at('t', 1)")).containsExactly("2");
    assertThat(rows("from table_at('T', timestamp '2999-01-01 00:00:00')")).containsExactly("5");
    refusal("0A000", "create table k(a int primary key)");
  }

  @Test
  void noStatementWritesWhereItShouldNot() throws SQLException, IOException {
    update("create table t as select 1 as a");
    refusal("42501", "copy t to 'quire.journal/2' (format csv)");
    refusal("0A000", "delete from t using range(3) limit 1");
    refusal("0A000", "delete from t using range(0) union select 0");
    Path outside = Files.createDirectory(outer.resolve("outside"));
    Files.createSymbolicLink(folder.resolve("link"), outside);
    reconnect(";confined=true");
    refusal("42501", "create table link(a int)");
    refusal("42501", "alter table t rename to link");
    assertThat(outside).isEmptyDirectory();
    assertThat(rows("from t")).containsExactly("1");
  }

  @Test
  void aTransactionKeepsNoVolumeThatItReplaced() throws SQLException {
    update("create table t(a int)");
    db.setAutoCommit(false);
    for (int i = 0; i < 20; i++) {
      update("insert into t values (" + i + ")");
    }
    db.commit();
    update("insert into t values (20)");
    db.rollback();
    assertThat(rows("select sum(a) from t")).containsExactly("190");
    assertThat(stored.folder("t").toFile().list())
        .filteredOn(name -> name.endsWith(".isam"))
        .hasSize(1);
  }

  @Test
  void aTransactionWhoseTableChangedFails() throws SQLException {
    update("create table t as select 1 as a; create table other as select 1 as a");
    db.setAutoCommit(false);
    try (Connection second = DriverManager.getConnection("jdbc:quire:" + folder);
        Statement statement = second.createStatement()) {
      assertThat(rows("from t")).containsExactly("1");
      statement.execute("update t set a = 2");
      refusal("40001", "update t set a = 10");
      db.rollback();
      assertThat(rows("from t")).containsExactly("2");
      statement.execute("update other set a = 2");
      update("update t set a = a + 1");
      assertThat(rows(statement.executeQuery("from t"))).containsExactly("2");
      db.commit();
      assertThat(rows(statement.executeQuery("from t"))).containsExactly("3");
    }
  }
}
