package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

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

  private static Aggregate product(Named column) {
    Vector reals = Casts.toDouble(column.requireNumeric().vector());
    return Merging.of(RealProduct.of(reals), Pass::orNull);
  }
}
