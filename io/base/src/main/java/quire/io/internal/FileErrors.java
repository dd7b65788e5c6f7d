package quire.io.internal;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;

/** Turns failures of the file system into messages that name the file. */
public final class FileErrors {
  private FileErrors() {}

  /** Throws unless there is something at this path. */
  public static void requireExists(Path file) {
    if (Files.notExists(file)) {
      throw new QuireException(
          "There is no file "
              + file
              + (file.isAbsolute() ? "" : " in " + Path.of("").toAbsolutePath()));
    }
  }

  /**
   * Returns the error for a failure to {@code verb} a file. Throws if the cause was an interrupt.
   */
  public static QuireException of(String verb, Object file, Exception failure) {
    Parallel.checkInterrupt();
    Throwable cause =
        failure instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : failure;
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileSystemException system && system.getReason() != null) {
      reason = system.getReason();
    } else {
      reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
    return new QuireException("Cannot " + verb + " " + file + ": " + reason, cause);
  }
}
