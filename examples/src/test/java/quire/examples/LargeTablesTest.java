package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.read;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.dsl.Edits;
import quire.dsl.Frame;
import quire.io.Jdbc;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;
import quire.sql.Sql;

/**
 * Tables of a database or a session with more rows than an int can number. With a limit of 4,000,
 * past which {@code size()} refuses, they must give what they give without one.
 */
class LargeTablesTest {
  private static final Tuning PLAIN = new Tuning(64, 128);
  private static final Tuning LOW = new Tuning(64, 128, 4000, 4000);
  private static final String ROWS =
      "select range as id, range % 10 // 8 as day, (range * 7 % 13)::varchar as sym, range % 5 as qty";

  @TempDir Path folder;

  private interface Story {
    void tell(Path place, List<Object> seen) throws SQLException;
  }

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private void assertSameAtAnySize(Story story) throws SQLException {
    List<Object> expected = new ArrayList<>();
    PLAIN.install();
    story.tell(folder.resolve("plain"), expected);
    List<Object> seen = new ArrayList<>();
    LOW.install();
    story.tell(folder.resolve("low"), seen);
    assertThat(seen).hasSameSizeAs(expected);
    for (int i = 0; i < seen.size(); i++) {
      assertThat(seen.get(i)).as("step %s", i).isEqualTo(expected.get(i));
    }
  }

  private static Frame rows(long from, long to) {
    return Sql.query(ROWS + " from range(?, ?)", from, to);
  }

  static List<List<Object>> cells(Cursor rows) {
    List<List<Object>> cells = new ArrayList<>();
    rows.forEach(row -> cells.add(new ArrayList<>(row.values().toList())));
    return cells;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTableIsLoadedAndEdited(boolean keyed) throws SQLException {
    Partitioning by = keyed ? Partitioning.byValue("day") : Partitioning.byRowCount(2500);
    assertSameAtAnySize(
        (place, seen) -> {
          Database db = Database.open(place);
          db.createTable("t", rows(0, 1).schema(), by.sortedBy("sym"));
          try (DatabaseWriter writer = db.writer()) {
            seen.add(writer.insert("t", rows(0, 5200)).toString());
            seen.add(writer.insertIfAbsent("t", rows(0, 5200)).toString());
            seen.add(writer.insertIfAbsent("t", rows(5200, 9300)).toString());
            seen.add(cells(db.preview("t")));
            writer.organize();
            writer.publish();
          }
          Edits none = Edits.on(db);
          for (Edits edits :
              List.of(
                  none.delete("t", col("id").in(3, 4500, 4501, 9298)),
                  none.update("t", col("id").mod(2000).eq(7), lit("10").as("sym")),
                  none.update("t", col("qty").gt(0), col("qty").plus(1)),
                  none.update("t", col("id").mod(2).eq(0), lit(1).minus(col("day")).as("day")),
                  none.upsert("t", rows(5000, 10_000), "id"),
                  none.insert("t", rows(20_000, 20_003)).insert("t", rows(30_000, 34_100)),
                  none.addColumn("t", "note", DataType.STRING).dropColumn("t", "note"),
                  none.delete("t", col("id").mod(3).eq(0)),
                  keyed ? none.replace("t", rows(0, 5200).filter(col("day").eq(0))) : none)) {
            long version = edits.commit();
            seen.add(cells(db.table("t")));
            seen.add(cells(db.changes("t", version - 1, version)));
          }
          try (DatabaseWriter writer = db.writer()) {
            long version = writer.compact();
            seen.add(cells(db.changes("t", 0, version)));
            seen.add(read(db, "t").digest());
          }
          seen.add(cells(db.partitions("t").select("partition", "rows")));
          seen.add(cells(db.journal("t").select("operation", "rows").slice(0, 9)));
        });
  }

  @Test
  void equalRowsCancelHoweverManyTheyAre() throws SQLException {
    assertSameAtAnySize(
        (place, seen) -> {
          Database db = Database.open(place);
          Function<Integer, Frame> ones =
              rows -> Sql.query("select 1 as k, range // 6500 as v from range(?)", rows);
          db.createTable("t", ones.apply(1).schema(), Partitioning.byValue("k").clusteredBy("v"));
          Edits.on(db).insert("t", ones.apply(7000)).commit();
          Edits.on(db).replace("t", ones.apply(4200)).commit();
          seen.add(cells(db.changes("t", 1, 2)));
          assertThat(Frame.of(db.changes("t", 2, 1)).filter(col("change").eq("added")).rowCount())
              .isEqualTo(2800);
        });
  }

  @Test
  void scatteredDeletesAreWrittenAsTheyComeUp() {
    new Tuning(512, 2048).install();
    Database db = Database.open(folder);
    Frame rows = Sql.query("select 1 as k, range as id from range(50000)");
    db.createTable("t", rows.schema(), Partitioning.byValue("k"));
    Edits.on(db).insert("t", rows).delete("t", col("id").mod(2).eq(1)).commit();
    assertThat(read(db, "t").digest()).isEqualTo(rows.filter(col("id").mod(2).eq(0)).digest());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"temp table t", "table t partition by rows(3000)", "table t partition by day"})
  void statementsChangeATable(String table) throws SQLException {
    assertSameAtAnySize(
        (place, seen) -> {
          Database.open(place);
          try (Connection db = DriverManager.getConnection("jdbc:quire:" + place);
              Statement sql = db.createStatement()) {
            for (String statement :
                List.of(
                    "create " + table + " as " + ROWS + " from range(4100)",
                    "insert into t " + ROWS + " from range(4100, 8200)",
                    "insert into t (id, day) select -range, 0 from range(1, 400)",
                    "update t set qty = qty + 1, sym = 'x' where id % 4 <> 0",
                    "update t set qty = r.range from range(5000, 100, -1) r where r.range = t.id",
                    "delete from t using range(0, 4400) r where abs(id) = r.range // 2",
                    "merge into t using range(4000, 9000) r on id = r.range"
                        + " when matched and id % 3 = 0 then delete"
                        + " when matched and id % 3 = 1 then update set qty = 0"
                        + " when matched then update set day = 2"
                        + " when not matched then insert values (r.range, 3, 'new', 1)",
                    "insert into t "
                        + ROWS
                        + " from range(8000, 12500) on conflict (id) do update set qty = excluded.qty",
                    "copy t to 't.csv'",
                    "copy t from 't.csv'",
                    "alter table t alter qty type decimal(30, 1)",
                    "alter table t rename to u; alter table u rename to t",
                    "delete from t")) {
              seen.add(sql.executeLargeUpdate(statement));
              seen.add(cells(sql.executeQuery("select * from t")));
            }
          }
        });
  }

  @Test
  void rulesHoldAcrossPieces() throws SQLException {
    LOW.install();
    try (Connection db = DriverManager.getConnection("jdbc:quire:");
        Statement sql = db.createStatement()) {
      sql.execute("create table t (id bigint primary key)");
      assertThat(sql.executeUpdate("insert into t from range(5000)")).isEqualTo(5000);
      assertThatThrownBy(() -> sql.execute("insert into t values (4999)"))
          .hasMessageContaining("two rows");
      assertThatThrownBy(
              () -> sql.execute("insert into t select 5000 + range % 3000 from range(4501)"))
          .hasMessageContaining("two rows");
      assertThatThrownBy(
              () -> sql.execute("update t set id = 0 from range(4501) r where id = r.range % 4500"))
          .hasMessageContaining("changed twice");
      sql.setMaxRows(4500);
      assertThat(cells(sql.executeQuery("from t"))).hasSize(4500).endsWith("4500 true 4499");
      Jdbc.create(rows(0, 4001), db, "copied");
      assertThat(cells(sql.executeQuery("select count(*), sum(id) from copied")))
          .containsExactly("1 true 4001 8002000");
    }
  }

  @Test
  @Tag("slow")
  void twoBillionRowsInOnePartition() throws SQLException {
    LargeFilesTest.twoBillion().write(folder.resolve("days.isam"));
    Database.open(folder.resolve("db"));
    try (Connection db = DriverManager.getConnection("jdbc:quire:" + folder.resolve("db"));
        Statement sql = db.createStatement()) {
      sql.execute("create table t (k int, day int) partition by k");
      assertThat(sql.executeUpdate("insert into t select 1, day from '../days.isam'"))
          .isEqualTo(Statement.SUCCESS_NO_INFO);
      assertThat(sql.getLargeUpdateCount()).isEqualTo(2_200_000_005L);
      assertThat(sql.executeUpdate("update t set day = 4 where day = 3")).isEqualTo(5);
      assertThat(sql.executeUpdate("delete from t where day = 1")).isEqualTo(1_100_000_000);
      assertThat(cells(sql.executeQuery("select day, count(*) from t group by all")))
          .containsExactly("1 false 2 1100000000", "2 true 4 5");
    }
  }

  /** Returns the number of each row, whether it is the last, and its cells. */
  private static List<String> cells(ResultSet result) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringBuilder row = new StringBuilder(result.getRow() + " " + result.isLast());
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        row.append(' ').append(result.getString(column));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
