package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.Frame;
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
    Table rows = Table.of(cursor);
    List<Named> columns = new ArrayList<>(Named.all(rows));
    columns.add(Named.of(ROW, Sequence.ROWS));
    return Frame.of(Named.table(columns, rows.extent()));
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
    deleted.add(Renaming.first(found, List.of(ROW)).distinct().materialize());
  }

  /** Updates rows, given their numbers and then the values of some columns. */
  void update(List<Name> columns, Frame found) {
    List<Field> fields = new ArrayList<>(List.of(Field.of(ROW, DataType.LONG)));
    List<String> names = Name.among(columns, rules.schema().names());
    names.forEach(column -> fields.add(rules.schema().field(column)));
    Table values = new Insert(name, List.of()).cast(found, fields);
    Table old = Table.of(rows()).take(values.vector(ROW), values.extent());
    List<Vector> vectors =
        old.schema().names().stream()
            .map(column -> (names.contains(column) ? values : old).vector(column))
            .toList();
    updated.add(Frame.of(new Table(old.schema(), vectors, values.size())));
  }

  void insert(Table rows) {
    inserted.add(rows);
  }

  private Effect effect() {
    Table none = Columns.copyOfRows(rules.schema(), List.of());
    Table added = inserted.isEmpty() ? none : Combine.of(inserted, false);
    if (deleted.isEmpty() && updated.isEmpty()) {
      return Effect.inserting(added);
    }
    Frame changed =
        updated.stream().reduce(Frame::combine).orElse(rows().head(0)).sort(ROW).materialize();
    int[] gone = deleted.stream().flatMapToInt(ChangedTable::numbers).sorted().distinct().toArray();
    int[] kept = numbers(changed).toArray();
    for (int i = 0; i < kept.length; i++) {
      if ((i > 0 && kept[i - 1] == kept[i]) || Arrays.binarySearch(gone, kept[i]) >= 0) {
        throw name.refusal(
            "21000",
            "A row of '" + name.value() + "' would be changed twice: several other rows match it");
      }
    }
    return new Effect(gone, kept, Table.of(changed).drop(ROW), added);
  }

  private static IntStream numbers(Frame rows) {
    Table table = Table.of(rows);
    Stored stored = Materializer.stored(table.vector(ROW), table.size());
    return IntStream.range(0, table.size()).map(i -> (int) stored.slot(i));
  }
}
