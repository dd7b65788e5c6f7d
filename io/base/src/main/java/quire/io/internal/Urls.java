package quire.io.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.FilenameUtils;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Table;
import quire.io.Format;
import quire.io.Formats;
import quire.io.InPlaceFormat;

/** Reads and writes what a URL names, through formats that know only local files. */
public final class Urls {
  private Urls() {}

  /**
   * Reads a file, a folder, or the files that a filter selects. Remote ones are copied to scratch.
   *
   * @param reader reads local files or folders as one table
   */
  public static Cursor read(String url, Function<List<Path>, Cursor> reader) {
    Location location = Location.parse(url);
    Storage storage = location.storage();
    boolean filtered = location.filter() != null;
    if (storage == null) {
      return reader.apply(
          filtered
              ? location.files().stream().map(location::path).toList()
              : List.of(location.path("")));
    }
    List<String> files = filtered ? location.files() : visible(location);
    Mirror mirror = null;
    try {
      mirror = new Mirror();
      Path base = mirror.place(lastName(location.base()));
      List<Path> copies = new ArrayList<>();
      for (String file : files) {
        copies.add(mirror.place(lastName(location.base()) + "/" + file));
      }
      Parallel.forEach(
          "copying", files.size(), i -> copy(storage, location.name(files.get(i)), copies.get(i)));
      Table table =
          Table.of(renaming(base, location, () -> reader.apply(filtered ? copies : List.of(base))));
      Provenance.copied(table, base, location.base(), url);
      mirror.closeAfter(table);
      mirror = null;
      return table;
    } catch (IOException e) {
      throw FileErrors.of("read", url, e);
    } finally {
      if (mirror != null) {
        mirror.close();
      }
    }
  }

  /**
   * Replaces a file in one step. A remote one is written to scratch first.
   *
   * @param formats gives the format of a local file of the same name
   */
  public static void write(Cursor cursor, String url, Function<Path, Format> formats) {
    Location location = Location.parse(url);
    Storage storage = location.storage();
    if (location.filter() != null) {
      throw new QuireException("Cannot write " + url + ": a colon in a URL starts a filter");
    }
    if (storage == null) {
      Formats.write(cursor, location.path(""), formats.apply(location.path("")));
      return;
    }
    try (Mirror mirror = new Mirror()) {
      Path copy = mirror.place(lastName(location.base()));
      Format format = renaming(copy, location, () -> formats.apply(copy));
      if (format instanceof InPlaceFormat) {
        throw new QuireException(
            "Cannot write " + url + ": this format is written only to local files");
      }
      Formats.write(cursor, copy, format);
      storage.replace(location.base(), copy);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("write", url, e);
    }
  }

  /** Leaves out what the read of a folder would not use, such as a write that is under way. */
  private static List<String> visible(Location location) {
    List<String> all = location.files();
    Lakes.refuse(location.base(), all);
    List<String> files =
        all.stream().filter(file -> !file.matches("(.*/)?(\\..*|_[^=/]*/.*)")).toList();
    if (files.isEmpty()) {
      throw new QuireException("There are no files in " + location.base());
    }
    return files;
  }

  private static void copy(Storage storage, String url, Path target) {
    try (InputStream in = storage.open(url)) {
      Files.copy(in, target);
    } catch (IOException e) {
      throw FileErrors.of("read", url, e);
    }
  }

  /** Makes a message about the copy speak of the original. */
  private static <T> T renaming(Path copy, Location original, Supplier<T> work) {
    try {
      return work.get();
    } catch (QuireException e) {
      throw new QuireException(
          String.valueOf(e.getMessage()).replace(copy.toString(), original.base()), e);
    }
  }

  private static String lastName(String url) {
    return FilenameUtils.getName(url.replaceFirst("/+$", ""));
  }
}
