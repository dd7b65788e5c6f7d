package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.io.Compression;
import quire.io.Format;
import quire.io.Formats;
import quire.io.arrow.Arrow;
import quire.io.json.Json;
import quire.io.orc.Orc;
import quire.io.parquet.Parquet;

/** What Parquet, ORC, Arrow, JSON and CBOR must all do. */
class EveryFormatTest {
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  private static Format format(String extension, Random random, Schema schema) {
    Compression codec = Compression.values()[random.nextInt(Compression.values().length)];
    int group = 1 << (12 + random.nextInt(8));
    return switch (extension) {
      case "parquet" ->
          Parquet.format()
              .compression(codec)
              .rowGroupBytes(group)
              .pageBytes(64 << random.nextInt(8))
              .dictionary(random.nextBoolean());
      case "orc" -> Orc.format().compression(codec).stripeBytes(group);
      case "arrow" ->
          Arrow.format()
              .compression(
                  List.of(Compression.NONE, Compression.LZ4, Compression.ZSTD)
                      .get(random.nextInt(3)))
              .dictionaries(
                  schema.stream()
                      .filter(
                          field ->
                              Set.of(DataType.STRING, DataType.BINARY).contains(field.type())
                                  && random.nextBoolean())
                      .map(Field::name)
                      .toArray(String[]::new));
      default -> Json.format().types(schema);
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "jsonl", "cbor"})
  void listsStructsAndMapsComeBack(String extension) {
    Path file = folder.resolve("nested." + extension);
    for (int seed = 0; seed < 16 * Integer.getInteger("quire.trials", 1); seed++) {
      Random random = new Random(seed);
      (seed % 2 == 0 ? Tuning.DEFAULT : new Tuning(7, 40)).install();
      Cursor table =
          Samples.nested(random, seed < 2 ? seed : random.nextInt(seed % 16 == 6 ? 2500 : 80));
      Format format = format(extension, random, table.schema());
      Formats.write(table, file, format);
      Cursor back = Formats.read(file, format.nested());
      assertThat(back.schema()).as("seed " + seed).isEqualTo(table.schema());
      assertThat(Samples.cells(back)).as("seed " + seed).isEqualTo(Samples.cells(table));
      int[] some = random.ints(Math.min(20, table.size()), 0, Math.max(1, table.size())).toArray();
      assertThat(Samples.cells(back.gather(some)))
          .as("seed " + seed)
          .isEqualTo(Samples.cells(table.gather(some)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "jsonl", "json", "cbor"})
  void everyTypeComesBackAndLiesWithinItsZone(String extension) throws IOException {
    Path file = folder.resolve("all." + extension);
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      (seed % 2 == 0 ? Tuning.DEFAULT : new Tuning(7, 40)).install();
      Cursor table =
          Samples.table(random, seed < 2 ? seed : random.nextInt(seed % 6 == 0 ? 3000 : 200));
      Format format = format(extension, random, table.schema());
      Formats.write(table, file, format);
      Table back = Table.of(Formats.read(file, format));
      assertThat(back.schema()).as("seed " + seed).isEqualTo(table.schema());
      assertThat(Samples.cells(back)).as("seed " + seed).isEqualTo(Samples.cells(table));
      int[] some = random.ints(Math.min(20, table.size()), 0, Math.max(1, table.size())).toArray();
      assertThat(Samples.cells(back.gather(some))).isEqualTo(Samples.cells(table.gather(some)));
      back.vectors().forEach(vector -> checkZones(vector, back.size()));
    }
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactly(file);
    }
  }

  private static void checkZones(Vector vector, int rows) {
    for (int row = 0, end; row < rows; row = end) {
      Zone claimed = vector.zone(row, false);
      end = Math.min(rows, claimed.end());
      Zone actual = Zone.of(vector.type(), new Scan().seek(row, end - row).read(vector));
      assertThat(claimed.union(actual))
          .usingRecursiveComparison()
          .ignoringFields("end")
          .isEqualTo(claimed);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "json", "cbor"})
  void aTruncatedFileIsRefusedByName(String extension) throws IOException {
    Path file = folder.resolve("cut." + extension);
    Formats.write(Samples.table(new Random(1), 50), file);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 1; length < whole.length - 2; length += 1 + length / 3) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Samples.cells(Formats.read(file)))
          .as(length + " bytes")
          .isInstanceOf(QuireException.class)
          .hasMessageContaining("cut." + extension);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void statisticsBoundEachGroupOfRows(String extension) {
    Path file = folder.resolve("sorted." + extension);
    Formats.write(
        Cursor.of(Column.ofLongs("n", LongStream.range(0, 3000).toArray())),
        file,
        extension.equals("orc")
            ? Orc.format().stripeBytes(8000)
            : Parquet.format().rowGroupBytes(8000));
    Zone second = Table.of(Formats.read(file)).vector(0).zone(1500, false);
    assertThat(second).isEqualTo(Zone.of(false, 1000, 1999).endingAt(2000));
  }
}
