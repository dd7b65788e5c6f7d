package quire.io.db.internal;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;

/**
 * Reads the state of a database from its catalog and the entries after it. It takes no lock: a read
 * that a prune or a migration overtakes starts again.
 *
 * @param place the database's folder, for messages
 */
public record Journal(String place, Source source) {
  public static final String FOLDER = "quire.journal";
  static final String BASE = ".base";

  /** Gives the bytes of a file by its path within the database, or null if there is none. */
  @FunctionalInterface
  public interface Source {
    byte @Nullable [] read(String path) throws IOException;
  }

  /** A state, and the weight of the entries that were applied to reach it. */
  record Replayed(Catalog state, long weight) {}

  /** Returns enough to read the newest version. In layout 1 that lacks the latest inserts. */
  public Catalog newest() throws IOException {
    return read(false).state;
  }

  /** As {@link #newest}, with all kept versions. */
  public Catalog all() throws IOException {
    return read(true).state;
  }

  Replayed read(boolean all) throws IOException {
    Catalog checkpoint = checkpoint();
    while (checkpoint.hasJournal()) {
      String base = FOLDER + "/" + checkpoint.base() + BASE;
      JournalEntry start = all ? entry(base) : new JournalEntry(checkpoint, List.of(), List.of());
      String missing = base;
      if (start != null) {
        List<JournalEntry> entries = new ArrayList<>();
        long next = start.added().sequence() + 1;
        for (JournalEntry entry = entry(next); entry != null; entry = entry(++next)) {
          entries.add(entry);
        }
        missing = FOLDER + "/" + next;
        // An entry past the end means a gap, unless a writer has just added both.
        boolean gap =
            next <= checkpoint.sequence() || (entry(next + 1) != null && entry(next) == null);
        if (!gap && isBase(checkpoint.base())) {
          return new Replayed(
              start.added().after(entries), entries.stream().mapToLong(JournalEntry::weight).sum());
        }
      }
      Catalog again = checkpoint();
      if (again.base() == checkpoint.base()) {
        throw new QuireException(
            "The database " + place + " is damaged: " + missing + " is missing");
      }
      checkpoint = again;
    }
    return new Replayed(checkpoint, 0);
  }

  private boolean isBase(long base) throws IOException {
    return CatalogText.isBase(catalogBytes(), base);
  }

  private Catalog checkpoint() throws IOException {
    return CatalogText.parse(place + "/" + Home.CATALOG, catalogBytes()).added();
  }

  private byte[] catalogBytes() throws IOException {
    byte[] bytes = source.read(Home.CATALOG);
    if (bytes == null) {
      throw new NoSuchFileException(place + "/" + Home.CATALOG);
    }
    return bytes;
  }

  private @Nullable JournalEntry entry(long sequence) throws IOException {
    JournalEntry entry = entry(FOLDER + "/" + sequence);
    if (entry != null && entry.added().sequence() != sequence) {
      throw new QuireException(
          "The database %s is damaged: %s/%d holds change %d"
              .formatted(place, FOLDER, sequence, entry.added().sequence()));
    }
    return entry;
  }

  private @Nullable JournalEntry entry(String path) throws IOException {
    byte[] bytes = source.read(path);
    return bytes == null ? null : CatalogText.parse(place + "/" + path, bytes);
  }
}
