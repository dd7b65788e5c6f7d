package quire.core.internal.function.scalar;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.Row;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Blame;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** A user's function of whole rows. */
public final class RowFunction {
  private RowFunction() {}

  /** Returns its results, which must suit the field. Only the columns that it asks for are read. */
  public static Vector of(
      Table table, Field field, Function<? super Row, ? extends @Nullable Object> function) {
    return new Vector(field.type(), table.vectors().toArray(Vector[]::new)) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Blame.visit(
            "The function of '" + field.name() + "'",
            table,
            scan,
            (row, i) -> Values.set(field, out, i, function.apply(row)));
        return out;
      }

      @Override
      public boolean mayFail() {
        return true;
      }
    };
  }
}
