package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.db.Trades.assertRefused;
import static quire.io.db.Trades.day;
import static quire.io.db.Trades.lines;
import static quire.io.db.Trades.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.io.Formats;
import quire.io.internal.FormatProvider;
import quire.io.internal.Providers;

class DatabaseTest {
  @TempDir Path folder;
  private Database db;
  private DatabaseWriter writer;

  @BeforeEach
  void open() {
    db = Database.open(folder);
    db.createTable("trade", Trades.SCHEMA, Trades.DAILY);
    writer = db.writer();
    db.createTable("quote", Trades.SCHEMA, Trades.DAILY);
  }

  @AfterEach
  void close() {
    writer.close();
  }

  private long load(String rows) {
    writer.insert("trade", Trades.of(rows));
    writer.organize();
    return writer.publish();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void stagedRowsSurviveARestartAndMergeStablyWithLiveOnes() {
    load("2b1 1b2 1a3");
    Cursor before = db.table("trade");
    assertThat(writer.insert("trade", Trades.of("1b4 3z5 1a6")))
        .hasToString("staged 3 rows in 2 partitions");
    writer.insert("trade", Trades.of("1a6").select("qty", "sym", "date"));
    writer.close();
    assertRefused(writer::organize, "closed");
    db = Database.open(folder);
    writer = db.writer();
    assertThat(lines(db.status())).containsExactly("trade|4|2|date, sym, qty|false");
    assertThat(text(db.staged("trade"))).isEqualTo("1a6 1b4 1a6 3z5");
    writer.organize();
    assertThat(lines(db.status("trade"))).containsExactly("2024-01-01|3|true", "2024-01-03|1|true");
    assertThat(text(db.preview("trade"))).isEqualTo("1a3 1a6 1a6 1b2 1b4 2b1 3z5");
    assertThat(db.rowCount("trade")).isEqualTo(3);
    assertThat(writer.publish()).isEqualTo(2);
    assertThat(text(Formats.read(folder.resolve("trade"))))
        .isEqualTo("1a3 1a6 1a6 1b2 1b4 2b1 3z5");
    assertThat(text(before)).isEqualTo("1a3 1b2 2b1");
    assertThat(text(db.table("trade", day(2), "2024-01-03"))).isEqualTo("2b1");
    assertThat(lines(db.partitions("trade").drop("file")))
        .containsExactly("2024-01-01|5|2", "2024-01-02|1|1", "2024-01-03|1|2");
    assertThat(db.status().size()).isZero();
    assertThat(writer.publish()).isEqualTo(2);
  }

  @Test
  void aMismatchOrAFailingChunkStagesNothing() throws IOException {
    List<Path> before = files();
    Cursor rows = Trades.of("1a1");
    Column wrong = Column.ofDoubles("qty", 1.0);
    assertRefused(
        () -> writer.insert("trade", rows.drop("sym", "qty")),
        "'sym' is missing",
        Trades.SCHEMA.toString());
    assertRefused(
        () -> writer.insert("trade", Cursor.of(rows.column(0), rows.column(1), wrong)),
        "'qty' is DOUBLE, not LONG");
    assertRefused(
        () ->
            writer.insert(
                "trade",
                Cursor.of(rows.column(0), rows.column(1), rows.column(2), Column.ofInts("x", 1))),
        "'x' is not in the table");
    assertRefused(
        () ->
            writer.insert(
                "trade",
                Cursor.ofRows(
                    Trades.SCHEMA, Series.of(9, i -> List.of(day(i), "a", i < 8 ? 1 : "?")))),
        "'qty'");
    assertRefused(() -> writer.insert("trades", rows), "no table 'trades'", "'trade'");
    assertThat(writer.insert("trade", Trades.of("")).rows()).isZero();
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void publishRefusesWhatIsNotOrganizedAndKeepsToItsSelection() {
    writer.insert("trade", Trades.of("1a1 2a2"));
    writer.insert("quote", Trades.of("9a9 1a3 2a4"), chunk -> chunk.slice(1, 3));
    writer.organize(Selection.all().partitions(day(1)));
    assertRefused(writer::publish, "not organized", "trade 2024-01-02", "quote 2024-01-02");
    assertThat(db.snapshot().version()).isZero();
    writer.publish(Selection.all().partitions("2024.01.01"));
    assertThat(text(db.table("trade")) + " " + text(db.table("quote"))).isEqualTo("1a1 1a3");
    writer.organize();
    writer.insert("trade", Trades.of("2a5"));
    assertRefused(() -> writer.publish(Selection.tables("trade")), "not organized");
    writer.publish(Selection.tables("quote"));
    assertRefused(() -> writer.organize(Selection.tables("trad")), "no table 'trad'");
    assertRefused(
        () -> writer.discard(Selection.all().partitions(day(2), day(7))),
        "no partition '2024-01-07'");
    assertRefused(() -> writer.publish(Selection.all().partitions("soon")), "no partition 'soon'");
    assertThat(writer.discard(Selection.tables())).isZero();
    assertThat(writer.discard()).isEqualTo(2);
    assertThat(text(db.preview("trade"))).isEqualTo("1a1");
  }

  @Test
  void aRepeatedChunkIsReportedOrSkipped() {
    Cursor chunk = Trades.of("1a1 2a2");
    assertThat(writer.insert("trade", chunk).isDuplicate()).isFalse();
    assertThat(writer.insert("quote", chunk).isDuplicate()).isFalse();
    writer.discard(Selection.all().partitions(day(2)));
    assertThat(writer.insertIfAbsent("trade", chunk).rows()).isOne();
    load("1b3");
    Insertion skipped = writer.insertIfAbsent("trade", chunk);
    assertThat(List.of(skipped.rows(), skipped.isDuplicate())).isEqualTo(List.of(0L, true));
    assertThat(writer.insert("trade", chunk).isDuplicate()).isTrue();
    assertThat(text(db.preview("trade"))).isEqualTo("1a1 1b3 1a1 2a2 2a2");
    writer.discard();
    writer.restore(0);
    assertThat(writer.insertIfAbsent("trade", chunk).rows()).isEqualTo(2);
  }

  @Test
  void versionsAreListedReadAndRestoredUntilTheyArePruned() throws IOException {
    load("1a1 2a2");
    load("1b3 3a4");
    Cursor unread = db.table("trade");
    assertThat(text(db.snapshot(1).table("trade"))).isEqualTo("1a1 2a2");
    assertThat(db.snapshot(db.history().get(0).getInstant("time")).version()).isOne();
    writer.insert("trade", Trades.of("1c5"));
    assertRefused(() -> writer.restore(1), "trade 2024-01-01 has staged rows");
    writer.discard();
    assertThat(writer.restore(1, Selection.all().partitions(day(3)))).isEqualTo(3);
    assertThat(text(db.table("trade"))).isEqualTo("1a1 1b3 2a2");
    writer.restore(1);
    assertThat(lines(db.history().drop("time")))
        .containsExactly(
            "1|publish|trade|2|2",
            "2|publish|trade|2|4",
            "3|restore 1|trade|1|3",
            "4|restore 1|trade|1|2");
    Path mine = Files.writeString(folder.resolve("trade/notes.isam"), "mine");
    writer.insert("trade", Trades.of("5a6"));
    assertThat(writer.prune(100)).isEqualTo(2);
    assertThat(text(db.snapshot(2).table("trade"))).isEqualTo("1a1 1b3 2a2 3a4");
    assertThat(writer.prune(Instant.MAX)).isEqualTo(2);
    assertThat(text(db.preview("trade"))).isEqualTo("1a1 2a2 5a6");
    assertThat(mine).exists();
    assertRefused(() -> db.snapshot(2), "no version 2 any more");
    assertRefused(() -> writer.restore(9), "no version 9");
    assertRefused(() -> writer.prune(0), "at least 1");
    assertRefused(() -> text(unread), "pruned");
  }

  @Test
  void oddNamesAndValuesStayInsideAndDistinct() throws IOException {
    List<String> odd =
        List.of(
            "../x",
            "a/b",
            "a_b",
            "A_B",
            "Trade",
            "..",
            ".",
            "null",
            "NUL",
            "quire.catalog",
            "a\tb\n",
            "é %41",
            "/");
    List<String> values = new ArrayList<>(odd);
    values.addAll(Arrays.asList("", null));
    Cursor rows = Cursor.of(Column.of("k\t", DataType.STRING, values));
    for (int i = 0; i < odd.size(); i++) {
      db.createTable(odd.get(i), rows.schema(), Partitioning.byValue("k\t"));
      writer.insert(odd.get(i), i == 0 ? rows : rows.slice(i, i + 1));
    }
    writer.organize();
    writer.publish(Selection.tables("../x").partitions((Object) null));
    assertThat(db.table("../x").column(0).toList()).containsExactly((Object) null);
    writer.publish();
    assertThat(db.partitions("../x").column("partition").toList())
        .containsExactlyInAnyOrderElementsOf(values);
    for (String name : odd.subList(1, odd.size())) {
      assertThat(db.folder(name).getParent()).isEqualTo(folder);
      assertThat(Formats.read(db.folder(name)).column(0).toList()).containsExactly(name);
    }
    List<String> paths =
        files().stream().map(path -> path.toString().toLowerCase(Locale.ROOT)).toList();
    assertThat(paths)
        .doesNotHaveDuplicates()
        .filteredOn(path -> path.endsWith(".isam"))
        .hasSize(values.size() + odd.size() - 1);
    assertRefused(
        () -> db.createTable(null, rows.schema(), Partitioning.byRowCount(1)), "needs a name");
    assertRefused(() -> db.createTable("trade", Trades.SCHEMA, Trades.DAILY), "already");
  }

  @Test
  void theFileCommandsTakeATableAndNameOtherFolders() throws IOException {
    load("1a1 2a2");
    Path table = folder.resolve("trade");
    FormatProvider provider = Providers.forPath(table);
    assertThat(provider.meta(table).orElseThrow()).contains("2024-01-02");
    provider.verify(table);
    assertThat(Formats.read(folder.resolve("quote")).schema()).isEqualTo((Object) Trades.SCHEMA);
    assertRefused(() -> Formats.read(folder), "is a database", "trade");
    assertRefused(() -> Database.open(table), "is a table");
    assertRefused(() -> Formats.write(Trades.of("1a1"), table), "Cannot write");
    Path file = folder.resolve(db.partitions("trade").get(0).getString("file"));
    byte[] bytes = Files.readAllBytes(file);
    bytes[16] ^= 1;
    Files.write(file, bytes);
    assertThatThrownBy(() -> provider.verify(table)).hasMessageContaining(file + " is damaged");
    Files.delete(folder.resolve("quire.catalog"));
    assertRefused(() -> Database.open(folder), "quire.catalog is missing");
  }
}
