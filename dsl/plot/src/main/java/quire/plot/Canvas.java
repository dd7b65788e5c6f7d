package quire.plot;

import java.awt.Color;
import java.awt.Font;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.OutputStream;

/** What a chart is drawn on, in pixels from the top left. */
interface Canvas {
  Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  Font BOLD = PLAIN.deriveFont(Font.BOLD);
  Font TITLE = BOLD.deriveFont(15f);
  Color INK = new Color(0x222222);

  /** The point of a text that is put at a place. */
  enum Anchor {
    START,
    MIDDLE,
    END
  }

  /**
   * A line of text.
   *
   * @param upright whether it reads from the bottom up
   */
  record Label(String text, Font font, Anchor anchor, boolean upright) {}

  void fill(Shape shape, Color colour);

  void stroke(Shape shape, Color colour, float width);

  /** Draws text whose baseline passes through a point. */
  void text(Label label, double x, double y);

  void writeTo(OutputStream out) throws IOException;

  /** Returns the width of the longest line of a text. */
  static double width(String text, Font font) {
    FontRenderContext context = new FontRenderContext(null, true, true);
    return text.lines()
        .mapToDouble(line -> font.getStringBounds(line, context).getWidth())
        .max()
        .orElse(0);
  }
}
