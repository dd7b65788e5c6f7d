package quire.core.internal.plan;

import java.util.function.Supplier;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Vector;

/** The option of the function {@code subquery}: a query of one column, and its one value. */
public record Subquery(Query query, Once<Vector> value) implements Supplier<Vector> {
  @Override
  public Vector get() {
    return value.get();
  }

  @Override
  public String toString() {
    return "...";
  }
}
