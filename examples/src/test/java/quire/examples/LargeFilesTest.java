package quire.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.list;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.struct;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Glimpse;
import quire.io.BinaryFiles;
import quire.io.ClassicVolume;
import quire.io.Csv;
import quire.io.FixedWidth;
import quire.io.Folder;
import quire.io.Format;
import quire.io.Formats;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.arrow.Arrow;
import quire.io.internal.volume.VolumeProvider;
import quire.io.json.Json;
import quire.io.orc.Orc;
import quire.io.parquet.Parquet;
import quire.sql.Sql;

/** One file of more rows than an int can number: with a low limit, and then for real. */
class LargeFilesTest {
  // Past 4,000 rows size() refuses, as it does past 2^31.
  private static final Tuning LOW = new Tuning(64, 128, 4000, 4000);

  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static Frame hundred(int part) {
    long[] numbers = LongStream.range(100L * part, 100L * part + 100).toArray();
    return Frame.of(Cursor.of(Column.ofLongs("n", numbers)))
        .with(col("n").mod(7).cast(DataType.STRING).as("text"))
        .with(list(col("n"), lit(1L)).as("pair"), struct(col("n"), col("text")).as("both"));
  }

  private static Frame rows() {
    return hundred(0).combine(hundred(1), hundred(2), hundred(3), hundred(4));
  }

  private static List<String> cells(Frame frame) {
    return frame.stream().map(Object::toString).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "jsonl", "json", "cbor"})
  void aFileIsWrittenAndReadInPieces(String kind) {
    Format format =
        switch (kind) {
          case "parquet" -> Parquet.format().nested();
          case "orc" -> Orc.format().nested();
          case "arrow" -> Arrow.format().dictionaries("text").nested();
          default -> Json.format().nested();
        };
    Path file = folder.resolve("rows." + kind);
    List<String> expected = cells(rows());
    List<String> some = cells(rows().filter(col("text").eq("3").and(col("n").ge(250))));

    new Tuning(8, 32, 300).install();
    assertThat(Pieces.of(Table.of(rows()))).hasSizeGreaterThan(10);
    rows().write(file, format);
    Frame back = read(file, format);
    assertThat(Pieces.of(Table.of(back))).hasSizeGreaterThan(10);
    assertThat(back.rowCount()).isEqualTo(500);
    assertThat(cells(back)).isEqualTo(expected);
    assertThat(cells(back.head(3))).isEqualTo(expected.subList(0, 3));
    assertThat(cells(back.filter(col("text").eq("3").and(col("n").ge(250))))).isEqualTo(some);
    assertThat(back.agg(sum("n").as("n")).get(0).getLong("n")).isEqualTo(499L * 250);

    Tuning.DEFAULT.install();
    assertThat(cells(read(file, format))).isEqualTo(expected);
  }

  private static Frame flat() {
    return Sql.query(
        "select range as n, 'k' || range % 7 as text, range / 4 as real from range(5000)");
  }

  private static List<List<Object>> walked(Frame frame) {
    return LargeTablesTest.cells(frame);
  }

  private static Format flatFormat(String kind) {
    return switch (kind) {
      case "csv" -> Csv.format();
      case "volume" -> Volume.format().bloomFilters("text");
      case "volume of odd blocks" -> Volume.format().blockRows(77);
      case "shards" -> Shards.format();
      case "fixed" -> FixedWidth.format().next("n", 5).next("text", 4).next("real", 8);
      case "classic" -> ClassicVolume.format().width(4);
      default -> Parquet.format();
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "volume", "volume of odd blocks", "shards", "fixed", "classic"})
  void aFlatFileIsWrittenAndReadInPieces(String kind) {
    Path file = folder.resolve("rows");
    List<List<Object>> expected = walked(flat());
    String digest = flat().digest();
    String described = flat().describe().toText(9);

    LOW.install();
    flat().write(file, flatFormat(kind));
    Frame back = read(file, flatFormat(kind));
    assertThatThrownBy(back::size).hasMessageContaining("rowCount()");
    assertThat(back.rowCount()).isEqualTo(5000);
    assertThat(walked(back)).isEqualTo(expected);
    assertThat(walked(back.filter(col("n").ge(4990)))).isEqualTo(expected.subList(4990, 5000));
    assertThat(walked(back.materialize())).isEqualTo(expected);
    assertThat(walked(back.cache(folder.resolve("cache")))).isEqualTo(expected);
    assertThat(back.digest()).isEqualTo(digest);
    assertThat(back.describe().toText(9)).isEqualTo(described);
    assertThat(Glimpse.of(Table.of(back), 80)).startsWith("5,000 rows");

    Tuning.DEFAULT.install();
    assertThat(walked(read(file, flatFormat(kind)))).isEqualTo(expected);
  }

  @Test
  void aLargeVolumeIsAnOrdinaryOneWithMoreBlocks() throws IOException {
    Path whole = folder.resolve("whole.isam");
    Path pieces = folder.resolve("pieces.isam");
    new Tuning(64, 128).install();
    flat().write(whole);
    String report = new VolumeProvider().meta(whole).orElseThrow();
    LOW.install();
    flat().write(pieces);
    assertThat(pieces).hasSameBinaryContentAs(whole);
    new VolumeProvider().verify(pieces);
    assertThat(new VolumeProvider().meta(pieces)).contains(report);
  }

  @Test
  void aVolumeThatCannotBeSoLargeNamesTheWayOut() {
    LOW.install();
    Path file = folder.resolve("rows.isam");
    Frame lists = flat().with(list(col("n")).as("list"));
    assertThatThrownBy(() -> lists.write(file))
        .hasMessageContainingAll("lists or structs", "Shards");
    assertThatThrownBy(() -> flat().write(file, Volume.format().rtree("n")))
        .hasMessageContainingAll("R-tree", "Shards");
    assertThat(folder).isEmptyDirectory();
    lists.write(file, Shards.format());
    assertThat(walked(read(file))).isEqualTo(walked(lists));
    assertThat(walked(lists.cache(folder.resolve("cache")))).isEqualTo(walked(lists));
  }

  @Test
  void theLastRowOfTextDecidesATypeAndALineIsNamed() throws IOException {
    String lines = "1\n22\n".repeat(2500);
    Path file = Files.writeString(folder.resolve("n.txt"), "n\n" + lines + "0.5\n");
    LOW.install();
    for (Format format : List.of(Csv.format(), FixedWidth.format().next("n", 3))) {
      assertThat(read(file, format).agg(sum("n")).toDoubles()[0][0]).isEqualTo(57_500.5);
    }
    assertThatThrownBy(() -> walked(read(file, FixedWidth.format().next("n", 3, DataType.INT))))
        .hasMessageContaining("line 5002");
  }

  @Test
  void binaryRecordsAreDecodedInPieces() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(20_000).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, 5000).forEach(bytes::putInt);
    Files.write(folder.resolve("a"), bytes.array());
    Files.write(folder.resolve("b"), new byte[] {7, 0, 0, 0});
    LOW.install();
    Frame all =
        Frame.of(
            BinaryFiles.open(folder.toString()).decode(Schema.of(Field.of("n", DataType.INT))));
    assertThat(all.agg(count(), sum("n")).toDoubles()[0]).containsExactly(5001, 12_497_507);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "volume", "parquet"})
  void aFolderHoldsLargeFiles(String kind) {
    LOW.install();
    Format format = flatFormat(kind);
    // So many files with keys are opened only when they are needed.
    for (int part = 0; part < 70; part++) {
      Frame rows = part == 0 || part == 2 ? flat() : flat().head(part % 3);
      Path file = folder.resolve("part=" + (100 + part)).resolve("rows" + format.extension());
      (part == 2 ? rows.with(col("n").cast(DataType.INT)) : rows).write(file, format);
    }
    Supplier<List<List<List<Object>>>> reads =
        () ->
            Stream.of(
                    read(folder),
                    read(folder, Folder.format().openAll().fileColumn("file")).drop("real"),
                    read(folder).filter(col("part").eq(102)),
                    read(folder).groupBy("part").agg(count(), sum("n")),
                    read(folder.resolve("part=100")),
                    Frame.of(
                        Formats.readAll(
                            List.of(folder.resolve("part=102"), folder.resolve("part=101")),
                            format)))
                .map(LargeFilesTest::walked)
                .toList();
    List<List<List<Object>>> seen = reads.get();
    Tuning.DEFAULT.install();
    assertThat(seen.get(0)).hasSize(10_067);
    assertThat(seen).isEqualTo(reads.get());
  }

  private static Frame days(int day, int rows) {
    Named column = Named.of("day", new Constant(DataType.INT, day));
    return Frame.of(Named.table(List.of(column), Extent.of(rows)));
  }

  static Frame twoBillion() {
    return days(1, 1_100_000_000).combine(days(2, 1_100_000_000), days(3, 5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"days.parquet", "days.isam", "days.csv"})
  @Tag("slow")
  void twoBillionRowsInOneFile(String name) {
    Path file = folder.resolve(name);
    twoBillion().write(file);
    Frame all = read(file);
    assertThat(all.rowCount()).isEqualTo(2_200_000_005L);
    assertThatThrownBy(all::size).hasMessageContaining("rowCount()");
    assertThat(all.toText(2)).contains("2,200,000,005 rows");
    assertThat(all.filter(col("day").eq(3)).size()).isEqualTo(5);
    assertThat(all.groupBy("day").agg(count()).toDoubles())
        .isEqualTo(new double[][] {{1, 1.1e9}, {2, 1.1e9}, {3, 5}});
  }
}
