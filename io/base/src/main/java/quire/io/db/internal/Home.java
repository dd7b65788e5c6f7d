package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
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

  /** Reads the catalog alone, which is enough for published data. */
  public Catalog catalog() {
    try {
      return read(CATALOG);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("read", path.resolve(CATALOG), e);
    }
  }

  /** Reads the catalog together with the inserts made since it was written. */
  public Catalog state() {
    Catalog catalog = catalog();
    while (true) {
      Catalog state = null;
      IOException failure = null;
      try {
        state = withInserts(catalog);
      } catch (IOException e) {
        failure = e;
      }
      // A writer may have folded the inserts into a new catalog meanwhile.
      Catalog again = catalog();
      if (again.sequence() == catalog.sequence()) {
        if (failure != null) {
          throw FileErrors.of("read the inserts staged in", path, failure);
        }
        return requireNonNull(state);
      }
      catalog = again;
    }
  }

  private Catalog withInserts(Catalog catalog) throws IOException {
    long last = inserts().stream().reduce(catalog.sequence(), Math::max);
    List<Part> parts = new ArrayList<>(catalog.parts());
    for (long next = catalog.sequence() + 1; next <= last; next++) {
      parts.addAll(read(INSERT + next).parts());
    }
    return new Catalog(last, catalog.tables(), catalog.history(), List.copyOf(parts));
  }

  /** Returns the sequence numbers of the insert records that are there. */
  List<Long> inserts() throws IOException {
    return disk.list(path).stream()
        .filter(INSERT_NAME.asMatchPredicate())
        .map(name -> Long.valueOf(name.substring(INSERT.length())))
        .toList();
  }

  private Catalog read(String name) throws IOException {
    Path file = path.resolve(name);
    return CatalogText.parse(file.toString(), disk.read(file));
  }

  public Path folder(TableDef table) {
    return path.resolve(table.folder());
  }

  /** Opens one volume. */
  public Table open(TableDef table, Part part) {
    Path file = folder(table).resolve(part.file());
    try {
      return Partitions.checked(file, disk.open(file).table(), table, part);
    } catch (NoSuchFileException e) {
      throw new QuireException(
          "Partition %s of '%s' is gone: %s was pruned after the table was opened, or is lost"
              .formatted(table.text(part.key()), table.name(), file),
          e);
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }

  /** Returns the rows of some volumes as one table, opening none of them yet. */
  public Table table(TableDef table, List<Part> parts) {
    return new Partitions(table, parts, part -> open(table, part)).table();
  }
}
