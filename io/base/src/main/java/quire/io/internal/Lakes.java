package quire.io.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import quire.core.QuireException;

/** Refuses the folders of table formats, which keep the files of deleted rows among the others. */
public final class Lakes {
  private static final Map<String, Pattern> LOGS =
      Map.of(
          "a Delta Lake", Pattern.compile("(^|/)_delta_log/"),
          "an Iceberg", Pattern.compile("(^|/)metadata/[^/]*\\.metadata\\.json(\\.gz)?$"),
          "a Hudi", Pattern.compile("(^|/)\\.hoodie/"));

  private static final List<String> FOLDERS = List.of("_delta_log", "metadata", ".hoodie");

  private Lakes() {}

  /** Throws if one of the paths below a folder is in the log of a table. */
  static void refuse(Object folder, List<String> paths) {
    LOGS.forEach(
        (kind, log) -> {
          if (paths.stream().anyMatch(path -> log.matcher(path).find())) {
            throw new QuireException(
                ("Cannot use %s as a folder of files: it is %s table, and also holds rows that were removed."
                        + " Export the table with a program that reads its log")
                    .formatted(folder, kind));
          }
        });
  }

  /** Throws if these entries of a folder make it a table. */
  public static void refuseEntries(Path folder, List<Path> entries) throws IOException {
    for (Path entry : entries) {
      String name = String.valueOf(entry.getFileName());
      if (FOLDERS.contains(name) && Files.isDirectory(entry)) {
        refuse(folder, List.of(name + "/"));
        try (Stream<Path> inside = Files.list(entry)) {
          refuse(folder, inside.map(file -> name + "/" + file.getFileName()).toList());
        }
      }
    }
  }

  /** Throws if a folder is a partition of a table, or holds its data. */
  static void refuseAbove(Path folder) throws IOException {
    Path inner = folder.toRealPath();
    for (Path outer = inner.getParent();
        outer != null && String.valueOf(inner.getFileName()).matches("data|.+=.*");
        inner = outer, outer = outer.getParent()) {
      refuseEntries(outer, FOLDERS.stream().map(outer::resolve).toList());
    }
  }
}
