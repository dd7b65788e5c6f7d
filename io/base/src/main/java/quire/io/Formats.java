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
import quire.core.internal.vector.Table;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.Location;
import quire.io.internal.Provenance;
import quire.io.internal.Providers;
import quire.io.internal.Staging;
import quire.io.internal.Streams;
import quire.io.internal.Urls;
import quire.io.internal.columnar.RowNumbers;
import quire.io.internal.folder.FolderReader;
import quire.io.internal.folder.FolderWriter;

/**
 * Reads and writes files in the format that their extension, or the caller, names.
 *
 * <p>A name that ends in {@code .gz} or {@code .zst} is a compressed file. A folder, or a glob such
 * as {@code logs/2024-*.csv}, is read as one table of its files, in the order of their names.
 * Columns are matched by name, and each {@code key=value} among the folders gives one more. {@link
 * Folder} has the options.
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
        ? Urls.read(location, paths -> readAll(paths, format))
        : read(path(location), format);
  }

  /** Reads a file, folder or glob in the format of its extension. */
  public static Cursor read(Path file) {
    return read(List.of(file));
  }

  /** Reads a file, folder or glob in the given format. */
  public static Cursor read(Path file, Format format) {
    return readAll(List.of(file), format);
  }

  /** Reads several files, folders or globs as one table. */
  public static Cursor readAll(List<Path> paths, Format format) {
    if (paths.isEmpty()) {
      throw new QuireException("There are no files to read");
    }
    Folder folder = Folder.of(format);
    List<Path> found =
        paths.stream()
            .flatMap(path -> FileSets.expand(path, folder.files != null).stream())
            .toList();
    Format usual = folder.files != null ? folder.files : Providers.forAll(found).format(Map.of());
    Format each = folder.files == null && folder.nested ? usual.nested() : usual;
    FolderReader reader = new FolderReader(paths, found, folder.options);
    Provenance.Place place =
        Provenance.stamp(
            reader.files(), each == usual ? folder.files : each, paths, folder.options);
    return Provenance.note(read(reader, each), place);
  }

  private static Cursor read(FolderReader reader, Format each) {
    List<Path> files = reader.files();
    if (each instanceof Csv csv) {
      try {
        return reader.isPlain() ? csv.read(files) : reader.read(csv.parts(), csv.readsApart());
      } catch (IOException | UncheckedIOException e) {
        throw FileErrors.of("read", files.get(0), e);
      }
    }
    return reader.isPlain() && files.size() == 1
        ? readOne(files.get(0), each)
        : reader.read(
            some ->
                some.stream()
                    .map(file -> Table.of(readOne(file, each)))
                    .map(table -> files.size() > 1 ? RowNumbers.drop(table) : table)
                    .toList(),
            true);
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
    return readAll(paths, Folder.format());
  }

  private static Cursor readOne(Path file, Format format) {
    try {
      if (!Streams.isCompressed(file)) {
        return format.readFile(file);
      }
      try (InputStream in = Streams.open(file)) {
        return Staging.read(file.toString(), in, format);
      }
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("read", file, e);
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

  /**
   * Replaces a file atomically. If that fails, the old file is untouched. Only a volume {@linkplain
   * Volume#at at an offset} is written in place.
   */
  public static void write(Cursor cursor, Path file, Format format) {
    if (format instanceof Volume volume && volume.hasOffset() && !Streams.isCompressed(file)) {
      try {
        volume.writeFile(cursor, file);
      } catch (IOException | UncheckedIOException e) {
        throw FileErrors.of("write", file, e);
      }
    } else if (Streams.isCompressed(file) && !(format instanceof Csv)) {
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

  /**
   * Replaces a folder with one in Hive's layout: a file for each combination of the keys' values,
   * as in {@code year=2024/month=1/part-0.parquet}. If that fails, the old folder is untouched.
   *
   * @throws QuireException if the folder holds anything but partitions
   */
  public static void writePartitioned(Cursor cursor, Path folder, Format format, String... keys) {
    new FolderWriter(format, List.of(keys)).write(Table.of(cursor), folder);
  }

  /** As {@link #writePartitioned(Cursor, Path, Format, String...)}, to a local path or URL. */
  public static void writePartitioned(Cursor cursor, String folder, Format format, String... keys) {
    Location url = Location.isUrl(folder) ? Location.parse(folder) : null;
    if (folder.equals(STANDARD)
        || (url != null && (url.storage() != null || url.filter() != null))) {
      throw new QuireException(
          "Cannot write partitions to " + folder + ": it is not a local folder");
    }
    writePartitioned(cursor, url == null ? path(folder) : url.path(""), format, keys);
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
