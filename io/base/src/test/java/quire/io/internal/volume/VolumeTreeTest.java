package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.space.Coordinates;
import quire.core.internal.operator.space.Located;
import quire.core.internal.operator.space.RTree;
import quire.core.internal.operator.space.TreeCheck;
import quire.core.internal.vector.Table;

/** Holds the optional sections still. {@code main} writes the fixture, which must never change. */
class VolumeTreeTest {
  private static final List<String> AXES = List.of("price", "day");

  public static void main(String[] arguments) throws IOException {
    new Tuning(256, 2048).install();
    Files.write(Path.of(arguments[0]), bytes(table(2048)));
  }

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static Table table(int rows) {
    return Table.of(
        Cursor.of(
            Column.of(
                "day",
                DataType.DATE,
                Series.of(rows, i -> i == 3 ? null : LocalDate.ofEpochDay(i * 37 % 101))),
            Column.of("id", DataType.INT, Series.of(rows, i -> i)),
            Column.of(
                "price",
                DataType.parse("DECIMAL(6,2)"),
                Series.of(rows, i -> BigDecimal.valueOf(i * i % 1009 - 500, 2)))));
  }

  private static byte[] bytes(Table table) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    VolumeWriter.write(table, out, 2048, Set.of(), AXES);
    return out.toByteArray();
  }

  private static List<List<String>> found(Table table) {
    Located index = Located.of(table, AXES, AXES);
    return Samples.cells(
        Combine.of(
            List.of(
                index.nearest(5, new double[] {1, 30}),
                index.inBox(new double[] {-2, 10}, new double[] {3, 25}, true)),
            false));
  }

  @Test
  void theFixtureHasItsTreeAndLeaves() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("version-1-tree.isam")) {
      VolumeReader volume = Samples.open(in.readAllBytes());
      Table table = volume.table();
      Located index = Located.of(table, AXES, AXES);
      assertThat(index.nearest(5, new double[] {1, 30}).size()).isEqualTo(5);
      assertThat(volume.runsRead()).isZero();
      assertThat(found(table)).isEqualTo(found(table(2048)));
      assertThat(Samples.cells(table)).isEqualTo(Samples.cells(table(2048)));
      assertThat(LeafHashes.read(volume, 1)).hasSize(Digests.BYTES);
      assertThat(VolumeReport.of(volume)).contains("r-tree   price, day");
      VolumeCheck.verify(volume);
    }
  }

  @Test
  void aFlippedBitGivesTheRightRowsOrAnErrorAndNeverPassesTheCheck() throws IOException {
    new Tuning(16, 2048).install();
    byte[] sound = bytes(table(70));
    List<List<String>> expected = found(table(70));
    for (int at = 0; at < sound.length; at += 7) {
      byte[] bytes = sound.clone();
      bytes[at] ^= (byte) (1 << (at % 8));
      assertThatThrownBy(
              () -> {
                VolumeReader volume = Samples.open(bytes);
                assertThat(found(volume.table())).isEqualTo(expected);
                VolumeCheck.verify(volume);
              })
          .as("byte %d", at)
          .isInstanceOf(QuireException.class);
    }
  }

  @Test
  void aTreeThatIsNotOfItsColumnsFailsTheCheck() throws IOException {
    Table table = table(500);
    RTree tree = RTree.Axis.of(Samples.open(bytes(table)).table(), "day").orElseThrow().tree();
    assertThat(TreeCheck.holds(tree, Coordinates.of(table, AXES))).isTrue();
    assertThat(TreeCheck.holds(tree, Coordinates.of(table.reverse(), AXES))).isFalse();
  }

  @Test
  void theBytesDoNotDependOnThreadsAndAnEmptyTableHasATree() throws IOException {
    new Tuning(16, 64).install();
    int threads = Settings.threads();
    try {
      Settings.threads(1);
      byte[] alone = bytes(table(5000));
      Settings.threads(4);
      assertThat(bytes(table(5000))).isEqualTo(alone);
      VolumeCheck.verify(Samples.open(alone));
      VolumeCheck.verify(Samples.open(bytes(table(0))));
    } finally {
      Settings.threads(threads);
    }
  }
}
