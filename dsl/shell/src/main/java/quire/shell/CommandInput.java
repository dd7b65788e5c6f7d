package quire.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.Folder;
import quire.io.Format;
import quire.io.Formats;
import quire.io.internal.FileErrors;
import quire.io.internal.FileSets;
import quire.io.internal.FormatProvider;
import quire.io.internal.Location;
import quire.io.internal.OptionTable;
import quire.io.internal.Providers;
import quire.io.internal.Streams;
import quire.io.internal.Urls;

/** What a command reads: files, folders, globs, URLs or standard input, with their options. */
final class CommandInput {
  /** The name of standard input, and of standard output. */
  static final String STANDARD = "-";

  /** Work on a local file. */
  @FunctionalInterface
  interface FileAction {
    void accept(FormatProvider provider, Path file) throws IOException;
  }

  /** One location. The provider of a remote folder is unknown until it has been fetched. */
  private record Part(String location, @Nullable FormatProvider provider) {
    boolean isLocal() {
      return !location.equals(STANDARD) && !Location.isUrl(location);
    }

    boolean takes(String option) {
      return provider != null
          && provider.options().containsKey(option)
          && !FormatFlags.FOR_WRITING.contains(option);
    }
  }

  private final List<Part> parts;
  private final Map<String, String> options;

  CommandInput(
      List<String> locations, @Nullable FormatProvider format, Map<String, String> options) {
    this.parts = locations.stream().map(location -> part(location, format)).toList();
    this.options = options;
  }

  private static Part part(String location, @Nullable FormatProvider format) {
    if (location.isEmpty()) {
      throw new QuireException("The path is empty");
    }
    if (format != null) {
      return new Part(location, format);
    }
    if (location.equals(STANDARD)) {
      return new Part(location, FormatFlags.provider("csv"));
    }
    if (Location.isUrl(location)) {
      return new Part(location, Providers.find(Path.of(location)).orElse(null));
    }
    List<Path> files = FileSets.expand(Path.of(location), false);
    if (Providers.find(files.get(0)).isEmpty()) {
      throw new QuireException(
          "Cannot tell the format of "
              + files.get(0)
              + " from its name; give one, as in --format csv");
    }
    return new Part(location, Providers.forAll(files));
  }

  /** Returns the options that no input takes. */
  Map<String, String> rest() {
    Map<String, String> rest = new LinkedHashMap<>(options);
    rest.keySet()
        .removeIf(
            name ->
                FormatFlags.isOfAllFormats(name)
                    || parts.stream().anyMatch(part -> part.takes(name)));
    return rest;
  }

  /** Reads the inputs as one frame, their columns matched by name. */
  Frame read() {
    return read(UnaryOperator.identity());
  }

  /** As {@link #read()}, with lists and structs as such unless a flag says otherwise. */
  Frame readNested() {
    options.putIfAbsent("nested", "true");
    return read();
  }

  /** As {@link #read()}, with a last word on each format. */
  Frame read(UnaryOperator<Format> given) {
    UnaryOperator<Format> adjust =
        format -> isNested() ? given.apply(format).nested() : given.apply(format);
    Part first = parts.get(0);
    Frame frame;
    if (parts.stream().allMatch(part -> part.isLocal() && part.provider == first.provider)) {
      // Read together, the files get the types that fit all of them, and the keys of their paths.
      List<Path> paths = parts.stream().map(part -> Path.of(part.location)).toList();
      frame = chosen(first, Frame.of(Formats.readAll(paths, folder(adjust.apply(format(first))))));
    } else {
      frame = read(first, adjust);
      Frame[] others = parts.stream().skip(1).map(part -> read(part, adjust)).toArray(Frame[]::new);
      frame = others.length == 0 ? frame : frame.combine(others);
    }
    String limit = options.get("limit");
    return limit == null ? frame : frame.head(OptionTable.number("--limit", limit));
  }

  private Frame read(Part part, UnaryOperator<Format> adjust) {
    if (part.location.equals(STANDARD)) {
      return chosen(part, Quire.read(STANDARD, adjust.apply(format(part))));
    }
    return chosen(
        part,
        Quire.read(
            part.location,
            folder(part.provider == null ? Folder.format() : adjust.apply(format(part)))));
  }

  private boolean isNested() {
    return Boolean.parseBoolean(options.get("nested"));
  }

  private Folder folder(Format files) {
    Folder folder = isNested() ? Folder.of(files).nested() : Folder.of(files);
    String name = options.get("file-column");
    folder = name == null ? folder : folder.fileColumn(name);
    return Boolean.parseBoolean(options.get("open-all")) ? folder.openAll() : folder;
  }

  private Frame chosen(Part part, Frame frame) {
    String columns = options.get("columns");
    return columns == null || part.takes("columns")
        ? frame
        : frame.select(columns.strip().split("\\s*,\\s*", -1));
  }

  private Format format(Part part) {
    Map<String, String> own = new LinkedHashMap<>(options);
    own.keySet().removeIf(name -> !part.takes(name));
    return requireNonNull(part.provider).format(own);
  }

  private static List<Path> files(Part part) {
    return FileSets.expand(Path.of(part.location), false);
  }

  /** Hands over each file that its format can open in place: not a stream, and not compressed. */
  void forEachFile(FileAction action) {
    for (Part part : parts) {
      if (part.isLocal()) {
        visit(part, files(part), action);
      } else if (Location.isUrl(part.location)) {
        Urls.read(
            part.location,
            paths -> {
              paths.forEach(path -> visit(part, FileSets.expand(path, false), action));
              return Cursor.of();
            });
      }
    }
  }

  private static void visit(Part part, List<Path> files, FileAction action) {
    for (Path file : files) {
      try {
        if (!Streams.isCompressed(file)) {
          action.accept(part.provider == null ? Providers.forPath(file) : part.provider, file);
        }
      } catch (IOException | UncheckedIOException e) {
        throw FileErrors.of("read", file, e);
      }
    }
  }
}
