package quire.plot;

import static java.util.Objects.requireNonNull;
import static quire.plot.Canvas.BOLD;
import static quire.plot.Canvas.PLAIN;
import static quire.plot.Canvas.TITLE;

import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import quire.core.QuireException;
import quire.dsl.internal.render.Terminal;
import quire.plot.Canvas.Anchor;
import quire.plot.Canvas.Label;
import quire.plot.Marks.Panel;
import quire.plot.Ticks.Tick;

/** Lays out a chart's title, legend and panels. Text is measured, so no label covers another. */
final class Picture {
  private static final int EDGE = 12;
  private static final int LINE = 15;
  private static final int GAP = 6;
  private static final int BASELINE = 4;
  private static final int SWATCH = 12;
  private static final int USUAL_STEP_ACROSS = 70;
  private static final int USUAL_STEP_UP = 40;
  private static final int LEAST_PANEL = 20;
  private static final double PANEL_SHAPE = 1.5;
  private static final Color GRID = new Color(0xE8E8E8);

  private final Spec spec;
  private final Canvas canvas;
  private final List<String> facets;
  private final Marks marks;

  private Picture(Spec spec, Canvas canvas) {
    this.spec = spec;
    this.canvas = canvas;
    facets = Traces.facets(spec);
    marks = Marks.of(spec);
  }

  /** Reads the data, draws it, and returns the canvas. */
  static Canvas draw(Spec spec, Canvas canvas) {
    new Picture(spec.narrowed(), canvas).draw();
    return canvas;
  }

  /** Returns how many panels stand side by side, such that each is as large as can be. */
  static int columns(Spec spec, int panels) {
    int best = 1;
    double largest = 0;
    for (int columns = 1; columns <= panels; columns++) {
      int rows = (panels + columns - 1) / columns;
      double size = Math.min(spec.width() / PANEL_SHAPE / columns, (double) spec.height() / rows);
      if (size > largest) {
        best = columns;
        largest = size;
      }
    }
    return best;
  }

  private void draw() {
    canvas.fill(new Rectangle2D.Double(0, 0, spec.width(), spec.height()), Color.WHITE);
    double top = EDGE;
    if (!spec.title().isEmpty()) {
      String title = cut(spec.title(), TITLE, spec.width() - 2 * EDGE);
      canvas.text(new Label(title, TITLE, Anchor.MIDDLE, false), spec.width() / 2.0, top + LINE);
      top += 2 * LINE;
    }
    double right = spec.width() - EDGE - legend(top);
    Rectangle2D area = panels(EDGE + LINE + GAP, top, right, spec.height() - EDGE - LINE - GAP);
    String up =
        spec.kind() == Spec.Kind.HEAT_MAP
            ? requireNonNull(spec.key())
            : spec.values().isEmpty() ? "rows" : String.join(", ", spec.values());
    canvas.text(
        new Label(cut(spec.x(), BOLD, area.getWidth()), BOLD, Anchor.MIDDLE, false),
        area.getCenterX(),
        spec.height() - EDGE - BASELINE);
    canvas.text(
        new Label(cut(up, BOLD, area.getHeight()), BOLD, Anchor.MIDDLE, true),
        EDGE + LINE - BASELINE,
        area.getCenterY());
  }

  /**
   * Draws the panels and their labels within some bounds, and returns the box around the panels.
   */
  private Rectangle2D panels(double left, double top, double right, double bottom) {
    int columns = columns(spec, facets.size());
    int rows = (facets.size() + columns - 1) / columns;
    int heading = spec.facet() == null ? 0 : LINE + GAP;
    // The labels of each axis take room from the other, so both are chosen twice.
    List<Tick> across = List.of();
    List<Tick> up = List.of();
    boolean upright = false;
    double width = 0;
    double height = 0;
    double beside = 0;
    double below = LINE + GAP;
    double overhang = 0;
    for (int round = 0; round < 2; round++) {
      height = Math.floor((bottom - top - below - (rows - 1) * GAP) / rows) - heading;
      up = fitted(marks.up(), height, spec.width(), false);
      beside = Math.ceil(widest(up)) + GAP;
      width = Math.floor((right - left - beside - overhang - (columns - 1) * 2 * GAP) / columns);
      across =
          marks
              .across()
              .fitted(width, USUAL_STEP_ACROSS, text -> Canvas.width(text, PLAIN) + 2 * GAP);
      upright = marks.across().named() && across.size() < marks.across().cells();
      if (upright) {
        across = fitted(marks.across(), width, spec.height(), true);
      }
      double lines =
          across.stream().mapToLong(tick -> tick.label().lines().count()).max().orElse(0);
      below = GAP + Math.ceil(upright ? widest(across) : LINE * lines);
      overhang = upright ? 0 : Math.max(overhang, overhang(across, width));
    }
    height = Math.floor((bottom - top - below - (rows - 1) * GAP) / rows) - heading;
    if (facets.size() > 1 && Math.min(width, height) < LEAST_PANEL) {
      throw new QuireException(
          "There is no room for %s panels in %s by %s pixels; make the chart larger"
              .formatted(facets.size(), spec.width(), spec.height()));
    }
    Rectangle2D area = new Rectangle2D.Double(left + beside, top + heading, 0, 0);
    for (int i = 0; i < facets.size(); i++) {
      int row = i / columns;
      Rectangle2D box =
          new Rectangle2D.Double(
              left + beside + (i % columns) * (width + 2 * GAP),
              top + heading + row * (height + heading + GAP),
              width,
              height);
      Panel panel = new Panel(canvas, box);
      panel(facets.get(i), panel, across, up);
      if (i % columns == 0) {
        up.forEach(
            tick -> label(tick.label(), Anchor.END, box.getMinX() - GAP, panel.y(tick.at())));
      }
      if (i + columns >= facets.size()) {
        labelsBelow(panel, across, upright, columns > 1);
      }
      area.add(box);
    }
    return area;
  }

  /** Returns labels that stand side by side like lines, and take a part of some room at most. */
  private static List<Tick> fitted(Ruler ruler, double pixels, int room, boolean upright) {
    return ruler.fitted(pixels, USUAL_STEP_UP, text -> upright ? LINE - 2 : LINE - 1).stream()
        .map(tick -> new Tick(tick.at(), tick.label().replaceFirst("(.*)\n(.*)", "$2 $1")))
        .map(
            tick ->
                ruler.named() ? new Tick(tick.at(), cut(tick.label(), PLAIN, room / 4.0)) : tick)
        .toList();
  }

  private static double overhang(List<Tick> ticks, double width) {
    return Math.ceil(
        ticks.stream()
            .mapToDouble(
                tick -> Canvas.width(tick.label(), PLAIN) / 2 - (1 - tick.at()) * width - GAP)
            .max()
            .orElse(0));
  }

  private static double widest(List<Tick> ticks) {
    return ticks.stream().mapToDouble(tick -> Canvas.width(tick.label(), PLAIN)).max().orElse(0);
  }

  private void panel(String facet, Panel panel, List<Tick> across, List<Tick> up) {
    Rectangle2D box = panel.box();
    if (spec.facet() != null) {
      Label name = new Label(cut(facet, BOLD, box.getWidth()), BOLD, Anchor.MIDDLE, false);
      canvas.text(name, box.getCenterX(), box.getMinY() - GAP);
    }
    boolean grid = marks.heat() == null;
    for (Tick tick : across) {
      double x = Math.floor(panel.x(tick.at())) + 0.5;
      double from = grid && marks.across().cells() == 0 ? box.getMinY() : box.getMaxY();
      canvas.stroke(new Line2D.Double(x, from, x, box.getMaxY()), GRID, 1);
      canvas.stroke(new Line2D.Double(x, box.getMaxY(), x, box.getMaxY() + 4), Color.GRAY, 1);
    }
    for (Tick tick : up) {
      double y = Math.floor(panel.y(tick.at())) + 0.5;
      canvas.stroke(
          new Line2D.Double(box.getMinX(), y, grid ? box.getMaxX() : box.getMinX(), y), GRID, 1);
      canvas.stroke(new Line2D.Double(box.getMinX() - 4, y, box.getMinX(), y), Color.GRAY, 1);
    }
    canvas.stroke(
        new Rectangle2D.Double(
            box.getX() - 0.5, box.getY() - 0.5, box.getWidth() + 1, box.getHeight() + 1),
        Color.LIGHT_GRAY,
        1);
    marks.painter().paint(facet, panel);
  }

  private void labelsBelow(Panel panel, List<Tick> ticks, boolean upright, boolean hasNeighbour) {
    Rectangle2D box = panel.box();
    for (Tick tick : ticks) {
      double x = panel.x(tick.at());
      if (upright) {
        canvas.text(
            new Label(tick.label(), PLAIN, Anchor.END, true), x + BASELINE, box.getMaxY() + GAP);
        continue;
      }
      double half = Canvas.width(tick.label(), PLAIN) / 2;
      // Of two labels that would meet between panels, the left one stays.
      double reach = Math.max(0, overhang(ticks, box.getWidth()) + GAP);
      if (hasNeighbour && ticks.size() > 1 && half - (x - box.getMinX()) + reach > GAP) {
        continue;
      }
      double y = box.getMaxY() + GAP + LINE / 2.0;
      for (String line : tick.label().lines().toList()) {
        label(line, Anchor.MIDDLE, Math.max(half, x), y);
        y += LINE;
      }
    }
  }

  /** Draws the legend at the right edge, if there is one, and returns its width. */
  private double legend(double top) {
    Axis heat = marks.heat();
    if (heat == null && spec.key() == null && spec.values().size() <= 1) {
      return 0;
    }
    double most = spec.width() / 5.0;
    double height = spec.height() - top - EDGE - LINE - GAP;
    String heading =
        cut(
            heat != null ? "mean " + spec.values().get(0) : spec.key() == null ? "" : spec.key(),
            BOLD,
            most);
    double bar = Math.min(200, height - LINE);
    int lines = (int) (height / LINE);
    int parts = heat != null ? 1 : (marks.series().size() + lines - 1) / lines;
    List<Tick> labels =
        heat != null
            ? fitted(Ruler.of(heat), bar, spec.width(), false)
            : marks.series().stream()
                .map(name -> new Tick(0, cut(name, PLAIN, most / parts)))
                .toList();
    double part = SWATCH + 2 * GAP + widest(labels);
    double width = Math.ceil(Math.max(Canvas.width(heading, BOLD), parts * part - GAP));
    double left = spec.width() - EDGE - width;
    canvas.text(new Label(heading, BOLD, Anchor.START, false), left, top + LINE - BASELINE);
    Panel scale =
        new Panel(canvas, new Rectangle2D.Double(left, top + LINE + 2 * GAP, SWATCH, bar));
    for (int y = 0; heat != null && y < bar; y++) {
      scale.block(0, 1, y / bar, (y + 1) / bar, Marks.heatOf((y + 0.5) / bar));
    }
    for (int i = 0; i < labels.size(); i++) {
      int column = heat != null ? 0 : i / lines;
      double x = left + column * part;
      double y =
          heat != null ? scale.y(labels.get(i).at()) : top + 2 * LINE - 2 + (i % lines) * LINE;
      if (heat == null) {
        canvas.fill(
            new Rectangle2D.Double(x, y - SWATCH / 2.0, SWATCH, SWATCH), Marks.SERIES.get(i));
      }
      label(labels.get(i).label(), Anchor.START, x + SWATCH + GAP, y);
    }
    return width + 2 * GAP;
  }

  /** Draws a line whose middle is at a height. */
  private void label(String text, Anchor anchor, double x, double y) {
    canvas.text(new Label(text, PLAIN, anchor, false), x, y + BASELINE);
  }

  /** Spells out control characters, and ends a text with dots where it would be too wide. */
  private static String cut(String text, Font font, double pixels) {
    int letters = Math.max(4, (int) (pixels / 2));
    String shown = Terminal.fit(text, letters);
    for (letters = Terminal.width(shown); letters > 4 && Canvas.width(shown, font) > pixels; ) {
      shown = Terminal.fit(text, --letters);
    }
    return shown;
  }
}
