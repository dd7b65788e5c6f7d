package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.digest.Leaves;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.io.Formats;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

class StoredDigestsTest {
  private static final int LEAF = Leaves.ROWS;

  @TempDir Path folder;

  private static Table table(int rows) {
    return Table.of(
        Cursor.of(
            Column.of("n", DataType.LONG, Series.of(rows, i -> i % 9 == 0 ? null : 77L * i * i)),
            Column.of("s", DataType.STRING, Series.of(rows, i -> "text " + i % 5000))));
  }

  /** Returns how many runs are read for the digest of the first rows of some volumes. */
  private static long runsRead(int head, int... sizes) {
    Layout layout = Layout.of(sizes.length, part -> sizes[part]);
    Table all = table(layout.rows());
    List<VolumeReader> volumes =
        IntStream.range(0, sizes.length)
            .mapToObj(
                i -> Samples.open(Samples.bytes(all.slice(layout.start(i), layout.end(i)), LEAF)))
            .toList();
    Table joined = Combine.of(volumes.stream().map(VolumeReader::table).toList(), false);
    assertThat(Digests.of(joined.head(head))).isEqualTo(Digests.of(all.head(head)));
    long runs = volumes.stream().mapToLong(VolumeReader::runsRead).sum();
    volumes.forEach(VolumeCheck::verify);
    return runs;
  }

  @Test
  void onlyTheValuesThatNoStoredHashCoversAreRead() {
    int all = Integer.MAX_VALUE;
    assertThat(runsRead(all, 0, 777, 0)).isZero();
    assertThat(runsRead(all, 2 * LEAF, 0, LEAF, 3 * LEAF)).isZero();
    assertThat(runsRead(all, 2 * LEAF, LEAF, 5)).isEqualTo(2);
    assertThat(runsRead(3 * LEAF + 1, 2 * LEAF, 3 * LEAF)).isEqualTo(2);
    assertThat(runsRead(all, LEAF + 1, LEAF)).isEqualTo(6);
  }

  @Test
  void aTableThatIsTakenInPiecesHasTheSameDigest() {
    Table rows = table(19 * LEAF + 7);
    String expected = Digests.of(rows);
    Database db = Database.open(folder);
    for (int size : new int[] {LEAF, LEAF + 300}) {
      db.createTable("t" + size, rows.schema(), Partitioning.byRowCount(size));
      try (DatabaseWriter writer = db.writer()) {
        writer.insert("t" + size, rows);
        writer.organize();
        writer.publish();
      }
      for (int large : new int[] {LEAF, 8 * LEAF - 1, 17 * LEAF}) {
        new Tuning(2048, 65_536, large).install();
        try {
          assertThat(Pieces.of(Table.of(db.table("t" + size)))).hasSizeGreaterThan(1);
          assertThat(Digests.of(Table.of(db.table("t" + size)))).isEqualTo(expected);
        } finally {
          Tuning.DEFAULT.install();
        }
      }
    }
  }

  @Test
  void aDatabaseGivesTheDigestWithoutItsValues() throws IOException {
    Database db = Database.open(folder);
    Table rows = table(4 * LEAF);
    db.createTable("one", rows.schema(), Partitioning.byRowCount(1_000_000));
    db.createTable("two", rows.schema(), Partitioning.byRowCount(2 * LEAF));
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("one", rows.head(5001));
      writer.insert("two", rows);
      writer.organize();
      writer.publish();
    }
    for (String name : List.of("one", "two")) {
      for (Object path : db.partitions(name).column("file")) {
        Path file = folder.resolve((String) path);
        byte[] bytes = Files.readAllBytes(file);
        bytes[100] ^= 1;
        Files.write(file, bytes);
        assertThatThrownBy(() -> Samples.cells(Formats.read(file))).hasMessageContaining("damaged");
      }
    }
    assertThat(Digests.of(Table.of(db.table("one")))).isEqualTo(Digests.of(rows.head(5001)));
    assertThat(Digests.of(Table.of(db.table("two")))).isEqualTo(Digests.of(rows));
  }
}
