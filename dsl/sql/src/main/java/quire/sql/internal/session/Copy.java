package quire.sql.internal.session;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.QuireException;
import quire.dsl.Frame;
import quire.sql.internal.bind.TypeNames;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;

/** COPY TO a file, and COPY FROM one into a table of the session. */
record Copy(Cell path, Map<String, Cell> options) {
  static Command.Action parse(Words words) {
    if (words.take("(")) {
      Commands.Source query = Commands.source(words.until("a query", Set.of()));
      words.expect(")", "to");
      Copy copy = file(words);
      return (session, values) -> copy.write(query.rows(session, values).frame(), session, values);
    }
    Name table = words.tableName();
    List<Name> columns = words.sees("(") ? words.names() : List.of();
    if (words.take("from")) {
      Copy copy = file(words);
      Insert insert = new Insert(table, columns);
      return (session, values) ->
          insert.run(
              session,
              (fields, definition) -> insert.cast(copy.read(fields, session, values), fields));
    }
    words.expect("to");
    Copy copy = file(words);
    return (session, values) -> {
      SessionTables tables = session.tables();
      Frame rows =
          Frame.of(
              tables
                  .table(List.of(table.value()))
                  .orElseThrow(
                      () -> table.unknown(SqlError.Kind.UNKNOWN_TABLE, "table", tables.names())));
      return copy.write(
          columns.isEmpty() ? rows : rows.select(Name.among(columns, rows.schema().names())),
          session,
          values);
    };
  }

  private static Copy file(Words words) {
    Cell path = Cell.of(words.text("a path in single quotes"));
    Map<String, Cell> options = new LinkedHashMap<>();
    if (words.take("with", "(") || words.take("(")) {
      do {
        Name name = words.name();
        if (options.put(name.value().toLowerCase(Locale.ROOT), option(words)) != null) {
          throw name.error(SqlError.Kind.INVALID, "The option " + name.value() + " is given twice");
        }
      } while (words.take(","));
      words.expect(")");
    }
    return new Copy(path, options);
  }

  /** Reads a value, a bare word, or nothing, which is true. */
  private static Cell option(Words words) {
    if (words.sees(",") || words.sees(")")) {
      return (session, values) -> true;
    }
    if (words.sees("(")) {
      List<String> names = words.names().stream().map(Name::value).toList();
      return (session, values) -> names;
    }
    SqlText value = words.until("a value", Set.of(","));
    Word first = value.words().get(0);
    return value.words().size() == 1 && first.kind() == Word.Kind.PLAIN
        ? (session, values) -> first.text()
        : Cell.of(value);
  }

  private FileOptions options(
      SqlSession session, List<@Nullable Object> values, Map<String, Object> others) {
    Map<String, @Nullable Object> named = new LinkedHashMap<>(others);
    options.forEach((name, cell) -> named.put(name, cell.value(session, values)));
    Object format = named.remove("format");
    return FileOptions.of(
        format == null ? null : format.toString().toLowerCase(Locale.ROOT), named);
  }

  private String location(SqlSession session, List<@Nullable Object> values) {
    if (path.value(session, values) instanceof String location) {
      return location;
    }
    throw new QuireException("The path of COPY must be text");
  }

  private Outcome write(Frame rows, SqlSession session, List<@Nullable Object> values) {
    session
        .tables()
        .files()
        .write(rows, location(session, values), options(session, values, Map.of()));
    return new Outcome.Count(rows.rowCount());
  }

  /** Text is read as the table's types, so that 1.50 stays as it is in a column of text. */
  private Frame read(List<Field> fields, SqlSession session, List<@Nullable Object> values) {
    String location = location(session, values);
    FileOptions given = options(session, values, Map.of());
    if (given.isCsv(location)) {
      List<String> types = fields.stream().map(field -> TypeNames.name(field.type())).toList();
      given =
          new FileOptions(
              requireNonNullElse(given.format(), "csv"),
              options(session, values, Map.of("types", types)).given());
    }
    return session.tables().files().read(List.of(location), given);
  }
}
