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

import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.io.Format;
import quire.io.arrow.Arrow;
import quire.io.json.Json;
import quire.io.orc.Orc;
import quire.io.parquet.Parquet;

/** One file of more rows than an int can number: with a low limit, and then for real. */
class LargeFilesTest {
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

  private static Frame days(int day, int rows) {
    Named column = Named.of("day", new Constant(DataType.INT, day));
    return Frame.of(Named.table(List.of(column), Extent.of(rows)));
  }

  @Test
  @Tag("slow")
  void twoBillionRowsInOneParquetFile() {
    Path file = folder.resolve("days.parquet");
    days(1, 1_100_000_000).combine(days(2, 1_100_000_000), days(3, 5)).write(file);
    Frame all = read(file);
    assertThat(all.rowCount()).isEqualTo(2_200_000_005L);
    assertThatThrownBy(all::size).hasMessageContaining("rowCount()");
    assertThat(all.toText(2)).contains("2,200,000,005 rows");
    assertThat(all.filter(col("day").eq(3)).size()).isEqualTo(5);
    assertThat(all.groupBy("day").agg(count()).toDoubles())
        .isEqualTo(new double[][] {{1, 1.1e9}, {2, 1.1e9}, {3, 5}});
  }
}
