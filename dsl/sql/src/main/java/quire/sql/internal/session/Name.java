package quire.sql.internal.session;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Names;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;

/** The name of a table or a column, with its place in a statement. */
record Name(String value, SqlText text, int start) {
  SqlError error(SqlError.Kind kind, String message) {
    return text.error(kind, start, message, null);
  }

  SqlError refusal(String state, String message) {
    return text.error(SqlError.Kind.INVALID, start, message, new Refusal(state, message));
  }

  SqlError unknown(SqlError.Kind kind, String what, Collection<String> known) {
    String hint =
        Names.nearest(value, known).map(other -> " Did you mean '" + other + "'?").orElse("");
    return error(kind, "There is no " + what + " '" + value + "'." + hint);
  }

  /** Returns how some columns spell each of these names. */
  static List<String> among(List<Name> names, List<String> columns) {
    Set<String> found = new LinkedHashSet<>();
    for (Name name : names) {
      String column =
          columns.contains(name.value)
              ? name.value
              : columns.stream()
                  .filter(name.value::equalsIgnoreCase)
                  .findFirst()
                  .orElseThrow(() -> name.unknown(SqlError.Kind.UNKNOWN_COLUMN, "column", columns));
      if (!found.add(column)) {
        throw name.refusal("42701", "The column '" + column + "' is named twice");
      }
    }
    return List.copyOf(found);
  }

  /** Returns how the session's database spells this table. */
  String stored(SqlSession session, String verb) {
    SessionTables tables = session.tables();
    return session.checked(tables.storedName(value).orElseThrow(() -> notOwn(tables, verb)));
  }

  /** Returns what the session has under this name, if it is a table that can be changed. */
  MemoryTable own(SqlSession session, @Nullable OwnRelation relation, String verb) {
    if (relation instanceof MemoryTable found) {
      return found;
    }
    throw relation == null
        ? notOwn(session.tables(), verb)
        : refusal("42809", "'" + value + "' takes no rows: it was not made by CREATE TABLE");
  }

  /** Returns the error for changing a table that the session has not made. */
  SqlError notOwn(SessionTables tables, String verb) {
    return tables.storedName(value).isPresent()
        ? error(
            SqlError.Kind.UNSUPPORTED,
            "'%s' is a stored table, and %s is not supported outside a database"
                .formatted(value, verb))
        : unknown(SqlError.Kind.UNKNOWN_TABLE, "table", tables.names());
  }
}
