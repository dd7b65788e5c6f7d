package quire.io.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.io.function.Uncheck;
import quire.core.internal.runtime.Parallel;

/**
 * Writes a file, and has the disk take what is written while more is being computed. The sync that
 * makes the file durable then finds little left to do.
 */
public final class WriteBehind extends OutputStream {
  private static final int STEP = 8 << 20;

  private final Path file;
  private final OutputStream out;
  private CompletableFuture<?> syncing = CompletableFuture.completedFuture(null);
  private long unsynced;

  /** Creates or empties a file. */
  public WriteBehind(Path file) throws IOException {
    this.file = file;
    out = Files.newOutputStream(file);
  }

  @Override
  public void write(int value) throws IOException {
    out.write(value);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    out.write(bytes, from, length);
    unsynced += length;
    if (unsynced >= STEP && syncing.isDone()) {
      awaitSync();
      unsynced = 0;
      if (Files.isRegularFile(file) && Files.isWritable(file)) {
        syncing = Parallel.inBackground(() -> Uncheck.run(() -> AtomicFile.sync(file)));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      awaitSync();
    }
  }

  /** A disk's failure is told to one sync only, so none may go unheard. */
  private void awaitSync() throws IOException {
    try {
      syncing.join();
    } catch (CompletionException e) {
      Throwable cause =
          e.getCause() instanceof UncheckedIOException io ? io.getCause() : e.getCause();
      throw new IOException(cause == null ? null : cause.getMessage(), e);
    }
  }
}
