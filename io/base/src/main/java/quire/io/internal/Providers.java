package quire.io.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import quire.core.QuireException;
import quire.core.internal.runtime.Once;
import quire.io.Format;

/** Finds the format of a file by its name. */
public final class Providers {
  private static final Map<String, String> ARTIFACTS =
      Map.of(
          ".h5 .hdf5 .hdf",
          "quire-hdf5",
          ".parquet",
          "quire-parquet",
          ".xlsx .xlsm .xls .xlsb",
          "quire-excel",
          ".orc",
          "quire-orc",
          ".arrow .feather",
          "quire-arrow",
          ".json .jsonl .ndjson .geojson .cbor",
          "quire-json");
  private static final Once<List<FormatProvider>> ALL =
      new Once<>(
          () ->
              ServiceLoader.load(FormatProvider.class, FormatProvider.class.getClassLoader())
                  .stream()
                  .map(ServiceLoader.Provider::get)
                  .toList());

  private static final Map<String, FormatProvider> REGISTERED = new ConcurrentSkipListMap<>();

  private record Registered(List<String> extensions, Format only) implements FormatProvider {
    @Override
    public Format format(Map<String, String> options) {
      return only;
    }
  }

  private Providers() {}

  /**
   * Returns the providers on the class path, and then those of the formats that users have added.
   */
  public static List<FormatProvider> all() {
    return REGISTERED.isEmpty()
        ? ALL.get()
        : Stream.concat(ALL.get().stream(), REGISTERED.values().stream()).toList();
  }

  /** Adds a user's format, in the place of any other user's with that ending. */
  public static void register(String extension, Format format) {
    String ending = extension.toLowerCase(Locale.ROOT);
    if (!ending.matches("\\.\\w+")) {
      throw new QuireException(
          "An extension is a point and a word, such as .ini, and '" + extension + "' is not one");
    }
    if (Streams.isCompressed(Path.of("file" + ending))
        || ALL.get().stream().anyMatch(provider -> provider.extensions().contains(ending))) {
      throw new QuireException(
          "The ending " + ending + " is taken; give the format to read and write as an argument");
    }
    REGISTERED.put(ending, new Registered(List.of(ending), format));
  }

  /** Returns the provider of a file, which may be compressed, or of a folder that is one table. */
  public static Optional<FormatProvider> find(Path path) {
    String name = Streams.plainName(path.toString()).toLowerCase(Locale.ROOT);
    boolean folder = Files.isDirectory(path);
    return all().stream()
        .filter(
            provider ->
                folder
                    ? provider.readsFolder(path)
                    : provider.extensions().stream().anyMatch(name::endsWith))
        .findFirst();
  }

  /** Returns the first extension of the provider that has formats of this one's class, if any. */
  public static String extensionOf(Format format) {
    return all().stream()
        .filter(provider -> !provider.extensions().isEmpty())
        // One class of a user's may serve several endings.
        .sorted(
            Comparator.comparing(
                provider -> !(provider instanceof Registered own && own.only.equals(format))))
        .filter(provider -> provider.format(Map.of()).getClass().equals(format.getClass()))
        .map(provider -> provider.extensions().get(0))
        .findFirst()
        .orElse("");
  }

  /** Returns the one provider of some files, or throws. */
  public static FormatProvider forAll(List<Path> files) {
    FormatProvider first = forPath(files.get(0));
    for (Path file : files) {
      if (forPath(file) != first) {
        throw new QuireException(
            "%s and %s are of different formats; choose files with a glob, such as *.csv"
                .formatted(files.get(0), file));
      }
    }
    return first;
  }

  /** Throws if a name that no provider takes has the ending of a module that is missing. */
  public static void requireModule(String name, String what) {
    ARTIFACTS.forEach(
        (extensions, artifact) -> {
          if (Stream.of(extensions.split(" ")).anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
            throw new QuireException(what + " needs the dependency dev.quire:" + artifact);
          }
        });
  }

  /** Returns the provider of a file or folder, or throws, naming the artifact that has it. */
  public static FormatProvider forPath(Path path) {
    Optional<FormatProvider> found = find(path);
    if (found.isPresent()) {
      return found.get();
    }
    requireModule(Streams.plainName(path.toString()), "The format of " + path);
    List<String> known =
        all().stream().flatMap(provider -> provider.extensions().stream()).sorted().toList();
    throw new QuireException(
        "Cannot tell the format of "
            + path
            + " from its name. Give a format, or use one of "
            + known);
  }
}
