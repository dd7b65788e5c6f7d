package quire.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.InPlaceFormat;
import quire.io.internal.Location;
import quire.io.internal.Providers;
import quire.io.internal.Urls;

/** Reads and writes files in the format that their extension, or the caller, names. */
public final class Formats {
  private Formats() {}

  /** Reads a file in the format of its extension. */
  public static Cursor read(String location) {
    return Location.isUrl(location)
        ? Urls.read(location, files -> read(only(files)))
        : read(path(location));
  }

  /** Reads a file in the given format. */
  public static Cursor read(String location, Format format) {
    return Location.isUrl(location)
        ? Urls.read(location, files -> read(only(files), format))
        : read(path(location), format);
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
    if (Location.isUrl(location)) {
      Urls.write(cursor, location, file -> Providers.forPath(file).format(Map.of()));
    } else {
      write(cursor, path(location));
    }
  }

  /** Writes a file in the given format, as {@link #write(Cursor, Path, Format)} does. */
  public static void write(Cursor cursor, String location, Format format) {
    if (Location.isUrl(location)) {
      Urls.write(cursor, location, file -> format);
    } else {
      write(cursor, path(location), format);
    }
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

  private static Path only(List<Path> files) {
    if (files.size() != 1) {
      throw new QuireException("The filter matches " + files.size() + " files, not one");
    }
    return files.get(0);
  }

  private static Path path(String location) {
    try {
      return Path.of(location);
    } catch (InvalidPathException e) {
      throw new QuireException("'" + location + "' is not a path: " + e.getReason(), e);
    }
  }
}
