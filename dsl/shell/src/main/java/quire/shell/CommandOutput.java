package quire.shell;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.Format;
import quire.io.Formats;
import quire.io.internal.FileErrors;
import quire.io.internal.FormatProvider;
import quire.io.internal.Location;
import quire.io.internal.Storage;
import quire.io.internal.Streams;

/** Where a command writes a table: a file, a URL or standard output. */
record CommandOutput(String location, Format format) {
  /** Returns an output with options from the command line, and refuses those that it lacks. */
  static CommandOutput of(
      String location, @Nullable String extension, Map<String, String> options) {
    return of(location, extension, options, Map.of());
  }

  /** As {@link #of(String, String, Map)}, with keys that the format checks for itself. */
  static CommandOutput of(
      String location,
      @Nullable String extension,
      Map<String, String> options,
      Map<String, String> keys) {
    FormatProvider provider = provider(location, extension);
    for (String option : options.keySet()) {
      if (FormatFlags.FOR_READING.contains(option) || !provider.options().containsKey(option)) {
        throw new QuireException(
            "The option " + option + " applies neither to the input nor to the output");
      }
    }
    Map<String, String> all = new LinkedHashMap<>(options);
    all.putAll(keys);
    if ("tsv".equalsIgnoreCase(extension)) {
      all.putIfAbsent("delimiter", "tab");
    }
    return new CommandOutput(location, provider.format(all));
  }

  /** Returns the provider of an output's format. */
  static FormatProvider provider(String location, @Nullable String extension) {
    String name = extension == null && location.equals(CommandInput.STANDARD) ? "csv" : extension;
    return name == null ? provider(location) : FormatFlags.provider(name);
  }

  // By the name alone, whatever is there now.
  private static FormatProvider provider(String location) {
    String name = Streams.plainName(location).replaceFirst("/+$", "");
    if (!name.matches("(?s).*\\.[^./]+")) {
      throw new QuireException(
          "Cannot tell the format of " + location + " from its name; give one, as in --to csv");
    }
    return FormatFlags.provider(name.substring(name.lastIndexOf('.')));
  }

  /** Throws if there is something at a location. */
  static void requireFree(String location) {
    if (!location.equals(CommandInput.STANDARD) && exists(location)) {
      throw new QuireException(location + " exists; add --force to write to it");
    }
  }

  private static boolean exists(String location) {
    if (!Location.isUrl(location)) {
      return Files.exists(Path.of(location));
    }
    Location url = Location.parse(location);
    Storage storage = url.storage();
    try {
      return storage == null ? Files.exists(url.path("")) : !storage.list(url.base()).isEmpty();
    } catch (FileNotFoundException | NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw FileErrors.of("write", location, e);
    }
  }

  /** Writes a folder partitioned by some columns, or with none, as {@link #write(Cursor)} does. */
  void write(Cursor cursor, List<String> keys) {
    if (keys.isEmpty()) {
      write(cursor);
    } else {
      Formats.writePartitioned(cursor, location, format, keys.toArray(String[]::new));
    }
  }

  void write(Cursor cursor) {
    if (location.equals(CommandInput.STANDARD)) {
      Formats.write(cursor, Stdout.checked(), format);
    } else {
      Formats.write(cursor, location, format);
    }
  }
}
