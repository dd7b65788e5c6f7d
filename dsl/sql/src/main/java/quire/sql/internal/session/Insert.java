package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.data.Names;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Columns;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.Frame;
import quire.sql.internal.bind.Binder;

/**
 * INSERT.
 *
 * @param columns those that are given values, or none for all
 */
record Insert(Name table, List<Name> columns) {
  private static final Set<String> COMMA = Set.of(",");

  /** Makes the new rows, with the types and in the order of some of a table's columns. */
  interface Rows {
    Table of(List<Field> fields, TableRules definition);
  }

  static Command.Action parse(Words words) {
    if (words.sees("or")) {
      throw words.unsupported("INSERT ");
    }
    words.expect("into");
    Name table = words.tableName();
    Insert insert =
        new Insert(
            table,
            words.sees("(") && !Commands.startsQuery(words.peek(1)) ? words.names() : List.of());
    if (words.take("values")) {
      List<List<@Nullable Cell>> rows = new ArrayList<>();
      do {
        rows.add(row(words));
      } while (words.take(",") && !words.atEnd());
      OnConflict conflict = conflict(words, table);
      return (session, values) ->
          insert.run(
              session,
              (fields, definition) ->
                  insert.values(rows, fields, definition, cell -> cell.value(session, values)),
              conflict,
              values);
    }
    boolean byName = insert.columns.isEmpty() && words.take("by", "name");
    if (!Commands.startsQuery(words.peek(0))) {
      throw words.expected("VALUES or a query");
    }
    Commands.Source source = Commands.source(words.query());
    OnConflict conflict = conflict(words, table);
    return (session, values) ->
        ChangedTable.change(
            session,
            table,
            "INSERT",
            target -> {
              Frame rows = source.rows(session, values).frame();
              List<Name> own =
                  rows.schema().names().stream()
                      .map(name -> new Name(name, table.text(), table.start()))
                      .toList();
              Insert named = byName ? new Insert(table, own) : insert;
              add(
                  target,
                  named.whole(target.rules(), (fields, definition) -> named.cast(rows, fields)),
                  conflict,
                  values);
            });
  }

  private static @Nullable OnConflict conflict(Words words, Name table) {
    return words.take("on", "conflict") ? OnConflict.parse(words, table) : null;
  }

  /** Reads a row of VALUES, in which null stands for DEFAULT. */
  private static List<@Nullable Cell> row(Words words) {
    List<@Nullable Cell> cells = new ArrayList<>();
    words.expect("(");
    do {
      cells.add(words.take("default") ? null : Cell.of(words.until("a value", COMMA)));
    } while (words.take(","));
    words.expect(")");
    return cells;
  }

  private Table values(
      List<List<@Nullable Cell>> rows,
      List<Field> fields,
      TableRules definition,
      Function<Cell, @Nullable Object> evaluate) {
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (List<@Nullable Cell> row : rows) {
      Parallel.checkInterrupt();
      requireWidth(row.size(), fields);
      List<@Nullable Object> cells = new ArrayList<>();
      for (Field field : fields) {
        Cell cell = row.get(cells.size());
        cells.add(
            cell == null
                ? definition.defaults().get(field.name())
                : Cell.as(field, evaluate.apply(cell)));
      }
      values.add(cells);
    }
    return Columns.copyOfRows(Schema.of(fields), values);
  }

  Table cast(Frame rows, List<Field> fields) {
    requireWidth(rows.schema().size(), fields);
    Schema schema = Schema.of(fields);
    return Materializer.table(
        Table.of(Binder.cast(Renaming.first(rows, schema.names()), schema.types())));
  }

  private void requireWidth(int width, List<Field> fields) {
    if (width != fields.size()) {
      throw table.refusal(
          "21S01",
          "There are %s values for the %s columns %s"
              .formatted(width, fields.size(), Names.list(Schema.of(fields).names())));
    }
  }

  Outcome run(SqlSession session, Rows source) {
    return run(session, source, null, List.of());
  }

  private Outcome run(
      SqlSession session,
      Rows source,
      @Nullable OnConflict conflict,
      List<@Nullable Object> values) {
    return ChangedTable.change(
        session,
        table,
        "INSERT",
        target -> add(target, whole(target.rules(), source), conflict, values));
  }

  private static void add(
      ChangedTable target,
      Table rows,
      @Nullable OnConflict conflict,
      List<@Nullable Object> values) {
    if (conflict == null) {
      target.insert(rows);
    } else {
      conflict.apply(target, rows, values);
    }
  }

  /** Returns the new rows with all columns of their table. */
  Table whole(TableRules definition, Rows source) {
    Schema schema = definition.schema();
    Table given =
        source.of(
            columns.isEmpty()
                ? schema.fields()
                : Name.among(columns, schema.names()).stream().map(schema::field).toList(),
            definition);
    List<Vector> vectors =
        schema.stream()
            .map(
                field ->
                    given.schema().contains(field.name())
                        ? given.vector(field.name())
                        : new Constant(field.type(), definition.defaults().get(field.name())))
            .toList();
    return new Table(schema, vectors, given.extent());
  }
}
