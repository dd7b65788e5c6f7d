package quire.sql.internal.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.dsl.Frame;
import quire.io.Format;
import quire.io.db.internal.Home;
import quire.io.db.internal.Journal;
import quire.io.internal.FileErrors;
import quire.io.internal.Providers;

/** Reads and writes the files that a statement names. */
record FileTables(Places places, OpenFiles open) {
  /** Returns the functions that read files, each with the extension of its format. */
  static Map<String, String> functions() {
    Map<String, String> functions = new TreeMap<>();
    for (String format : FileOptions.formats()) {
      functions.put("read_" + format, format);
    }
    // Without their modules these are still known, so that the error can name what is missing.
    Stream.of("parquet", "orc", "arrow", "hdf5", "json", "ndjson", "xlsx")
        .forEach(format -> functions.put("read_" + format, format));
    Stream.of("csv", "json", "ndjson")
        .forEach(format -> functions.put("read_" + format + "_auto", format));
    functions.put("parquet_scan", "parquet");
    return functions;
  }

  Optional<Cursor> function(
      String name, List<@Nullable Object> positional, Map<String, @Nullable Object> named) {
    String plain = name.replaceFirst("^read_", "");
    // A format that is found by its name spares the search for all the others.
    String format =
        !plain.equals(name) && Providers.named(plain).isPresent() ? plain : functions().get(name);
    if (format == null) {
      return Optional.empty();
    }
    List<?> paths =
        positional.size() == 1 && positional.get(0) instanceof List<?> list ? list : positional;
    if (positional.size() != 1
        || paths.isEmpty()
        || !paths.stream().allMatch(String.class::isInstance)) {
      throw new QuireException(name + " takes a path or a list of paths, and then options by name");
    }
    return Optional.of(
        read(paths.stream().map(String::valueOf).toList(), FileOptions.of(format, named)));
  }

  Frame read(List<String> locations, FileOptions options) {
    if (places.isConfined()) {
      options.requireNoOtherFiles();
    }
    if (locations.stream().noneMatch(places::isElsewhere)) {
      return open.read(locations.stream().map(places::resolve).toList(), options);
    }
    if (locations.size() > 1) {
      throw new QuireException("A list of files cannot hold a URL; use a glob, or UNION ALL");
    }
    return options.read(locations.get(0));
  }

  void write(Frame rows, String location, FileOptions options) {
    Format format = options.forWriting(location);
    String[] keys = options.partitionKeys().toArray(String[]::new);
    if (places.isElsewhere(location)) {
      if (keys.length > 0) {
        throw new Refusal("0A000", "PARTITION_BY needs a local folder");
      }
      rows.write(location, format);
    } else if (keys.length == 0) {
      rows.write(target(location), format);
    } else if (Files.exists(target(location)) && !options.flag("overwrite")) {
      throw new QuireException("'" + location + "' exists; add the option OVERWRITE to replace it");
    } else {
      rows.writePartitioned(target(location), format, keys);
    }
  }

  private static boolean isInJournal(Path file) {
    Path folder = file.getParent();
    try {
      return folder != null
          && Files.exists(folder)
          && String.valueOf(folder.toRealPath().getFileName()).equalsIgnoreCase(Journal.FOLDER);
    } catch (IOException e) {
      throw FileErrors.of("write", file, e);
    }
  }

  private Path target(String location) {
    Path file = places.resolveForWriting(location).toAbsolutePath();
    if (Files.exists(file.resolveSibling(Home.MARKER))
        || isInJournal(file)
        || (Files.exists(file.resolveSibling(Home.CATALOG))
            && String.valueOf(file.getFileName()).matches("(?is)quire\\..*"))) {
      throw new Refusal(
          "42501", "Cannot write '" + location + "': that place belongs to a database");
    }
    return file;
  }
}
