package quire.io.internal;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.internal.vector.Table;
import quire.io.Format;
import quire.io.internal.folder.FolderOptions;

/**
 * Where the tables that are in use were read from, so that another process can read the same rows.
 * It is kept beside them, since the engine knows no files.
 */
public final class Provenance {
  private static final Map<Cursor, Place> PLACES = Collections.synchronizedMap(new WeakHashMap<>());

  /** What a table was read from. It must not refer to that table. */
  public interface Place {}

  /**
   * Files of one format, in the order of their rows.
   *
   * @param format null if their extension gave it
   * @param asked the absolute paths and globs, or the one URL, that stood for them
   */
  public record InFiles(
      List<Stamped> files, @Nullable Format format, List<String> asked, FolderOptions options)
      implements Place {}

  /**
   * A file, or a folder of shards, as it was before it was read.
   *
   * @param location an absolute path, or a URL
   * @param modified milliseconds from 1970, or null if that is not known
   */
  public record Stamped(String location, long bytes, @Nullable Long modified)
      implements Serializable {}

  private Provenance() {}

  /** Returns where this very table was read from. A table that is made of it has no place. */
  public static Optional<Place> of(Table table) {
    return Optional.ofNullable(PLACES.get(table));
  }

  /** Notes the place of a table, unless its own format has done so, and returns the table. */
  public static Cursor note(Cursor table, Place place) {
    if (table instanceof Table) {
      PLACES.putIfAbsent(table, place);
    }
    return table;
  }

  /** Returns files as they are now. */
  public static InFiles stamp(
      List<Path> files, @Nullable Format format, List<Path> asked, FolderOptions options) {
    List<Stamped> stamps = new ArrayList<>();
    for (Path file : files) {
      try {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        stamps.add(
            new Stamped(
                file.toAbsolutePath().toString(), now.size(), now.lastModifiedTime().toMillis()));
      } catch (IOException e) {
        // Reading it says what is wrong, if its rows are ever needed.
        stamps.add(new Stamped(file.toAbsolutePath().toString(), -1, null));
      }
    }
    return new InFiles(
        stamps,
        format,
        asked.stream().map(path -> path.toAbsolutePath().toString()).toList(),
        options);
  }

  /** Notes that the files of a table, below a local path, are copies of those below a base. */
  static void copied(Table table, Path copy, String base, String url) {
    if (PLACES.remove(table) instanceof InFiles local) {
      int start = copy.toAbsolutePath().toString().length();
      List<Stamped> remote =
          local.files.stream()
              .map(file -> new Stamped(base + file.location.substring(start), file.bytes, null))
              .toList();
      PLACES.put(table, new InFiles(remote, local.format, List.of(url), local.options));
    }
  }
}
