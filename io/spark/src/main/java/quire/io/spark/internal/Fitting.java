package quire.io.spark.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.Schema;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.operator.combine.Widening;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Brings a part of a table to the columns of the whole. */
public final class Fitting {
  private Fitting() {}

  /**
   * Returns some columns of a part, widened where no value changes.
   *
   * @param absent the values of columns that the part lacks, which are otherwise null
   * @param name what a message calls the part
   */
  public static Table fit(
      Table part, Schema columns, Map<String, @Nullable Object> absent, Object name) {
    return part.withColumns(
        columns.fields(),
        columns
            .map(
                field ->
                    part.schema().contains(field.name())
                        ? widen(part, field, name)
                        : new Constant(field.type(), absent.get(field.name())))
            .toList());
  }

  private static Vector widen(Table part, Field field, Object name) {
    Named own = Named.in(part, field.name());
    if (Widening.of(own.type(), field.type()).filter(field.type()::equals).isPresent()) {
      return Casts.exact(own, field.type());
    }
    if (Widening.isBlank(own.vector(), part.extent())) {
      return new Constant(field.type(), null);
    }
    throw new QuireException(
        "Column '%s' of %s is %s, not %s".formatted(field.name(), name, own.type(), field.type()));
  }
}
