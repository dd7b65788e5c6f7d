package quire.io.internal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import quire.core.QuireException;

/** Finds the files that a folder or a glob stands for. */
public final class FileSets {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private FileSets() {}

  /**
   * Returns the files of a glob or a folder, sorted by name, and any other path as it is. A folder
   * that some format reads as a whole is such a path. Names that start with a point or an
   * underscore are left out, and so are descriptions of other files ({@code .meta}).
   *
   * @param any whether a folder stands for all its files, or only those of a known extension
   */
  public static List<Path> expand(Path path, boolean any) {
    try {
      if (!Files.exists(path) && WILDCARD.matcher(path.toString()).find()) {
        return glob(path);
      }
      FileErrors.requireExists(path);
      if (!Files.isDirectory(path) || Providers.find(path).isPresent()) {
        return List.of(path);
      }
      List<Path> all = walk(path, 1);
      List<Path> known =
          all.stream().filter(file -> any || Providers.find(file).isPresent()).toList();
      if (all.isEmpty()) {
        throw new QuireException(
            "There are no files in %s itself. The glob %s takes those in its folders"
                .formatted(path, path + File.separator + "**"));
      }
      return known.isEmpty() ? all : known;
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("list", path, e);
    }
  }

  private static List<Path> glob(Path pattern) throws IOException {
    // The folders that exist are taken literally, whatever their names hold.
    Path parent = pattern.getParent();
    while (parent != null && !Files.isDirectory(parent)) {
      parent = parent.getParent();
    }
    Path base = parent == null ? Path.of("") : parent;
    Path rest = pattern.subpath(parent == null ? 0 : parent.getNameCount(), pattern.getNameCount());
    String glob = rest.toString().replace(File.separatorChar, '/');
    PathMatcher matcher;
    try {
      matcher = base.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw new QuireException("There is no file " + pattern + ", nor is that a glob", e);
    }
    List<Path> files =
        walk(base, glob.contains("**") ? Integer.MAX_VALUE : rest.getNameCount()).stream()
            .filter(file -> matcher.matches(base.relativize(file)))
            .toList();
    if (files.isEmpty()) {
      throw new QuireException("There is no file " + pattern + ", and none matches it");
    }
    return files;
  }

  private static List<Path> walk(Path folder, int depth) throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = String.valueOf(entry.getFileName());
        if (name.startsWith(".") || name.startsWith("_") || name.endsWith(".meta")) {
          continue;
        }
        if (!Files.isDirectory(entry)) {
          files.add(entry);
        } else if (depth > 1) {
          files.addAll(walk(entry, depth - 1));
        }
      }
    }
    return files;
  }
}
