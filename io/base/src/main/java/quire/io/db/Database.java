package quire.io.db;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.vector.Columns;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.Committer;
import quire.io.db.internal.Differences;
import quire.io.db.internal.Disk;
import quire.io.db.internal.Editor;
import quire.io.db.internal.Home;
import quire.io.db.internal.Part;
import quire.io.db.internal.Partition;
import quire.io.db.internal.TableDef;
import quire.io.internal.FileErrors;
import quire.io.internal.Location;

/**
 * A folder of partitioned tables, with any number of readers and one writer at a time.
 *
 * <pre>{@code
 * Database db = Database.open(dir);
 * db.createTable("trade", schema, Partitioning.byValue("date").sortedBy("sym"));
 * try (DatabaseWriter writer = db.writer()) {
 *   writer.insert("trade", chunk);
 *   writer.organize();
 *   writer.publish();
 * }
 * Cursor trades = db.table("trade");
 * }</pre>
 *
 * <p>Each call sees the newest state, and the cursor that it returns keeps that state. A database
 * needs no closing, and may be shared among threads.
 */
public final class Database {
  static {
    Editor.open(
        (database, options, edits) ->
            ((Database) database)
                .withWriter(options.patience(), writer -> writer.edit(options, edits)));
  }

  private final Home home;
  private volatile @Nullable DatabaseWriter writer;

  private Database(Home home) {
    this.home = home;
  }

  /** Opens a database, making an empty one if there is none. */
  public static Database open(Path folder) {
    return open(folder, new Disk());
  }

  /** Opens a database, making an empty one if there is none. */
  public static Database open(String folder) {
    return open(local(folder));
  }

  /**
   * Opens a database that exists, and writes nothing.
   *
   * @throws QuireException if there is none
   */
  public static Database openExisting(Path folder) {
    if (!exists(folder)) {
      throw new QuireException(
          Files.exists(folder.resolve(Home.MARKER))
              ? folder + " is a table; its database is the folder above"
              : "There is no database in " + folder);
    }
    return new Database(new Home(new Disk(), folder.toAbsolutePath()));
  }

  /** As {@link #openExisting(Path)}. */
  public static Database openExisting(String folder) {
    return openExisting(local(folder));
  }

  private static Path local(String folder) {
    if (Location.isUrl(folder)) {
      throw new QuireException("A database is opened by a local or mounted path, not " + folder);
    }
    return new Location(null, folder, null).path("");
  }

  static Database open(Path folder, Disk disk) {
    Home home = new Home(disk, folder.toAbsolutePath());
    try {
      Committer.create(home);
    } catch (IOException | UncheckedIOException e) {
      throw FileErrors.of("open the database", folder, e);
    }
    return new Database(home);
  }

  /** Returns whether a folder holds a database. */
  public static boolean exists(Path folder) {
    return Files.exists(folder.resolve(Home.CATALOG));
  }

  /**
   * Adds an empty table.
   *
   * @throws QuireException if there is one of that name, or if a writer that is not this object's
   *     has the lock
   */
  public void createTable(String name, Schema schema, Partitioning partitioning) {
    withWriter(Duration.ZERO, own -> own.createTable(name, schema, partitioning));
  }

  private <T> T withWriter(Duration patience, Function<DatabaseWriter, T> work) {
    DatabaseWriter own = writer;
    if (own != null && own.isOpen()) {
      return work.apply(own);
    }
    try (DatabaseWriter brief = new DatabaseWriter(this, home, patience)) {
      return work.apply(brief);
    }
  }

  /**
   * Takes the lock, and returns the writer, which must be closed.
   *
   * @throws QuireException at once if there is another, in any process
   */
  public DatabaseWriter writer() {
    DatabaseWriter opened = new DatabaseWriter(this, home, Duration.ZERO);
    writer = opened;
    return opened;
  }

  /** Returns the names of the tables, oldest first. */
  public List<String> tables() {
    return home.catalog().names();
  }

  /** Returns the columns of a table. */
  public Schema schema(String name) {
    return home.catalog().table(name).schema();
  }

  /** Returns the folder of a table, which has the table's name if that is a plain one. */
  public Path folder(String name) {
    return home.folder(home.catalog().table(name));
  }

  /** As {@link Snapshot#table(String)}, in the newest version. */
  public Cursor table(String name) {
    return snapshot().table(name);
  }

  /** As {@link Snapshot#table(String, Object, Object)}, in the newest version. */
  public Cursor table(String name, @Nullable Object from, @Nullable Object to) {
    return snapshot().table(name, from, to);
  }

  /** As {@link Snapshot#partitions}, in the newest version. */
  public Cursor partitions(String name) {
    return snapshot().partitions(name);
  }

  /** As {@link Snapshot#rowCount}, in the newest version. */
  public long rowCount(String name) {
    return snapshot().rowCount(name);
  }

  /** Returns the newest version, to read several tables as of one moment. */
  public Snapshot snapshot() {
    Catalog catalog = home.catalog();
    return new Snapshot(home, catalog, catalog.version());
  }

  /** Returns one of the versions that {@link #history} lists. */
  public Snapshot snapshot(long version) {
    return new Snapshot(home, home.archive(), version);
  }

  /** Returns the version that was the newest at a moment. */
  public Snapshot snapshot(Instant time) {
    Catalog catalog = home.archive();
    return new Snapshot(home, catalog, catalog.versionAt(time));
  }

  /**
   * Lists the kept versions, oldest first, with a row for each table that one changed: {@code
   * version}, {@code time}, {@code action}, {@code table}, the {@code partitions} changed and the
   * table's {@code rows} afterwards.
   */
  public Cursor history() {
    return Columns.copyOfRows(
        Schema.of(
            Field.of("version", DataType.LONG),
            Field.of("time", DataType.INSTANT),
            Field.of("action", DataType.STRING),
            Field.of("table", DataType.STRING),
            Field.of("partitions", DataType.LONG),
            Field.of("rows", DataType.LONG)),
        home.archive().history().stream()
            .map(
                change ->
                    List.of(
                        change.version(),
                        change.time(),
                        change.action(),
                        change.table(),
                        change.partitions(),
                        change.rows()))
            .toList());
  }

  /**
   * Lists what the kept versions did to a table, oldest first, with a row for each edit: {@code
   * version}, {@code time}, {@code operation}, its {@code expression} and the {@code rows} that it
   * touched.
   */
  public Cursor journal(String name) {
    return Differences.journal(home.archive(), name);
  }

  /**
   * Returns the rows that a table lost between two versions, then those that it gained. A first
   * column, {@code change}, says {@code removed} or {@code added}; an updated row is there twice.
   * The other columns are those of version {@code to}.
   */
  public Cursor changes(String name, long from, long to) {
    return Differences.changes(home, home.archive(), name, from, to);
  }

  /**
   * Lists the tables that have staged rows: {@code table}, the staged {@code rows}, the {@code
   * partitions} that they go to, its {@code columns}, and whether all of it is {@code organized}.
   */
  public Cursor status() {
    Catalog state = home.state();
    List<List<?>> rows = new ArrayList<>();
    for (TableDef table : state.tables()) {
      List<Partition> staged = state.staged(table);
      if (!staged.isEmpty()) {
        rows.add(
            List.of(
                table.name(),
                staged.stream().mapToLong(partition -> Part.rows(partition.staged())).sum(),
                staged.size(),
                String.join(", ", table.schema().names()),
                staged.stream().allMatch(Partition::isOrganized)));
      }
    }
    return Columns.copyOfRows(
        Schema.of(
            Field.of("table", DataType.STRING),
            Field.of("rows", DataType.LONG),
            Field.of("partitions", DataType.LONG),
            Field.of("columns", DataType.STRING),
            Field.of("organized", DataType.BOOL)),
        rows);
  }

  /** Lists the staged partitions of a table: {@code partition}, {@code rows}, {@code organized}. */
  public Cursor status(String name) {
    Catalog state = home.state();
    TableDef table = state.table(name);
    return Columns.copyOfRows(
        Schema.of(
            Field.of("partition", table.keyType()),
            Field.of("rows", DataType.LONG),
            Field.of("organized", DataType.BOOL)),
        state.staged(table).stream()
            .map(
                partition ->
                    Arrays.asList(
                        partition.key().value(table.keyType()),
                        Part.rows(partition.staged()),
                        partition.isOrganized()))
            .toList());
  }

  /** Returns the staged rows of a table: by partition, then by insert, then sorted. */
  public Cursor staged(String name) {
    return unpublished(name, Partition::staged);
  }

  /** Returns a table with its live and its staged rows; partitions not organized are not sorted. */
  public Cursor preview(String name) {
    return unpublished(
        name, partition -> partition.isOrganized() ? partition.merged() : partition.inputs());
  }

  private Cursor unpublished(String name, Function<Partition, List<Part>> volumes) {
    Catalog state = home.state();
    TableDef table = state.table(name);
    return home.table(
        table,
        state.partitions(table).values().stream().map(volumes).flatMap(List::stream).toList());
  }

  @Override
  public String toString() {
    return "Database " + home.path();
  }
}
