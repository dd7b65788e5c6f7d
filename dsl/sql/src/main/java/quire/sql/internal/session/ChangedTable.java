package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.io.db.internal.NumberedRows;
import quire.sql.internal.parse.Parsed;

/**
 * The table that a statement changes, as it was before. The rows to change are found by ordinary
 * queries, over the table with its row numbers.
 */
final class ChangedTable {
  // No statement can clash with these by chance.
  static final String ROW = "quire:row";
  private static final String TABLE = "quire:target";

  private final Name name;
  private final TableRules rules;
  private final Once<Frame> numbered;
  private final SessionTables tables;
  private final List<Frame> deleted = new ArrayList<>();
  private final List<Frame> updated = new ArrayList<>();
  private final List<Table> inserted = new ArrayList<>();

  private ChangedTable(Name name, TableRules rules, Supplier<Cursor> rows, SessionTables tables) {
    this.name = name;
    this.rules = rules;
    this.tables = tables;
    numbered = new Once<>(() -> numbered(rows.get()));
  }

  /** Runs a statement on a table of the session or of its database. */
  static Outcome change(
      SqlSession session, Name name, String verb, Consumer<ChangedTable> statement) {
    long[] rows = {0};
    if (session.tables().own(name.value()).isEmpty() && session.hasDatabase()) {
      session.edit(
          editor -> {
            String table = name.stored(session, verb);
            ChangedTable target =
                new ChangedTable(
                    name,
                    TableRules.of(editor.schema(table)),
                    () -> editor.read(table),
                    session.tables());
            statement.accept(target);
            Effect effect = target.effect();
            effect.applyTo(editor, table);
            rows[0] = effect.rows();
            // The text of an INSERT is mostly its rows.
            editor.note(
                table,
                verb.toLowerCase(Locale.ROOT),
                verb.equals("INSERT") ? "" : name.text().toString(),
                rows[0]);
          });
    } else {
      session.change(
          name.value(),
          old -> {
            MemoryTable table = name.own(session, old, verb);
            ChangedTable target =
                new ChangedTable(name, table.definition(), table::frame, session.tables());
            statement.accept(target);
            Effect effect = target.effect();
            rows[0] = effect.rows();
            return effect.applyTo(table);
          });
    }
    return new Outcome.Count(rows[0]);
  }

  static Frame numbered(Cursor cursor) {
    return Frame.of(NumberedRows.number(Table.of(cursor), ROW));
  }

  /** Returns the words by which a query names the target. */
  static Phrase from(Name alias) {
    return new Phrase(alias).quoted(TABLE).keywords("as").quoted(alias.value());
  }

  TableRules rules() {
    return rules;
  }

  Frame rows() {
    return numbered.get();
  }

  /** Runs a query in which {@link #from} stands for some of {@link #rows}, perhaps joined. */
  Frame query(Phrase query, Frame rows, List<@Nullable Object> values) {
    return Commands.bind(new Parsed(query.text()), tables.with(TABLE, rows), values).frame();
  }

  /** Deletes the rows whose numbers are in the first column. */
  void delete(Frame found) {
    deleted.add(Renaming.first(found, List.of(ROW)).select(ROW).materialize());
  }

  /** Updates rows, given their numbers and then the values of some columns. */
  void update(List<Name> columns, Frame found) {
    List<Field> fields = new ArrayList<>(List.of(Field.of(ROW, DataType.LONG)));
    List<String> names = Name.among(columns, rules.schema().names());
    names.forEach(column -> fields.add(rules.schema().field(column)));
    Frame values = Frame.of(new Insert(name, List.of()).cast(found, fields));
    NumberedRows changes =
        new NumberedRows(
            once(values.select(Stream.concat(names.stream(), Stream.of(ROW)).toList())));
    List<Table> whole = new ArrayList<>();
    long first = 0;
    for (Table piece : Pieces.of(Table.of(rows()))) {
      Table some = changes.take(first, piece.size());
      Table old = piece.take(some.vector(ROW), some.extent());
      whole.add(
          old.withColumns(
              old.schema().fields(),
              old.schema().names().stream()
                  .map(column -> (names.contains(column) ? some : old).vector(column))
                  .toList()));
      first += piece.size();
    }
    updated.add(Frame.of(Pieces.join(whole)));
  }

  void insert(Table rows) {
    inserted.add(rows);
  }

  private Effect effect() {
    Table none = Columns.copyOfRows(rules.schema(), List.of());
    List<Table> added = inserted.stream().flatMap(rows -> Pieces.of(rows).stream()).toList();
    Table nothing = NumberedRows.number(none, ROW);
    Table gone =
        deleted.stream().reduce(Frame::combine).map(ChangedTable::distinct).orElse(nothing);
    Table changed = updated.stream().reduce(Frame::combine).map(this::once).orElse(nothing);
    if (!gone.isEmpty() && !changed.isEmpty() && !Frame.of(changed).semiJoin(gone, ROW).isEmpty()) {
      throw changedTwice();
    }
    return new Effect(gone, changed, added.isEmpty() ? none : Pieces.join(added));
  }

  /** Returns each of some numbers once, in their order. */
  private static Table distinct(Frame numbers) {
    Table given = Table.of(numbers);
    return NumberedRows.ascend(given)
        ? given
        : Table.of(numbers.distinct().sort(ROW).materialize());
  }

  /** Returns rows in the order of their numbers, and refuses a number that repeats. */
  private Table once(Frame rows) {
    Table given = Table.of(rows);
    if (NumberedRows.ascend(given)) {
      return given;
    }
    Table sorted = Table.of(rows.sort(ROW).materialize());
    if (!NumberedRows.ascend(sorted)) {
      throw changedTwice();
    }
    return sorted;
  }

  private QuireException changedTwice() {
    return name.refusal(
        "21000",
        "A row of '" + name.value() + "' would be changed twice: several other rows match it");
  }
}
