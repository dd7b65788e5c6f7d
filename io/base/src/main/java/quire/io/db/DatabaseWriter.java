package quire.io.db;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.Join;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Catalog;
import quire.io.db.internal.Committer;
import quire.io.db.internal.Editor;
import quire.io.db.internal.Home;
import quire.io.db.internal.Key;
import quire.io.db.internal.NextVersion;
import quire.io.db.internal.Part;
import quire.io.db.internal.Partition;
import quire.io.db.internal.Restorer;
import quire.io.db.internal.Scheme;
import quire.io.db.internal.Splitter;
import quire.io.db.internal.TableDef;

/**
 * The one writer of a database. Rows are inserted into a staging area, organized, then published.
 * Closing it leaves staged rows for the next writer.
 *
 * <p>Each method is atomic, and durable once it returns. One that throws has changed nothing,
 * unless its message says that the outcome is unknown; then it has also closed the writer. Calls
 * from several threads take turns.
 */
public final class DatabaseWriter implements AutoCloseable {
  private static final int DIGEST_DIGITS = 32;

  private final Database database;
  private final Home home;
  private final Committer committer;

  DatabaseWriter(Database database, Home home, Duration patience) {
    this.database = database;
    this.home = home;
    committer = Committer.open(home, patience);
  }

  /**
   * Stages a chunk, which may span any partitions. Its columns are matched by name, and must have
   * the table's types. A chunk that was inserted before is staged again, and the result says so.
   */
  public Insertion insert(String table, Cursor chunk) {
    return stage(table, chunk, false);
  }

  /** Stages what a transform makes of a chunk, as {@link #insert(String, Cursor)} does. */
  public <C extends Cursor> Insertion insert(
      String table, C chunk, Function<? super C, ? extends Cursor> transform) {
    return insert(table, transform.apply(chunk));
  }

  /**
   * Stages a chunk, except in the partitions that have it already, staged or live. So a load that
   * was interrupted can simply be run again.
   */
  public Insertion insertIfAbsent(String table, Cursor chunk) {
    return stage(table, chunk, true);
  }

  /** Organizes all that is staged. */
  public void organize() {
    organize(Selection.all());
  }

  /** Merges the staged rows of each selected partition with its live ones, in a stable sort. */
  public void organize(Selection selection) {
    committer.change(
        "organize",
        state -> {
          List<Partition> due =
              staged(state, selection).stream()
                  .filter(partition -> !partition.isOrganized())
                  .toList();
          if (!due.isEmpty()) {
            List<Part> merged =
                each("organizing", due, partition -> Part.rows(partition.inputs()), this::merge);
            committer.commit(state.exchange(volumes(due, Partition::merged), merged), false);
          }
          return due;
        });
  }

  /** As {@link Database#status()}. */
  public Cursor status() {
    return database.status();
  }

  /** Publishes all that is staged, and returns the newest version. */
  public long publish() {
    return publish(Selection.all());
  }

  /**
   * Makes the selected staged partitions visible in one step, and returns the newest version. The
   * partitions that they replace stay in the archive.
   *
   * @throws QuireException if one of them is not organized
   */
  public long publish(Selection selection) {
    return committer.change(
        "publish to",
        state -> {
          List<Partition> due = staged(state, selection);
          List<String> raw =
              due.stream()
                  .filter(partition -> !partition.isOrganized())
                  .map(Partition::label)
                  .toList();
          if (!raw.isEmpty()) {
            throw new QuireException(
                "Nothing was published, because these partitions are not organized: "
                    + Names.list(raw));
          }
          NextVersion draft = new NextVersion(state);
          for (Partition partition : due) {
            // A volume that has gone missing must not replace one that is there.
            partition
                .merged()
                .forEach(
                    part ->
                        part.volumes()
                            .forEach(volume -> home.open(partition.table(), part.key(), volume)));
            draft.publish(partition);
          }
          return draft.commit(committer, "publish", null, false);
        });
  }

  /** Discards all that is staged, and returns the number of rows. */
  public long discard() {
    return discard(Selection.all());
  }

  /** Discards the staged rows of the selected partitions, and returns their number. */
  public long discard(Selection selection) {
    return committer.change(
        "discard from",
        state -> {
          List<Partition> due = staged(state, selection);
          if (!due.isEmpty()) {
            committer.commit(state.exchange(unpublished(due), List.of()), false);
          }
          return Part.rows(volumes(due, Partition::staged));
        });
  }

  /** Restores all tables, as {@link #restore(long, Selection)} does. */
  public long restore(long version) {
    return restore(version, Selection.all());
  }

  /**
   * Makes a new version in which the selected partitions are as they were in an older one, and
   * returns the newest version. The versions in between stay in the archive. A table that is
   * selected whole also gets its old columns, and comes back if it was dropped.
   *
   * @throws QuireException if one of the partitions has staged rows
   */
  public long restore(long version, Selection selection) {
    return committer.change(
        "restore",
        state -> {
          Restorer restorer = new Restorer(committer, committer.archive(), version);
          List<Join<Partition, List<Part>>> chosen =
              selection.resolve(restorer.tables(), restorer::nowAndThen);
          if (selection.isOfWholeTables()) {
            for (TableDef table : selection.among(restorer.tables())) {
              restorer.table(table);
            }
          } else {
            chosen.stream()
                .map(both -> both.a().table())
                .distinct()
                .forEach(restorer::requireSameColumns);
          }
          chosen.forEach(both -> restorer.partition(both.a(), both.b()));
          return restorer.commit();
        });
  }

  /** Compacts all tables, as {@link #compact(Selection)} does. */
  public long compact() {
    return compact(Selection.all());
  }

  /**
   * Absorbs the edits of the selected partitions into fresh volumes, as a version with the same
   * content, and returns the newest version. Volumes that no edit has touched stay as they are. A
   * database of layout 1 moves to layout 2.
   */
  public long compact(Selection selection) {
    return committer.change(
        "compact",
        state ->
            Editor.compact(committer, state, selection.resolve(state.tables(), state::partitions)));
  }

  /**
   * Forgets all but the newest versions, and deletes every volume that neither they nor the staging
   * area need. A cursor that was opened on a deleted volume may then fail.
   *
   * @param keep how many versions to keep, at least 1
   * @return the number of files deleted
   */
  public int prune(int keep) {
    if (keep < 1) {
      throw new QuireException("A prune must keep at least 1 version, not " + keep);
    }
    return prune(state -> state.version() - keep + 1);
  }

  /** Prunes the versions that had been replaced by a moment, as {@link #prune(int)} does. */
  public int prune(Instant before) {
    return prune(state -> state.versionAt(before));
  }

  /** Releases the lock. */
  @Override
  public void close() {
    committer.close();
  }

  boolean isOpen() {
    return committer.isOpen();
  }

  long edit(Editor.Options options, Consumer<Editor> edits) {
    return Editor.run(committer, options, edits);
  }

  TableDef createTable(String name, Schema schema, Partitioning partitioning) {
    TableDef.checkNames(name, schema);
    return committer.change(
        "create a table in",
        state -> {
          // Layout 1 knows a table by its name. Later a name may pass from one table to another.
          String id = state.hasJournal() ? TableDef.newId() : name;
          TableDef table =
              partitioning
                  .define(id, name, schema)
                  .named(name, committer.createFolder(name, state.tables()));
          committer.commit(state.create(table), false);
          return table;
        });
  }

  private Insertion stage(String name, Cursor cursor, boolean skipKnown) {
    return committer.change(
        "insert into",
        state -> {
          TableDef table = state.table(name);
          Table chunk = table.hold(Table.of(cursor));
          String digest = Digests.of(chunk).substring(0, DIGEST_DIGITS);
          NavigableMap<Key, Partition> existing = state.partitions(table);
          Map<Key, Long> known = new HashMap<>();
          existing.forEach((key, partition) -> known.put(key, partition.rowsOf(digest)));
          long present = known.values().stream().mapToLong(Long::longValue).sum();
          if (skipKnown && present > 0 && table.scheme().kind() == Scheme.Kind.ROWS) {
            if (present < chunk.extent().rowCount()) {
              throw new QuireException(
                  "Table '%s' has only %d of the %d rows of this chunk, and cannot tell which; discard those, or insert all again"
                      .formatted(name, present, chunk.extent().rowCount()));
            }
            return new Insertion(0, 0, true);
          }
          List<Map.Entry<Key, Table>> pieces =
              Splitter.split(table, chunk, existing).entrySet().stream()
                  .filter(piece -> !skipKnown || known.getOrDefault(piece.getKey(), 0L) == 0)
                  .toList();
          List<Part> parts =
              each(
                  "staging",
                  pieces,
                  piece -> piece.getValue().extent().rowCount(),
                  piece ->
                      write(
                          table,
                          piece.getKey(),
                          Part.State.STAGED,
                          piece.getValue(),
                          List.of(new Part.Chunk(digest, piece.getValue().extent().rowCount()))));
          if (!parts.isEmpty()) {
            committer.commit(state.exchange(List.of(), parts), false);
          }
          return new Insertion(Part.rows(parts), parts.size(), present > 0);
        });
  }

  private Part merge(Partition partition) {
    List<Part> inputs = partition.inputs();
    // Every volume is sorted, so one on its own need not be written again.
    if (inputs.size() == 1) {
      return inputs.get(0).as(Part.State.ORGANIZED, 0, 0);
    }
    TableDef table = partition.table();
    return write(
        table,
        partition.key(),
        Part.State.ORGANIZED,
        Splitter.sorted(table, home.table(table, inputs)),
        inputs.stream().flatMap(part -> part.chunks().stream()).toList());
  }

  private Part write(
      TableDef table, Key key, Part.State state, Table rows, List<Part.Chunk> chunks) {
    return new Part(table.id(), key, state, 0, 0, committer.write(table, key, rows), chunks);
  }

  private int prune(ToLongFunction<Catalog> oldest) {
    return committer.change("prune", state -> committer.prune(oldest));
  }

  /**
   * Small volumes are made side by side. A large one uses all cores, and much memory, by itself.
   */
  private static <T> List<Part> each(
      String label, List<T> items, ToLongFunction<T> rows, Function<T, Part> make) {
    boolean small = items.stream().allMatch(item -> rows.applyAsLong(item) <= Tuning.block());
    List<Part> parts = new ArrayList<>();
    Parallel.<Part>ordered(
        label,
        items.size(),
        small ? Integer.MAX_VALUE : 1,
        () -> i -> make.apply(items.get(i)),
        parts::add);
    return parts;
  }

  private static List<Partition> staged(Catalog state, Selection selection) {
    return selection.resolve(state.tables(), state::partitions).stream()
        .filter(partition -> !partition.staged().isEmpty())
        .toList();
  }

  private static List<Part> unpublished(List<Partition> partitions) {
    return Stream.concat(
            volumes(partitions, Partition::staged).stream(),
            volumes(partitions, Partition::merged).stream())
        .toList();
  }

  private static List<Part> volumes(
      List<Partition> partitions, Function<Partition, List<Part>> role) {
    return partitions.stream().map(role).flatMap(List::stream).toList();
  }
}
