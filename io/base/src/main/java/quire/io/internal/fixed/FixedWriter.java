package quire.io.internal.fixed;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Names;
import quire.core.internal.function.text.Printer;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.io.internal.TextWriter;
import quire.io.internal.Utf8;

/** Writes a table as fixed-width text: numbers to the right of their fields, all else left. */
public final class FixedWriter {
  private final Table table;
  private final List<FixedOptions.Slot> fields;
  private final List<Printer> printers;
  private final FixedOptions options;
  private final boolean inBytes;

  private FixedWriter(Table all, FixedOptions options) {
    this.options = options;
    fields =
        options.fields.stream().sorted(Comparator.comparingInt(FixedOptions.Slot::from)).toList();
    List<String> names = fields.stream().map(FixedOptions.Slot::name).toList();
    table = all.select(names);
    if (names.size() < all.schema().size()) {
      throw new QuireException(
          "The columns %s have no field in the fixed-width layout; give them one, or drop them"
              .formatted(Names.list(all.drop(names).schema().names())));
    }
    for (int i = 1; i < fields.size(); i++) {
      if (fields.get(i).from() < fields.get(i - 1).to()) {
        throw new QuireException(
            "Cannot write the fields '%s' and '%s', which overlap"
                .formatted(names.get(i - 1), names.get(i)));
      }
    }
    printers =
        table.schema().stream()
            .map(f -> new Printer(f.type(), options.spelling(f.name())))
            .toList();
    inBytes = Objects.equals(options.inBytes, true) && !options.isTranscoded();
  }

  public static void write(Table table, FixedOptions options, OutputStream out) throws IOException {
    options.check();
    FixedWriter writer = new FixedWriter(table, options);
    TextWriter text =
        new TextWriter(out, Objects.requireNonNullElse(options.charset, StandardCharsets.UTF_8));
    if (options.hasHeader()) {
      TextBuffer header = new TextBuffer();
      for (int column = 0; column < writer.fields.size(); column++) {
        int start = writer.begin(column, header);
        header.add(writer.fields.get(column).name());
        writer.align(column, -1, start, header);
      }
      header.add('\n');
      text.write(header);
    }
    text.write(writer.table, writer::print);
  }

  private void print(Table piece, long first, Scan scan, TextBuffer out) {
    List<Batch> batches = piece.vectors().stream().map(scan::read).toList();
    String nullWord = options.spelling.nulls().written();
    for (int i = 0; i < scan.count(); i++) {
      for (int column = 0; column < batches.size(); column++) {
        int start = begin(column, out);
        if (batches.get(column).isNull(i)) {
          out.add(nullWord);
        } else {
          printers.get(column).print(batches.get(column), i, out);
        }
        align(column, first + scan.row(i), start, out);
      }
      out.add('\n');
    }
  }

  private int begin(int column, TextBuffer out) {
    out.repeat(' ', fields.get(column).from() - (column == 0 ? 0 : fields.get(column - 1).to()));
    return out.size;
  }

  /** Pads the value at the end of the buffer to the width of its field. */
  private void align(int column, long row, int start, TextBuffer out) {
    FixedOptions.Slot field = fields.get(column);
    int bytes = out.size - start;
    int width = field.to() - field.from();
    int spare = width - (inBytes ? bytes : Utf8.codePoints(out.bytes, start, out.size));
    boolean broken = false;
    for (int at = start; at < out.size; at++) {
      broken |= out.bytes[at] == '\n' || out.bytes[at] == '\r';
    }
    if (spare < 0 || broken) {
      throw new QuireException(
          "Cannot write %s in %s of column '%s': %s"
              .formatted(
                  Spans.show(out.from(start)),
                  row < 0 ? "the header" : "row " + row,
                  field.name(),
                  broken ? "it holds a line break" : "it does not fit a width of " + width));
    }
    out.repeat(' ', spare);
    if (table.vector(column).type().isNumeric()) {
      System.arraycopy(out.bytes, start, out.bytes, start + spare, bytes);
      Arrays.fill(out.bytes, start, start + spare, (byte) ' ');
    }
  }
}
