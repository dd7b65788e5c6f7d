package quire.io.db.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.data.Values;
import quire.core.internal.operator.space.Coordinates;
import quire.core.internal.vector.Table;
import quire.io.internal.FileErrors;

/**
 * Makes one version out of edits, each of which sees those before it. It deals in effects: rows,
 * and the numbers of rows in {@link #read}. An expression is only text for the journal.
 */
public final class Editor implements AutoCloseable {
  private static final int LONGEST_EXPRESSION = 4096;
  private static final int LONGEST_ID = 255;
  private static volatile @Nullable Access access;

  private final Committer committer;
  private NextVersion draft;
  private final boolean mayCompact;

  /** How a commit is made: its id, how long it waits for the lock, and whether it may compact. */
  public record Options(@Nullable String id, Duration patience, boolean compacting) {
    public Options {
      if (id != null && (id.isEmpty() || id.length() > LONGEST_ID || !Values.isUnicode(id))) {
        throw new QuireException(
            "The id of a commit is text of 1 to " + LONGEST_ID + " characters");
      }
    }
  }

  /** The way from a database to its writer, which is not public. */
  @FunctionalInterface
  public interface Access {
    long commit(Object database, Options options, Consumer<Editor> edits);
  }

  private Editor(Committer committer, Catalog state, boolean mayCompact) {
    this.committer = committer;
    this.mayCompact = mayCompact;
    draft = new NextVersion(state);
  }

  /** Is called once, when the class of databases is initialised. */
  public static void open(Access way) {
    access = way;
  }

  /** Commits edits to a {@code Database}, and returns their version. */
  public static long commit(Object database, Options options, Consumer<Editor> edits) {
    return requireNonNull(access).commit(database, options, edits);
  }

  /** Commits edits under a lock that is held. */
  public static long run(Committer committer, Options options, Consumer<Editor> edits) {
    return committer.change(
        "edit",
        state -> {
          Long done = options.id == null ? null : state.commits().get(options.id);
          if (done != null) {
            return done;
          }
          Editor editor = new Editor(committer, state, options.compacting);
          edits.accept(editor);
          return editor.draft.commit(committer, "edit", options.id, true);
        });
  }

  /**
   * Rewrites the chosen partitions that need it, as one version, and returns the newest version.
   */
  public static long compact(Committer committer, Catalog state, List<Partition> chosen)
      throws IOException {
    NextVersion draft = new NextVersion(state);
    for (Partition old : chosen) {
      for (Part part : old.live()) {
        List<VolumePiece> pieces =
            new Splice(committer, old.table(), old.key(), old.live()).compact();
        if (!pieces.equals(part.pieces())) {
          Part fresh =
              new Part(part.table(), part.key(), part.state(), 0, 0, pieces, part.chunks());
          draft
              .sheet(old.table())
              .put(
                  new Partition(
                      old.table(), old.key(), List.of(fresh), old.staged(), old.merged()));
        }
      }
    }
    if (!state.hasJournal()) {
      // Only an edit leaves anything to compact, so this just moves to layout 2.
      committer.commit(state.exchange(List.of(), List.of()), true);
    }
    return draft.commit(committer, "compact", null, true);
  }

  /** Takes the lock of a database until {@link #close}, unless another writer keeps it too long. */
  public static Optional<Editor> begin(Path folder, Duration patience) {
    try {
      Committer committer = Committer.open(new Home(new Disk(), folder.toAbsolutePath()), patience);
      return Optional.of(new Editor(committer, committer.state(), true));
    } catch (Committer.Busy e) {
      return Optional.empty();
    }
  }

  /** Makes all of some edits, or none if one fails. */
  public void atomically(Consumer<Editor> edits) {
    NextVersion before = draft.copy();
    boolean done = false;
    try {
      edits.accept(this);
      done = true;
    } catch (UncheckedIOException e) {
      throw FileErrors.of("edit", committer.home().path(), e);
    } finally {
      draft = done ? draft : before;
    }
  }

  /** Commits what was edited since {@link #begin}. */
  public void commit() {
    committer.change("edit", state -> draft.commit(committer, "edit", null, true));
  }

  /** Releases the lock that {@link #begin} took, and removes the files that were not committed. */
  @Override
  public void close() {
    committer.close();
  }

  /** Returns whether a table's rows or columns may have changed since a version. */
  public boolean hasChanged(String name, long version) {
    if (committer.state().version() == version) {
      return false;
    }
    List<Change> history = committer.archive().history();
    return history.get(0).version() > version + 1
        || !names().contains(name)
        || history.stream()
            .anyMatch(
                change ->
                    change.version() > version
                        && change.table().equals(name)
                        && !change.action().equals("compact"));
  }

  public List<String> names() {
    return draft.tables().stream().map(TableDef::name).toList();
  }

  public Path folder(String name) {
    return committer.home().folder(Catalog.named(draft.tables(), name));
  }

  /** Adds an empty table. */
  public void create(
      String name, Schema schema, Scheme scheme, List<String> sort, List<String> cluster) {
    cluster.forEach(column -> Coordinates.require(schema.field(column)));
    TableDef.checkNames(name, schema);
    scheme.check(schema);
    try {
      String folder = committer.createFolder(name, draft.tables());
      committer.keepNewFolders();
      draft.sheet(
          new TableDef(
              TableDef.newId(), name, folder, schema, scheme, sort, cluster, List.of(), 0, 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a table's live rows, with the edits so far. */
  public Table read(String name) {
    NextVersion.Sheet sheet = draft.sheet(name);
    return committer.home().table(sheet.table, sheet.live());
  }

  /** As {@link #read}, for a result that may be read after the commit. */
  public Table lend(String name) {
    draft.keep(draft.sheet(name).live());
    return read(name);
  }

  public Schema schema(String name) {
    return draft.sheet(name).table.schema();
  }

  /** Adds a line to a table's journal. */
  public void note(String name, String operation, String expression, long rows) {
    String text =
        expression.length() > LONGEST_EXPRESSION
            ? expression.substring(0, LONGEST_EXPRESSION) + "..."
            : expression;
    draft.sheet(name).steps.add(new Change.Step(operation, text, rows));
  }

  /** Adds rows. */
  public void insert(String name, Table rows) {
    NextVersion.Sheet sheet = draft.sheet(name);
    Rewrite rewrite = new Rewrite(committer, sheet);
    rewrite.insert(sheet.table.hold(rows));
    rewrite.finish(mayCompact);
  }

  /** Makes these the only rows of the partitions that they belong to. */
  public void replace(String name, Table rows) {
    NextVersion.Sheet sheet = draft.sheet(name);
    if (sheet.table.scheme().kind() == Scheme.Kind.ROWS) {
      throw new QuireException(
          "Table '"
              + name
              + "' is partitioned by row count, so no row names a partition to replace");
    }
    Splitter.split(sheet.table, sheet.table.hold(rows), sheet.partitions)
        .forEach(
            (key, piece) -> sheet.set(key, committer.write(sheet.table, key, piece), List.of()));
  }

  /** Removes the rows whose ascending numbers are in a table's last column. */
  public void delete(String name, Table numbers) {
    change(name, numbers, numbers.head(0));
  }

  /**
   * Gives new values to some rows, whose ascending numbers follow the values as a last column. A
   * row keeps its place if it keeps its partition and its sort values, and is otherwise inserted
   * anew.
   */
  public void update(String name, Table rows) {
    change(name, rows.head(0), rows);
  }

  /** Deletes some rows and updates others, all by their present numbers. */
  public void change(String name, Table deleted, Table updated) {
    Rewrite rewrite = new Rewrite(committer, draft.sheet(name));
    rewrite.change(new NumberedRows(deleted), new NumberedRows(updated));
    rewrite.finish(mayCompact);
  }

  /** Changes a table's columns. */
  public void alter(String name, UnaryOperator<TableDef> change) {
    NextVersion.Sheet sheet = draft.sheet(name);
    sheet.table = change.apply(sheet.table);
    TableDef.checkNames(name, sheet.table.schema());
  }

  /** Gives a table another name, and a folder of that name. Its volumes stay where they are. */
  public void rename(String name, String to) {
    NextVersion.Sheet sheet = draft.sheet(name);
    TableDef.checkNames(to, sheet.table.schema());
    try {
      sheet.table = sheet.table.named(to, committer.createFolder(to, draft.tables()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends a table. Its rows stay in the archive. */
  public void drop(String name) {
    NextVersion.Sheet sheet = draft.sheet(name);
    note(name, "drop table", "", Part.rows(sheet.live()));
    for (Partition partition : List.copyOf(sheet.partitions.values())) {
      if (!partition.staged().isEmpty()) {
        throw new QuireException(
            "Table '" + name + "' has staged rows; publish or discard them before it is dropped");
      }
      sheet.set(partition.key(), List.of(), List.of());
    }
    sheet.dropped = true;
  }
}
