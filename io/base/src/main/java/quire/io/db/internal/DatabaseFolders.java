package quire.io.db.internal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names, makes and clears out the folders of a database. */
final class DatabaseFolders {
  static final Pattern VOLUME_NAME = Pattern.compile("[\\w-]*_[0-9a-f]{16}\\.isam");

  private static final Pattern PLAIN_NAME =
      Pattern.compile("(?!(?i:con|prn|aux|nul|com\\d|lpt\\d)$)[A-Za-z0-9][\\w-]{0,63}");
  private static final Pattern ENTRY_NAME = Pattern.compile("(\\d{1,18})(\\.base)?");

  private DatabaseFolders() {}

  /** Returns the folder for a table, given all that were ever used and the other present tables. */
  static String nameFor(String table, Set<String> known, List<TableDef> others) {
    String name = table;
    // Folders must differ even where the file system ignores case. No plain name has a tilde.
    if (!PLAIN_NAME.matcher(table).matches()
        || known.stream().anyMatch(other -> other.equalsIgnoreCase(table) && !other.equals(table))
        || others.stream().anyMatch(other -> other.folder().equals(table))) {
      String safe = table.replaceAll("[^\\w-]", "_");
      name = safe.substring(0, Math.min(64, safe.length())) + "~" + (known.size() + 1);
    }
    return name;
  }

  /**
   * Makes folders from the top down. The last that exists may be a crashed run's, and not synced.
   */
  static void create(Disk disk, Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null) {
      return;
    }
    boolean missing = !disk.exists(folder);
    if (missing) {
      create(disk, parent);
      disk.createFolder(folder);
    }
    try {
      disk.sync(parent);
    } catch (AccessDeniedException e) {
      // A home folder, say, can lie in one that its owner may not open.
      if (missing) {
        throw e;
      }
    }
  }

  /** Deletes the entries and volumes that a new base does not need, and counts the volumes. */
  static int sweep(Home home, Catalog kept) throws IOException {
    Disk disk = home.disk();
    Path journal = home.path().resolve(Journal.FOLDER);
    for (String name : kept.hasJournal() ? disk.list(journal) : List.<String>of()) {
      Matcher entry = ENTRY_NAME.matcher(name);
      if (name.equals(Committer.NEXT)
          || (entry.matches() && Long.parseLong(entry.group(1)) != kept.sequence())) {
        disk.delete(journal.resolve(name));
      }
    }
    Set<String> used =
        kept.parts().stream()
            .flatMap(part -> part.volumes().stream())
            .map(VolumeFile::name)
            .collect(Collectors.toSet());
    Set<String> present = kept.tables().stream().map(TableDef::folder).collect(Collectors.toSet());
    int deleted = 0;
    for (String owned : kept.folders()) {
      Path folder = home.path().resolve(owned);
      for (String name :
          present.contains(owned) || disk.exists(folder) ? disk.list(folder) : List.<String>of()) {
        if (VOLUME_NAME.matcher(name).matches() && !used.contains(name)) {
          disk.delete(folder.resolve(name));
          deleted++;
        }
      }
    }
    return deleted;
  }
}
