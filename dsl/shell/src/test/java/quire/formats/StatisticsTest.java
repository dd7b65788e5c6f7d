package quire.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.Series;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.io.Format;
import quire.io.Formats;
import quire.io.Volume;
import quire.io.orc.Orc;
import quire.io.parquet.Parquet;

/** A filter gives the same rows whether or not it may skip by a file's statistics. */
class StatisticsTest {
  @TempDir Path folder;

  private static Format format(String extension, Random random) {
    int bytes = 4000 << random.nextInt(5);
    return switch (extension) {
      case "parquet" ->
          Parquet.format()
              .rowGroupBytes(bytes)
              .pageBytes(32 << random.nextInt(4))
              .dictionary(random.nextBoolean());
      case "orc" -> Orc.format().stripeBytes(bytes);
      default -> Volume.format().blockRows(8 << random.nextInt(4));
    };
  }

  /** Returns a column that knows nothing of its values beforehand, and the row numbers. */
  private static Frame blind(Frame frame, String name) {
    List<?> values = frame.column(name).toList();
    return Frame.of(
        Column.of(name, frame.column(name).field().type(), Series.of(values.size(), values::get)),
        Column.ofInts("row", IntStream.range(0, values.size()).toArray()));
  }

  private static void check(Frame stored, String name, Object value) {
    Frame blind = blind(stored, name);
    Expr x = col(name);
    for (Expr test :
        List.of(
            x.lt(value),
            x.le(value),
            x.eq(value),
            x.ne(value),
            x.ge(value),
            x.gt(value),
            x.lt(value).not(),
            x.isNull(),
            x.isNotNull())) {
      assertThat(stored.filter(test).column("row").toLongArray())
          .as(stored.column(name).field() + " " + test)
          .isEqualTo(blind.filter(test).column("row").toLongArray());
    }
  }

  private Frame stored(Frame frame, String extension, Format format) {
    Path file = folder.resolve("numbered." + extension);
    List<Column> columns = new ArrayList<>();
    frame.schema().names().forEach(name -> columns.add(frame.column(name)));
    columns.add(Column.ofInts("row", IntStream.range(0, frame.size()).toArray()));
    Formats.write(Cursor.of(columns), file, format);
    return read(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "isam"})
  void everyTypeFiltersAlike(String extension) {
    for (int seed = 0; seed < 5; seed++) {
      Random random = new Random(seed);
      Frame stored =
          stored(Frame.of(Samples.table(random, 150)), extension, format(extension, random));
      for (String name : stored.drop("row").schema().names()) {
        stored.column(name).stream()
            .skip(random.nextInt(100))
            .filter(Objects::nonNull)
            .limit(2)
            .forEach(value -> check(stored, name, value));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "isam"})
  void nansAndZerosFilterAlikeWhereverTheyLie(String extension) {
    double[] odd = {Double.NaN, -5, -0.0, 0.0, 7, Double.NEGATIVE_INFINITY};
    // ORC keeps bounds for each 1,000 rows here, and a NaN that comes first spoils them.
    Format format =
        extension.equals("orc")
            ? Orc.format().property("orc.row.index.stride", "1000")
            : extension.equals("isam")
                ? Volume.format().blockRows(1000)
                : Parquet.format().pageBytes(8000).dictionary(false);
    for (int first = 0; first < odd.length; first++) {
      double[] values = new double[2500];
      Arrays.fill(values, 1);
      values[1000] = odd[first];
      values[1001] = odd[(first + 1) % odd.length];
      Frame stored = stored(Frame.of(Column.ofDoubles("x", values)), extension, format);
      Arrays.stream(odd).forEach(value -> check(stored, "x", value));
    }
  }

  @Test
  void aBoundThatWasCutAndNotRaisedLosesNoRows() throws IOException {
    Path file = folder.resolve("cut.parquet");
    Frame.of(Column.ofStrings("t", "abacus", "abyss")).write(file);
    Footers.edit(
        file,
        footer -> {
          Statistics known =
              footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().getStatistics();
          known
              .setMax_value("ab".getBytes(UTF_8))
              .setMin_value("ab".getBytes(UTF_8))
              .setIs_max_value_exact(false);
        });
    assertThat(read(file).filter(col("t").eq("abyss")).size()).isEqualTo(1);
  }
}
