package quire.io.db;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.io.db.Trades.assertRefused;
import static quire.io.db.Trades.lines;
import static quire.io.db.Trades.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.io.Formats;
import quire.io.db.internal.CatalogText;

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
    Files.writeString(file, "quire-database\t2\n");
    assertRefused(db::tables, file + " has layout version 2");
    assertRefused(db::writer, file + " has layout version 2");
    Files.write(file, bytes);
    db.writer().close();
  }
}
