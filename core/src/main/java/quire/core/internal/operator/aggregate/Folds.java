package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.Objects;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;

/** The aggregates that SQL has added. Like the others they skip nulls. */
public final class Folds {
  private Folds() {}

  public static List<AggregateFunction> all() {
    return List.of(
        new AggregateFunction(
            "covariance", a -> Aggregates.covariance(a.first(), a.second()), true, a -> false),
        new AggregateFunction("joined", a -> Joined.of(a.first(), a.option(0)), true, a -> false),
        new AggregateFunction("product", a -> product(a.first()), true, a -> false));
  }

  /** Multiplies row by row, since parts of a product may overflow where the whole does not. */
  private static Aggregate product(Named column) {
    return Aggregates.custom(
        Field.of("product", DataType.DOUBLE),
        Named.table(
            List.of(column.with(Casts.toDouble(column.requireNumeric().vector()))), Extent.of(0)),
        group ->
            group.column(0).stream()
                .filter(Objects::nonNull)
                .map(Double.class::cast)
                .reduce((x, y) -> x * y)
                .orElse(null));
  }
}
