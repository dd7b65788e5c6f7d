package quire.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.InPlaceFormat;
import quire.io.internal.Providers;

/** Reads and writes files in the format that their extension, or the caller, names. */
public final class Formats {
  private Formats() {}

  /** Reads a file in the format of its extension. */
  public static Cursor read(String location) {
    return read(path(location));
  }

  /** Reads a file in the given format. */
  public static Cursor read(String location, Format format) {
    return read(path(location), format);
  }

  /** Reads a file in the format of its extension. */
  public static Cursor read(Path file) {
    FileErrors.requireExists(file);
    return read(file, Providers.forPath(file).format(Map.of()));
  }

  /** Reads a file in the given format. */
  public static Cursor read(Path file, Format format) {
    FileErrors.requireExists(file);
    try {
      return format.readFile(file);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("read", file, e);
    }
  }

  /** Writes a file in the format of its extension, as {@link #write(Cursor, Path, Format)} does. */
  public static void write(Cursor cursor, String location) {
    write(cursor, path(location));
  }

  /** Writes a file in the given format, as {@link #write(Cursor, Path, Format)} does. */
  public static void write(Cursor cursor, String location, Format format) {
    write(cursor, path(location), format);
  }

  /** Writes a file in the format of its extension, as {@link #write(Cursor, Path, Format)} does. */
  public static void write(Cursor cursor, Path file) {
    write(cursor, file, Providers.forPath(file).format(Map.of()));
  }

  /** Replaces a file atomically. If that fails, the old file is untouched. */
  public static void write(Cursor cursor, Path file, Format format) {
    if (format instanceof InPlaceFormat inPlace) {
      inPlace.replace(cursor, file);
    } else {
      AtomicFile.write(file, temporary -> format.writeFile(cursor, temporary));
    }
  }

  private static Path path(String location) {
    try {
      return Path.of(location);
    } catch (InvalidPathException e) {
      throw new QuireException("'" + location + "' is not a path: " + e.getReason(), e);
    }
  }
}
