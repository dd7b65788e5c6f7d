package quire.shell;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import quire.core.QuireException;
import quire.dsl.Frame;
import quire.plot.Chart;

@Command(
    name = "plot",
    description = "Draws a chart as PNG or SVG.",
    footer = {
      "  quire plot line sales.csv -x date -y amount --by store -o takings.png",
      "  quire plot heatmap sales.csv -x date -y store --value qty -o qty.svg"
    })
final class PlotCommand implements Runnable {
  /** The kinds of chart. */
  enum Kind {
    line,
    bar,
    scatter,
    histogram,
    heatmap
  }

  @Parameters(index = "0", paramLabel = "KIND", description = "${COMPLETION-CANDIDATES}")
  private Kind kind = Kind.line;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "a file, folder, glob or URL, or - for standard input")
  private String file = "";

  @Option(names = "-x", required = true, paramLabel = "COLUMN", description = "the column across")
  private String x = "";

  @Option(
      names = "-y",
      paramLabel = "COLUMN",
      description = "a column to draw, or a heat map's rows; may be repeated")
  private List<String> y = new ArrayList<>();

  @Option(
      names = "--value",
      paramLabel = "COLUMN",
      description = "the column whose mean colours a heat map")
  private @Nullable String value;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description = "draw a series for each value of this column")
  private @Nullable String key;

  @Option(
      names = "--facet",
      paramLabel = "COLUMN",
      description = "draw a panel for each value of this column")
  private @Nullable String facet;

  @Option(names = "--title", paramLabel = "TEXT", description = "the title")
  private String title = "";

  @Option(names = "--size", paramLabel = "WxH", description = "the pixels; by default 900x500")
  private @Nullable String size;

  @Option(names = "--bins", paramLabel = "N", description = "the most bins; by default 40")
  private @Nullable Integer bins;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "a .png or .svg file")
  private Path output = Path.of("");

  @Option(names = "--force", description = "replace OUT if it exists")
  private boolean force;

  @Mixin private FormatFlags flags = new FormatFlags();

  @Override
  public void run() {
    require(kind != Kind.histogram || y.isEmpty(), "A histogram takes only -x");
    require(kind == Kind.histogram || !y.isEmpty(), "This chart needs a column as -y");
    require(
        kind == Kind.heatmap ? y.size() == 1 && value != null : value == null,
        "A heat map, and no other chart, takes one -y and a --value");
    require(
        size == null || size.matches("\\d{1,9}x\\d{1,9}"), "--size is like 900x500, not " + size);
    if (!force) {
      CommandOutput.requireFree(output.toString());
    }
    Chart chart = chart(flags.only(file).read()).title(title);
    chart = key == null ? chart : chart.by(key);
    chart = facet == null ? chart : chart.facet(facet);
    chart = bins == null ? chart : chart.bins(bins);
    if (size != null) {
      String[] pixels = size.split("x", -1);
      chart = chart.size(Integer.parseInt(pixels[0]), Integer.parseInt(pixels[1]));
    }
    chart.write(output);
  }

  private Chart chart(Frame data) {
    String[] values = y.toArray(String[]::new);
    return switch (kind) {
      case line -> Chart.line(data, x, values);
      case bar -> Chart.bar(data, x, values);
      case scatter -> Chart.scatter(data, x, values);
      case histogram -> Chart.histogram(data, x);
      case heatmap -> Chart.heatMap(data, x, values[0], requireNonNull(value));
    };
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new QuireException(otherwise);
    }
  }
}
