package quire.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Draws pixels. */
final class PngCanvas implements Canvas {
  private final BufferedImage image;
  private final Graphics2D pen;

  PngCanvas(int width, int height) {
    image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    pen = image.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    pen.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
  }

  @Override
  public void fill(Shape shape, Color colour) {
    pen.setColor(colour);
    pen.fill(shape);
  }

  @Override
  public void stroke(Shape shape, Color colour, float width) {
    pen.setColor(colour);
    pen.setStroke(new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
    pen.draw(shape);
  }

  @Override
  public void text(Label label, double x, double y) {
    pen.translate(Math.rint(x), Math.rint(y));
    pen.rotate(label.upright() ? -Math.PI / 2 : 0);
    pen.setFont(label.font());
    pen.setColor(INK);
    double before = Canvas.width(label.text(), label.font()) * label.anchor().ordinal() / 2;
    pen.drawString(label.text(), (float) -before, 0);
    pen.setTransform(new AffineTransform());
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", stream);
    }
  }
}
