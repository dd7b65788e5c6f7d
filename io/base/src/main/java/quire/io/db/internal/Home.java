package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;

/** The folder of a database, and the reading of what is in it. */
public record Home(Disk disk, Path path) {
  public static final String CATALOG = "quire.catalog";

  /** The file that tells a table's folder from a plain folder of volumes. */
  public static final String MARKER = "quire.table";

  static final String INSERT = "quire.insert.";
  private static final Pattern INSERT_NAME = Pattern.compile(Pattern.quote(INSERT) + "\\d{1,18}");

  /** Reads enough for the newest version. */
  public Catalog catalog() {
    return replay(false).state();
  }

  /** Reads enough for every kept version. */
  public Catalog archive() {
    return replay(true).state();
  }

  /** Reads enough for the newest version and the staged rows. */
  public Catalog state() {
    return withStaged().state();
  }

  Journal.Replayed withStaged() {
    Journal.Replayed read = replay(false);
    while (!read.state().hasJournal()) {
      Catalog catalog = read.state();
      Catalog state = null;
      IOException failure = null;
      try {
        state = withInserts(catalog);
      } catch (IOException e) {
        failure = e;
      }
      // A writer may have folded the inserts into a new catalog meanwhile.
      read = replay(false);
      if (read.state().sequence() == catalog.sequence()) {
        if (failure != null) {
          throw FileErrors.of("read the inserts staged in", path, failure);
        }
        return new Journal.Replayed(requireNonNull(state), 0);
      }
    }
    return read;
  }

  private Journal.Replayed replay(boolean all) {
    try {
      return new Journal(path.toString(), this::bytesOrNull).read(all);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("read", path.resolve(CATALOG), e);
    }
  }

  private byte @Nullable [] bytesOrNull(String name) throws IOException {
    try {
      return disk.read(path.resolve(name));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private Catalog withInserts(Catalog catalog) throws IOException {
    long last = inserts().stream().reduce(catalog.sequence(), Math::max);
    List<JournalEntry> entries = new ArrayList<>();
    for (long next = catalog.sequence() + 1; next <= last; next++) {
      Path file = path.resolve(INSERT + next);
      entries.add(CatalogText.parse(file.toString(), disk.read(file), catalog.tables()));
    }
    return catalog.after(entries);
  }

  /** Returns the sequence numbers of the insert records of layout 1 that are there. */
  List<Long> inserts() throws IOException {
    return disk.list(path).stream()
        .filter(INSERT_NAME.asMatchPredicate())
        .map(name -> Long.valueOf(name.substring(INSERT.length())))
        .toList();
  }

  public Path folder(TableDef table) {
    return path.resolve(table.folder());
  }

  /** Opens one volume of a partition, with the columns of a definition. */
  public Table open(TableDef table, Key key, VolumeFile volume) {
    Path file = path.resolve(volume.path());
    try {
      Table content = disk.open(file).table();
      if (content.size() != volume.rows()) {
        throw new QuireException(
            "%s has %d rows, but the catalog expects %d"
                .formatted(file, content.size(), volume.rows()));
      }
      return table.read(file, content, volume.dropped());
    } catch (NoSuchFileException e) {
      throw new QuireException(
          "Partition %s of '%s' is gone: %s was pruned after the table was opened, or is lost"
              .formatted(table.text(key), table.name(), file),
          e);
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }

  /** Returns the rows of some parts as one table, opening no volume yet. */
  public Table table(TableDef table, List<Part> parts) {
    return new PieceTable(table, parts, (key, volume) -> open(table, key, volume)).table();
  }
}
