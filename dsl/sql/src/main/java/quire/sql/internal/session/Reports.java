package quire.sql.internal.session;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.internal.vector.Columns;
import quire.dsl.Frame;
import quire.sql.internal.bind.TypeNames;
import quire.sql.internal.parse.SqlText;

/** SHOW TABLES, DESCRIBE and EXPLAIN, with the columns that DuckDB gives them. */
public final class Reports {
  /** The columns of EXPLAIN, whose one row has the plan as text. */
  public static final Schema PLAN = texts("explain_key", "explain_value");

  private static final Schema COLUMNS =
      texts("column_name", "column_type", "null", "key", "default", "extra");

  private Reports() {}

  private static Schema texts(String... names) {
    return Schema.of(Stream.of(names).map(name -> Field.of(name, DataType.STRING)).toList());
  }

  private static Outcome rows(Schema schema, List<? extends List<?>> rows) {
    return Outcome.Rows.of(Frame.of(Columns.copyOfRows(schema, rows)));
  }

  static Command.Action show(Words words) {
    if (words.take("tables")) {
      return (session, values) ->
          rows(texts("name"), session.tables().names().stream().map(List::of).toList());
    }
    if (words.peek(0).isIn(Set.of("all", "databases", "schemas", "columns", "create"))) {
      throw words.unsupported("SHOW ");
    }
    return describe(words);
  }

  static Command.Action describe(Words words) {
    words.take("table");
    boolean query = Commands.startsQuery(words.peek(0));
    SqlText text = words.rest();
    Commands.Source source = query ? Commands.source(text) : Commands.source("select * from", text);
    return (session, values) -> {
      Outcome.Rows result = source.rows(session, values);
      TableRules definition =
          text.words().size() == 1
                  && session.tables().own(text.words().get(0).value()).orElse(null)
                      instanceof MemoryTable table
              ? table.definition()
              : TableRules.of(result.frame().schema());
      return rows(
          COLUMNS, result.fields().stream().map(field -> column(field, definition)).toList());
    };
  }

  private static List<?> column(Field field, TableRules definition) {
    String name = field.name();
    boolean unique = definition.keys().stream().anyMatch(key -> key.contains(name));
    String key = definition.primaryKey().contains(name) ? "PRI" : unique ? "UNI" : null;
    return Arrays.asList(
        name,
        TypeNames.name(field.type()),
        definition.required().contains(name) ? "NO" : "YES",
        key,
        definition.defaultText(name),
        null);
  }

  static Command.Action explain(Words words) {
    boolean analyze =
        words.take("analyze") || words.take("analyse") || words.take("(", "analyze", ")");
    if (!Commands.startsQuery(words.peek(0))) {
      throw words.unsupported("EXPLAIN ");
    }
    Commands.Source source = Commands.source(words.rest());
    return (session, values) -> {
      Frame frame = source.rows(session, values).frame();
      return analyze
          ? Outcome.Rows.of(frame.profile())
          : rows(PLAN, List.of(List.of("physical_plan", frame.plan())));
    };
  }
}
