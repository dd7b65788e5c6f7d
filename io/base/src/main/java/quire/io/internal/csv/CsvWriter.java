package quire.io.internal.csv;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.function.text.Printer;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.internal.TextWriter;

/** Writes a table as delimited text. */
public final class CsvWriter {
  private static final String MARK = "\uFEFF";

  private final Table table;
  private final CsvOptions options;
  private final @Nullable CSVFormat commons;
  private final int delimiter;
  private final int quote;
  private final byte[] nullWord;
  private final Printer[] printers;
  // The bytes that make a value need quotes, and those that make a name need them.
  private final boolean[] special = new boolean[256];
  private final boolean[] specialInName;

  private CsvWriter(Table table, CsvOptions options, char usualDelimiter) {
    this.table = table;
    this.options = options;
    commons = options.needsCommons() ? options.toCommons(usualDelimiter) : null;
    delimiter = options.delimiter == null ? usualDelimiter : options.delimiter;
    quote = options.quote == null ? Dialect.NONE : options.quote;
    nullWord = options.spelling.nulls().written().getBytes(StandardCharsets.UTF_8);
    printers =
        table.schema().stream()
            .map(field -> new Printer(field.type(), options.spelling(field.name())))
            .toArray(Printer[]::new);
    IntStream.of(delimiter, quote, '\r', '\n').filter(c -> c < 128).forEach(c -> special[c] = true);
    // No other delimiter may seem to split the header, nor a line that would pass for one.
    specialInName = printers.length == 1 ? special : special.clone();
    ",;\t|".chars().filter(c -> quote < 128).forEach(c -> specialInName[c] = true);
  }

  /** Writes a table, with the usual delimiter unless the options have one. */
  public static void write(Table all, CsvOptions options, char usualDelimiter, OutputStream out)
      throws IOException {
    Table table = options.columns.isEmpty() ? all : all.select(options.columns);
    if (table.schema().isEmpty()) {
      throw new QuireException("A table with no columns cannot be written as CSV");
    }

    TextWriter text =
        new TextWriter(out, Objects.requireNonNullElse(options.charset, StandardCharsets.UTF_8));
    CsvWriter writer = new CsvWriter(table, options, usualDelimiter);
    text.write(writer.header());
    text.write(table, (piece, first, scan, rows) -> writer.print(piece, scan, rows));
  }

  private TextBuffer header() {
    TextBuffer out = new TextBuffer();
    if (options.forSpreadsheets
        && (options.charset == null || options.charset.equals(StandardCharsets.UTF_8))) {
      out.add(MARK);
    }
    List<String> names = table.schema().names();
    for (int column = 0; options.hasHeader() && column < names.size(); column++) {
      String name = names.get(column);
      int start = begin(column, out);
      out.add(name);
      boolean loose = !name.equals(name.strip()) || name.startsWith(MARK);
      end(column, start, true, loose || holds(specialInName, out, start), out);
    }
    if (options.hasHeader()) {
      endRow(out);
    }
    return out;
  }

  private void print(Table piece, Scan scan, TextBuffer out) {
    Batch[] batches = piece.vectors().stream().map(scan::read).toArray(Batch[]::new);
    boolean[] text = new boolean[batches.length];
    boolean[] plain = new boolean[batches.length];
    for (int column = 0; column < batches.length; column++) {
      DataType type = table.vector(column).type();
      text[column] = type.equals(DataType.STRING);
      plain[column] = type.isNumeric() && areNumbersPlain();
    }
    for (int i = 0; i < scan.count(); i++) {
      for (int column = 0; column < batches.length; column++) {
        int start = begin(column, out);
        if (batches[column].isNull(i)) {
          addNull(column, out);
        } else {
          printers[column].print(batches[column], i, out);
          if (!plain[column]) {
            end(column, start, text[column], holds(special, out, start), out);
          }
        }
      }
      endRow(out);
    }
  }

  private boolean areNumbersPlain() {
    return commons == null
        && nullWord.length == 0
        && options.comment == null
        && (quote == '"' || quote == Dialect.NONE)
        && ",;\t|".indexOf(delimiter) >= 0
        && options.spelling.decimalMark() != ',';
  }

  private int begin(int column, TextBuffer out) {
    if (column > 0 && commons == null) {
      out.add(delimiter);
    }
    return out.size;
  }

  private void addNull(int column, TextBuffer out) {
    if (commons != null) {
      addThroughCommons(commons, null, column, out);
    } else {
      out.add(nullWord, 0, nullWord.length);
    }
  }

  /** Finishes the field that is at the end of the buffer. */
  private void end(int column, int start, boolean text, boolean hasSpecial, TextBuffer out) {
    if (text && options.forSpreadsheets && isFormula(out, start)) {
      String value = out.from(start);
      out.size = start;
      out.add("'" + value);
    }
    if (commons != null) {
      String value = out.from(start);
      out.size = start;
      addThroughCommons(commons, value, column, out);
    } else if (hasSpecial
        || out.size == start
        || (!options.hasHeader() && out.bytes[start] == ' ')
        || (column == 0 && options.comment != null && out.bytes[start] == options.comment)
        || options.spelling.nulls().isNullText(out.bytes, Spans.cell(start, out.size))) {
      enclose(column, start, text, out);
    }
  }

  private void enclose(int column, int start, boolean text, TextBuffer out) {
    String value = out.from(start);
    boolean lost =
        !text && options.spelling.nulls().isNullText(out.bytes, Spans.cell(start, out.size));
    if (quote == Dialect.NONE || lost) {
      throw new QuireException(
          "Cannot write %s of column '%s' as CSV: %s"
              .formatted(
                  Spans.show(value),
                  table.schema().get(column).name(),
                  lost ? "it is one of the nullWords" : "it needs a quote character"));
    }
    String mark = Character.toString(quote);
    out.size = start;
    out.add(quote);
    out.add(value.replace(mark, mark + mark));
    out.add(quote);
  }

  private void addThroughCommons(
      CSVFormat format, @Nullable String value, int column, TextBuffer out) {
    StringBuilder field = new StringBuilder();
    try {
      format.print(value, field, column == 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.add(field.toString());
    if (value == null && format.getNullString() == null) {
      out.add(nullWord, 0, nullWord.length);
    }
  }

  private void endRow(TextBuffer out) {
    if (commons == null) {
      out.add('\n');
    } else {
      out.add(commons.getTrailingDelimiter() ? commons.getDelimiterString() : "");
      out.add(Objects.requireNonNullElse(commons.getRecordSeparator(), "\n"));
    }
  }

  private static boolean holds(boolean[] wanted, TextBuffer out, int start) {
    boolean found = false;
    for (int at = start; at < out.size; at++) {
      found |= wanted[out.bytes[at] & 0xFF];
    }
    return found;
  }

  private static boolean isFormula(TextBuffer out, int start) {
    int at = start;
    while (at < out.size - 1 && out.bytes[at] == ' ') {
      at++;
    }
    return at < out.size && "=+-@\t\r\n".indexOf(out.bytes[at]) >= 0;
  }
}
