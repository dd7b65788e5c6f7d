package quire.sql.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.vavr.collection.TreeMap;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.internal.data.Names;
import quire.dsl.Frame;
import quire.io.db.internal.Editor;

/**
 * The tables and views that last as long as a connection, in front of those of its folder. They are
 * one immutable value, so a statement changes all or nothing, and a rollback takes the old value.
 */
public final class SqlSession {
  /**
   * A name that FROM can use.
   *
   * @param kind TABLE or VIEW
   */
  public record Entry(String name, String kind) {}

  private final Places places;
  private final OpenFiles files = new OpenFiles();
  private final @Nullable StoredTables folder;
  private volatile TreeMap<String, OwnRelation> relations =
      TreeMap.empty(String.CASE_INSENSITIVE_ORDER);
  private @Nullable TreeMap<String, OwnRelation> committed;
  private boolean autoCommit = true;
  private volatile boolean readOnly;

  private SqlSession(@Nullable Path folder, Places places) {
    this.places = places;
    this.folder = folder == null ? null : new StoredTables(folder, places, files);
  }

  /** Returns a session whose paths are relative to its folder, if it has one. */
  public static SqlSession open(@Nullable Path folder, boolean confined) {
    return new SqlSession(folder, new Places(folder, confined));
  }

  /** Returns a session whose paths are relative to the working directory. */
  public static SqlSession local(@Nullable Path folder) {
    return new SqlSession(folder, new Places(null, false));
  }

  /** Gives a frame a name, which hides any other table of that name. */
  public synchronized void name(String name, Cursor frame) {
    relations = relations.put(name, new OwnRelation.Given(name, Frame.of(frame)));
  }

  /** Takes back the names that {@link #name} has given. */
  public synchronized void forgetNames() {
    relations = relations.filterValues(relation -> !(relation instanceof OwnRelation.Given));
  }

  /** Returns the tables as one statement sees them. */
  public SessionTables tables() {
    return new SessionTables(relations, folder, new FileTables(places, files));
  }

  public List<Entry> entries() {
    SessionTables tables = tables();
    return tables.names().stream()
        .map(
            name ->
                new Entry(
                    name,
                    tables.own(name).orElse(null) instanceof OwnRelation.View ? "VIEW" : "TABLE"))
        .toList();
  }

  /** Returns the columns of one of the {@link #entries}. */
  public TableRules definition(String name) {
    SessionTables tables = tables();
    return tables.own(name).orElse(null) instanceof MemoryTable table
        ? table.definition()
        : TableRules.of(
            tables
                .table(List.of(name))
                .orElseThrow(() -> Names.unknown("table", name, tables.names()))
                .schema());
  }

  public List<String> primaryKey(String name) {
    return tables().own(name).orElse(null) instanceof MemoryTable table
        ? table.definition().primaryKey()
        : List.of();
  }

  boolean hasDatabase() {
    return folder != null && folder.isDatabase();
  }

  /** Changes the database, as part of the transaction if there is one. */
  synchronized void edit(Consumer<Editor> statement) {
    requireNonNull(folder).transaction().edit(statement);
  }

  String checked(String table) {
    return requireNonNull(folder).checked(table);
  }

  String checkedNew(String table) {
    return requireNonNull(folder).checkedNew(table);
  }

  private void endStored(boolean commit, boolean another) {
    if (folder != null) {
      folder.transaction().end(commit, another);
    }
  }

  Places places() {
    return places;
  }

  /** Replaces what has a name, or removes it if the change gives null. */
  synchronized void change(String name, UnaryOperator<@Nullable OwnRelation> change) {
    OwnRelation next = change.apply(relations.get(name).getOrNull());
    relations = next == null ? relations.remove(name) : relations.put(next.name(), next);
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  public void setReadOnly(boolean on) {
    readOnly = on;
  }

  public synchronized boolean isAutoCommit() {
    return autoCommit;
  }

  /** Sets whether each statement is committed by itself. A change of that commits. */
  public synchronized void setAutoCommit(boolean on) {
    if (on != autoCommit) {
      autoCommit = on;
      commit();
    }
  }

  public synchronized boolean inTransaction() {
    return committed != null;
  }

  synchronized void begin() {
    if (inTransaction()) {
      throw new Refusal("25001", "A transaction has begun already");
    }
    committed = relations;
    endStored(false, true);
  }

  /** Commits, or rolls back if the database cannot be written. */
  public synchronized void commit() {
    TreeMap<String, OwnRelation> changed = relations;
    relations = requireNonNullElse(committed, relations);
    try {
      endStored(true, !autoCommit);
      relations = changed;
    } finally {
      committed = autoCommit ? null : relations;
    }
  }

  public synchronized void rollback() {
    relations = requireNonNullElse(committed, relations);
    committed = autoCommit ? null : relations;
    endStored(false, !autoCommit);
  }

  /** Lets go of all tables and files. */
  public synchronized void clear() {
    relations = TreeMap.empty(String.CASE_INSENSITIVE_ORDER);
    committed = null;
    endStored(false, false);
    files.clear();
  }
}
