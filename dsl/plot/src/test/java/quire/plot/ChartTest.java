package quire.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.generate;
import static quire.testing.QuireTesting.table;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.plot.Ticks.Tick;
import quire.plot.Traces.Trace;

class ChartTest {
  private static final Frame SALES =
      table(
          """
          day        | store   | qty  | price
          2024-01-03 | south   | 4    | -1.5
          2024-01-01 | "<a&b>" | 1    | -2.5
          2024-01-01 | south   | 2    | NaN
          2024-01-01 | south   | 3    | -0.5
          2024-01-02 | null    | 7    | -1.0
          2024-01-02 | south   | null | -3.0
          """);

  @TempDir Path dir;

  static Stream<Chart> charts() {
    return Stream.of(
        Chart.line(SALES, "day", "qty", "price").by("store"),
        Chart.scatter(SALES, "price", "qty"),
        Chart.bar(SALES, "day", "qty").by("store"),
        Chart.histogram(SALES, "day"),
        Chart.heatMap(SALES, "day", "store", "price"),
        Chart.line(SALES, "day", "qty").facet("store"),
        Chart.heatMap(SALES, "qty", "store", "price").facet("day"));
  }

  @ParameterizedTest
  @MethodSource("charts")
  void everyKindIsWrittenInBothFormats(Chart plain) throws Exception {
    Chart chart = plain.title("</svg><script>").size(400, 300);
    chart.write(dir.resolve("a.png"));
    var image = ImageIO.read(dir.resolve("a.png").toFile());
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(400, 300);
    assertThat(
            IntStream.of(image.getRGB(0, 0, 400, 300, null, 0, 400))
                .filter(rgb -> (rgb & 0xFF) != (rgb >> 16 & 0xFF))
                .count())
        .as("coloured pixels")
        .isGreaterThan(50);
    chart.write(dir.resolve("a.svg"));
    DocumentBuilderFactory xml = DocumentBuilderFactory.newInstance();
    xml.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    var svg = xml.newDocumentBuilder().parse(dir.resolve("a.svg").toFile());
    assertThat(svg.getDocumentElement().getTagName()).isEqualTo("svg");
    assertThat(svg.getElementsByTagName("script").getLength()).isZero();
  }

  @Test
  void barsAreSumsInOrderOfAppearance() {
    List<Trace> traces = Traces.of(Chart.bar(SALES, "day", "qty").by("store").spec());
    assertThat(traces).extracting(Trace::name).containsExactly("<a&b>", "south", "null");
    assertThatFrame(traces.get(1).points())
        .isEqualTo("x | y\n2024-01-03 | 4.0\n2024-01-01 | 5.0\n2024-01-02 | null");
  }

  @Test
  void aHistogramHasRoundEdgesAndCountsEveryRow() {
    Frame values = table("v\n0.03\n0.1\n0.3\n0.35\n0.4\nnull");
    assertThatFrame(Traces.of(Chart.histogram(values, "v").bins(5).spec()).get(0).points())
        .withTolerance(1e-12)
        .isEqualTo("x | y\n0.0 | 1.0\n0.1 | 1.0\n0.2 | 0.0\n0.3 | 3.0\n0.4 | 0.0");
    assertThatFrame(Traces.of(Chart.histogram(table("v\n1\n3\n3"), "v").spec()).get(0).points())
        .hasValues("y", 1, 0, 2, 0);
  }

  @Test
  void aHeatMapHasMeans() {
    Traces.Grid grid = Traces.grid(Chart.heatMap(SALES, "day", "store", "qty").spec());
    assertThat(grid.across().ruler().ticks().apply(3))
        .map(Tick::label)
        .containsExactly("2024-01-01", "2024-01-02", "2024-01-03");
    assertThat(grid.up().ruler().ticks().apply(3))
        .map(Tick::label)
        .containsExactly("<a&b>", "south", "null");
    assertThat(grid.cells())
        .map(cell -> List.<Number>of(cell.column(), cell.row(), cell.mean()))
        .containsExactlyInAnyOrder(
            List.of(2L, 1L, 4.0), List.of(1L, 2L, 7.0), List.of(0L, 0L, 1.0), List.of(0L, 1L, 2.5));
  }

  @Test
  void manyPointsAreReducedAndKeepTheirExtremes() {
    int size = 1_200_000;
    Frame wave =
        Frame.of(
            Column.of("t", DataType.INT, Series.of(size, i -> size - i)),
            Column.of(
                "v",
                DataType.DOUBLE,
                Series.of(size, i -> i == 1234 ? 9.0 : i == 1_100_001 ? -7.0 : Math.sin(i))));
    for (Chart chart : List.of(Chart.line(wave, "t", "v"), Chart.scatter(wave, "t", "v"))) {
      Frame points = Traces.of(chart.spec()).get(0).points();
      assertThat(points.size()).isLessThan(size / 20);
      assertThatFrame(points.filter(Quire.col("y").abs().gt(1)).distinct())
          .isEqualTo("x | y\n99999.0 | -7.0\n1198766.0 | 9.0");
      assertThatFrame(points.agg(Quire.min("x"), Quire.max("x")))
          .isEqualTo("x_min | x_max\n1.0 | 1200000.0");
    }
  }

  @Test
  void eachPanelHasItsOwnRows() {
    Frame many =
        Frame.ofColumn("t", DataType.INT, Series.of(30_000, i -> i))
            .with(Quire.col("t").mod(3).as("part"), Quire.col("t").mod(3).times(10).as("v"));
    for (Frame rows : List.of(many, many.head(30))) {
      assertThat(Traces.of(Chart.scatter(rows, "t", "v").facet("part").spec()))
          .map(trace -> trace.facet() + " " + trace.positions("y").stream().distinct().toList())
          .containsExactly("0 [0.0]", "1 [10.0]", "2 [20.0]");
    }
    assertThatThrownBy(() -> Chart.line(many, "t", "v").facet("t").toPng())
        .hasMessageContaining("36 panels");
  }

  @ParameterizedTest
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "5",
        "0.0~0.0",
        "1e-14~3e-14",
        "1e-300~2e-300",
        "1.0~1.0000000000000002",
        "9007199254740000~9007199254740900",
        "-1e299~1e299",
        "10:00:00~10:00:00.001",
        "2024-01-01T00:00:00Z~2024-01-01T00:00:00.000001Z",
        "0001-01-01~9999-12-31",
        "2024-01-01"
      })
  void anyRangeCanBeDrawn(String values) {
    Frame x = table("x\n" + values.replace('~', '\n'));
    Frame data =
        x.with((x.schema().get(0).type().isNumeric() ? Quire.col("x") : Quire.lit(1)).as("y"));
    for (Chart chart :
        List.of(
            Chart.line(data, "x", "y"),
            Chart.histogram(data, "x"),
            Chart.bar(data, "x", "y"),
            Chart.heatMap(data, "x", "x", "y"))) {
      chart.size(400, 300).write(dir.resolve("a.png"));
      assertThat(dir.resolve("a.png")).isNotEmptyFile();
    }
  }

  @Test
  void whatCannotBeDrawnIsRefusedByName() {
    Path file = dir.resolve("a.png");
    Frame many = generate("id:LONG | v:DOUBLE").rows(1000);
    assertThatThrownBy(() -> Chart.line(SALES, "day", "store"))
        .hasMessageContaining("'store' is STRING");
    assertThatThrownBy(() -> Chart.line(SALES, "day", "qty").by("stor"))
        .hasMessageContaining("nearest is 'store'");
    assertThatThrownBy(() -> Chart.line(SALES, "day", "qty").write("a.jpg"))
        .hasMessageContaining(".png or .svg");
    assertThatThrownBy(() -> Chart.line(SALES.head(0), "day", "qty").write(file))
        .hasMessageContaining("nothing to draw");
    assertThatThrownBy(() -> Chart.line(many, "v", "v").by("id").write(file))
        .hasMessageContaining("20 series");
    assertThatThrownBy(() -> Chart.bar(many, "id", "v").write(file))
        .hasMessageContaining("200 bars");
    assertThat(dir).isEmptyDirectory();
  }
}
