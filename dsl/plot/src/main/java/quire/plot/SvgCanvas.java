package quire.plot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import quire.dsl.internal.render.Render;

/** Draws SVG, in which text stays text. */
final class SvgCanvas implements Canvas {
  private final StringBuilder svg = new StringBuilder();

  SvgCanvas(int width, int height) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %1$d %2$d\""
                + " font-family=\"DejaVu Sans, sans-serif\" stroke-linejoin=\"round\">\n",
            width,
            height));
  }

  @Override
  public void fill(Shape shape, Color colour) {
    start(shape);
    paint("fill", colour);
    svg.append("/>\n");
  }

  @Override
  public void stroke(Shape shape, Color colour, float width) {
    start(shape);
    paint("stroke", colour);
    attribute("fill", "none");
    attribute("stroke-width", number(width));
    svg.append("/>\n");
  }

  private void start(Shape shape) {
    if (shape instanceof Ellipse2D dot) {
      svg.append("<circle");
      attribute("cx", number(dot.getCenterX()));
      attribute("cy", number(dot.getCenterY()));
      attribute("r", number(dot.getWidth() / 2));
      return;
    }
    StringBuilder path = new StringBuilder();
    double[] point = new double[6];
    for (PathIterator parts = shape.getPathIterator(null, 1); !parts.isDone(); parts.next()) {
      int kind = parts.currentSegment(point);
      path.append(
          kind == PathIterator.SEG_CLOSE
              ? "Z"
              : (kind == PathIterator.SEG_MOVETO ? "M" : "L")
                  + number(point[0])
                  + " "
                  + number(point[1]));
    }
    svg.append("<path");
    attribute("d", path.toString());
  }

  @Override
  public void text(Label label, double x, double y) {
    svg.append("<text");
    attribute("x", number(x));
    attribute("y", number(y));
    attribute("font-size", number(label.font().getSize()));
    attribute("text-anchor", label.anchor().name().toLowerCase(Locale.ROOT));
    paint("fill", INK);
    if (label.font().isBold()) {
      attribute("font-weight", "bold");
    }
    if (label.upright()) {
      attribute("transform", "rotate(-90 " + number(x) + " " + number(y) + ")");
    }
    // XML has no way to spell these two.
    String text = Render.escapeHtml(label.text()).replaceAll("[\\x{FFFE}\\x{FFFF}]", "?");
    svg.append('>').append(text).append("</text>\n");
  }

  private void paint(String name, Color colour) {
    attribute(name, "#" + HexFormat.of().toHexDigits(colour.getRGB(), 6));
    if (colour.getAlpha() < 255) {
      attribute(name + "-opacity", number(colour.getAlpha() / 255.0));
    }
  }

  private void attribute(String name, String value) {
    svg.append(' ').append(name).append("=\"").append(value).append('"');
  }

  private static String number(double value) {
    return String.valueOf(Math.round(value * 100) / 100.0);
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    out.write((svg + "</svg>\n").getBytes(UTF_8));
  }
}
