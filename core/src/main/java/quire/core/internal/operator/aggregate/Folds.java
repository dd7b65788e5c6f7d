package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.function.Arguments;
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
        fold(
            "joined",
            DataType.STRING,
            a -> a.first().require(DataType.STRING::equals, "STRING"),
            (values, a) -> values.map(String.class::cast).collect(Collectors.joining(a.option(0)))),
        fold(
            "product",
            DataType.DOUBLE,
            a -> a.first().with(Casts.toDouble(a.first().requireNumeric().vector())),
            (values, a) -> values.mapToDouble(Double.class::cast).reduce(1, (x, y) -> x * y)));
  }

  private static AggregateFunction fold(
      String name,
      DataType type,
      Function<Arguments, Named> operand,
      BiFunction<Stream<?>, Arguments, Object> reduce) {
    return new AggregateFunction(
        name,
        a ->
            Aggregates.custom(
                Field.of(name, type),
                Named.table(List.of(operand.apply(a)), Extent.of(0)),
                group -> {
                  List<?> values = group.column(0).stream().filter(Objects::nonNull).toList();
                  return values.isEmpty() ? null : reduce.apply(values.stream(), a);
                }),
        true,
        a -> false);
  }
}
