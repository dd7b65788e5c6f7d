package quire.io.internal.csv;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.function.text.Spans;
import quire.core.internal.runtime.Parallel;
import quire.io.internal.Streams;
import quire.io.internal.TextSource;
import quire.io.internal.Utf8;
import quire.io.internal.outline.Line;

/** Reads records one by one, as strings: the slow way, for the lines around a table's rows. */
final class RecordReader {
  static final int MOST_COLUMNS = 100_000;
  private static final int WINDOW = 1 << 15;

  /** Whether, in the last line, every field but the first starts with a space. */
  boolean spaced;

  /** Whether it has a quote in an unquoted field, as when another delimiter is the right one. */
  boolean loose;

  /** Whether a line that starts with {@code #} is one line, whatever quotes it has. */
  boolean expectComments;

  private final TextSource source;
  private final Dialect dialect;
  private final boolean allowNul;
  private final Tokenizer tokenizer = new Tokenizer();
  private long[] cells = new long[16];
  private long offset;

  RecordReader(TextSource source, long start, Dialect dialect, CsvOptions options) {
    this.source = source;
    this.dialect = dialect;
    allowNul = options.charset != null;
    offset = start;
    tokenizer.load(source, dialect, start, WINDOW);
  }

  /** Returns the next line that is not blank or a comment. */
  @Nullable Line next() {
    boolean afterBlank = false;
    while (offset < source.size) {
      int from = tokenizer.position;
      int fields =
          tokenizer.isAtComment()
              ? tokenizer.skipLine(from) ? 0 : Tokenizer.INCOMPLETE
              : record(from);
      if (fields > cells.length && fields <= MOST_COLUMNS) {
        cells = new long[fields];
        tokenizer.load(source, dialect, offset, Math.max(WINDOW, tokenizer.position - from + 2));
      } else if (fields == Tokenizer.INCOMPLETE && tokenizer.limit - from < Tokenizer.MOST_BYTES) {
        Parallel.checkInterrupt();
        long grown = Math.max(WINDOW, 16L * (tokenizer.limit - from));
        tokenizer.load(source, dialect, offset, Math.min(Tokenizer.MOST_BYTES, grown));
      } else {
        check(from, fields);
        Line line = line(fields, afterBlank);
        if (line.filled > 0 || (fields > 0 && tokenizer.any < 0)) {
          return line;
        }
        afterBlank |= fields > 0;
      }
    }
    return null;
  }

  private int record(int from) {
    byte[] data = tokenizer.data;
    if (expectComments && data[from] == '#' && data[from + 1] == ' ') {
      int end = tokenizer.lineEnd(from);
      int quotes = 0;
      for (int at = from; at < end; at++) {
        quotes += data[at] == dialect.quote() ? 1 : 0;
      }
      int fields = quotes % 2 == 1 ? Tokenizer.STRAY : tokenizer.record(cells, 0, 1, cells.length);
      if (fields != Tokenizer.STRAY) {
        return fields;
      }
      cells[0] = Spans.cell(from, end);
      return tokenizer.skipLine(from) ? 1 : Tokenizer.INCOMPLETE;
    }
    return tokenizer.record(cells, 0, 1, cells.length);
  }

  private void check(int from, int fields) {
    int to = fields < 0 ? tokenizer.lineEnd(from) : tokenizer.position;
    int end = Utf8.endOfText(tokenizer.data, from, to, allowNul);
    // The window may end inside a character.
    if (end < to && (fields >= 0 || end < tokenizer.limit - 3 || tokenizer.data[end] == 0)) {
      throw Streams.notText(where(), StandardCharsets.UTF_8, null);
    }
    if (fields < 0) {
      throw new QuireException(
          "Cannot read %s: %s. Mend it, or set delimiter, quote or skipLines"
              .formatted(where(), Tokenizer.explain(fields)));
    }
    if (fields > MOST_COLUMNS) {
      throw new QuireException(
          "Cannot read %s: it has %s fields, and the limit is %s columns"
              .formatted(where(), fields, MOST_COLUMNS));
    }
  }

  private String where() {
    return "line " + source.lineAt(offset) + " of " + source.name;
  }

  private Line line(int count, boolean afterBlank) {
    List<String> fields = new ArrayList<>(count);
    int spaces = 0;
    loose = false;
    for (int i = 0; i < count; i++) {
      String text = Spans.string(tokenizer.data, cells[i]);
      fields.add(cells[i] < 0 ? text : text.strip());
      loose |= cells[i] > 0 && text.indexOf(dialect.quote()) >= 0;
      spaces += i > 0 && cells[i] > 0 && text.startsWith(" ") ? 1 : 0;
    }
    spaced = count > 1 && spaces == count - 1;
    long from = offset;
    offset = tokenizer.origin + tokenizer.position;
    return new Line(from, offset, fields, afterBlank);
  }
}
