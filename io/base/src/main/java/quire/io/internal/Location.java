package quire.io.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.core.internal.function.text.Regexes;
import quire.core.internal.store.Region;

/**
 * A place that a URL or a plain path names, and an optional filter of the files below it.
 *
 * @param storage the file system, or null for the local one
 * @param base a local path, or a URL of the storage
 * @param filter what a file's path below the base must match
 */
public record Location(@Nullable Storage storage, String base, @Nullable Pattern filter) {
  // A scheme has two letters or more, so that a Windows drive is not taken for one.
  private static final Pattern URL =
      Pattern.compile("(?is)(?:([a-z][a-z0-9+.-]+)://([^/]*)|file:(?=/))(.*)");

  private static final Pattern ANY_FOLDER = Pattern.compile("\\^?(\\.\\*)?\\\\?/");

  /** Returns whether this text starts with a scheme. */
  public static boolean isUrl(String text) {
    return URL.matcher(text).matches();
  }

  /** Parses a URL or a path, either followed by an optional {@code :regex}. */
  public static Location parse(String text) {
    if (text.isEmpty()) {
      throw new QuireException("The path is empty");
    }
    Matcher url = URL.matcher(text);
    if (!url.matches()) {
      return local(text, UnaryOperator.identity());
    }
    String scheme = Objects.requireNonNullElse(url.group(1), "file").toLowerCase(Locale.ROOT);
    String host = Objects.requireNonNullElse(url.group(2), "");
    String rest = url.group(3).isEmpty() ? "/" : url.group(3);
    if (scheme.equals("nfs") || scheme.equals("file")) {
      if (!host.isEmpty() && !host.equalsIgnoreCase("localhost")) {
        throw new QuireException(
            "%s names the host '%s', but %s: takes a mounted path, as in %3$s:///data/run"
                .formatted(text, host, scheme));
      }
      return local(rest, scheme.equals("file") ? Location::unescape : UnaryOperator.identity());
    }
    int colon = rest.indexOf(':');
    return new Location(
        storage(scheme, text),
        scheme + "://" + host + (colon < 0 ? rest : rest.substring(0, colon)),
        colon < 0 ? null : regex(rest.substring(colon + 1)));
  }

  /** A local name may hold colons itself: the filter starts after the first part that exists. */
  private static Location local(String text, UnaryOperator<String> toPath) {
    int first = text.indexOf(':');
    if (first <= 0 || new File(toPath.apply(text)).exists()) {
      return new Location(null, toPath.apply(text), null);
    }
    int colon = first;
    while (colon >= 0 && !new File(toPath.apply(text.substring(0, colon))).exists()) {
      colon = text.indexOf(':', colon + 1);
    }
    colon = Math.max(colon, first);
    return new Location(
        null, toPath.apply(text.substring(0, colon)), regex(text.substring(colon + 1)));
  }

  private static String unescape(String path) {
    try {
      return new File(new URI("file://" + path)).getPath();
    } catch (URISyntaxException | IllegalArgumentException typedByHand) {
      return path;
    }
  }

  private static @Nullable Pattern regex(String text) {
    try {
      return text.isEmpty() ? null : Regexes.compile(text);
    } catch (PatternSyntaxException e) {
      throw new QuireException(
          "The filter '" + text + "' is not a regular expression: " + e.getDescription(), e);
    }
  }

  private static Storage storage(String scheme, String url) {
    for (Storage storage : ServiceLoader.load(Storage.class, Storage.class.getClassLoader())) {
      if (storage.scheme().equals(scheme)) {
        return storage;
      }
    }
    throw new QuireException(
        scheme.equals("hdfs")
            ? url + " needs the dependency dev.quire:quire-hdfs"
            : url + " has an unknown scheme. The schemes are file, nfs and hdfs");
  }

  /**
   * Returns the sorted paths, below the base, of the files that match. A base that is a file gives
   * one empty path, whatever the filter.
   *
   * @throws QuireException if the base is missing, or no file matches
   */
  public List<String> files() {
    List<String> all;
    try {
      all = storage != null ? storage.list(base) : walk(path(""));
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("list", base, e);
    }
    if (all.isEmpty()) {
      throw new QuireException("There are no files in " + base);
    }
    List<String> matching = all.stream().filter(this::matches).sorted().toList();
    if (matching.isEmpty()) {
      throw new QuireException(
          "No file in %s matches the filter '%s', which must match a whole path. The paths are %s"
              .formatted(base, filter, Names.list(all.stream().sorted().toList())));
    }
    return matching;
  }

  // ".*/part-1" takes the top level as well. Other filters see no leading slash, or "[^_].*" would
  // take "_SUCCESS".
  private boolean matches(String file) {
    return filter == null
        || file.isEmpty()
        || filter.matcher(file).matches()
        || (ANY_FOLDER.matcher(filter.pattern()).lookingAt()
            && filter.matcher("/" + file).matches());
  }

  private static List<String> walk(Path folder) throws IOException {
    FileErrors.requireExists(folder);
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          // A broken link stays in, so that it is an error and not a file quietly left out.
          .filter(path -> Files.isRegularFile(path) || !Files.exists(path))
          .map(path -> folder.relativize(path).toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }

  /** Returns the full path or URL of one of the {@link #files}. */
  public String name(String file) {
    return file.isEmpty() || base.endsWith("/") ? base + file : base + "/" + file;
  }

  /** Returns the path of one of the {@link #files} of a local base. */
  public Path path(String file) {
    try {
      return Path.of(name(file));
    } catch (InvalidPathException e) {
      throw new QuireException("'" + name(file) + "' is not a path: " + e.getReason(), e);
    }
  }

  /** Returns the bytes of one of the {@link #files}: mapped, or first copied to scratch. */
  public Region region(String file) {
    try {
      if (storage == null) {
        return Region.map(path(file));
      }
      try (InputStream in = storage.open(name(file))) {
        return Region.copyOf(name(file), in);
      }
    } catch (IOException e) {
      throw FileErrors.of("read", name(file), e);
    }
  }
}
