package quire.plot;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Types;
import quire.dsl.Frame;
import quire.io.internal.AtomicFile;

/**
 * A chart of some columns. Charts are immutable, and need no display.
 *
 * <pre>{@code
 * Chart.line(sales, "date", "amount").by("store").title("Takings").write("takings.png");
 * }</pre>
 *
 * <p>Names and types are checked at once, and the data is read by {@code write}. Rows with a null,
 * NaN or infinity in a number or time that is drawn are left out. Times are shown in UTC.
 */
public final class Chart {
  private static final int LEAST_PIXELS = 200;
  private static final int MOST_PIXELS = 4000;
  private static final int MOST_BINS = 1000;

  private final Spec spec;

  private Chart(Spec spec) {
    this.spec = spec;
  }

  private static Chart of(Spec.Kind kind, Cursor data, String x, List<String> values) {
    Field across = data.schema().field(x);
    if (kind != Spec.Kind.BAR && kind != Spec.Kind.HEAT_MAP) {
      Types.require(across, Axis.fits(across.type()), "a number, a date or a time");
    }
    for (String name : values) {
      Field field = data.schema().field(name);
      Types.require(field, field.type().isNumeric(), "a number");
    }
    if (values.isEmpty() && kind != Spec.Kind.HISTOGRAM) {
      throw new QuireException(
          "A chart needs at least one column of values to draw against '" + x + "'");
    }
    return new Chart(
        new Spec(
            kind,
            Frame.of(data),
            x,
            values.stream().distinct().toList(),
            null,
            null,
            "",
            900,
            500,
            40));
  }

  /**
   * Draws a line for each {@code y}, in the order of {@code x}. Of many points it keeps the first,
   * last, lowest and highest in each column of pixels.
   */
  public static Chart line(Cursor data, String x, String... y) {
    return of(Spec.Kind.LINE, data, x, List.of(y));
  }

  /** Draws a dot for each row. Of many it keeps one for each few pixels, and the extremes. */
  public static Chart scatter(Cursor data, String x, String... y) {
    return of(Spec.Kind.SCATTER, data, x, List.of(y));
  }

  /** Draws a bar of the sum of {@code y} for each {@code x}, in order of first appearance. */
  public static Chart bar(Cursor data, String x, String... y) {
    return of(Spec.Kind.BAR, data, x, List.of(y));
  }

  /** Counts the rows in equally wide bins of {@code x}. */
  public static Chart histogram(Cursor data, String x) {
    return of(Spec.Kind.HISTOGRAM, data, x, List.of());
  }

  /**
   * Colours a cell for each {@code x} and {@code y} by the mean of {@code value}. An axis with more
   * than 200 different numbers or times is binned.
   */
  public static Chart heatMap(Cursor data, String x, String y, String value) {
    data.schema().indexOf(y);
    return of(Spec.Kind.HEAT_MAP, data, x, List.of(value)).with(y);
  }

  /** Draws a series for each value of a column, of which there may be 20. Not for a heat map. */
  public Chart by(String key) {
    if (spec.kind() == Spec.Kind.HEAT_MAP) {
      throw new QuireException(
          "A heat map has one series; filter the frame by '" + key + "' instead");
    }
    spec.data().schema().indexOf(key);
    return with(key);
  }

  /**
   * Draws a panel for each value of a column, of which there may be 36. They are in sorted order,
   * and share their axes and colours.
   */
  public Chart facet(String column) {
    spec.data().schema().indexOf(column);
    return new Chart(
        new Spec(
            spec.kind(),
            spec.data(),
            spec.x(),
            spec.values(),
            spec.key(),
            column,
            spec.title(),
            spec.width(),
            spec.height(),
            spec.bins()));
  }

  /** Sets the title. */
  public Chart title(String text) {
    return with(spec.key(), requireNonNull(text, "text"), spec.width(), spec.height(), spec.bins());
  }

  /** Sets the size, from 200 to 4,000 pixels each way. It is 900 by 500 at first. */
  public Chart size(int width, int height) {
    if (Math.min(width, height) < LEAST_PIXELS || Math.max(width, height) > MOST_PIXELS) {
      throw new QuireException(
          "A chart has "
              + LEAST_PIXELS
              + " to "
              + MOST_PIXELS
              + " pixels each way, not "
              + width
              + " by "
              + height);
    }
    return with(spec.key(), spec.title(), width, height, spec.bins());
  }

  /**
   * Sets the most bins of a histogram, or of a heat map's binned axis: 1 to 1,000, and 40 at first.
   */
  public Chart bins(int count) {
    if (count < 1 || count > MOST_BINS) {
      throw new QuireException("A chart has 1 to " + MOST_BINS + " bins, not " + count);
    }
    return with(spec.key(), spec.title(), spec.width(), spec.height(), count);
  }

  /** Replaces a {@code .png} or {@code .svg} file atomically. */
  public void write(String file) {
    write(Path.of(file));
  }

  /** Replaces a {@code .png} or {@code .svg} file atomically. */
  public void write(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (!name.endsWith(".png") && !name.endsWith(".svg")) {
      throw new QuireException("A chart is written as .png or .svg, and " + file + " is neither");
    }
    Canvas picture =
        Picture.draw(
            spec,
            name.endsWith(".png")
                ? new PngCanvas(spec.width(), spec.height())
                : new SvgCanvas(spec.width(), spec.height()));
    AtomicFile.write(
        file,
        temporary -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(temporary))) {
            picture.writeTo(out);
          }
        });
  }

  /** Reads the data, and returns the bytes of a PNG file. */
  public byte[] toPng() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Picture.draw(spec, new PngCanvas(spec.width(), spec.height())).writeTo(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public String toString() {
    return "A chart over '" + spec.x() + "'; write(\"chart.png\") draws it";
  }

  Spec spec() {
    return spec;
  }

  private Chart with(String key) {
    return with(key, spec.title(), spec.width(), spec.height(), spec.bins());
  }

  private Chart with(@Nullable String key, String title, int width, int height, int bins) {
    return new Chart(
        new Spec(
            spec.kind(),
            spec.data(),
            spec.x(),
            spec.values(),
            key,
            spec.facet(),
            title,
            width,
            height,
            bins));
  }
}
