package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;
import quire.io.internal.volume.VolumeWriter;

/**
 * The one writer's hold on a database. A change writes and syncs new files, then renames one file
 * into place; before that rename nothing has changed, and after it everything has.
 */
public final class Committer implements AutoCloseable {
  private static final String LOCK = "quire.lock";
  static final String NEXT = "quire.next";
  private static final int LEAST_BACKLOG = 32;
  private static final int POLL_MILLIS = 10;

  private final Home home;
  private final Disk disk;
  private final Queue<Path> written = new ConcurrentLinkedQueue<>();
  private @Nullable Closeable lock;
  private final Set<String> newFolders = new LinkedHashSet<>();
  private Catalog state = Catalog.EMPTY;
  // The weight of the entries that the catalog does not hold yet.
  private long backlog;

  /** A change, which ends in {@link #commit} if there is anything to do. */
  @FunctionalInterface
  public interface Work<T> {
    T run(Catalog state) throws IOException;
  }

  /** Says that another writer has the lock. */
  static final class Busy extends QuireException {
    private static final long serialVersionUID = 1L;

    Busy(String message) {
      super(message);
    }
  }

  private Committer(Home home, Duration patience) {
    this.home = home;
    disk = home.disk();
    long start = System.nanoTime();
    try {
      lock = disk.lock(home.path().resolve(LOCK)).orElse(null);
      while (lock == null && Duration.ofNanos(System.nanoTime() - start).compareTo(patience) < 0) {
        LockSupport.parkNanos(POLL_MILLIS * 1_000_000L);
        Parallel.checkInterrupt();
        lock = disk.lock(home.path().resolve(LOCK)).orElse(null);
      }
    } catch (IOException e) {
      throw FileErrors.of("lock", home.path(), e);
    }
    if (lock == null) {
      throw new Busy(
          "The database "
              + home.path()
              + " has another writer, in this process or another; close that first");
    }
  }

  /** Takes the lock, waiting at most so long for it, and reads the state. */
  public static Committer open(Home home, Duration patience) {
    Committer committer = new Committer(home, patience);
    boolean ready = false;
    try {
      // The last writer may have died between a rename and its sync. Build only on what is durable.
      home.disk().sync(home.path());
      Journal.Replayed read = home.withStaged();
      if (read.state().hasJournal()) {
        home.disk().sync(committer.journal());
      }
      committer.adopt(read.state());
      committer.backlog = read.weight();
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
    DatabaseFolders.create(disk, home.path());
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
    try (Committer committer = new Committer(home, Duration.ZERO)) {
      if (!disk.exists(catalog)) {
        committer.rebase(Catalog.EMPTY);
      }
    }
  }

  Catalog state() {
    return state;
  }

  public Home home() {
    return home;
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
      abandon();
    }
  }

  private void abandon() {
    for (Path file = written.poll(); file != null; file = written.poll()) {
      deleteQuietly(file);
    }
    newFolders.clear();
  }

  /** Returns the state with all its history. */
  public Catalog archive() {
    return state.hasJournal() ? home.archive() : state;
  }

  /** Makes the folder for a table that takes a name beside these others, and returns its name. */
  public String createFolder(String table, List<TableDef> others) throws IOException {
    if (others.stream().anyMatch(other -> other.name().equals(table))) {
      throw new QuireException(
          "The database " + home.path() + " has a table '" + table + "' already");
    }
    Set<String> known = new HashSet<>(state.folders());
    known.addAll(newFolders);
    String name = DatabaseFolders.nameFor(table, known, others);
    if (known.contains(name)) {
      return name;
    }
    Path folder = home.path().resolve(name);
    Path marker = folder.resolve(Home.MARKER);
    if (disk.exists(folder)
        && !(disk.isFolder(folder) && List.of(Home.MARKER).containsAll(disk.list(folder)))) {
      throw new QuireException(
          "Cannot create the table '" + table + "': " + folder + " is in the way");
    }
    DatabaseFolders.create(disk, folder);
    disk.delete(marker);
    disk.write(marker, out -> {});
    written.add(marker);
    newFolders.add(name);
    return name;
  }

  /** Records the new folders by a change of their own, so that they can take volumes. */
  void keepNewFolders() throws IOException {
    if (!newFolders.isEmpty()) {
      Catalog added =
          new Catalog(
              state.sequence() + 1,
              0,
              List.of(),
              List.of(),
              List.of(),
              Map.of(),
              Set.copyOf(newFolders));
      commit(new JournalEntry(added, List.of(), List.of()), true);
      newFolders.clear();
    }
  }

  Set<String> newFolders() {
    return newFolders;
  }

  /** Writes a volume, or one for each piece of a large table. Several threads may. */
  public List<VolumePiece> write(TableDef table, Key key, Table rows) {
    return Pieces.of(rows).stream().map(piece -> volume(table, key, piece).whole()).toList();
  }

  private VolumeFile volume(TableDef table, Key key, Table rows) {
    String hint = table.text(key).replaceAll("[^A-Za-z0-9-]", "_");
    String name =
        hint.substring(0, Math.min(32, hint.length()))
            + "_"
            + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits())
            + ".isam";
    // A folder that is not in the catalog yet must be empty after a crash, or it would be in the
    // way.
    String folder = newFolders.contains(table.folder()) ? formerFolder(table) : table.folder();
    Path file = home.path().resolve(folder).resolve(name);
    written.add(file);
    try {
      disk.write(file, out -> VolumeWriter.write(rows, out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new VolumeFile(folder, name, rows.size(), table.dropped());
  }

  private String formerFolder(TableDef table) {
    return state.tables().stream()
        .filter(old -> old.id().equals(table.id()))
        .map(TableDef::folder)
        .findFirst()
        .orElseGet(() -> state.folders().iterator().next());
  }

  /** Deletes the volumes of this change that a later step of it has replaced. */
  void keepOnly(Set<String> volumes) {
    written.removeIf(
        file -> {
          String name = String.valueOf(file.getFileName());
          boolean replaced =
              DatabaseFolders.VOLUME_NAME.matcher(name).matches() && !volumes.contains(name);
          if (replaced) {
            deleteQuietly(file);
          }
          return replaced;
        });
  }

  /**
   * Makes a change visible.
   *
   * @param journaled whether it needs layout 2, as a part of several volumes does too. A database
   *     of layout 1 then moves in the same step.
   */
  public void commit(JournalEntry entry, boolean journaled) throws IOException {
    Catalog next = state.after(List.of(entry));
    Catalog added = entry.added();
    if (state.hasJournal()) {
      install(journal().resolve(Long.toString(added.sequence())), CatalogText.format(entry, true));
      backlog += entry.weight();
      adopt(next);
      // Waiting until the entries outweigh the catalog keeps the bytes for each change constant.
      if (backlog > LEAST_BACKLOG + state.weight()) {
        checkpoint();
      }
    } else if (journaled || !added.parts().stream().allMatch(Part::isWhole)) {
      rebase(next);
    } else if (entry.cleared().isEmpty()
        && added.definitions().isEmpty()
        && added.parts().stream().allMatch(part -> part.state() == Part.State.STAGED)) {
      install(
          home.path().resolve(Home.INSERT + added.sequence()), CatalogText.format(entry, false));
      adopt(next);
    } else {
      replaceCatalog(next);
    }
  }

  /** Forgets the versions before one, deletes the volumes that nothing needs, and counts those. */
  public int prune(ToLongFunction<Catalog> oldest) throws IOException {
    Catalog all = archive();
    Catalog kept = all.since(oldest.applyAsLong(all)).at(all.sequence() + 1, all.base());
    if (kept.hasJournal()) {
      rebase(kept);
    } else {
      replaceCatalog(kept);
    }
    try {
      return DatabaseFolders.sweep(home, kept);
    } catch (IOException e) {
      throw FileErrors.of("delete all files of the versions that were pruned from", home.path(), e);
    }
  }

  /** Starts the journal anew from a state with all its history. */
  private void rebase(Catalog all) throws IOException {
    Catalog next = all.at(all.sequence(), all.sequence());
    Path base = journal().resolve(next.base() + Journal.BASE);
    DatabaseFolders.create(disk, journal());
    disk.delete(base);
    written.add(base);
    disk.write(base, out -> out.write(text(next)));
    replaceCatalog(next);
  }

  private void replaceCatalog(Catalog next) throws IOException {
    List<Long> folded = home.inserts();
    install(home.path().resolve(Home.CATALOG), text(next.hasJournal() ? next.newest() : next));
    adopt(next);
    backlog = 0;
    folded.forEach(sequence -> deleteQuietly(home.path().resolve(Home.INSERT + sequence)));
  }

  /** Shortens the replay. The old catalog and the new one mean the same, so either may survive. */
  @SuppressWarnings("EmptyCatch")
  private void checkpoint() {
    Path catalog = home.path().resolve(Home.CATALOG);
    try {
      disk.rename(prepare(catalog, text(state)), catalog);
      disk.sync(home.path());
      backlog = 0;
    } catch (IOException e) {
      // The change is durable in the journal, and the next one tries again.
    }
  }

  private void adopt(Catalog next) {
    state = next.hasJournal() ? next.newest() : next;
  }

  private Path journal() {
    return home.path().resolve(Journal.FOLDER);
  }

  private static byte[] text(Catalog catalog) {
    return CatalogText.format(
        new JournalEntry(catalog, List.of(), List.of()), catalog.hasJournal());
  }

  /** Writes and syncs the content of a file beside it, under a name that nobody reads. */
  private Path prepare(Path target, byte[] content) throws IOException {
    Path next = target.resolveSibling(NEXT);
    disk.delete(next);
    try {
      disk.write(next, out -> out.write(content));
      disk.sync(next);
    } catch (IOException e) {
      deleteQuietly(next);
      throw e;
    }
    return next;
  }

  private void install(Path target, byte[] content) throws IOException {
    for (Path file : written) {
      disk.sync(file);
    }
    for (Path folder : written.stream().map(Path::getParent).distinct().toList()) {
      disk.sync(folder);
    }
    Path next = prepare(target, content);
    // From here on the files may be live, whatever the calls report.
    written.clear();
    boolean durable = false;
    try {
      disk.rename(next, target);
      disk.sync(requireNonNull(target.getParent()));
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
    abandon();
    IOUtils.closeQuietly(lock);
    lock = null;
  }
}
