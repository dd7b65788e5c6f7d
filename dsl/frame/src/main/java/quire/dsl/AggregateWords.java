package quire.dsl;

import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Types;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Output;
import quire.core.internal.vector.Table;
import quire.dsl.internal.Term;

/** Builds the aggregates that {@link Quire} offers. */
final class AggregateWords {
  private AggregateWords() {}

  static Expr simple(String function, Expr... operands) {
    return renamed(function, function, operands);
  }

  static Expr renamed(String method, String function, Expr... operands) {
    List<Expr> all = List.of(operands);
    return Expr.aggregate(
        method,
        Term.of(method, Expr.terms(all).toArray()),
        all,
        rows -> Call.of(function, rows.bind(all), List.of()));
  }

  static Expr weighted(Expr values, Expr weights) {
    // Dividing makes doubles, so that no product overflows.
    Expr real = weights.div(1);
    return Expr.composed(
        "weightedMean",
        Term.of("weightedMean", values.term, weights.term),
        List.of(values, weights),
        Quire.sum(values.times(real))
            .div(Quire.sum(Quire.when(values.isNotNull()).then(real).otherwise(null))));
  }

  static Expr quantile(Expr values, double fraction) {
    return Expr.aggregate(
        "quantile",
        Term.of("quantile", values.term, fraction),
        List.of(values),
        rows -> Call.of("quantile", List.of(rows.bind(values)), List.of(fraction)));
  }

  static <T> Expr reduce(String column, Class<T> javaClass, BinaryOperator<T> reducer) {
    return Expr.aggregate(
        "reduce",
        Term.of("reduce", column, Term.LAMBDA),
        List.of(Quire.col(column)),
        rows -> {
          Output values = rows.column(column);
          Types.requireClass(values.field(), javaClass);
          return custom(
              values.field(),
              List.of(values),
              group ->
                  group.column(column, javaClass).stream()
                      .filter(Objects::nonNull)
                      .reduce(reducer)
                      .orElse(null));
        });
  }

  static Expr aggregate(
      String name, DataType type, Function<Frame, ? extends @Nullable Object> function) {
    return Expr.aggregate(
        name,
        Term.of("aggregate", name, type, Term.LAMBDA),
        List.of(),
        rows ->
            custom(
                Field.of(name, type), rows.rows(name), group -> function.apply(Frame.of(group))));
  }

  static Expr joined(Expr texts, String separator) {
    return Expr.aggregate(
        "joined",
        Term.of("joined", texts.term, separator),
        List.of(texts),
        rows -> Call.of("joined", List.of(rows.bind(texts)), List.of(separator)));
  }

  private static Expression custom(
      Field field, List<Output> columns, Function<Table, @Nullable Object> function) {
    return Call.of("aggregate", columns, List.of(field, function));
  }
}
