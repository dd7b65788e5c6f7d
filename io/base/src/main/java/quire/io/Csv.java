package quire.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.function.text.DatePattern;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.Streams;
import quire.io.internal.TextSource;
import quire.io.internal.columnar.JsonParts;
import quire.io.internal.csv.CsvOptions;
import quire.io.internal.csv.CsvReader;
import quire.io.internal.csv.CsvWriter;
import quire.io.internal.folder.PartReader;

/**
 * Delimited text: CSV and TSV.
 *
 * <pre>{@code
 * read("odd.txt", Csv.format().delimiter(';').dateFormat("dd.MM.yyyy").type("zip", STRING));
 * }</pre>
 *
 * <p>With no options, the delimiter is found from the header, and each column gets the type that
 * fits all of its values. What is ambiguous is refused, with the line and the option that settles
 * it. A file is read whole and at once, on all cores, into scratch. A row may have 100,000 fields,
 * and as many bytes as an eighth of the heap, between 16 and 512 MB.
 */
public final class Csv implements Format {
  private static final Csv DEFAULT = new Csv(new CsvOptions());

  private final CsvOptions options;

  private Csv(CsvOptions options) {
    this.options = options;
  }

  /** Returns the format with no options set. It writes commas, or tabs to a {@code .tsv} file. */
  public static Csv format() {
    return DEFAULT;
  }

  /**
   * Returns the format of a commons-csv dialect, which that library then reads and writes, on one
   * core. The first row is the header, unless the dialect has names and does not skip it.
   */
  public static Csv format(CSVFormat dialect) {
    String[] names = dialect.getHeader();
    Csv csv =
        DEFAULT.with(
            o -> {
              o.commons = dialect;
              o.quote = dialect.getQuoteCharacter();
              o.escape = dialect.getEscapeCharacter();
              o.comment = dialect.getCommentMarker();
              o.keepBlankRows = !Objects.requireNonNullElse(dialect.getNullString(), "").isEmpty();
            });
    return names == null || names.length == 0
        ? csv
        : csv.names(names).header(dialect.getSkipHeaderRecord());
  }

  /** Sets the character between fields. */
  public Csv delimiter(char delimiter) {
    return with(o -> o.delimiter = mark(delimiter));
  }

  /** Sets the character around a field, which is {@code "} by default. */
  public Csv quote(char quote) {
    return with(o -> o.quote = mark(quote));
  }

  /** Takes every quote as ordinary text. */
  public Csv noQuotes() {
    return with(o -> o.quote = null);
  }

  /** Sets a character, such as a backslash, that makes the next one ordinary. */
  public Csv escape(char escape) {
    return with(o -> o.escape = mark(escape));
  }

  /** Leaves out the lines that start with this character. */
  public Csv comment(char comment) {
    return with(o -> o.comment = mark(comment));
  }

  /** Sets the encoding of files with no byte-order mark, which is UTF-8 by default. */
  public Csv charset(Charset charset) {
    return with(o -> o.charset = requireNonNull(charset, "charset"));
  }

  /**
   * Sets whether the first row names the columns, which by default its values show. If not, they
   * are {@code col_0} and so on.
   */
  public Csv header(boolean present) {
    return with(
        o -> {
          o.header = present;
          o.headerRows = null;
        });
  }

  /**
   * Makes the header exactly this many rows, the first after {@link #skipLines} that are not blank.
   * A column's name joins its cells with {@code _}, and the name of a group also covers the blank
   * cells to its right.
   */
  public Csv headerRows(int count) {
    return header(count > 0).with(o -> o.headerRows = count("headerRows", count));
  }

  /** Names the columns of a file with no header. To replace one, add {@code header(true)} after. */
  public Csv names(String... names) {
    Schema.of(Stream.of(names).map(name -> Field.of(name, DataType.STRING)).toList());
    return with(o -> o.names = List.of(names)).header(false);
  }

  /** Leaves out some lines at the start, whatever they hold. */
  public Csv skipLines(int count) {
    return with(o -> o.skipLines = count("skipLines", count));
  }

  /**
   * Leaves out exactly this many lines at the end, counted from the last that is not blank. By
   * default, totals and notes are found and left out; 0 keeps them.
   */
  public Csv skipFooter(int count) {
    return with(o -> o.skipFooter = count("skipFooter", count));
  }

  /**
   * Sets the words that stand for null, in place of {@code NA}, {@code N/A}, {@code null}, {@code
   * NULL} and {@code #N/A}. Unlike those, they are null in a text column too, unless they are
   * quoted. A null is written as the first of them.
   */
  public Csv nullWords(String... words) {
    return with(o -> o.spelling = o.spelling.withNulls(List.of(words)));
  }

  /** Sets the decimal mark, a point or a comma. The other one may group thousands. */
  public Csv decimalMark(char mark) {
    return with(o -> o.spelling = o.spelling.withDecimalMark(mark));
  }

  /**
   * Sets a pattern of {@link java.time.format.DateTimeFormatter} for dates or timestamps, which is
   * tried before the usual forms. It also settles whether those have the day or the month first.
   */
  public Csv dateFormat(String pattern) {
    return with(o -> o.spelling = o.spelling.withDates(pattern));
  }

  /** Sets the pattern of one column, as {@link #dateFormat(String)} does for all. */
  public Csv dateFormat(String column, String pattern) {
    DatePattern.of(pattern);
    return with(o -> o.dateFormats.put(column, pattern));
  }

  /** Sets the type of a column. A value that it cannot hold is an error. */
  public Csv type(String column, DataType type) {
    return with(o -> o.types.put(column, requireNonNull(type, "type")));
  }

  /** Sets the type of each column of a schema. */
  public Csv types(Schema schema) {
    return with(o -> schema.forEach(field -> o.types.put(field.name(), field.type())));
  }

  /** Sets the type of all columns that have none of their own, so that none is inferred. */
  public Csv otherTypes(DataType type) {
    return with(o -> o.otherTypes = requireNonNull(type, "type"));
  }

  /** Keeps only these columns, in this order. The values of the others are not looked at. */
  public Csv columns(String... names) {
    return with(o -> o.columns = List.of(names));
  }

  /** Reads only the first rows. The types then come from those alone. */
  public Csv limit(int rows) {
    return with(o -> o.limit = count("limit", rows));
  }

  /** Reads a row that is empty, or has only delimiters, as a row of nulls. */
  public Csv keepBlankRows() {
    return with(o -> o.keepBlankRows = true);
  }

  /**
   * Leaves out rows that have too many fields, a broken quote or a value that is not of its given
   * type. Each read hands them to {@code badLines}, once, as a table of {@code file}, {@code line},
   * {@code reason} and {@code text}, which may be empty.
   */
  public Csv lenient(Consumer<? super Cursor> badLines) {
    return with(o -> o.badLines = badLines::accept);
  }

  /**
   * Writes an apostrophe before text that a spreadsheet would take for a formula, and a byte-order
   * mark so that it reads the file as UTF-8.
   */
  public Csv forSpreadsheets() {
    return with(o -> o.forSpreadsheets = true);
  }

  @Override
  public Cursor readFile(Path file) throws IOException {
    return read(List.of(file));
  }

  @Override
  public void writeFile(Cursor cursor, Path file) throws IOException {
    boolean tabs = Streams.plainName(file.toString()).toLowerCase(Locale.ROOT).endsWith(".tsv");
    try (OutputStream out = Streams.create(file)) {
      CsvWriter.write(JsonParts.flat(Table.of(cursor)), options, tabs ? '\t' : ',', out);
    }
  }

  Cursor read(List<Path> files) throws IOException {
    return CsvReader.read(sources(files), options);
  }

  /** Returns whether no option needs all files of a folder to be read at once. */
  boolean readsApart() {
    return options.limit == Long.MAX_VALUE && options.badLines == null;
  }

  PartReader parts() {
    return new PartReader() {
      @Override
      public List<Table> read(List<Path> files) {
        try {
          return CsvReader.readEach(sources(files), options);
        } catch (IOException | UncheckedIOException e) {
          throw FileErrors.of("read", files.get(0), e);
        }
      }

      // Codes that are text in other files may all look like numbers in this one.
      @Override
      public Table readLike(Schema known, Path file) {
        Table own = read(List.of(file)).get(0);
        List<Field> texts =
            known.fields().stream()
                .filter(field -> field.type().equals(DataType.STRING))
                .filter(field -> own.schema().contains(field.name()))
                .filter(field -> !own.schema().field(field.name()).type().equals(DataType.STRING))
                .toList();
        return texts.isEmpty() ? own : types(Schema.of(texts)).parts().read(List.of(file)).get(0);
      }
    };
  }

  private List<TextSource> sources(List<Path> files) {
    List<TextSource> sources = new ArrayList<>();
    for (Path file : files) {
      try {
        sources.add(TextSource.of(file, options.charset));
      } catch (IOException e) {
        throw FileErrors.of("read", file, e);
      }
    }
    return sources;
  }

  Cursor read(String name, InputStream in) throws IOException {
    return CsvReader.read(List.of(TextSource.of(name, in, options.charset)), options);
  }

  void write(Cursor cursor, OutputStream out) throws IOException {
    CsvWriter.write(JsonParts.flat(Table.of(cursor)), options, ',', out);
  }

  private Csv with(Consumer<CsvOptions> change) {
    CsvOptions copy = options.copy();
    change.accept(copy);
    return new Csv(copy);
  }

  private static char mark(char mark) {
    if (mark == '\n' || mark == '\r' || mark == 0) {
      throw new QuireException("A line end or NUL cannot be a delimiter, quote, escape or comment");
    }
    return mark;
  }

  private static int count(String option, int count) {
    if (count < 0) {
      throw new QuireException("The option " + option + " cannot be negative: " + count);
    }
    return count;
  }
}
