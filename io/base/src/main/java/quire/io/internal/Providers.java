package quire.io.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.QuireException;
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
  private static final Iterator<FormatProvider> UNSEEN =
      ServiceLoader.load(FormatProvider.class, FormatProvider.class.getClassLoader()).iterator();
  private static final List<FormatProvider> SEEN = new ArrayList<>();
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
   * Jars are opened, and providers loaded, only as far as the stream is read.
   */
  public static Stream<FormatProvider> all() {
    return Stream.concat(onClassPath(), REGISTERED.values().stream());
  }

  private static Stream<FormatProvider> onClassPath() {
    return IntStream.iterate(0, Providers::exists, i -> i + 1).mapToObj(Providers::seen);
  }

  private static synchronized boolean exists(int index) {
    if (index == SEEN.size() && UNSEEN.hasNext()) {
      SEEN.add(UNSEEN.next());
    }
    return index < SEEN.size();
  }

  private static synchronized FormatProvider seen(int index) {
    return SEEN.get(index);
  }

  /** Returns the provider of an extension, which is given without its point. */
  public static Optional<FormatProvider> named(String extension) {
    String ending = "." + extension.toLowerCase(Locale.ROOT);
    return all().filter(provider -> provider.extensions().contains(ending)).findFirst();
  }

  /** Returns every extension, without its point, in order. */
  public static List<String> names() {
    return all()
        .flatMap(provider -> provider.extensions().stream())
        .map(ending -> ending.substring(1))
        .sorted()
        .toList();
  }

  /** Adds a user's format, in the place of any other user's with that ending. */
  public static void register(String extension, Format format) {
    String ending = extension.toLowerCase(Locale.ROOT);
    if (!ending.matches("\\.\\w+")) {
      throw new QuireException(
          "An extension is a point and a word, such as .ini, and '" + extension + "' is not one");
    }
    if (Streams.isCompressed(Path.of("file" + ending))
        || onClassPath().anyMatch(provider -> provider.extensions().contains(ending))) {
      throw new QuireException(
          "The ending " + ending + " is taken; give the format to read and write as an argument");
    }
    REGISTERED.put(ending, new Registered(List.of(ending), format));
  }

  /** Returns the provider of a file, which may be compressed, or of a folder that is one table. */
  public static Optional<FormatProvider> find(Path path) {
    String name = Streams.plainName(path.toString()).toLowerCase(Locale.ROOT);
    boolean folder = Files.isDirectory(path);
    return all()
        .filter(
            provider ->
                folder
                    ? provider.readsFolder(path)
                    : provider.extensions().stream().anyMatch(name::endsWith))
        .findFirst();
  }

  /** Returns the first extension of the provider that has formats of this one's class, if any. */
  public static String extensionOf(Format format) {
    return all()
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
        all().flatMap(provider -> provider.extensions().stream()).sorted().toList();
    throw new QuireException(
        "Cannot tell the format of "
            + path
            + " from its name. Give a format, or use one of "
            + known);
  }
}
