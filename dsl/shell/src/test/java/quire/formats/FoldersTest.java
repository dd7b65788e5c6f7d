package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Row;
import quire.dsl.Frame;
import quire.io.Csv;
import quire.io.Folder;
import quire.io.Format;
import quire.io.Jdbc;
import quire.io.Volume;
import quire.io.internal.Providers;
import quire.io.parquet.Parquet;

class FoldersTest {
  @TempDir Path folder;

  private void save(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private void save(String name, Column... columns) {
    Frame.of(columns).write(folder.resolve(name));
  }

  private static String rows(Cursor table) {
    return String.join(" ", table.map(Row::toString));
  }

  private static Frame numbers(int size) {
    long[] values = LongStream.range(0, size).toArray();
    return Frame.of(Column.ofLongs("v", values), Column.ofLongs("k", values));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "cbor", "isam", "parquet", "orc", "arrow", "bin", "h5"})
  void partitionsReadBackInEveryFormat(String extension) {
    Format format = Providers.forPath(Path.of("x." + extension)).format(Map.of());
    LocalDate day = LocalDate.of(2024, 2, 29);
    Frame table =
        Frame.of(
            Column.ofLongs("v", 1, 2, 3, 4, 5, 6, 7),
            Column.ofStrings(
                "_a b",
                "x/y=%2F+ ",
                null,
                "Zürich",
                "NULL",
                "",
                "x/y=%2F+ ",
                "__HIVE_DEFAULT_PARTITION__"),
            Column.of("day", DataType.DATE, Arrays.asList(day, day, null, day, day, day, day)));
    table.writePartitioned(folder, format, "day", "_a b");
    assertThat(folder.resolve("day=2024-02-29/_a b=x%2Fy%3D%252F%2B /part-0." + extension))
        .exists();
    for (String path : List.of("", "/**", "/*/*/*." + extension, "/day=*")) {
      Frame back = read(folder + path).select("v", "_a b", "day").sort("v");
      assertThat(back.schema().types()).isEqualTo(table.schema().types());
      assertThat(rows(back)).isEqualTo(rows(table));
    }
  }

  @Test
  void momentsAndFractionsAreKeysToo() {
    Frame table =
        Frame.of(
            Column.ofLongs("v", 1),
            Column.of("local", DataType.DATETIME, List.of(LocalDateTime.of(2024, 1, 2, 3, 4))),
            Column.of("at", DataType.INSTANT, List.of(Instant.ofEpochMilli(1500))),
            Column.ofDoubles("x", 0.1 + 0.2));
    table.writePartitioned(folder, Volume.format(), "local", "at", "x");
    assertThat(folder.resolve("local=2024-01-02 03%3A04%3A00")).exists();
    assertThat(read(folder).toList()).isEqualTo(table.toList());
  }

  @ParameterizedTest
  @CsvSource({
    "k, -1, 2, LONG, -1",
    "k, NULL, 2, LONG, null",
    "k, NULL, x, STRING, NULL",
    "zip, 02134, 90210, STRING, 02134",
    "month, 01, 12, LONG, 1",
    "k, 1.5, 2, DOUBLE, 1.5",
    "k, 1.1, 1.10, STRING, 1.1",
    "k, 1e5, 2, STRING, 1e5",
    "k, false, true, BOOL, false",
    "k, 2024-01, 2024-02, STRING, 2024-01",
    "k, S%C3%A3o%20P%, x, STRING, São P%"
  })
  void aKeyGetsTheTypeOfAllItsValues(String key, String a, String b, String type, String first)
      throws IOException {
    save(key + "=" + a + "/p.csv", "v\n1\n");
    save(key + "=" + b + "/p.csv", "v\n2\n");
    Column column = read(folder).sort("v").column(key);
    assertThat(column.type()).hasToString(type);
    assertThat(String.valueOf(column.get(0))).isEqualTo(first);
  }

  @Test
  void optionsNameTheFileAndTypeAKey() throws IOException {
    save("k=1/a.csv", "v\n1\n2\n");
    save("k=1/empty.csv", "");
    save("k=2/b.csv", "w;v\nx;2.5\n");
    Frame all = read(folder, Folder.format().fileColumn("file").keyType("k", DataType.STRING));
    assertThat(rows(all.filter(col("k").eq("2")))).isEqualTo("{v=2.5, w=x, k=2, file=k=2/b.csv}");
    assertThat(rows(all.head(1))).isEqualTo("{v=1.0, w=null, k=1, file=k=1/a.csv}");
    assertThat(read(folder.resolve("k=1")).schema().names()).containsExactly("v");
    assertThatThrownBy(() -> read(folder, Folder.of(Csv.format()).keyType("k", DataType.DATE)))
        .hasMessageContainingAll("'k'", "a.csv", "DATE");
  }

  @Test
  void aKeyThatTheFilesHoldKeepsTheirValues() {
    save("k=1/a.parquet", Column.ofInts("k", 1), Column.ofDoubles("x", 1.5));
    save("k=2/a.parquet", Column.ofDoubles("x", 2.5));
    assertThat(read(folder).schema()).hasToString("[k:INT, x:DOUBLE]");
    assertThat(rows(read(folder))).isEqualTo("{k=1, x=1.5} {k=2, x=2.5}");
    save("k=2/a.parquet", Column.ofInts("k", 25), Column.ofDoubles("x", 2.5));
    assertThat(rows(read(folder).filter(col("k").eq(25)))).isEqualTo("{k=25, x=2.5}");
  }

  @ParameterizedTest
  @ValueSource(strings = {".parquet", ".jsonl", ".isam"})
  void partsWidenWhereNoValueChanges(String extension) {
    save("a" + extension, Column.ofLongs("x", 1), Column.ofStrings("y", (String) null));
    save(
        "b" + extension,
        Column.ofLongs("y", 7),
        Column.ofDoubles("x", 1.5),
        Column.ofStrings("z", "new"));
    assertThat(rows(read(folder))).isEqualTo("{x=1.0, y=null, z=null} {x=1.5, y=7, z=new}");
    for (Column odd :
        List.of(
            Column.ofLongs("x", (1L << 53) + 1),
            Column.ofStrings("y", "n/a"),
            Column.ofStrings("Z", "new"))) {
      save("c" + extension, odd);
      assertThatThrownBy(() -> read(folder))
          .hasMessageContainingAll("b" + extension, "c" + extension, "'" + odd.name() + "'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".parquet", ".isam", ".jsonl", ".csv"})
  void aFilterOnAKeyNeedsNoOtherFile(String extension) throws IOException {
    numbers(100)
        .writePartitioned(
            folder, Providers.forPath(Path.of("x" + extension)).format(Map.of()), "k");
    for (int k = 0; k < 100; k += 3) {
      Files.write(folder.resolve("k=" + k + "/part-0" + extension), new byte[] {-1, 0, '"', 1});
    }
    Frame all = read(folder);
    assertThat(rows(all.filter(col("k").eq(7)))).isEqualTo("{v=7, k=7}");
    assertThat(rows(all.select("k", "v").filter(col("v").gt(0).and(col("k").plus(1).eq(9)))))
        .isEqualTo("{k=8, v=8}");
    assertThat(all.filter(col("k").lt(0)).size()).isZero();
    assertThatThrownBy(() -> all.filter(col("k").eq(9)).size()).hasMessageContaining("k=9");
    assertThatThrownBy(all::size).hasMessageContaining("k=0");
  }

  @Test
  void framesWidenAsFilesDo() {
    Frame whole = Frame.of(Column.ofLongs("x", 2));
    Frame real = Frame.of(Column.ofDoubles("x", 1.5, 2));
    Frame blank = Frame.of(Column.ofStrings("x", (String) null));
    assertThat(rows(blank.combine(whole).combine(real)))
        .isEqualTo("{x=null} {x=2.0} {x=1.5} {x=2.0}");
    assertThat(whole.combine(real.head(0)).schema()).isEqualTo(whole.schema());
    assertThat(rows(whole.join(real, "x"))).isEqualTo("{x=2}");
    assertThat(rows(blank.fullJoin(real, "x"))).isEqualTo("{x=null} {x=1.5} {x=2.0}");
    Frame huge = Frame.of(Column.ofLongs("x", (1L << 53) + 1));
    assertThatThrownBy(() -> huge.combine(real).column("x").get(0))
        .hasMessageContaining("9007199254740993");
    assertThatThrownBy(() -> real.combine(Frame.of(Column.ofStrings("x", null, "a"))))
        .hasMessageContainingAll("DOUBLE", "STRING");
  }

  @Test
  void aFileOutsideTheSampleIsHeldToItsColumns() {
    numbers(100).writePartitioned(folder, Volume.format(), "k");
    Frame before = read(folder);
    save("k=1/part-0.isam", Column.ofInts("v", -1));
    assertThatThrownBy(before::size).hasMessageContainingAll("k=1", "has changed");
    assertThat(read(folder).get(1)).hasToString("{v=-1, k=1}");
    save("k=1/part-0.isam", Column.ofDoubles("v", 0.5), Column.ofLongs("extra", 1));
    assertThatThrownBy(() -> read(folder).size()).hasMessageContainingAll("k=1", "openAll");
    assertThat(read(folder, Folder.format().openAll()).get(1)).hasToString("{v=0.5, extra=1, k=1}");
  }

  @Test
  void duckDbAndQuireReadEachOthersPartitions() throws SQLException {
    Frame table =
        Frame.of(
            Column.ofLongs("v", 1, 2, 3, 4, 5),
            Column.ofStrings("k", "a/b c+%41", null, "Zürich", "NULL", "x=y"));
    table.writePartitioned(folder.resolve("ours"), Parquet.format(), "k");
    String ours = "from read_parquet('%s/ours/*/*', hive_partitioning = true)".formatted(folder);
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      assertThat(rows(Jdbc.query(duck, ours + " order by v"))).isEqualTo(rows(table));
      statement.execute(
          "copy (%s) to '%s/theirs' (format parquet, partition_by k)".formatted(ours, folder));
    }
    assertThat(rows(read(folder.resolve("theirs")).sort("v"))).isEqualTo(rows(table));
  }

  @Test
  void aWriteReplacesTheFolderOrLeavesItWhole() throws IOException {
    Path lake = folder.resolve("lake");
    numbers(3).writePartitioned(lake, Parquet.format(), "k");
    Format failing =
        new Format() {
          @Override
          public Cursor readFile(Path file) {
            throw new AssertionError();
          }

          @Override
          public void writeFile(Cursor cursor, Path file) throws IOException {
            Csv.format().writeFile(cursor, file);
            if (cursor.get(0).getLong("v") == 5) {
              throw new IOException("No space left on device");
            }
          }
        };
    assertThatThrownBy(() -> numbers(9).writePartitioned(lake, failing, "k"))
        .hasMessageContaining("No space");
    assertThat(folder.toFile().list()).containsExactly("lake");
    assertThat(rows(read(lake))).isEqualTo(rows(numbers(3)));

    read(lake).tail(1).writePartitioned(lake, Parquet.format(), "k");
    assertThat(lake.toFile().list()).containsExactly("k=2");
    numbers(0).writePartitioned(lake, Parquet.format(), "k");
    assertThat(read(lake).schema()).isEqualTo(numbers(0).schema());
    save("lake/thesis.docx", "mine");
    assertThatThrownBy(() -> numbers(1).writePartitioned(lake, Parquet.format(), "k"))
        .hasMessageContaining("thesis.docx");
    assertThat(folder.toFile().list()).containsExactly("lake");
  }
}
