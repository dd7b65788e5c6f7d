package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Row;
import quire.core.internal.data.Texts;
import quire.dsl.Frame;
import quire.dsl.Quire;

/** Reads what pandas, Polars, Arrow and Spark wrote as they meant it; make.py wrote most files. */
class OtherWritersTest {
  private static Frame read(String name) {
    try {
      return Quire.read(Path.of(OtherWritersTest.class.getResource(name).toURI()));
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  private static String text(Frame frame) {
    return frame.schema() + " " + Samples.cells(frame);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nan_bounds.orc", "nan_bounds_polars.parquet"})
  void aNaNHidesNoValueFromAFilter(String name) {
    assertThat(text(read(name).filter(col("x").lt(0)))).isEqualTo("[x:DOUBLE] [[-5.0]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pandas-periods.parquet", "pandas-periods.feather"})
  void aPeriodIsItsStart(String name) {
    Frame periods = read(name);
    List<String> units = periods.schema().names().stream().filter(n -> !n.contains(" ")).toList();
    assertThat(units).hasSize(14);
    for (String unit : units) {
      for (Row row : periods) {
        LocalDateTime start = LocalDateTime.parse(row.getString(unit + " starts"));
        assertThat(row.get(unit))
            .as(unit)
            .isEqualTo(unit.matches("[a-z]+") ? start : start.toLocalDate());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".parquet", ".feather"})
  void aRangeIndexIsAColumnUnlessItOnlyCountsTheRows(String extension) {
    assertThat(text(read("pandas-named" + extension)))
        .isEqualTo("[id:LONG, v:LONG] [[30, 20, 10], [3, 4, 5]]");
    assertThat(text(read("pandas-sliced" + extension)))
        .isEqualTo("[index:LONG, v:LONG] [[1, 2], [4, 5]]");
    assertThat(text(read("pandas-counted" + extension))).isEqualTo("[v:LONG] [[3, 4, 5]]");
  }

  @Test
  void slicesOfOneFrameAreReadTogetherWithoutTheirRowNumbers(@TempDir Path folder)
      throws IOException {
    for (String name : List.of("pandas-counted.parquet", "pandas-sliced.parquet")) {
      try (InputStream in = getClass().getResourceAsStream(name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
    assertThat(text(Quire.read(folder))).isEqualTo("[v:LONG] [[3, 4, 5, 4, 5]]");
  }

  @Test
  void anIndexOfOtherRowsIsLeftOut() {
    assertThat(text(read("pandas-stale.parquet"))).isEqualTo("[v:LONG] [[5]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"pandas-int96.parquet", "pandas-fast.parquet"})
  void timesKeepTheirZoneOrItsLackAndTheirUnit(String name) {
    Row row = read(name).get(0);
    assertThat(row.get("local")).isEqualTo(LocalDateTime.parse("2020-01-01T09:00"));
    assertThat(row.get("zoned")).isEqualTo(Instant.parse("2020-01-01T00:00:00Z"));
    assertThat((BigDecimal) row.get("took")).isEqualByComparingTo("90");
  }

  @Test
  void anOldTimestampAnnotationHasNoZoneIfPandasSaysSo(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("old.parquet");
    try (InputStream in = getClass().getResourceAsStream("pandas-fast.parquet")) {
      Files.copy(in, file);
    }
    Footers.edit(
        file,
        footer ->
            footer.getSchema().stream()
                .skip(1)
                .limit(2)
                .forEach(
                    column -> {
                      column.unsetLogicalType();
                      column.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
                    }));
    assertThat(Quire.read(file).schema().toString()).startsWith("[local:DATETIME, zoned:INSTANT,");
  }

  @Test
  void durationsInTwoUnitsAreOneColumnOfSeconds() {
    assertThat(Samples.cells(read("durations_in_two_units")))
        .containsExactly(List.of("90.000000000", "90.000000000"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"polars-wide.parquet", "polars-wide.arrow"})
  void wideIntegersAreDecimals(String name) {
    assertThat(text(read(name).drop("huge")))
        .isEqualTo(
            "[w:DECIMAL(38,0), took:DECIMAL(19,6), laps:STRING]"
                + " [[-2, 10000000000000000000000000], [-1.500000, -1.500000], [[-1.500000], []]]");
    assertThat(read(name).filter(col("w").lt(0)).size()).isEqualTo(1);
    assertThatThrownBy(() -> read(name).column("huge").get(1))
        .hasMessageContainingAll("'huge'", "outside the range");
  }

  @Test
  void readsUuidsInTheOldStreamFraming() {
    String id = new UUID(0, 255).toString();
    assertThat(read("arrow-old.arrows").column("id").toList()).containsExactly(id, null, id, null);
  }

  @Test
  void theCodecMayFollowTheExtension() {
    assertThat(read("pandas_name.parquet.gzip").column("v").toLongArray())
        .containsExactly(1, 2, 3, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark-int96.parquet", "spark-micros.parquet", "spark-local.orc"})
  void sparksValuesAreThoseThatSparkShows(String name) {
    Frame spark = read(name);
    List<String> days =
        List.of("0001-01-01", "1500-06-15", "1582-10-04", "1880-01-01", "2020-06-15");
    for (String day : days) {
      Row row = spark.filter(col("d").eq(LocalDate.parse(day))).get(0);
      assertThat(row.get("local")).isEqualTo(LocalDate.parse(day).atStartOfDay());
      assertThat(row.get("took")).isEqualTo(new BigDecimal("90000.500000"));
      assertThat(row.get("days")).isEqualTo("[\"" + day + "\"]");
      if (spark.schema().contains("at")) {
        assertThat(Texts.of(row.get("at"))).matches(day + "T12:00:00Z?");
        assertThat(spark.filter(col("at").eq(row.get("at"))).size()).isEqualTo(1);
      }
    }
  }

  @Test
  void everyLayoutOfArrowsListsIsRead() throws URISyntaxException {
    Path file = Path.of(getClass().getResource("arrow-nested.arrow").toURI());
    List<List<String>> cells =
        List.of(
            Arrays.asList("[1]", null, "[4]"),
            Arrays.asList("[2,3]", "[]", "[1,2]"),
            Arrays.asList("[1,2]", null, "[5,null]"),
            Arrays.asList("[2,null]", null, "[1]"),
            Arrays.asList("{\"a\":1}", "{\"a\":1}", null),
            Arrays.asList("1", "[\"a\"]", null));
    Frame nested = Quire.readNested(file);
    assertThat(nested.schema())
        .hasToString(
            "[gap:LIST<LONG>, view:LIST<LONG>, fixed:LIST<LONG>, coded:LIST<LONG>, runs:STRUCT<a:LONG>, union:STRING]");
    assertThat(Samples.cells(nested)).isEqualTo(cells);
    assertThat(Samples.cells(Quire.read(file))).isEqualTo(cells);
    assertThat(nested.explode("gap").column("gap").toLongArray()).containsExactly(1, 4);
  }
}
