package quire.io.db;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.vector.Columns;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.Home;
import quire.io.db.internal.Key;
import quire.io.db.internal.Part;
import quire.io.db.internal.TableDef;
import quire.io.db.internal.TableVersion;
import quire.io.internal.Provenance;

/** One version of all tables of a database. It never changes, and may be shared among threads. */
public final class Snapshot {
  private final Home home;
  private final Catalog catalog;
  private final long version;

  Snapshot(Home home, Catalog catalog, long version) {
    catalog.requireVersion(version);
    this.home = home;
    this.catalog = catalog;
    this.version = version;
  }

  /** Returns the number of this version. Version 0 has no rows. */
  public long version() {
    return version;
  }

  /** Returns the names of the tables in this version. */
  public List<String> tables() {
    return catalog.tables(version).stream().map(TableDef::name).toList();
  }

  /** Returns the folder that a table has in this version. */
  public Path folder(String name) {
    return home.folder(definition(name));
  }

  /**
   * Returns a table as one lazy cursor, partition after partition. Opens no partition yet.
   *
   * @throws quire.core.QuireException if there is no such table, or it has more rows than a cursor
   *     may
   */
  public Cursor table(String name) {
    return table(name, null, null);
  }

  /**
   * Returns the partitions with keys {@code from} (inclusive) to {@code to} (exclusive), each a
   * value or its text. A null bound leaves that end open.
   */
  public Cursor table(String name, @Nullable Object from, @Nullable Object to) {
    TableDef table = definition(name);
    Key first = Key.of(table.keyType(), from);
    Key end = Key.of(table.keyType(), to);
    Predicate<Key> wanted =
        key ->
            (from == null || key.compareTo(first) >= 0) && (to == null || key.compareTo(end) < 0);
    return Provenance.note(
        home.table(
            table,
            catalog.partsIn(table, version).stream()
                .filter(part -> wanted.test(part.key()))
                .toList()),
        new TableVersion(home.folder(table), version, wanted));
  }

  /**
   * Lists a table's partitions: {@code partition} (the key), {@code rows}, {@code version}, {@code
   * file}, which is null unless the partition is all rows of one volume.
   */
  public Cursor partitions(String name) {
    TableDef table = definition(name);
    return Columns.copyOfRows(
        Schema.of(
            Field.of("partition", table.keyType()),
            Field.of("rows", DataType.LONG),
            Field.of("version", DataType.LONG),
            Field.of("file", DataType.STRING)),
        catalog.partsIn(table, version).stream()
            .map(
                part ->
                    Arrays.asList(
                        part.key().value(table.keyType()),
                        part.rows(),
                        part.since(),
                        part.isWhole() ? part.volumes().get(0).path() : null))
            .toList());
  }

  /** Returns the number of rows in a table, without opening any partition. */
  public long rowCount(String name) {
    return Part.rows(catalog.partsIn(definition(name), version));
  }

  private TableDef definition(String name) {
    return Catalog.named(catalog.tables(version), name);
  }

  @Override
  public String toString() {
    return "Version " + version + " of " + home.path();
  }
}
