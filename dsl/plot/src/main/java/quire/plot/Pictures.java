package quire.plot;

import static java.util.Objects.requireNonNull;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.Chart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.SeriesMarkers;
import quire.core.DataType;
import quire.dsl.Frame;
import quire.dsl.internal.render.Cells;
import quire.dsl.internal.render.Terminal;
import quire.plot.Traces.Trace;

/** Hands reduced data to XChart, in one style. */
final class Pictures {
  private static final int LONGEST_LABEL = 24;
  private static final int LETTER_PIXELS = 8;
  private static final int LINE_PIXELS = 12;
  // What the axes and the legend leave of the picture.
  private static final double PLOT_SHARE = 0.83;
  private static final Color[] SERIES =
      colours(
          0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x6A3D9A, 0x8C564B, 0x7F7F7F,
          0xBCBD22, 0x003355, 0xFFD27F, 0x7FDDBB, 0xFF9896, 0x880044, 0xAEC7E8, 0xC5B0D5, 0xC49C94,
          0x000000, 0x556B2F);
  private static final Color[] HEAT = colours(0xFFF3B0, 0xA1DAB4, 0x41B6C4, 0x2C7FB8, 0x253494);

  private Pictures() {}

  static Chart<?, ?> of(Spec spec) {
    return switch (spec.kind()) {
      case LINE, SCATTER, HISTOGRAM -> xy(spec);
      case BAR -> bars(spec);
      case HEAT_MAP -> heatMap(spec);
    };
  }

  private static XYChart xy(Spec spec) {
    XYChart chart = style(new XYChart(spec.width(), spec.height()), spec);
    List<Trace> traces = Traces.of(spec);
    Frame all = traces.stream().map(Trace::points).reduce(Frame::combine).orElseThrow();
    Axis axis = Axis.of(all, "x", spec.type(spec.x()));
    chart
        .getStyler()
        .setDatePattern(axis.pattern())
        .setXAxisTickMarkSpacingHint(100)
        .setMarkerSize(all.size() > 1000 ? 4 : 7);
    if (spec.kind() == Spec.Kind.HISTOGRAM) {
      chart.getStyler().setYAxisMin(0.0);
    } else {
      Axis.of(all, "y", DataType.DOUBLE);
    }
    for (Trace trace : traces) {
      List<@Nullable Double> x = new ArrayList<>(trace.positions("x"));
      List<@Nullable Double> y = new ArrayList<>(trace.positions("y"));
      // XChart puts the ticks on the values if those are evenly spaced. An unseen point ends that.
      x.add(axis.low() + (axis.high() - axis.low()) / Math.PI);
      y.add(Double.NaN);
      List<?> across =
          axis.type().isNumeric()
              ? x
              : x.stream()
                  .map(at -> Date.from(Instant.ofEpochMilli(Math.round(requireNonNull(at)))))
                  .toList();
      Color colour = SERIES[chart.getSeriesMap().size() % SERIES.length];
      XYSeries series = chart.addSeries(name(chart, trace), across, y);
      series.setLineStyle(new BasicStroke(1.4f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
      series.setMarker(
          spec.kind() == Spec.Kind.SCATTER || trace.points().size() == 1
              ? SeriesMarkers.CIRCLE
              : SeriesMarkers.NONE);
      if (spec.kind() == Spec.Kind.SCATTER) {
        series
            .setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter)
            .setMarkerColor(faded(colour, 170));
      } else if (spec.kind() == Spec.Kind.HISTOGRAM) {
        series
            .setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.StepArea)
            .setFillColor(faded(colour, traces.size() > 1 ? 60 : 140));
      }
    }
    return chart;
  }

  private static CategoryChart bars(Spec spec) {
    CategoryChart chart = style(new CategoryChart(spec.width(), spec.height()), spec);
    List<Trace> traces = Traces.of(spec);
    List<String> labels =
        across(
            chart.getStyler(),
            spec,
            traces.get(0).points().column("x").stream().map(Cells::exact).toList());
    chart.getStyler().setAvailableSpaceFill(0.8).setPlotGridVerticalLinesVisible(false);
    traces.forEach(trace -> chart.addSeries(name(chart, trace), labels, trace.positions("y")));
    return chart;
  }

  private static HeatMapChart heatMap(Spec spec) {
    HeatMapChart chart =
        style(new HeatMapChart(spec.width(), spec.height(), Styler.ChartTheme.XChart), spec);
    Traces.Grid grid = Traces.grid(spec);
    DoubleSummaryStatistics range =
        grid.cells().stream().mapToDouble(cell -> cell[2].doubleValue()).summaryStatistics();
    chart.setYAxisTitle(text(requireNonNull(spec.key())));
    if (spec.title().isEmpty()) {
      chart.setTitle(text("mean " + spec.values().get(0)));
    }
    // XChart prints all digits of the scale's ends, and would end a negative scale at 0.
    double span = range.getMax() - range.getMin();
    int decimals = span > 0 ? 2 - (int) Math.floor(Math.log10(span)) : 6;
    chart
        .getStyler()
        .setRangeColors(HEAT)
        .setDrawBorder(true)
        .setMin(
            BigDecimal.valueOf(range.getMin()).setScale(decimals, RoundingMode.FLOOR).doubleValue())
        .setMax(
            BigDecimal.valueOf(range.getMax())
                .setScale(decimals, RoundingMode.CEILING)
                .doubleValue());
    chart.getStyler().setPlotGridLinesVisible(false).setPlotContentSize(1).setLegendVisible(true);
    chart.addSeries(
        "mean",
        across(chart.getStyler(), spec, grid.across()),
        thinned(grid.up(), spec.height()),
        grid.cells());
    return chart;
  }

  private static <C extends Chart<? extends AxesChartStyler, ?>> C style(C chart, Spec spec) {
    chart.setTitle(
        spec.title().isEmpty() ? "" : Terminal.fit(spec.title(), spec.width() / LETTER_PIXELS));
    chart.setXAxisTitle(text(spec.x()));
    chart.setYAxisTitle(text(spec.values().isEmpty() ? "rows" : String.join(", ", spec.values())));
    Font plain = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    chart
        .getStyler()
        .setLocale(Locale.ROOT)
        .setTimezone(TimeZone.getTimeZone(ZoneOffset.UTC))
        .setAxisTickLabelsFont(plain)
        .setAxisTicksLineVisible(false)
        .setPlotTicksMarksVisible(false)
        .setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right)
        .setPlotGridLinesColor(new Color(0xE8E8E8))
        .setPlotGridLinesStroke(new BasicStroke(1))
        .setPlotBorderColor(Color.LIGHT_GRAY)
        .setChartBackgroundColor(Color.WHITE)
        .setLegendBorderColor(Color.WHITE)
        .setLegendFont(plain)
        .setLegendVisible(spec.key() != null || spec.values().size() > 1)
        .setSeriesColors(SERIES);
    return chart;
  }

  /** Turns the labels below a chart upright if they would not fit side by side. */
  private static List<String> across(AxesChartStyler styler, Spec spec, List<String> labels) {
    int longest =
        labels.stream()
            .mapToInt(label -> Terminal.width(Terminal.fit(label, LONGEST_LABEL)))
            .max()
            .orElse(0);
    if (longest * LETTER_PIXELS * labels.size() > PLOT_SHARE * spec.width()) {
      styler
          .setXAxisLabelRotation(90)
          .setXAxisLabelAlignmentVertical(AxesChartStyler.TextAlignment.Right);
    }
    return thinned(labels, spec.width());
  }

  /** Blanks the labels that there is no room for. */
  private static List<String> thinned(List<String> labels, int pixels) {
    int step = (int) Math.ceil(labels.size() * LINE_PIXELS / (PLOT_SHARE * pixels));
    return IntStream.range(0, labels.size())
        .mapToObj(i -> i % step == 0 ? Terminal.fit(labels.get(i), LONGEST_LABEL) : " ")
        .toList();
  }

  /** Returns a name for a series that no other has, even after shortening. */
  private static String name(Chart<?, ?> chart, Trace trace) {
    StringBuilder name = new StringBuilder(text(trace.name()));
    while (chart.getSeriesMap().containsKey(name.toString())) {
      name.append(' ');
    }
    return name.toString();
  }

  private static String text(String text) {
    return text.isEmpty() ? " " : Terminal.fit(text, 2 * LONGEST_LABEL);
  }

  private static Color faded(Color colour, int alpha) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
  }

  private static Color[] colours(int... values) {
    return IntStream.of(values).mapToObj(Color::new).toArray(Color[]::new);
  }
}
