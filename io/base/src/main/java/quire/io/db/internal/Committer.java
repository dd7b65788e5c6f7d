package quire.io.db.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.volume.VolumeWriter;

/**
 * The one writer's hold on a database. A change writes and syncs new files, then renames one file
 * into place; before that rename nothing has changed, and after it everything has.
 */
public final class Committer implements AutoCloseable {
  private static final String LOCK = "quire.lock";
  private static final String NEXT = "quire.next";
  private static final Pattern VOLUME_NAME = Pattern.compile("[\\w-]*_[0-9a-f]{16}\\.isam");

  private final Home home;
  private final Disk disk;
  private final Queue<Path> written = new ConcurrentLinkedQueue<>();
  private @Nullable Closeable lock;
  private Catalog state = Catalog.EMPTY;

  /** A change, which ends in {@link #commit} or {@link #stage} if there is anything to do. */
  @FunctionalInterface
  public interface Work<T> {
    T run(Catalog state) throws IOException;
  }

  private Committer(Home home) {
    this.home = home;
    disk = home.disk();
    try {
      lock = disk.lock(home.path().resolve(LOCK)).orElse(null);
    } catch (IOException e) {
      throw FileErrors.of("lock", home.path(), e);
    }
    if (lock == null) {
      throw new QuireException(
          "The database "
              + home.path()
              + " has another writer, in this process or another; close that first");
    }
  }

  /** Takes the lock, and reads the state. */
  public static Committer open(Home home) {
    Committer committer = new Committer(home);
    boolean ready = false;
    try {
      // The last writer may have died between a rename and its sync. Build only on what is durable.
      home.disk().sync(home.path());
      committer.state = home.state();
      ready = true;
      return committer;
    } catch (IOException e) {
      throw FileErrors.of("open", home.path(), e);
    } finally {
      if (!ready) {
        committer.close();
      }
    }
  }

  /** Makes an empty database, unless there is one. */
  public static void create(Home home) throws IOException {
    Disk disk = home.disk();
    Path catalog = home.path().resolve(Home.CATALOG);
    if (disk.exists(home.path()) && !disk.isFolder(home.path())) {
      throw new QuireException(home.path() + " is a file, and a database is a folder");
    }
    if (disk.exists(catalog)) {
      return;
    }
    createFolder(disk, home.path());
    for (String name : disk.list(home.path())) {
      Path inner = home.path().resolve(name);
      if (name.equals(Home.MARKER)) {
        throw new QuireException(home.path() + " is a table; its database is the folder above");
      }
      if (disk.isFolder(inner)
          && Files.exists(inner.resolve(Home.MARKER))
          && !disk.exists(catalog)) {
        throw new QuireException(
            home.path()
                + " holds the table folder "
                + name
                + ", but its "
                + Home.CATALOG
                + " is missing");
      }
    }
    try (Committer committer = new Committer(home)) {
      if (!disk.exists(catalog)) {
        committer.install(Home.CATALOG, Catalog.EMPTY);
      }
    }
  }

  /**
   * Makes folders from the top down. The last that exists may be a crashed run's, and not synced.
   */
  private static void createFolder(Disk disk, Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent == null) {
      return;
    }
    boolean missing = !disk.exists(folder);
    if (missing) {
      createFolder(disk, parent);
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

  public synchronized boolean isOpen() {
    return lock != null;
  }

  /** Runs a change. If it fails before its rename, the files that it wrote are removed. */
  public synchronized <T> T change(String verb, Work<T> work) {
    if (lock == null) {
      throw new QuireException("This writer of " + home.path() + " is closed; open a new one");
    }
    try {
      return work.run(state);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of(verb, home.path(), e);
    } finally {
      for (Path file = written.poll(); file != null; file = written.poll()) {
        deleteQuietly(file);
      }
    }
  }

  /** Makes the folder of a new table. */
  public void createFolder(TableDef table) throws IOException {
    Path folder = home.folder(table);
    Path marker = folder.resolve(Home.MARKER);
    if (disk.exists(folder)
        && !(disk.isFolder(folder) && List.of(Home.MARKER).containsAll(disk.list(folder)))) {
      throw new QuireException(
          "Cannot create the table '" + table.name() + "': " + folder + " is in the way");
    }
    createFolder(disk, folder);
    disk.delete(marker);
    disk.write(marker, out -> {});
    written.add(marker);
  }

  /** Writes a volume and returns its name. Several threads may. */
  public String write(TableDef table, Key key, Table rows) {
    String hint = table.text(key).replaceAll("[^A-Za-z0-9-]", "_");
    String name =
        hint.substring(0, Math.min(32, hint.length()))
            + "_"
            + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits())
            + ".isam";
    Path file = home.folder(table).resolve(name);
    written.add(file);
    try {
      disk.write(file, out -> VolumeWriter.write(rows, out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return name;
  }

  /** Adds staged volumes in a record of their own, whose size does not grow with the database. */
  public void stage(List<Part> parts) throws IOException {
    Catalog next = state.exchange(List.of(), parts);
    install(
        Home.INSERT + next.sequence(), new Catalog(next.sequence(), List.of(), List.of(), parts));
    state = next;
  }

  /** Replaces the catalog. */
  public void commit(Catalog next) throws IOException {
    List<Long> folded = home.inserts();
    install(Home.CATALOG, next);
    state = next;
    folded.forEach(sequence -> deleteQuietly(home.path().resolve(Home.INSERT + sequence)));
  }

  /** Deletes the volumes that the catalog does not name, and returns how many there were. */
  public int sweep() throws IOException {
    Set<String> used = state.parts().stream().map(Part::file).collect(Collectors.toSet());
    int deleted = 0;
    for (TableDef table : state.tables()) {
      for (String name : disk.list(home.folder(table))) {
        if (VOLUME_NAME.matcher(name).matches() && !used.contains(name)) {
          disk.delete(home.folder(table).resolve(name));
          deleted++;
        }
      }
    }
    return deleted;
  }

  private void install(String name, Catalog content) throws IOException {
    Path next = home.path().resolve(NEXT);
    for (Path file : written) {
      disk.sync(file);
    }
    for (Path folder : written.stream().map(Path::getParent).distinct().toList()) {
      disk.sync(folder);
    }
    disk.delete(next);
    written.add(next);
    disk.write(next, out -> out.write(CatalogText.format(content)));
    disk.sync(next);
    // From here on the files may be live, whatever the calls report.
    written.clear();
    boolean durable = false;
    try {
      disk.rename(next, home.path().resolve(name));
      disk.sync(home.path());
      durable = true;
    } catch (IOException e) {
      throw new QuireException(
          "A change to %s was made wholly or not at all, but which is unknown (%s). This writer is closed; see the status and history"
              .formatted(home.path(), e),
          e);
    } finally {
      if (!durable) {
        close();
      }
    }
  }

  @SuppressWarnings("EmptyCatch")
  private void deleteQuietly(Path file) {
    try {
      disk.delete(file);
    } catch (IOException e) {
      // Nothing refers to it, and a prune will remove it.
    }
  }

  @Override
  public synchronized void close() {
    IOUtils.closeQuietly(lock);
    lock = null;
  }
}
