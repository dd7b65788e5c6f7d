package quire.sql.internal.bind;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import quire.core.Cursor;

/**
 * What FROM can name. Names come without quotes, and match in any letter case. The binder adds the
 * place in the text to a {@link quire.core.QuireException} thrown here, which becomes its cause.
 */
public interface TableLookup {
  /** Returns a table or a view by the parts of its name, such as {@code [main, sales]}. */
  Optional<Cursor> table(List<String> name);

  /** Returns what a path, a glob or a URL in single quotes holds. */
  Cursor path(String location);

  /**
   * Returns the result of a table function, or nothing if there is none of this name. An argument
   * is a boxed value, null, a List for {@code [..]}, or a Map in order for {@code {..}}.
   *
   * @param name in lower case, as are the names of {@code named}
   */
  Optional<Cursor> function(
      String name, List<@Nullable Object> positional, Map<String, @Nullable Object> named);

  /** Returns the names of the tables, to suggest one. */
  Collection<String> names();

  /** Returns the names of the table functions, to suggest one. */
  Collection<String> functionNames();
}
