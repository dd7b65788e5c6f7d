package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Layout;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;

/** Prints the rows of a table on all cores, and writes them in order. */
public final class TextWriter {
  private static final int PAGES_IN_TASK = 4;
  private static final int MOST_IN_TASK = 1 << 22;

  /** The text of some rows, and the rows after them that its task had no room for. */
  private record Printed(TextBuffer text, int next, int end) {}

  /** Appends the rows that a scan is on, of a piece that starts at a row of its table. */
  @FunctionalInterface
  public interface Rows {
    void print(Table piece, long first, Scan scan, TextBuffer out);
  }

  private final OutputStream out;
  private final Charset charset;
  private final @Nullable Writer encoder;

  public TextWriter(OutputStream out, Charset charset) {
    this.out = out;
    this.charset = charset;
    encoder =
        charset.equals(StandardCharsets.UTF_8)
            ? null
            : new OutputStreamWriter(out, charset.newEncoder());
  }

  /** Writes some text. */
  public void write(TextBuffer text) throws IOException {
    if (encoder == null) {
      out.write(text.bytes, 0, text.size);
      return;
    }
    try {
      encoder.write(text.from(0));
      encoder.flush();
    } catch (CharacterCodingException e) {
      String lacking =
          text.from(0)
              .codePoints()
              .mapToObj(Character::toString)
              .filter(Predicate.not(charset.newEncoder()::canEncode))
              .findFirst()
              .orElse("");
      throw new IOException("the charset " + charset + " has no '" + lacking + "'", e);
    }
  }

  /** Writes all rows, and flushes the stream. */
  public void write(Table table, Rows rows) throws IOException {
    long first = 0;
    for (Table piece : Pieces.of(table)) {
      write(piece, first, rows);
      first += piece.size();
    }
    out.flush();
  }

  private void write(Table table, long first, Rows rows) throws IOException {
    Layout tasks = Layout.uniform(table.size(), PAGES_IN_TASK * table.pageRows());
    Queue<TextBuffer> spare = new ConcurrentLinkedQueue<>();
    try {
      Parallel.<Printed>ordered(
          "writing",
          tasks.parts(),
          2 * Caller.threads(),
          () -> {
            Scan scan = new Scan();

            return task -> {
              TextBuffer text = Objects.requireNonNullElseGet(spare.poll(), TextBuffer::new);
              int next = print(table, first, rows, scan, tasks.start(task), tasks.end(task), text);
              return new Printed(text, next, tasks.end(task));
            };
          },
          printed -> {
            drain(printed.text);
            for (int row = printed.next; row < printed.end; drain(printed.text)) {
              row = print(table, first, rows, new Scan(), row, printed.end, printed.text);
            }
            spare.add(printed.text);
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Prints rows until the buffer is full enough, and returns the first that is left. */
  private static int print(
      Table table, long first, Rows rows, Scan scan, int from, int to, TextBuffer text) {
    int row = from;
    while (row < to && text.size < MOST_IN_TASK) {
      scan.over(row, row + Math.min(table.pageRows(), to - row));
      while (text.size < MOST_IN_TASK && scan.next(table.vectors())) {
        rows.print(table, first, scan, text);
        row += scan.count();
      }
    }
    return row;
  }

  private void drain(TextBuffer text) {
    try {
      write(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.size = 0;
  }
}
