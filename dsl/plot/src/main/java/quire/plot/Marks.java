package quire.plot;

import static java.util.Objects.requireNonNull;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.dsl.Frame;
import quire.plot.Traces.Trace;

/**
 * The lines, dots, bars or cells of a chart, with the rulers that all its panels share.
 *
 * @param series the names in the legend, in the order of {@link #SERIES}
 * @param heat the range of a heat map's colours
 */
record Marks(Ruler across, Ruler up, List<String> series, @Nullable Axis heat, Painter painter) {
  static final List<Color> SERIES =
      colours(
          0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x6A3D9A, 0x8C564B, 0x7F7F7F,
          0xBCBD22, 0x003355, 0xFFD27F, 0x7FDDBB, 0xFF9896, 0x880044, 0xAEC7E8, 0xC5B0D5, 0xC49C94,
          0x000000, 0x556B2F);
  private static final List<Color> HEAT = colours(0xFFF3B0, 0xA1DAB4, 0x41B6C4, 0x2C7FB8, 0x253494);
  private static final double MARGIN = 0.03;
  private static final double BARS_SHARE = 0.8;

  /** Draws the marks of the panel with a name. */
  interface Painter {
    void paint(String facet, Panel panel);
  }

  /** A box on a canvas, in which places are shares of its width and height from the bottom left. */
  record Panel(Canvas canvas, Rectangle2D box) {
    double x(double share) {
      return box.getMinX() + share * box.getWidth();
    }

    double y(double share) {
      return box.getMaxY() - share * box.getHeight();
    }

    /** Fills whole pixels, at least one each way, so that neighbours have no seam between them. */
    void block(double left, double right, double from, double to, Color colour) {
      double x = Math.rint(x(left));
      double y = Math.rint(y(Math.max(from, to)));
      double width = Math.max(1, Math.rint(x(right)) - x);
      double height = Math.max(1, Math.rint(y(Math.min(from, to))) - y);
      canvas.fill(new Rectangle2D.Double(x, y, width, height), colour);
    }
  }

  static Marks of(Spec spec) {
    return switch (spec.kind()) {
      case LINE, SCATTER, HISTOGRAM -> points(spec, Traces.of(spec));
      case BAR -> bars(spec, Traces.of(spec));
      case HEAT_MAP -> cells(Traces.grid(spec));
    };
  }

  private static Marks points(Spec spec, List<Trace> traces) {
    Frame all = all(traces);
    boolean counts = spec.kind() == Spec.Kind.HISTOGRAM;
    Axis across = Axis.of(all, "x", spec.type(spec.x())).padded(MARGIN);
    Axis up = counts ? heights(spec, all) : Axis.of(all, "y", valueType(spec)).padded(MARGIN);
    int dot = all.size() > 1000 ? 4 : 7;
    int shade = names(traces).size() > 1 ? 60 : 140;
    return ofTraces(
        Ruler.of(across),
        up,
        traces,
        (trace, colour, panel) -> {
          Path2D line = new Path2D.Double();
          boolean dots = spec.kind() == Spec.Kind.SCATTER || trace.points().size() == 1;
          forEachPoint(
              trace,
              (position, value) -> {
                double x = panel.x(across.share(position));
                double y = panel.y(up.share(value));
                if (dots) {
                  Ellipse2D mark = new Ellipse2D.Double(x - dot / 2.0, y - dot / 2.0, dot, dot);
                  panel.canvas.fill(mark, faded(colour, 170));
                } else if (line.getCurrentPoint() == null) {
                  line.moveTo(x, counts ? panel.y(0) : y);
                  line.lineTo(x, y);
                } else {
                  if (counts) {
                    line.lineTo(x, line.getCurrentPoint().getY());
                  }
                  line.lineTo(x, y);
                }
              });
          if (counts) {
            panel.canvas.fill(line, faded(colour, shade));
          }
          if (!dots) {
            panel.canvas.stroke(line, colour, 1.4f);
          }
        });
  }

  private static void forEachPoint(Trace trace, BiConsumer<Double, Double> action) {
    List<@Nullable Double> x = trace.positions("x");
    List<@Nullable Double> y = trace.positions("y");
    for (int i = 0; i < x.size(); i++) {
      action.accept(requireNonNull(x.get(i)), requireNonNull(y.get(i)));
    }
  }

  private static Marks bars(Spec spec, List<Trace> traces) {
    Axis up = heights(spec, all(traces));
    List<String> names = names(traces);
    return ofTraces(
        Traces.categories(traces.get(0).points().select("x")),
        up,
        traces,
        (trace, colour, panel) -> {
          List<@Nullable Double> sums = trace.positions("y");
          double width = BARS_SHARE / names.size();
          for (int i = 0; i < sums.size(); i++) {
            Double sum = sums.get(i);
            double left = i + (1 - BARS_SHARE) / 2 + names.indexOf(trace.name()) * width;
            if (sum != null) {
              panel.block(
                  left / sums.size(),
                  (left + width) / sums.size(),
                  up.share(0),
                  up.share(sum),
                  colour);
            }
          }
        });
  }

  /** Returns the range of bars, which start at zero. */
  private static Axis heights(Spec spec, Frame all) {
    Axis ends = Axis.of(all, "y", valueType(spec));
    double low = Math.min(0, ends.low());
    double high = Math.max(low == 0 && ends.high() == 0 ? 1 : 0, ends.high());
    Axis padded = new Axis(ends.type(), low, high).padded(MARGIN);
    return new Axis(ends.type(), low == 0 ? 0 : padded.low(), high == 0 ? 0 : padded.high());
  }

  private static DataType valueType(Spec spec) {
    return spec.values().stream().allMatch(name -> spec.type(name).isInteger())
        ? DataType.LONG
        : DataType.DOUBLE;
  }

  private interface TracePainter {
    void paint(Trace trace, Color colour, Panel panel);
  }

  private static Marks ofTraces(Ruler across, Axis up, List<Trace> traces, TracePainter painter) {
    List<String> names = names(traces);
    return new Marks(
        across,
        Ruler.of(up),
        names,
        null,
        (facet, panel) ->
            traces.stream()
                .filter(trace -> trace.facet().equals(facet))
                .forEach(
                    trace -> painter.paint(trace, SERIES.get(names.indexOf(trace.name())), panel)));
  }

  private static List<String> names(List<Trace> traces) {
    return traces.stream().map(Trace::name).distinct().toList();
  }

  private static Frame all(List<Trace> traces) {
    Frame[] others = traces.stream().skip(1).map(Trace::points).toArray(Frame[]::new);
    return traces.get(0).points().combine(others);
  }

  private static Marks cells(Traces.Grid grid) {
    var range = grid.cells().stream().mapToDouble(Traces.Cell::mean).summaryStatistics();
    Axis heat = Axis.checked(DataType.DOUBLE, range.getMin(), range.getMax()).padded(0);
    double columns = grid.across().count();
    double rows = grid.up().count();
    return new Marks(
        grid.across().ruler(),
        grid.up().ruler(),
        List.of(),
        heat,
        (facet, panel) ->
            grid.cells().stream()
                .filter(cell -> cell.facet().equals(facet))
                .forEach(
                    cell ->
                        panel.block(
                            cell.column() / columns,
                            (cell.column() + 1) / columns,
                            cell.row() / rows,
                            (cell.row() + 1) / rows,
                            heatOf(heat.share(cell.mean())))));
  }

  static Color heatOf(double share) {
    double place = Math.max(0, Math.min(1, share)) * (HEAT.size() - 1);
    int below = Math.min((int) place, HEAT.size() - 2);
    float[] from = HEAT.get(below).getRGBColorComponents(null);
    float[] to = HEAT.get(below + 1).getRGBColorComponents(null);
    for (int i = 0; i < from.length; i++) {
      from[i] = (float) (from[i] + (to[i] - from[i]) * (place - below));
    }
    return new Color(from[0], from[1], from[2]);
  }

  private static Color faded(Color colour, int alpha) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
  }

  private static List<Color> colours(int... values) {
    return IntStream.of(values).mapToObj(Color::new).toList();
  }
}
