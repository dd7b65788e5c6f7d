package quire.sql.internal.session;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.Schema;
import quire.core.internal.data.Texts;

/**
 * The columns of a table, and the rules of its rows.
 *
 * @param required the columns that may not be null
 * @param primaryKey empty if there is none
 * @param keys each set of columns in which no two rows may be equal, the primary key among them
 * @param defaults the value of a column that an INSERT leaves out, if that is not null
 */
public record TableRules(
    Schema schema,
    Set<String> required,
    List<String> primaryKey,
    List<List<String>> keys,
    Map<String, Object> defaults) {
  static TableRules of(Schema schema) {
    return new TableRules(schema, Set.of(), List.of(), List.of(), Map.of());
  }

  /** Returns a column's default as SQL. */
  public @Nullable String defaultText(String column) {
    Object value = defaults.get(column);
    if (value == null) {
      return null;
    }
    return value instanceof Number || value instanceof Boolean
        ? Texts.of(value)
        : "'" + Texts.of(value).replace("'", "''") + "'";
  }
}
