package quire.io;

import java.io.IOException;
import java.nio.file.Path;
import quire.core.Cursor;
import quire.io.internal.Providers;

/**
 * A file format with its options. Formats are immutable: each option returns a new one.
 *
 * <p>Use a format through {@link Formats}, or through {@code read} and {@code write} on frames.
 * Those check that files exist, expand folders and globs, and replace a target atomically.
 */
public interface Format {
  /** Reads one local file that exists. */
  Cursor readFile(Path file) throws IOException;

  /**
   * Writes a cursor to a new local file. The caller renames it into place, or deletes it on
   * failure.
   */
  void writeFile(Cursor cursor, Path file) throws IOException;

  /**
   * Returns this format reading lists and structs as such. Otherwise a struct gives a column {@code
   * parent.child} for each field, and a list or a map is JSON text. A format that has neither
   * returns itself.
   */
  default Format nested() {
    return this;
  }

  /**
   * Returns how the names of this format's files end, such as {@code .csv}, or the empty string.
   */
  default String extension() {
    return Providers.extensionOf(this);
  }
}
