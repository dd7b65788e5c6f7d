package quire.io.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.Streams;

/**
 * The cells of delimited files, as text for a declared schema. Unlike the CSV format it infers
 * nothing and pads no row, and it remembers the line of each row for a later {@link Misfit}.
 */
public final class CellFiles {
  private static final int MOST_PENDING = 1 << 21;
  private static final int MOST_ROW_CHARACTERS = 1 << 24;

  /**
   * How the files are written.
   *
   * @param escape what makes a separator, a quote or itself ordinary, and is text anywhere else
   * @param skipLines the lines to leave out at the start of each file
   * @param nullText what stands for null unless it is quoted
   */
  public record Spelling(
      char separator,
      @Nullable Character quote,
      @Nullable Character escape,
      int skipLines,
      String nullText,
      Charset charset) {}

  private final List<Path> files;
  private final IntArrayList ends = new IntArrayList();
  private final Stored lines;
  private final Table table;

  public CellFiles(List<Path> files, List<String> names, Spelling spelling) {
    this.files = files;
    int blockRows = Math.max(1, Math.min(Tuning.block(), MOST_PENDING / Math.max(1, names.size())));
    try (Store store = new Store()) {
      List<ColumnBuilder> columns =
          names.stream()
              .map(name -> new ColumnBuilder(DataType.STRING, store, null, blockRows))
              .toList();
      ColumnBuilder starts = new ColumnBuilder(DataType.LONG, store);
      long rows = 0;
      for (Path file : files) {
        rows += read(file, spelling, columns, starts);
        ends.add(Layout.checkRows(rows));
      }
      lines = starts.build();
      table =
          new Table(
              Schema.of(names.stream().map(name -> Field.of(name, DataType.STRING)).toList()),
              columns.stream().map(ColumnBuilder::build).toList(),
              (int) rows);
    }
  }

  public Table table() {
    return table;
  }

  /** Returns a misfit in {@link #table} as an error that names file and line. */
  public QuireException locate(Misfit misfit) {
    int file = (int) ends.intStream().filter(end -> end <= misfit.row()).count();
    return new QuireException(
        files.get(file) + ", line " + lines.slot(misfit.row()) + ", " + misfit.detail(), misfit);
  }

  private static long read(
      Path file, Spelling spelling, List<ColumnBuilder> columns, ColumnBuilder starts) {
    FileErrors.requireExists(file);
    long rows = 0;
    long line = spelling.skipLines + 1L;
    try (BOMInputStream bytes = Streams.marked(Streams.open(file));
        Text text = new Text(bytes, spelling);
        CSVParser parser = CSVParser.parse(text, format(spelling))) {
      for (CSVRecord record : parser) {
        Parallel.checkInterrupt();
        if (add(record.values(), columns, file, line)) {
          starts.add(line);
          rows++;
        }
        line = spelling.skipLines + parser.getCurrentLineNumber() + 1;
        text.sinceRow = 0;
      }
      return rows;
    } catch (IOException | UncheckedIOException e) {
      Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
      if (cause instanceof CSVException) {
        throw new QuireException(
            file
                + ", line "
                + line
                + ": a quote or escape is out of place, or the row does not end; see the options quote and escape",
            e);
      }
      throw cause instanceof CharacterCodingException
          ? Streams.notText(file.toString(), spelling.charset, e)
          : FileErrors.of("read", file, e);
    }
  }

  private static CSVFormat format(Spelling spelling) {
    try {
      // Only in this mode does the parser tell the null text from the same text in quotes.
      return CSVFormat.RFC4180
          .builder()
          .setDelimiter(spelling.separator)
          .setQuote(spelling.quote)
          .setEscape(Objects.equals(spelling.escape, spelling.quote) ? null : spelling.escape)
          .setNullString(spelling.nullText)
          .setQuoteMode(QuoteMode.ALL_NON_NULL)
          .get();
    } catch (IllegalArgumentException e) {
      throw new QuireException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Adds a record, which may end in a separator, and returns false if it is a blank line. */
  private static boolean add(String[] cells, List<ColumnBuilder> columns, Path file, long line) {
    int width = columns.size();
    String last = cells[cells.length - 1];
    boolean endsEmpty = last == null || last.isEmpty();
    if (cells.length == 1 && endsEmpty && width > 1) {
      return false;
    }
    if (cells.length != width && !(cells.length == width + 1 && endsEmpty)) {
      throw new QuireException(
          file
              + ", line "
              + line
              + ": it has "
              + cells.length
              + " fields, but the schema declares "
              + width
              + " columns");
    }
    for (int i = 0; i < width; i++) {
      if (cells[i] == null) {
        columns.get(i).addNull();
      } else {
        byte[] text = cells[i].getBytes(UTF_8);
        columns.get(i).addText(text, 0, text.length);
      }
    }
    return true;
  }

  /** Doubles each escape that escapes nothing, or the parser would find a tab in C:\temp. */
  private static final class Text extends Reader {
    private final BufferedReader in;
    private final Spelling spelling;
    private final char[] buffer = new char[1 << 12];
    private final StringBuilder ready = new StringBuilder();
    private boolean escaped;
    private long sinceRow;

    Text(BOMInputStream bytes, Spelling spelling) throws IOException {
      this.spelling = spelling;
      in =
          new BufferedReader(
              new InputStreamReader(bytes, Streams.charset(bytes, spelling.charset).newDecoder()));
      int skipped = 0;
      while (skipped < spelling.skipLines && in.readLine() != null) {
        skipped++;
      }
    }

    @Override
    public int read(char[] target, int at, int length) throws IOException {
      if (ready.isEmpty()) {
        refill();
      }
      int count = Math.min(length, ready.length());
      ready.getChars(0, count, target, at);
      ready.delete(0, count);
      sinceRow += count;
      if (sinceRow > MOST_ROW_CHARACTERS) {
        throw new CSVException("The row does not end");
      }
      return count == 0 && length > 0 ? -1 : count;
    }

    private void refill() throws IOException {
      int count = in.read(buffer);
      int escape =
          spelling.escape == null || spelling.escape.equals(spelling.quote) ? -1 : spelling.escape;
      int quote = spelling.quote == null ? -1 : spelling.quote;
      for (int i = 0; i < count; i++) {
        char next = buffer[i];
        if (escaped && next != escape && next != quote && next != spelling.separator) {
          ready.append((char) escape);
        }
        escaped = !escaped && next == escape;
        ready.append(next);
      }
      if (count < 0 && escaped) {
        ready.append((char) escape);
        escaped = false;
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
