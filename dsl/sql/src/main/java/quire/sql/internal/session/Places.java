package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.io.internal.FileErrors;
import quire.io.internal.Location;

/** Turns the paths in statements into files, and keeps a confined session inside its folder. */
final class Places {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");

  private final @Nullable Path base;
  private final boolean confined;

  /**
   * Creates the places of a session.
   *
   * @param base what paths are relative to, if not the working directory. A confined session with
   *     none has no files.
   */
  Places(@Nullable Path base, boolean confined) {
    this.base = base == null ? null : base.toAbsolutePath().normalize();
    this.confined = confined;
  }

  boolean isConfined() {
    return confined;
  }

  /** Returns whether a location is a URL, or the standard input or output, that may be used. */
  boolean isElsewhere(String location) {
    boolean elsewhere = Location.isUrl(location) || location.equals("-");
    if (elsewhere && confined) {
      throw outside(location);
    }
    return elsewhere;
  }

  /**
   * Returns the path of a file, folder or glob. If confined, nothing that it stands for is outside.
   */
  Path resolve(String location) {
    if (location.isEmpty()) {
      throw new QuireException("The path is empty");
    }
    try {
      return check(base == null ? Path.of(location) : base.resolve(location), location);
    } catch (InvalidPathException e) {
      throw new QuireException("'" + location + "' is not a path: " + e.getReason(), e);
    }
  }

  /**
   * As {@link #resolve}. What is replaced is first written beside its place, so that must be inside
   * too.
   */
  Path resolveForWriting(String location) {
    Path path = resolve(location);
    try {
      if (confined && Files.exists(path) && Files.isSameFile(path, requireNonNull(base))) {
        throw outside(location);
      }
    } catch (IOException e) {
      throw FileErrors.of("write", location, e);
    }
    return path;
  }

  /** As {@link #resolve}, for a path that a message calls {@code name}. */
  Path check(Path given, String name) {
    if (!confined) {
      return given;
    }
    // The path that is opened has no "..", so it means the same with links as without.
    Path path = given.toAbsolutePath().normalize();
    try {
      Path start = base == null || path.startsWith(base) ? base : base.toRealPath();
      if (start == null || !path.startsWith(start)) {
        throw outside(name);
      }
      List<String> steps = new ArrayList<>();
      for (int i = start.getNameCount(); i < path.getNameCount(); i++) {
        steps.add(path.getName(i).toString());
      }
      new Search(start.toRealPath(), name).follow(start, steps);
      return path;
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("list", name, e);
    }
  }

  static Refusal outside(String name) {
    return new Refusal(
        "42501", "This connection is confined to its folder, and '" + name + "' leads out of it");
  }

  /** Looks at every link that reading or writing a path could follow, before that is begun. */
  private static final class Search {
    private final Path root;
    private final String name;
    private final Set<Path> searched = new HashSet<>();

    Search(Path root, String name) {
      this.root = root;
      this.name = name;
    }

    void follow(Path place, List<String> steps) throws IOException {
      requireInside(place);
      if (!Files.isDirectory(place)) {
        return;
      }
      if (steps.isEmpty()) {
        everything(place);
        return;
      }
      String step = steps.get(0);
      List<String> rest = steps.subList(1, steps.size());
      follow(place.resolve(step), rest);
      if (WILDCARD.matcher(step).find() && !Files.isDirectory(place.resolve(step))) {
        // A glob of several steps looks into every folder, whatever its first step matches.
        for (Path entry : entries(place, rest.isEmpty() && !step.contains("**") ? step : "*")) {
          everything(entry);
        }
      }
    }

    private void everything(Path place) throws IOException {
      requireInside(place);
      if (Files.isDirectory(place) && searched.add(place.toRealPath())) {
        for (Path entry : entries(place, "*")) {
          everything(entry);
        }
      }
    }

    private static List<Path> entries(Path folder, String glob) throws IOException {
      Parallel.checkInterrupt();
      List<Path> entries = new ArrayList<>();
      try (DirectoryStream<Path> listed = Files.newDirectoryStream(folder, glob)) {
        listed.forEach(entries::add);
      } catch (PatternSyntaxException notAGlob) {
        return entries(folder, "*");
      }
      return entries;
    }

    /** A link that leads nowhere counts as outside, so that no answer tells what exists there. */
    private void requireInside(Path place) throws IOException {
      for (Path file : List.of(place, Path.of(place + ".meta"))) {
        boolean ours = file.equals(place) || !Files.isDirectory(place);
        if (ours
            && Files.isSymbolicLink(file)
            && !(Files.exists(file) && file.toRealPath().startsWith(root))) {
          throw outside(name);
        }
      }
    }
  }
}
