package quire.core.internal.operator.sort;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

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
