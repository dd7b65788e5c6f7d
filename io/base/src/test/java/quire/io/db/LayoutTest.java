package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.io.db.Trades.assertRefused;
import static quire.io.db.Trades.lines;
import static quire.io.db.Trades.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.db.internal.CatalogText;
import quire.io.db.internal.Editor;
import quire.io.db.internal.TableDef;

/** Holds the layout still: a failure here means that old databases no longer read as before. */
class LayoutTest {
  @TempDir Path folder;

  @BeforeEach
  void copyTheFixture() throws Exception {
    org.apache.commons.io.file.PathUtils.copyDirectory(
        Path.of(LayoutTest.class.getResource("version-1").toURI()), folder);
  }

  @Test
  void theVersion1FixtureIsReadAndCanBeWrittenTo() {
    Database db = Database.open(folder);
    assertThat(db.tables()).containsExactly("trade", "by/range é", "day", "month", "width", "rows");
    assertThat(text(db.snapshot(1).table("trade"))).isEqualTo("1a2 1c1 2b3");
    assertThat(text(Formats.read(folder.resolve("trade")))).isEqualTo("1a2 1b4 1c1 2b3");
    assertThat(lines(db.status("trade")))
        .containsExactly("2024-01-02|1|true", "2024-01-03|1|false");
    assertThat(db.schema("by/range é").field("qty").metadata()).isEqualTo(Map.of("unit", "µ g"));
    assertThat(
            db.tables().stream()
                .skip(1)
                .map(name -> lines(db.partitions(name).select("partition", "rows")).toString()))
        .containsExactly(
            "[a|1, é|1, null|1]",
            "[2024-01-01|1, 2024-02-09|1, null|1]",
            "[2024-01-01|1, 2024-02-01|1, null|1]",
            "[-10|1, 10|1, null|1]",
            "[0|2, 1|1]");
    try (DatabaseWriter writer = db.writer()) {
      assertThat(writer.insertIfAbsent("trade", Trades.of("1b4")).rows()).isZero();
      writer.organize();
      assertThat(writer.publish()).isEqualTo(3);
    }
    assertThat(text(db.table("trade"))).isEqualTo("1a2 1b4 1c1 2a5 2b3 3a6");
    assertThat(folder.resolve("quire.catalog")).content().startsWith("quire-database\t1\n");
  }

  @Test
  void theFirstEditMovesToLayout2WithHistoryAndStagedRows() {
    Database db = Database.open(folder);
    List<String> history = lines(db.history());
    assertThat(Trades.edit(db, editor -> editor.delete("trade", Trades.row(1)))).isEqualTo(3);
    assertThat(folder.resolve("quire.catalog")).content().startsWith("quire-database\t2\n");
    assertThat(folder.resolve("quire.insert.21")).doesNotExist();
    assertThat(lines(db.history())).startsWith(history.toArray(String[]::new));
    assertThat(text(db.snapshot(1).table("trade"))).isEqualTo("1a2 1c1 2b3");
    assertThat(lines(db.status("trade")))
        .containsExactly("2024-01-02|1|true", "2024-01-03|1|false");
    assertThat(text(db.preview("trade"))).isEqualTo("1a2 1c1 2a5 2b3 3a6");
    assertThat(db.rowCount("by/range é")).isEqualTo(3);
  }

  @Test
  void theVersion2FixtureIsReadAndCanBeWrittenTo(@TempDir Path home) throws Exception {
    org.apache.commons.io.file.PathUtils.copyDirectory(
        Path.of(LayoutTest.class.getResource("version-2").toURI()), home);
    Database db = Database.openExisting(home);
    assertThat(db.tables()).containsExactly("deal");
    assertThat(text(db.snapshot(2).table("trade"))).isEqualTo("1a2 1e5 2b3");
    assertThat(text(db.snapshot(2).table("quote"))).isEqualTo("1q1");
    assertThat(lines(Formats.read(home.resolve("deal"))))
        .containsExactly(
            "2024-01-01|a|null", "2024-01-01|e|null", "2024-01-02|b|x", "2024-01-03|z|null");
    assertThat(lines(db.journal("deal").select("version", "operation", "rows")).subList(0, 2))
        .containsExactly("1|publish|4", "2|delete|1");
    assertThat(lines(db.status("deal"))).containsExactly("2024-01-02|1|false");
    assertThat(
            Editor.commit(
                db,
                new Editor.Options("monday", Duration.ZERO, true),
                editor -> editor.drop("deal")))
        .isEqualTo(2);
    try (DatabaseWriter writer = db.writer()) {
      writer.organize();
      writer.publish();
      writer.compact();
    }
    assertThat(db.table("deal").column("name").toList()).containsExactly("a", "e", "a", "b", "z");
  }

  /** It began in layout 1 and was pruned, so its journal starts from a base that holds a state. */
  @Test
  void theMovedFixtureIsRead() throws Exception {
    Database db =
        Database.openExisting(Path.of(LayoutTest.class.getResource("version-2-moved").toURI()));
    assertThat(lines(db.history().select("version", "action", "table")))
        .containsExactly("2|publish|points", "3|edit|old", "4|edit|long");
    assertThat(db.snapshot(2).table("old").column("n").toList()).containsExactly(1, 2, 3);
    assertThat(lines(db.table("old"))).containsExactly("1|a", "5000000000|null", "3|é");
    assertThat(lines(db.status("old"))).containsExactly("0|1|true");
    assertThat(lines(db.preview("old"))).hasSize(4).endsWith("1|a");
    assertThat(lines(db.table("points"))).hasSize(4).contains("1|2|1|[{\"a b\":2}]");
    assertThat(db.table("long").column("n").toLongArray())
        .isEqualTo(LongStream.range(0, 17).toArray());
    assertThat(lines(db.partitions("long"))).containsExactly("1|17|4|null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1-clustered.catalog", "version-2-moved/quire.catalog"})
  void aCatalogKeepsClustersAndNestedTypes(String name) throws IOException {
    try (InputStream in = LayoutTest.class.getResourceAsStream(name)) {
      TableDef points = CatalogText.parse(name, in.readAllBytes()).added().table("points");
      assertThat(points.cluster()).containsExactly("x", "y");
      assertThat(points.schema().field("items").type()).hasToString("LIST<STRUCT<\"a b\":LONG>>");
    }
  }

  @Test
  void aPartitionOfSeveralVolumesMovesToLayout2() {
    Database db = Database.open(folder);
    String rows = "9a1 ".repeat(10_000).strip();
    try {
      new Tuning(2048, 65_536, 8000, 8000).install();
      Table half = Table.of(Trades.of(rows.substring(0, rows.length() / 2)));
      Trades.load(db, "trade", Pieces.join(List.of(half, half)));
    } finally {
      Tuning.DEFAULT.install();
    }
    assertThat(folder.resolve("quire.catalog")).content().startsWith("quire-database\t2\n");
    assertThat(text(db.table("trade"))).isEqualTo("1a2 1b4 1c1 2a5 2b3 3a6 " + rows);
  }

  @Test
  void onlyWhatExistsIsOpened() {
    assertRefused(() -> Database.openExisting(folder.resolve("typo")), "no database", "typo");
    assertThat(folder.resolve("typo")).doesNotExist();
    assertRefused(() -> Database.openExisting(folder.resolve("trade")), "is a table");
  }

  @Test
  void aDamagedOrNewerCatalogIsRefused() throws IOException {
    Database db = Database.open(folder);
    Path file = folder.resolve("quire.catalog");
    byte[] bytes = Files.readAllBytes(file);
    for (int i = 0; i < bytes.length; i++) {
      byte[] flipped = bytes.clone();
      flipped[i] ^= (byte) (1 << i % 8);
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(bytes, i))) {
        assertRefused(() -> CatalogText.parse("the file", damaged), "the file");
      }
    }
    Files.writeString(file, "quire-database\t3\n");
    assertRefused(db::tables, file + " has layout version 3");
    assertRefused(db::writer, file + " has layout version 3");
    Files.write(file, bytes);
    db.writer().close();
  }
}
