package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.store.Mappings;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

/** Folders and tables of more volumes than there are mappings. */
class ManyVolumesTest {
  private static final int FEW = 60;
  private static final int MANY = 70_000;
  private static final int LINKS_EACH = 30_000;

  @TempDir Path folder;

  @AfterEach
  void restoreTheLimit() {
    Mappings.limit(Mappings.USUAL_LIMIT);
  }

  /** Returns rows of a number and of some bytes. */
  private static Table rows(int count, int first, int bytes) {
    return Table.of(
        Cursor.of(
            Column.of("n", DataType.INT, Series.of(count, i -> first + i)),
            Column.of("padding", DataType.BINARY, Series.of(count, i -> new byte[bytes]))));
  }

  /** Makes each file one row that is too large to be copied to the heap. Returns their sum. */
  private long fill(List<Path> files) throws IOException {
    int each = Math.min(LINKS_EACH, files.size() / 7);
    long sum = 0;
    for (int i = 0; i < files.size(); i++) {
      Path original = folder.resolve(i / each + ".isam");
      if (i % each == 0) {
        Formats.write(rows(1, i / each, 70_000), original);
      }
      Files.createDirectories(files.get(i).getParent());
      Files.deleteIfExists(files.get(i));
      Files.createLink(files.get(i), original);
      sum += i / each;
    }
    return sum;
  }

  private static void assertSum(Cursor cursor, long expected, int limit) {
    for (int pass = 0; pass < 2; pass++) {
      long sum = 0;
      for (Object value : cursor.column("n")) {
        sum += (Integer) value;
        assertThat(Mappings.count()).isLessThanOrEqualTo(limit);
      }
      assertThat(sum).isEqualTo(expected);
    }
  }

  private void readFolder(int files, String pattern, int limit) throws IOException {
    Path lake = folder.resolve("lake");
    long sum =
        fill(IntStream.range(0, files).mapToObj(i -> lake.resolve(pattern.formatted(i))).toList());
    assertSum(Formats.read(lake), sum, limit);
  }

  private void readTable(int partitions, int limit) throws IOException {
    Database db = Database.open(folder.resolve("db"));
    Table rows = rows(partitions, 0, 0);
    db.createTable("t", rows.schema(), Partitioning.byRowCount(1));
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("t", rows);
      writer.organize();
      writer.publish();
    }
    assertSum(db.table("t"), partitions * (partitions - 1L) / 2, limit);
    long sum =
        fill(
            db.partitions("t").column("file").stream()
                .map(file -> folder.resolve("db/" + file))
                .toList());
    assertSum(db.table("t"), sum, limit);
  }

  private static int lowerTheLimit() {
    Mappings.limit(0);
    int limit = Mappings.count() + 24;
    Mappings.limit(limit);
    return limit;
  }

  @Test
  void aFolderMayHaveMoreFilesThanMappings() throws IOException {
    readFolder(FEW, "%s.isam", lowerTheLimit());
  }

  @Test
  void aFolderWithKeysMayToo() throws IOException {
    readFolder(FEW + 10, "k=%s/part.isam", lowerTheLimit());
  }

  @Test
  void aTableMayHaveMorePartitionsThanMappings() throws IOException {
    readTable(FEW, lowerTheLimit());
  }

  @Test
  void aFileWithoutAMappingIsNeverMixedWithItsSuccessor() throws IOException {
    Path file = folder.resolve("t.isam");
    Table table = Samples.table(new Random(5), 5000);
    Formats.write(table, file);
    Mappings.limit(0);
    assertThat(Samples.cells(Formats.read(file))).isEqualTo(Samples.cells(table));
    Cursor open = Formats.read(file);
    Formats.write(table.reverse(), file);
    assertThatThrownBy(() -> Samples.cells(open)).hasMessageContaining("t.isam has changed");
    Files.delete(file);
    assertThatThrownBy(() -> Samples.cells(open)).hasMessageContaining("t.isam has been deleted");
  }

  @Test
  @Tag("slow")
  void aFolderOfSeventyThousandFiles() throws IOException {
    readFolder(MANY, "%s.isam", Mappings.USUAL_LIMIT);
  }

  @Test
  @Tag("slow")
  void aTableOfSeventyThousandPartitions() throws IOException {
    readTable(MANY, Mappings.USUAL_LIMIT);
  }
}
