package quire.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Table;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.Location;
import quire.io.internal.Providers;
import quire.io.internal.Staging;
import quire.io.internal.Streams;
import quire.io.internal.Urls;

/**
 * Reads and writes files in the format that their extension, or the caller, names.
 *
 * <p>A name that ends in {@code .gz} or {@code .zst} is a compressed file. A folder, or a glob such
 * as {@code logs/2024-*.csv}, is read as one table of its files, in the order of their names.
 */
public final class Formats {
  private static final String STANDARD = "-";

  private Formats() {}

  /** Reads a path, glob or URL in the format of its extension, or CSV from standard input, "-". */
  public static Cursor read(String location) {
    if (location.equals(STANDARD)) {
      return read(location, Csv.format());
    }
    return Location.isUrl(location) ? Urls.read(location, Formats::read) : read(path(location));
  }

  /** Reads a path, glob or URL, or standard input, "-", in the given format. */
  public static Cursor read(String location, Format format) {
    if (location.equals(STANDARD)) {
      return read("standard input", System.in, format);
    }
    return Location.isUrl(location)
        ? Urls.read(location, paths -> read(expand(paths, true), format))
        : read(path(location), format);
  }

  /** Reads a file, folder or glob in the format of its extension. */
  public static Cursor read(Path file) {
    return read(List.of(file));
  }

  /** Reads a file, folder or glob in the given format. */
  public static Cursor read(Path file, Format format) {
    return read(FileSets.expand(file, true), format);
  }

  /** Reads several files, folders or globs with the same columns as one table. */
  public static Cursor readAll(List<Path> paths, Format format) {
    if (paths.isEmpty()) {
      throw new QuireException("There are no files to read");
    }
    return read(expand(paths, true), format);
  }

  /** Reads a stream to its end, and leaves it open. */
  public static Cursor read(InputStream in, Format format) {
    return read("the stream", in, format);
  }

  private static Cursor read(String name, InputStream in, Format format) {
    try {
      return format instanceof Csv csv ? csv.read(name, in) : Staging.read(name, in, format);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("read", name, e);
    }
  }

  private static Cursor read(List<Path> paths) {
    List<Path> files = expand(paths, false);
    return read(files, Providers.forAll(files).format(Map.of()));
  }

  private static List<Path> expand(List<Path> paths, boolean any) {
    return paths.stream().flatMap(path -> FileSets.expand(path, any).stream()).toList();
  }

  private static Cursor read(List<Path> files, Format format) {
    Path first = files.get(0);
    try {
      if (format instanceof Csv csv) {
        return csv.read(files);
      }
      if (files.size() > 1) {
        return combine(files, format);
      }
      if (!Streams.isCompressed(first)) {
        return format.readFile(first);
      }
      try (InputStream in = Streams.open(first)) {
        return Staging.read(first.toString(), in, format);
      }
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("read", first, e);
    }
  }

  private static Cursor combine(List<Path> files, Format format) {
    List<Table> parts = files.stream().map(file -> Table.of(read(List.of(file), format))).toList();
    try {
      return Combine.of(parts, false);
    } catch (QuireException e) {
      throw new QuireException(
          "Cannot read " + Names.list(files) + " as one table. " + e.getMessage(), e);
    }
  }

  /** Writes a file in the format of its extension, as {@link #write(Cursor, Path, Format)} does. */
  public static void write(Cursor cursor, String location) {
    if (location.equals(STANDARD)) {
      write(cursor, location, Csv.format());
    } else if (Location.isUrl(location)) {
      Urls.write(cursor, location, file -> Providers.forPath(file).format(Map.of()));
    } else {
      write(cursor, path(location));
    }
  }

  /** Writes a file in the given format, as {@link #write(Cursor, Path, Format)} does. */
  public static void write(Cursor cursor, String location, Format format) {
    if (location.equals(STANDARD)) {
      write(cursor, System.out, format);
    } else if (Location.isUrl(location)) {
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
    if (Streams.isCompressed(file) && !(format instanceof Csv)) {
      AtomicFile.write(
          file,
          temporary -> {
            try (OutputStream out = Streams.create(temporary)) {
              Staging.write(cursor, file.toString(), out, format);
            }
          });
    } else if (format instanceof InPlaceFormat inPlace) {
      inPlace.replace(cursor, file);
    } else {
      AtomicFile.write(file, temporary -> format.writeFile(cursor, temporary));
    }
  }

  /** Writes to a stream, which is flushed and left open. */
  public static void write(Cursor cursor, OutputStream out, Format format) {
    try {
      if (format instanceof Csv csv) {
        csv.write(cursor, out);
      } else {
        Staging.write(cursor, "stream", out, format);
      }
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", "the stream", e);
    }
  }

  private static Path path(String location) {
    if (location.isEmpty()) {
      throw new QuireException("The path is empty");
    }
    try {
      return Path.of(location);
    } catch (InvalidPathException e) {
      throw new QuireException("'" + location + "' is not a path: " + e.getReason(), e);
    }
  }
}
