package quire.core.internal.function;

import java.util.List;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;

/**
 * What a function is called with.
 *
 * @param columns the operands, under the names that messages use
 * @param options what is the same for all rows and is no column, such as a pattern or a zone
 */
public record Arguments(List<Named> columns, List<?> options) {
  public Named first() {
    return columns.get(0);
  }

  public Named second() {
    return columns.get(1);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // A function knows its options.
  public <T> T option(int position) {
    return (T) options.get(position);
  }

  public int integer(int position) {
    return (Integer) options.get(position);
  }

  /** Returns the operands as a table, for a function of whole rows. It has no size of its own. */
  public Table rows() {
    return Named.table(columns, Extent.of(0));
  }
}
