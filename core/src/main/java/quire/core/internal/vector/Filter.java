package quire.core.internal.vector;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.Row;
import quire.core.internal.data.Batch;
import quire.core.internal.runtime.Once;

/** Keeps some rows. */
public final class Filter {
  private Filter() {}

  /** Keeps the rows where a BOOL vector is true. */
  public static Table of(Table table, Vector condition) {
    Where index = new Where(condition, table.extent());
    return table.take(index, index);
  }

  /** Keeps the rows that a user's test accepts. */
  public static Table of(Table table, Predicate<? super Row> test) {
    return of(
        table,
        new Vector(DataType.BOOL, table.vectors().toArray(Vector[]::new)) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            Blame.visit(
                "The test of a filter",
                table,
                scan,
                (row, i) -> out.values[i] = test.test(row) ? 1 : 0);
            return out;
          }

          @Override
          public boolean mayFail() {
            return true;
          }
        });
  }

  /** Keeps the rows that an index names, which is built from {@code inputs} on first use. */
  public static Table byIndex(Table table, Supplier<Stored> index, List<Vector> inputs) {
    Once<Stored> once = new Once<>(index);
    return table.take(
        new Deferred(DataType.LONG, once, inputs.toArray(Vector[]::new)),
        Extent.lazy(() -> once.get().size()));
  }
}
