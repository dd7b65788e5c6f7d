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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.Settings;
import quire.core.internal.Layout;
import quire.core.internal.Parallel;
import quire.core.internal.Scan;
import quire.core.internal.Table;
import quire.core.internal.text.TextBuffer;

/** Prints the rows of a table on all cores, and writes them in order. */
public final class TextWriter {
  private static final int PAGES_IN_TASK = 4;

  /** Appends the rows that a scan is on. Each thread has its own. */
  @FunctionalInterface
  public interface Rows {
    void print(Scan scan, TextBuffer out);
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
  public void write(Table table, Supplier<Rows> printers) throws IOException {
    int page = table.pageRows();
    Layout tasks = Layout.uniform(table.size(), PAGES_IN_TASK * page);
    Queue<TextBuffer> spare = new ConcurrentLinkedQueue<>();
    try {
      Parallel.<TextBuffer>ordered(
          "writing",
          tasks.parts(),
          2 * Settings.threads(),
          () -> {
            Scan scan = new Scan();
            Rows rows = printers.get();
            return task -> {
              TextBuffer text = Objects.requireNonNullElseGet(spare.poll(), TextBuffer::new);
              for (int row = tasks.start(task); row < tasks.end(task); row += scan.count()) {
                rows.print(scan.seek(row, Math.min(page, tasks.end(task) - row)), text);
              }
              return text;
            };
          },
          text -> {
            try {
              write(text);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            text.size = 0;
            spare.add(text);
          });
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
    out.flush();
  }
}
