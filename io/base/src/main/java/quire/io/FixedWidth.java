package quire.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.function.text.DatePattern;
import quire.core.internal.vector.Table;
import quire.io.internal.columnar.JsonParts;
import quire.io.internal.fixed.FixedOptions;
import quire.io.internal.fixed.FixedReader;
import quire.io.internal.fixed.FixedWriter;
import quire.io.internal.fixed.RecordPlaces;

/**
 * Text whose fields lie at fixed places in each line.
 *
 * <pre>{@code
 * read("day.fwf", FixedWidth.format().field("date", 0, 10, DataType.DATE).field("qty", 10, 18));
 * }</pre>
 *
 * <p>The file is mapped, and a value is parsed whenever it is read; one that is not of its type is
 * then an error that names its line and column. Values lose the spaces around them, and a blank one
 * is null. Types are inferred as {@link Csv} infers them. A line must be shorter than 16 MB.
 */
public final class FixedWidth implements Format {
  private static final FixedWidth DEFAULT = new FixedWidth(new FixedOptions());

  private final FixedOptions options;

  private FixedWidth(FixedOptions options) {
    this.options = options;
  }

  /** Returns the format with no fields yet. */
  public static FixedWidth format() {
    return DEFAULT;
  }

  /** Adds a field {@code from} (inclusive, from 0) {@code to} (exclusive), of an inferred type. */
  public FixedWidth field(String name, int from, int to) {
    return add(name, from, to, null);
  }

  /** Adds a field {@code from} (inclusive, from 0) {@code to} (exclusive). */
  public FixedWidth field(String name, int from, int to, DataType type) {
    return add(name, from, to, requireNonNull(type, "type"));
  }

  /** Adds a field, of an inferred type, that starts where the last one ends. */
  public FixedWidth next(String name, int width) {
    return field(name, end(), end() + width);
  }

  /** Adds a field that starts where the last one ends. */
  public FixedWidth next(String name, int width, DataType type) {
    return field(name, end(), end() + width, type);
  }

  /**
   * Sets whether fields count bytes or characters (code points). By default they count characters,
   * unless every line has exactly the bytes of the layout.
   */
  public FixedWidth inBytes(boolean bytes) {
    return with(o -> o.inBytes = bytes);
  }

  /** Sets the encoding of files with no byte-order mark, which is UTF-8 by default. */
  public FixedWidth charset(Charset charset) {
    return with(o -> o.charset = requireNonNull(charset, "charset"));
  }

  /**
   * Sets whether there is a line of names, to be skipped or written. By default none is written,
   * and one is skipped if it has the names of the fields. With false, every opening line is data.
   */
  public FixedWidth header(boolean present) {
    return with(o -> o.header = present);
  }

  /** Leaves out some lines at the start, whatever they hold. */
  public FixedWidth skipLines(int count) {
    if (count < 0) {
      throw new QuireException("The option skipLines cannot be negative: " + count);
    }
    return with(o -> o.skipLines = count);
  }

  /** Leaves out some lines at the end, as {@link Csv#skipFooter} does. */
  public FixedWidth skipFooter(int count) {
    if (count < 0) {
      throw new QuireException("The option skipFooter cannot be negative: " + count);
    }
    return with(o -> o.skipFooter = count);
  }

  /** Sets the words that stand for null, as {@link Csv#nullWords} does. */
  public FixedWidth nullWords(String... words) {
    return with(o -> o.spelling = o.spelling.withNulls(List.of(words)));
  }

  /** Sets the decimal mark, a point or a comma. The other one may group thousands. */
  public FixedWidth decimalMark(char mark) {
    return with(o -> o.spelling = o.spelling.withDecimalMark(mark));
  }

  /** Sets the pattern of dates or timestamps, as {@link Csv#dateFormat(String)} does. */
  public FixedWidth dateFormat(String pattern) {
    return with(o -> o.spelling = o.spelling.withDates(pattern));
  }

  /** Sets the pattern of one column. */
  public FixedWidth dateFormat(String column, String pattern) {
    DatePattern.of(pattern);
    return with(o -> o.dateFormats.put(column, pattern));
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return FixedReader.read(file, options);
  }

  /** Writes every column in its field. A value that does not fit there is an error. */
  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      FixedWriter.write(JsonParts.flat(Table.of(cursor)), options, out);
    }
  }

  private int end() {
    return options.fields.isEmpty() ? 0 : options.fields.get(options.fields.size() - 1).to();
  }

  private FixedWidth add(String name, int from, int to, @Nullable DataType type) {
    if (from < 0 || to <= from || to > RecordPlaces.MOST_BYTES) {
      throw new QuireException(
          "The field '%s' cannot lie from %s to %s: 0 <= from < to <= %s must hold"
              .formatted(name, from, to, RecordPlaces.MOST_BYTES));
    }
    return with(o -> o.fields.add(new FixedOptions.Slot(name, from, to, type)));
  }

  private FixedWidth with(Consumer<FixedOptions> change) {
    FixedOptions copy = options.copy();
    change.accept(copy);
    return new FixedWidth(copy);
  }
}
