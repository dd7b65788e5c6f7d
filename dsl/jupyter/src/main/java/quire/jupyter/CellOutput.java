package quire.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.output.WriterOutputStream;
import org.dflib.jjava.jupyter.channels.ShellReplyEnvironment;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.messages.ContentType;
import org.dflib.jjava.jupyter.messages.publish.PublishDisplayData;
import org.dflib.jjava.jupyter.messages.publish.PublishStream;
import org.dflib.jjava.jupyter.messages.publish.PublishStream.StreamType;
import org.jspecify.annotations.Nullable;

/**
 * What appears below the latest cell, in order. Printed text is gathered for a moment: with a
 * message for each line, a loop would overrun the socket, which then drops messages.
 */
final class CellOutput {
  private static final int MOST_GATHERED = 1 << 18;
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Runnable::run);

  private final StringBuilder out = new StringBuilder();
  private final StringBuilder err = new StringBuilder();
  private @Nullable ShellReplyEnvironment cell;

  /** Sends all that follows to a cell, or nowhere. */
  synchronized void start(@Nullable ShellReplyEnvironment next) {
    flush();
    cell = next;
  }

  PrintStream stdout() throws IOException {
    return stream(out);
  }

  PrintStream stderr() throws IOException {
    return stream(err);
  }

  private PrintStream stream(StringBuilder gathered) throws IOException {
    Writer writer =
        new Writer() {
          @Override
          public void write(char[] text, int from, int length) {
            gather(gathered, String.valueOf(text, from, length));
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    return new PrintStream(
        WriterOutputStream.builder().setWriter(writer).setCharset(UTF_8).get(), true, UTF_8);
  }

  private synchronized void gather(StringBuilder gathered, String text) {
    if (gathered.isEmpty()) {
      SOON.execute(this::flush);
    }
    if (gathered.append(text).length() > MOST_GATHERED) {
      flush();
    }
  }

  void display(DisplayData data) {
    publish(new PublishDisplayData(data));
  }

  synchronized <T extends ContentType<T>> void publish(T content) {
    flush();
    send(content);
  }

  synchronized void flush() {
    flush(out, StreamType.OUT);
    flush(err, StreamType.ERR);
  }

  private void flush(StringBuilder gathered, StreamType type) {
    if (!gathered.isEmpty()) {
      send(new PublishStream(type, gathered.toString()));
      gathered.setLength(0);
    }
  }

  private <T extends ContentType<T>> void send(T content) {
    // The socket is in use by other threads, and an interrupt would end a message halfway.
    boolean interrupted = Thread.interrupted();
    if (cell != null) {
      cell.publish(content);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
