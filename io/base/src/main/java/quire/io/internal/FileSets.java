package quire.io.internal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import quire.core.QuireException;

/** Finds the files that a folder or a glob stands for. */
public final class FileSets {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** The notes, programs, pictures and checksums that people keep beside their data. */
  private static final Pattern COMPANION =
      Pattern.compile(
          "(?i)(readme|licen[sc]e|copying|notice|notes?|change(s|log)|makefile|dockerfile)(\\.txt)?"
              + "|\\w*sums?(\\.txt)?|thumbs\\.db|.*_\\$folder\\$"
              + "|.*\\.(md|rst|pdf|html?|docx?|pptx?|png|jpe?g|gif|svg|py|ipynb|r|sql|sh|jsh|java"
              + "|class|jar|ya?ml|toml|ini|properties|schema|crc|md5|sha\\d+|sig|lock)");

  private FileSets() {}

  /**
   * Returns the files of a glob, or of a folder and those in it, sorted by name, and any other path
   * as it is. A folder that some format reads as a whole is such a path. {@linkplain #isHidden
   * Hidden} names are left out, and from a folder also what is plainly not data.
   *
   * @param any whether the caller knows the format, so that the names need not tell it
   */
  public static List<Path> expand(Path path, boolean any) {
    try {
      if (isGlob(path)) {
        return glob(path);
      }
      FileErrors.requireExists(path);
      return Files.isDirectory(path) && Providers.find(path).isEmpty()
          ? folder(path, any)
          : List.of(path);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("list", path, e);
    }
  }

  /** Returns the folder that a path's files are found below. */
  public static Path base(Path path) {
    // The folders that exist are taken literally, whatever their names hold.
    Path folder = path;
    while (folder != null && !Files.isDirectory(folder)) {
      folder = folder.getParent();
    }
    return folder == null ? Path.of("") : folder;
  }

  /**
   * Returns whether a name is that of a marker, a write under way or another file's description.
   */
  public static boolean isHidden(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.startsWith("~$")
        || name.endsWith(".meta");
  }

  private static boolean isGlob(Path path) {
    return !Files.exists(path) && WILDCARD.matcher(path.toString()).find();
  }

  private static List<Path> folder(Path folder, boolean any) throws IOException {
    List<Path> all = new Walk(inner -> true).below(folder, Integer.MAX_VALUE);
    if (all.isEmpty()) {
      throw new QuireException("There are no files in " + folder);
    }
    // Logs may be the data, but not where the names must tell the format.
    List<Path> data =
        all.stream()
            .filter(file -> !isCompanion(file) && (any || !file.toString().endsWith(".log")))
            .toList();
    if (!any && data.stream().anyMatch(file -> Providers.find(file).isPresent())) {
      for (Path file : data) {
        if (Providers.find(file).isEmpty()) {
          throw new QuireException(
              ("Cannot tell from its name whether %s is a part of the table in %s. Give the format"
                      + " to read it too, or choose files with a glob")
                  .formatted(file, folder));
        }
      }
    }
    return data.isEmpty() ? all : data;
  }

  /** Returns whether a name is plainly not that of data. */
  public static boolean isCompanion(String name) {
    return COMPANION.matcher(name).matches();
  }

  private static boolean isCompanion(Path file) {
    return isCompanion(String.valueOf(file.getFileName()))
        || (size(file) == 0 && Providers.find(file).isEmpty());
  }

  /** Returns the size of a regular file. Anything else gives -1, and its fault when it is read. */
  public static long size(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return found.isRegularFile() ? found.size() : -1;
    } catch (IOException e) {
      return -1;
    }
  }

  private static List<Path> glob(Path pattern) throws IOException {
    Path base = base(pattern);
    int literal = base.toString().isEmpty() ? 0 : base.getNameCount();
    Path rest = pattern.subpath(literal, pattern.getNameCount());
    String glob = rest.toString().replace(File.separatorChar, '/');
    PathMatcher matcher;
    try {
      matcher = base.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    } catch (PatternSyntaxException e) {
      throw new QuireException("There is no file " + pattern + ", nor is that a glob", e);
    }
    Predicate<Path> matches = file -> matcher.matches(base.relativize(file));
    List<Path> files =
        new Walk(matches)
            .below(base, glob.contains("**") ? Integer.MAX_VALUE : rest.getNameCount());
    if (files.isEmpty()) {
      throw new QuireException("There is no file " + pattern + ", and none matches it");
    }
    return files;
  }

  /** One search for files. */
  private static final class Walk {
    private final Predicate<Path> wanted;
    private final List<Path> found = new ArrayList<>();
    private final Set<Object> visited = new HashSet<>();

    Walk(Predicate<Path> wanted) {
      this.wanted = wanted;
    }

    List<Path> below(Path folder, int depth) throws IOException {
      visit(folder, depth);
      if (!found.isEmpty()) {
        Lakes.refuseAbove(folder);
      }
      return found;
    }

    private void visit(Path folder, int depth) throws IOException {
      Object key = Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
      Object real = key != null ? key : folder.toRealPath();
      if (!visited.add(real)) {
        throw new IOException("the link " + folder + " leads to a folder above it");
      }
      List<Path> entries;
      try (Stream<Path> listed = Files.list(folder)) {
        entries = listed.sorted().toList();
      }
      int before = found.size();
      for (Path entry : entries) {
        if (isHidden(String.valueOf(entry.getFileName()))) {
          continue;
        }
        boolean inner = Files.isDirectory(entry);
        if (wanted.test(entry) && (!inner || Providers.find(entry).isPresent())) {
          found.add(entry);
        } else if (inner && depth > 1) {
          visit(entry, depth - 1);
        } else if (inner && wanted.test(entry)) {
          // A glob that names a folder stands for the files in it.
          found.addAll(filesOf(entry));
        }
      }
      if (found.size() > before) {
        Lakes.refuseEntries(folder, entries);
      }
      visited.remove(real);
    }

    private static List<Path> filesOf(Path folder) throws IOException {
      return new Walk(file -> !isCompanion(file)).below(folder, Integer.MAX_VALUE);
    }
  }
}
