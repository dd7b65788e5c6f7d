package quire.io.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.hdf5.Fixtures.rows;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.io.Formats;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

class LoadTest {
  @TempDir Path folder;
  private Path file;
  private Database database;

  @BeforeEach
  void save() {
    file = folder.resolve("x.h5");
    database = Database.open(folder.resolve("db"));
    Formats.write(
        Cursor.of(
            Column.ofInts("day", 20200102, 20200101, 20200102, 20200301),
            Column.ofLongs("n", 1, 2, 3, 14)),
        file);
  }

  private static Cursor withDates(Cursor rows) {
    Series<LocalDate> dates =
        rows.column("day", Integer.class)
            .map(day -> LocalDate.of(day / 10_000, day / 100 % 100, day % 100));
    return Cursor.of(Column.of("day", DataType.DATE, dates), rows.column("n"));
  }

  @Test
  void loadsThroughATransformAndAddsToWhatIsThere() {
    Partitioning byDay = Partitioning.byValue("day");
    assertThat(Hdf5.format().load(file, database, "t", byDay, LoadTest::withDates)).isEqualTo(4);
    assertThat(Hdf5.format().rows(1, 2).load(file, database, "t", byDay, LoadTest::withDates))
        .isEqualTo(1);
    assertThat(Hdf5.format().rows(0, 0).load(file, database, "t", byDay, LoadTest::withDates))
        .isZero();
    assertThat(database.table("t").column("n").toLongArray()).containsExactly(2, 2, 1, 3, 14);
    assertThat(database.partitions("t").column(0).toList())
        .containsExactly(
            LocalDate.of(2020, 1, 1), LocalDate.of(2020, 1, 2), LocalDate.of(2020, 3, 1));
  }

  @Test
  void splitsIntoThePartitionsOfATable() {
    Map<Partitioning, List<List<Long>>> expected =
        Map.of(
            Partitioning.byValue("day"), List.of(List.of(2L), List.of(1L, 3L), List.of(14L)),
            Partitioning.byRange("n", 10).sortedBy("day"),
                List.of(List.of(2L, 1L, 3L), List.of(14L)),
            Partitioning.byRowCount(3), List.of(List.of(1L, 2L, 3L), List.of(14L)));
    expected.forEach(
        (partitioning, values) -> {
          String table = "t" + database.tables().size();
          Hdf5.format().load(file, database, table, partitioning);
          Series<Cursor> parts = partitioning.split(Formats.read(file));
          assertThat(parts.map(part -> part.column("n").toList()).toList()).isEqualTo(values);
          assertThat(database.partitions(table).size()).isEqualTo(parts.size());
          assertThat(rows(database.table(table)))
              .isEqualTo(parts.stream().flatMap(part -> rows(part).stream()).toList());
        });
  }

  @Test
  void publishesNothingOnFailureAndNobodyElsesRows() {
    Partitioning any = Partitioning.byRowCount(2);
    Hdf5 tooNarrow =
        Hdf5.format()
            .schema(Schema.of(Field.of("day", DataType.INT), Field.of("n", DataType.BOOL)));
    assertThatThrownBy(() -> tooNarrow.load(file, database, "t", any))
        .hasMessageContaining("does not fit BOOL");
    assertThat(database.preview("t").size()).isZero();

    try (DatabaseWriter writer = database.writer()) {
      writer.insert("t", Formats.read(file, tooNarrow.clamp()));
    }
    assertThatThrownBy(() -> tooNarrow.clamp().load(file, database, "t", any))
        .hasMessageContaining("staged rows");
    Hdf5.format().load(file, database, "other", any);
    assertThat(database.rowCount("t")).isZero();
    assertThat(database.staged("t").size()).isEqualTo(4);
  }
}
