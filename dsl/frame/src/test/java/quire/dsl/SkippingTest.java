package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.col;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Tuning;
import quire.io.Volume;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.Disk;
import quire.io.db.internal.Home;
import quire.io.db.internal.TableDef;
import quire.io.internal.volume.VolumeReader;

/** Counts what filters read. A run is one block of one column. */
class SkippingTest {
  private static final int ROWS = 10_000;
  private static final int BLOCK = 100;
  private static final LocalDate FIRST = LocalDate.of(2024, 1, 1);

  private final List<VolumeReader> opened = new CopyOnWriteArrayList<>();
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  /** A permutation of the rows, in which every block has nearly the bounds of the whole. */
  private static long scattered(int row) {
    return row * 7919L % ROWS;
  }

  private static Frame rows() {
    return Frame.of(
        Cursor.of(
            Column.of("n", DataType.INT, Series.of(ROWS, i -> i)),
            Column.of("x", DataType.DOUBLE, Series.of(ROWS, i -> i / 4.0 - 100)),
            Column.of("name", DataType.STRING, Series.of(ROWS, i -> "s" + (ROWS + i))),
            Column.of("rare", DataType.INT, Series.of(ROWS, i -> i == 777 ? null : 1)),
            Column.of("id", DataType.LONG, Series.of(ROWS, SkippingTest::scattered)),
            Column.of("tag", DataType.STRING, Series.of(ROWS, i -> "t" + scattered(i))),
            Column.of("date", DataType.DATE, Series.of(ROWS, i -> FIRST.plusDays(i % 10)))));
  }

  private Frame volume() {
    Path file = folder.resolve("v.isam");
    if (Files.notExists(file)) {
      rows().write(file, Volume.format().blockRows(BLOCK).bloomFilters("id", "tag"));
    }
    try {
      return Frame.of(open(file).table());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private VolumeReader open(Path file) throws IOException {
    VolumeReader volume = VolumeReader.open(file);
    opened.add(volume);
    return volume;
  }

  private Frame table() {
    Disk counting =
        new Disk() {
          @Override
          public VolumeReader open(Path file) throws IOException {
            return SkippingTest.this.open(file);
          }
        };
    Home home = new Home(counting, folder);
    Catalog catalog = home.catalog();
    TableDef table = catalog.table("t");
    return Frame.of(home.table(table, catalog.partsIn(table, catalog.version())));
  }

  private void load(Partitioning partitioning) {
    new Tuning(Tuning.batch(), BLOCK).install();
    Database db = Database.open(folder);
    db.createTable("t", rows().schema(), partitioning);
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("t", rows());
      writer.organize();
      writer.publish();
    }
    Tuning.DEFAULT.install();
  }

  private void assertReads(Frame filtered, int rows, int volumes, int runs) {
    assertThat(filtered.size()).as("rows").isEqualTo(rows);
    assertThat(opened).as("volumes").hasSize(volumes);
    assertThat(opened.stream().mapToLong(VolumeReader::runsRead).sum())
        .as("runs")
        .isLessThanOrEqualTo(runs);
    opened.clear();
  }

  @Test
  void boundsSkipBlocks() {
    assertReads(volume().filter(col("n").eq(4321)), 1, 1, 1);
    assertReads(volume().filter(col("n").ge(250).and(col("n").lt(450))), 200, 1, 3);
    assertReads(volume().filter(col("n").lt(5).or(col("n").gt(9990))), 14, 1, 2);
    assertReads(volume().filter(col("n").in(1, 5000, 5001)), 3, 1, 2);
    assertReads(volume().filter(col("n").gt(ROWS)), 0, 1, 0);
    assertReads(volume().filter(col("x").lt(-99)), 4, 1, 1);
    assertReads(volume().filter(col("name").ge("s19950")), 50, 1, 1);
    assertReads(volume().filter(col("rare").isNull()), 1, 1, 1);
  }

  @Test
  void bloomFiltersSkipBlocksThatBoundsCannot() {
    assertReads(volume().filter(col("id").eq(4321)), 1, 1, 2);
    assertReads(volume().filter(col("id").in(4321, 77)), 2, 1, 3);
    assertReads(volume().filter(col("tag").eq("t4321")), 1, 1, 2);
    assertReads(volume().filter(col("tag").in("t4321", "t5x")), 1, 1, 2);
    assertReads(volume().filter(col("tag").eq("t5x")), 0, 1, 1);
    assertReads(volume().filter(col("id").ne(4321)), ROWS - 1, 1, 100);
  }

  @Test
  void bothWorkThroughSelectRenameSliceAndCombine() {
    for (String name : List.of("n", "id")) {
      long value = name.equals("n") ? 4321 : scattered(4321);
      assertReads(volume().select("tag", name).filter(col(name).eq(value)), 1, 1, 2);
      assertReads(volume().rename(name, "k").filter(col("k").eq(value)), 1, 1, 2);
      assertReads(volume().slice(1234, 8765).filter(col(name).eq(value)), 1, 1, 2);
      assertReads(volume().filter(col("n").gt(4050)).filter(col(name).eq(value)), 1, 1, 62);
      assertReads(volume().combine(volume()).filter(col(name).eq(value)), 2, 2, 4);
      Frame chain =
          volume().slice(33, 5000).combine(volume().tail(6000)).select(name).rename(name, "k");
      assertReads(chain.slice(7, 10_000).filter(col("k").eq(value)), 2, 2, 4);
    }
  }

  @Test
  void aFilterOpensOnlyItsPartitionsAndSkipsBlocksByTheSortColumn() {
    load(Partitioning.byValue("date").sortedBy("id"));
    LocalDate day = FIRST.plusDays(1);
    Expr thatDay = col("date").eq(day);
    Expr thatId = col("id").eq(scattered(4321));
    assertReads(table().filter(thatDay).filter(thatId), 1, 1, 11);
    assertReads(table().filter(thatDay.and(thatId)), 1, 1, 2);
    assertReads(table().filter(thatId.and(thatDay)), 1, 1, 2);
    assertReads(table().filter(thatId), 1, 10, 10);
    assertReads(table().filter(col("date").lt(FIRST)), 0, 0, 0);
    assertReads(
        table().filter(col("date").in(day, day.plusDays(5)).and(col("x").lt(1e9))), 2000, 2, 40);
    Frame chain = table().slice(50, 9000).combine(table()).select("id", "date").rename("date", "d");
    assertReads(chain.filter(col("d").eq(day).and(thatId)), 2, 2, 4);
  }

  @Test
  void soDoesAFilterOnAColumnOfRanges() {
    load(Partitioning.byRange("n", 1000).sortedBy("n"));
    assertReads(table().filter(col("n").ge(1950).and(col("n").lt(2050))), 100, 2, 2);
  }
}
