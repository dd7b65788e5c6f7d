package quire.dsl;

import static java.util.Objects.requireNonNull;
import static quire.dsl.Quire.col;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.io.db.Database;
import quire.io.db.internal.Editor;
import quire.io.db.internal.NumberedRows;
import quire.io.db.internal.TableDef;

/**
 * Changes to the tables of a database, which become one atomic, synced version. Immutable: nothing
 * is read or checked before {@link #commit}.
 *
 * <pre>{@code
 * long version = Edits.on(db)
 *     .delete("trade", col("qty").eq(0))
 *     .upsert("trade", fixes, "id")
 *     .commit();
 * }</pre>
 *
 * <p>Each edit sees those before it. New rows are matched to the table by column name, and a number
 * or a moment of another type is taken if it fits. Staged rows are not edited.
 */
public final class Edits {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Database database;
  private final Editor.Options options;
  // The last first.
  private final io.vavr.collection.List<Consumer<Editor>> steps;

  private Edits(
      Database database, Editor.Options options, io.vavr.collection.List<Consumer<Editor>> steps) {
    this.database = database;
    this.options = options;
    this.steps = steps;
  }

  /** Returns no edits yet. */
  public static Edits on(Database database) {
    return new Edits(
        requireNonNull(database),
        new Editor.Options(null, PATIENCE, true),
        io.vavr.collection.List.empty());
  }

  /** Adds rows, each after those that it does not sort before. */
  public Edits insert(String table, Cursor rows) {
    return then(
        editor -> {
          Table fitted = Updates.fitted(Frame.of(rows), editor.schema(table)).table();
          editor.insert(table, fitted);
          editor.note(table, "insert", "", fitted.extent().rowCount());
        });
  }

  /** Removes the rows where a condition is true. */
  public Edits delete(String table, Expr condition) {
    return then(
        editor -> {
          Table rows = editor.read(table);
          // It must not name the column of row numbers.
          Frame.of(rows).filter(condition);
          String row = Updates.unused(rows.schema(), "row");
          Frame numbers = numbered(rows, row).filter(condition).select(row).materialize();
          editor.delete(table, numbers.table());
          editor.note(table, "delete", condition.toString(), numbers.rowCount());
        });
  }

  /**
   * Changes rows as {@link Frame#update} does. A row keeps its place unless its partition or its
   * sort values change; then it moves as if it were inserted.
   */
  public Edits update(String table, Expr condition, Expr... values) {
    List<Expr> list = List.of(values);
    return then(
        editor -> {
          Table rows = editor.read(table);
          String row = Updates.unused(rows.schema(), "row");
          String hit = row + " hit";
          List<Expr> columns =
              new ArrayList<>(Updates.assignments(Frame.of(rows), condition, list));
          columns.add(condition.as(hit));
          Frame changed =
              numbered(rows, row).with(columns).filter(col(hit)).drop(hit).materialize();
          editor.update(table, changed.table());
          editor.note(
              table,
              "update",
              list.stream().map(Expr::toString).collect(Collectors.joining(", "))
                  + " where "
                  + condition,
              changed.rowCount());
        });
  }

  /**
   * Updates the rows that have the key of a new row, and inserts the other new rows, as {@link
   * Frame#upsert} does.
   */
  public Edits upsert(String table, Cursor rows, String... keys) {
    List<String> names = List.of(keys);
    return then(
        editor -> {
          Table old = editor.read(table);
          Frame given = Updates.keyed(Frame.of(rows), old.schema(), names).materialize();
          String row = Updates.unused(old.schema(), "row");
          Frame matched =
              numbered(old, row)
                  .select(Stream.concat(names.stream(), Stream.of(row)).toList())
                  .join(given, names, names)
                  .select(Stream.concat(old.schema().names().stream(), Stream.of(row)).toList())
                  .materialize();
          Frame others = given.antiJoin(matched, names, names);
          editor.update(table, matched.table());
          editor.insert(table, others.table());
          editor.note(
              table, "upsert", String.join(", ", names), matched.rowCount() + others.rowCount());
        });
  }

  /** Makes these rows the whole content of the partitions that they fall in. */
  public Edits replace(String table, Cursor rows) {
    return then(
        editor -> {
          Table fitted = Updates.fitted(Frame.of(rows), editor.schema(table)).table();
          editor.replace(table, fitted);
          editor.note(table, "replace", "", fitted.extent().rowCount());
        });
  }

  /** Adds a last column, which is null in the rows that are there. */
  public Edits addColumn(String table, String column, DataType type) {
    return alter(
        table, "add column", column + " " + type, old -> old.addColumn(Field.of(column, type)));
  }

  /** Gives a column another name. */
  public Edits renameColumn(String table, String from, String to) {
    return alter(table, "rename column", from + " to " + to, old -> old.renameColumn(from, to));
  }

  /** Removes a column that the table is not partitioned, sorted or clustered by. */
  public Edits dropColumn(String table, String column) {
    return alter(table, "drop column", column, old -> old.dropColumn(column));
  }

  /** Gives a numeric column a type that holds every value of its old one. */
  public Edits widenColumn(String table, String column, DataType type) {
    return alter(
        table, "widen column", column + " to " + type, old -> old.widenColumn(column, type));
  }

  /** Gives a table another name. Older versions know it by the old one. */
  public Edits renameTable(String from, String to) {
    return then(
        editor -> {
          editor.rename(from, to);
          editor.note(to, "rename table", from + " to " + to, 0);
        });
  }

  /** Removes a table that has no staged rows. Older versions keep it until they are pruned. */
  public Edits dropTable(String table) {
    return then(editor -> editor.drop(table));
  }

  /**
   * Names this commit, so that a job can be run again: if the database has had a commit with this
   * id, {@link #commit} does nothing and returns that one's version.
   *
   * @param id 1 to 255 characters
   */
  public Edits id(String id) {
    return with(new Editor.Options(requireNonNull(id), options.patience(), options.compacting()));
  }

  /** Sets how long the commit waits for another writer, 10 seconds by default. */
  public Edits waitAtMost(Duration patience) {
    return with(new Editor.Options(options.id(), patience, options.compacting()));
  }

  /** Keeps the commit from compacting the partitions that it leaves slow to read. */
  public Edits withoutCompaction() {
    return with(new Editor.Options(options.id(), options.patience(), false));
  }

  /**
   * Applies the edits to the newest version, and returns the version that they made. If they change
   * nothing they make none, and it returns the newest. It uses the database object's writer if one
   * is open, and otherwise takes the lock for the while.
   *
   * @throws QuireException if any edit fails; then none is made
   */
  public long commit() {
    return Editor.commit(
        database, options, editor -> steps.reverse().forEach(step -> step.accept(editor)));
  }

  private Edits alter(String table, String operation, String text, UnaryOperator<TableDef> change) {
    return then(
        editor -> {
          editor.alter(table, change);
          editor.note(table, operation, text, 0);
        });
  }

  private Edits then(Consumer<Editor> step) {
    return new Edits(database, options, steps.prepend(step));
  }

  private Edits with(Editor.Options next) {
    return new Edits(database, next, steps);
  }

  private static Frame numbered(Table rows, String name) {
    return Frame.of(NumberedRows.number(rows, name));
  }
}
