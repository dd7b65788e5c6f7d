package quire.core.internal.verb;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.Table;
import quire.core.internal.Vector;
import quire.core.internal.sort.Order;
import quire.core.internal.sort.SortKey;
import quire.core.internal.vector.Deferred;

/** Sorts a table, stably, with nulls last. */
public final class Sort {
  private Sort() {}

  public static Table of(Table table, List<SortKey> keys) {
    Vector[] inputs = keys.stream().map(SortKey::vector).toArray(Vector[]::new);
    return table.take(
        new Deferred(DataType.LONG, () -> Order.of(keys, table.size()), inputs), table.extent());
  }

  /** Sorts by the named columns, ascending. */
  public static Table ascending(Table table, List<String> names) {
    return of(table, table.vectors(names).stream().map(SortKey::ascending).toList());
  }
}
