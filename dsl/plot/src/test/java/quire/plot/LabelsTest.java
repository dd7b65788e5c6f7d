package quire.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.col;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

class LabelsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2.4e6   | 4.1e6   | 2.5M 3M 3.5M 4M
          -1e4    | 2.5e4   | -10k 0 10k 20k
          1990    | 2024    | 1990 2000 2010 2020
          0.3     | 0.7     | 0.3 0.4 0.5 0.6 0.7
          1000001 | 1000009 | 1,000,002 1,000,004 1,000,006 1,000,008
          0       | 4e9     | 0 1B 2B 3B 4B
          1e-9    | 3.2e-9  | 1e-9 1.5e-9 2e-9 2.5e-9 3e-9
          """)
  void numbersAreRoundAndShort(double low, double high, String labels) {
    assertThat(labels(new Axis(DataType.DOUBLE, low, high))).isEqualTo(labels);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1887-03-05T00:00 | 1961-01-01T00:00 | 1900 1920 1940 1960
          2023-02-11T00:00 | 2024-01-20T00:00 | 2023-04 2023-07 2023-10 2024-01
          2024-01-03T00:00 | 2024-01-30T00:00 | 2024-01-08 2024-01-15 2024-01-22 2024-01-29
          1969-12-31T19:10 | 1970-01-01T03:00 | 20:00/1969-12-31 22:00 00:00/1970-01-01 02:00
          """)
  void timesFallOnRoundValues(String low, String high, String labels) {
    assertThat(labels(new Axis(DataType.INSTANT, millis(low), millis(high)))).isEqualTo(labels);
  }

  private static double millis(String time) {
    return (double) Instant.parse(time + ":00Z").toEpochMilli();
  }

  private static String labels(Axis axis) {
    return Ticks.of(axis, 5).stream()
        .map(tick -> tick.label().replace('\n', '/'))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({"900, 500", "420, 330", "1400, 350"})
  void noTextCoversAnotherOrLeavesThePicture(int width, int height) {
    Frame data =
        Frame.of(
                Column.of("i", DataType.INT, Series.of(600, i -> i)),
                Column.of(
                    "day",
                    DataType.DATE,
                    Series.of(600, i -> LocalDate.of(2024, 1, 1).plusDays(i % 150))),
                Column.of(
                    "name",
                    DataType.STRING,
                    Series.of(600, i -> "WIDE NAME OF A WAREHOUSE " + i % 90)))
            .with(
                col("i").times(12_345.6).as("v"),
                col("i").mod(4).as("four"),
                col("i").mod(20).as("twenty"));
    for (Chart chart :
        List.of(
            Chart.heatMap(data, "day", "name", "v"),
            Chart.heatMap(data, "name", "v", "i").title("A long title ".repeat(30)),
            Chart.heatMap(data, "day", "twenty", "v").facet("four"),
            Chart.bar(data, "name", "v").by("twenty"),
            Chart.line(data, "day", "v").facet("four"),
            Chart.histogram(data, "v").facet("four"))) {
      Boxes texts = new Boxes(new ArrayList<>(), new Rectangle2D.Double(0, 0, width, height));
      Picture.draw(chart.size(width, height).spec(), texts);
      assertThat(texts.taken()).hasSizeGreaterThan(6);
    }
  }

  private record Boxes(List<Rectangle2D> taken, Rectangle2D picture) implements Canvas {
    @Override
    public void text(Label label, double x, double y) {
      double length = Canvas.width(label.text(), label.font());
      double before = length * label.anchor().ordinal() / 2;
      int size = label.font().getSize();
      Rectangle2D box =
          label.upright()
              ? new Rectangle2D.Double(x - 0.8 * size, y + before - length, size, length)
              : new Rectangle2D.Double(x - before, y - 0.8 * size, length, size);
      assertThat(taken).as(label.text()).noneMatch(box::intersects);
      assertThat(picture.contains(box)).as(label.text()).isTrue();
      taken.add(box);
    }

    @Override
    public void fill(Shape shape, Color colour) {}

    @Override
    public void stroke(Shape shape, Color colour, float width) {}

    @Override
    public void writeTo(OutputStream out) {}
  }
}
