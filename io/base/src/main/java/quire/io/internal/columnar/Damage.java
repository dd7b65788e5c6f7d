package quire.io.internal.columnar;

import java.io.IOException;
import java.util.Objects;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;

/** Why bytes cannot be decoded. {@link #guard} adds which bytes. */
public final class Damage extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Reads from a file. */
  @FunctionalInterface
  public interface Read<T> {
    T run() throws IOException;
  }

  public Damage(String reason) {
    super(reason);
  }

  /** Throws, saying that the file is damaged, unless the condition holds. */
  public static void check(boolean condition, String otherwise) {
    if (!condition) {
      throw new Damage("it is truncated or damaged (" + otherwise + ")");
    }
  }

  /** Runs a decoder of a file, and reports whatever stops it as a fault of that file. */
  public static <T> T guard(Region file, Read<T> read) {
    return guard(file, file.name(), read);
  }

  /** Runs a decoder of a file, and reports whatever stops it as a fault of {@code what}. */
  public static <T> T guard(Region file, String what, Read<T> read) {
    return file.guard(
        () -> {
          try {
            return read.run();
          } catch (IOException | RuntimeException e) {
            throw explain(what, e);
          }
        });
  }

  /**
   * Returns the error for a failure to decode {@code what}. The libraries wrap what Quire's code
   * throws under them, so all causes are looked at.
   */
  public static QuireException explain(String what, Exception failure) {
    Parallel.checkInterrupt();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof QuireException known) {
        return known;
      }
      if (cause instanceof Damage) {
        return new QuireException("Cannot read " + what + ": " + cause.getMessage(), failure);
      }
    }
    String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return new QuireException(
        "Cannot read " + what + ": it is truncated or damaged (" + reason + ")", failure);
  }
}
