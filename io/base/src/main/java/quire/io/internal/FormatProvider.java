package quire.io.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import quire.core.Cursor;
import quire.io.Format;

/** Offers a format by file name, and to the command line. Found through {@link ServiceLoader}. */
public interface FormatProvider {
  /** Returns the endings of this format's file names, in lower case, such as {@code .csv}. */
  List<String> extensions();

  /**
   * Returns whether this provider reads a folder that is more than a set of files, such as a table.
   */
  default boolean readsFolder(Path folder) {
    return false;
  }

  /** Returns whether a file tells its columns and their types without being read whole. */
  default boolean storesTypes() {
    return false;
  }

  /** Returns the format's command-line options: each name, without dashes, and a line of help. */
  default Map<String, String> options() {
    return Map.of();
  }

  /** Returns the format with some of its {@link #options} set from their text. */
  Format format(Map<String, String> options);

  /** Describes the layout and statistics of a file, if this format has any to show. */
  default Optional<String> meta(Path file) throws IOException {
    return Optional.empty();
  }

  /** Returns a file's schema in the format's own notation, if it has one. */
  default Optional<String> nativeSchema(Path file, boolean extended) throws IOException {
    return Optional.empty();
  }

  /** Lists the objects in a file, if this format holds more than one table. */
  default Optional<Cursor> list(Path file) throws IOException {
    return Optional.empty();
  }

  /**
   * Makes the checks of a file that go beyond reading all of its values, and throws if one fails.
   */
  default void verify(Path file) throws IOException {}
}
