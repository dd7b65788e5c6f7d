package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Texts;
import quire.core.internal.vector.Columns;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;
import quire.io.db.Selection;

class EditsTest {
  private static final Frame ROWS =
      Frame.of(
          Column.ofInts("day", 1, 1, 2),
          Column.ofStrings("sym", "a", "secret", "b"),
          Column.ofInts("qty", 5, 6, 7));

  @TempDir Path folder;
  private Database db;

  @BeforeEach
  void load() {
    db = Database.open(folder);
    db.createTable("t", ROWS.schema(), Partitioning.byValue("day").sortedBy("sym"));
    Edits.on(db).insert("t", ROWS).commit();
  }

  private static String text(Cursor rows) {
    return rows.stream()
        .map(row -> String.join(",", row.values().map(Texts::of)))
        .collect(Collectors.joining(" "));
  }

  private static void assertRefused(Runnable use, String words) {
    assertThatThrownBy(use::run).isInstanceOf(QuireException.class).hasMessageContaining(words);
  }

  private Map<Path, Long> sizes() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .collect(Collectors.toMap(file -> file, file -> file.toFile().length()));
    }
  }

  private long bytes() throws IOException {
    return sizes().values().stream().mapToLong(Long::longValue).sum();
  }

  @Test
  void framesAreUpdatedAndUpsertedLazily() {
    Frame noted = ROWS.withMetadata("qty", "unit", "kg");
    Frame updated =
        noted.update(col("qty").gt(mean("qty")), col("qty").times(2L), col("qty").as("day"));
    assertThat(text(updated)).isEqualTo("1,a,5 1,secret,6 7,b,14");
    assertThat(updated.schema().fields()).isEqualTo(noted.schema().fields());
    assertThat(updated.explain()).contains("update(");
    assertThat(text(ROWS.update(col("qty").eq(6), col("qty").div(2))))
        .isEqualTo("1,a,5 1,secret,3 2,b,7");
    Frame fixes =
        Frame.of(
            Column.ofStrings("sym", "z", "a"),
            Column.ofLongs("qty", 8, 9),
            Column.of("day", DataType.INT, Arrays.asList(3, null)));
    assertThat(text(ROWS.upsert(fixes, "sym"))).isEqualTo("null,a,9 1,secret,6 2,b,7 3,z,8");
    assertThat(noted.upsert(fixes, "sym").schema().fields()).isEqualTo(noted.schema().fields());
    Frame repeated = ROWS.upsert(ROWS, "day");
    assertRefused(repeated::size, "repeat the key day = 1");
    assertRefused(() -> text(ROWS.upsert(fixes, "day")), "null in the key 'day'");
    assertRefused(() -> ROWS.upsert(fixes.drop("qty"), "sym"), "lack column 'qty'");
    assertRefused(() -> ROWS.update(lit(true), lit("x").as("qty")), "cannot take a STRING");
    assertRefused(() -> ROWS.update(lit(true), lit(1).as("qyt")), "no column 'qyt'");
  }

  @Test
  void aCommitThatFailsChangesNoFile() throws IOException {
    Map<Path, Long> before = sizes();
    Edits first = Edits.on(db).insert("t", ROWS).renameTable("t", "u");
    assertRefused(first.update("u", lit(true), col("qty").div(2))::commit, "2.5");
    assertRefused(first.update("u", lit(true), lit(1L << 40).as("qty"))::commit, "1099511627776");
    assertRefused(first.upsert("u", ROWS, "day")::commit, "repeat the key");
    assertRefused(first.delete("t", lit(true))::commit, "no table 't'");
    assertRefused(first.delete("u", col("row").eq(0))::commit, "no column 'row'");
    assertRefused(first.dropColumn("u", "sym")::commit, "sorted by it");
    assertRefused(first.widenColumn("u", "qty", DataType.SHORT)::commit, "does not hold");
    assertRefused(first.addColumn("u", "qty", DataType.INT)::commit, "already");
    assertThat(Edits.on(db).delete("t", lit(false)).commit()).isOne();
    assertThat(sizes()).isEqualTo(before);
  }

  @Test
  void anIdCommitsOnceEvenAfterAPrune() {
    Edits job = Edits.on(db).insert("t", ROWS.head(1)).id("monday");
    Edits idle = Edits.on(db).delete("t", col("qty").eq(8)).id("idle");
    assertThat(List.of(job.commit(), idle.commit())).containsExactly(2L, 2L);
    Edits.on(db).update("t", col("qty").eq(7), lit(8).as("qty")).commit();
    try (DatabaseWriter writer = db.writer()) {
      writer.prune(1);
    }
    assertThat(List.of(job.commit(), idle.commit())).containsExactly(2L, 2L);
    assertThat(text(db.table("t"))).isEqualTo("1,a,5 1,a,5 1,secret,6 2,b,8");
  }

  @Test
  void columnsChangeWithoutRewritingAndOldVersionsKeepTheirs() throws IOException {
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("t", ROWS.head(1));
      Set<Path> before = sizes().keySet();
      Edits.on(db)
          .addColumn("t", "note", DataType.STRING)
          .renameColumn("t", "sym", "name")
          .renameColumn("t", "day", "d")
          .widenColumn("t", "qty", DataType.decimal(30, 2))
          .widenColumn("t", "d", DataType.LONG)
          .commit();
      assertThat(sizes().keySet()).filteredOn(file -> !before.contains(file)).hasSize(1);
      writer.organize();
      writer.publish();
      assertThat(text(db.table("t")))
          .isEqualTo("1,a,5.00,null 1,a,5.00,null 1,secret,6.00,null 2,b,7.00,null");
      Edits.on(db)
          .dropColumn("t", "qty")
          .addColumn("t", "qty", DataType.INT)
          .update("t", col("d").eq(2), lit("x").as("note"))
          .commit();
      assertThat(text(db.table("t", 2, 3))).isEqualTo("2,b,x,null");
      assertThat(text(db.changes("t", 3, 4))).isEqualTo("removed,2,b,null,null added,2,b,x,null");
      assertThat(Frame.of(db.snapshot(1).table("t")).contentEquals(ROWS)).isTrue();
      assertRefused(
          () -> writer.restore(1, Selection.all().partitions(2)), "only be restored whole");
      writer.restore(1);
      assertThat(Frame.of(db.table("t")).contentEquals(ROWS)).isTrue();
      Edits.on(db).addColumn("t", "note", DataType.BOOL).commit();
      assertThat(text(db.changes("t", 4, 6))).contains("added,2,b,7,null");
    }
  }

  @Test
  void tablesAreRenamedDroppedAndBroughtBack() {
    Edits.on(db).renameTable("t", "u").insert("u", ROWS.tail(1)).commit();
    assertThat(text(Quire.read(folder.resolve("u")))).isEqualTo("1,a,5 1,secret,6 2,b,7 2,b,7");
    assertRefused(() -> Quire.read(folder.resolve("t")), "no table folder 't'");
    db.createTable("t", ROWS.select("qty").schema(), Partitioning.byRowCount(2).sortedBy("qty"));
    Edits.on(db)
        .insert("t", ROWS.select("qty"))
        .update("t", col("qty").eq(5), lit(9).as("qty"))
        .dropTable("u")
        .commit();
    assertThat(text(Quire.read(folder.resolve("t")))).isEqualTo("6 9 7");
    assertThat(text(db.snapshot(1).table("t"))).isEqualTo(text(ROWS));
    assertThat(db.tables()).containsExactly("t");
    assertThat(text(db.journal("u").drop("time")))
        .isEqualTo("1,insert,null,3 2,rename table,t to u,0 2,insert,null,1 3,drop table,null,4");
    try (DatabaseWriter writer = db.writer()) {
      assertRefused(() -> writer.restore(1), "has a table 't' already");
      writer.restore(2, Selection.tables("u"));
      writer.prune(1);
    }
    assertThat(Quire.read(folder.resolve("u")).size()).isEqualTo(4);
    assertThat(db.rowCount("t")).isEqualTo(3);
  }

  @Test
  void afterCompactAndPruneADeletedValueIsInNoFile() throws IOException {
    Edits.on(db).delete("t", col("sym").eq("secret")).commit();
    assertThat(db.journal("t").get(1).getString("expression")).contains("secret");
    try (DatabaseWriter writer = db.writer()) {
      writer.compact();
      Edits.on(db).delete("t", col("sym").eq("secret").or(col("day").eq(2))).commit();
      writer.prune(1);
    }
    for (Path file : sizes().keySet()) {
      assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("secret");
    }
    assertThat(text(db.table("t"))).isEqualTo("1,a,5");
  }

  @Test
  void theCostFollowsTheChangeAndCompactionLeavesQuietRowsAlone() throws IOException {
    Frame many =
        Frame.of(Columns.ofSlots(Field.of("id", DataType.LONG), 600_000, i -> i * 7919L))
            .with(lit(1).as("day"));
    db.createTable("big", many.schema(), Partitioning.byValue("day").sortedBy("id"));
    Edits.on(db).insert("big", many).commit();
    try (DatabaseWriter writer = db.writer()) {
      List<Long> growth = new ArrayList<>();
      for (long row : new long[] {590_000, 595_000}) {
        long before = bytes();
        Edits.on(db)
            .delete("big", col("id").between(row * 7919, (row + 9) * 7919))
            .insert("big", many.slice(580_000, 580_001))
            .commit();
        assertThat(bytes() - before).isLessThan(4000);
        writer.compact();
        growth.add(bytes() - before);
      }
      assertThat(growth.get(1)).isLessThan(growth.get(0) / 10);
    }
    assertThat(db.rowCount("big")).isEqualTo(600_000 - 18);
  }

  @Test
  void aCommitWaitsForAnotherWriter() {
    Edits edits = Edits.on(Database.openExisting(folder)).insert("t", ROWS);
    CompletableFuture<Long> waiting;
    try (DatabaseWriter writer = db.writer()) {
      assertRefused(edits.waitAtMost(Duration.ofMillis(20))::commit, "another writer");
      waiting = CompletableFuture.supplyAsync(edits::commit);
      assertThat(writer.restore(0)).isEqualTo(2);
    }
    assertThat(waiting.join()).isEqualTo(3);
  }
}
