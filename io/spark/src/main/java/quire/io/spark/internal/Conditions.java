package quire.io.spark.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import quire.core.DataType;
import quire.core.Field;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.Membership;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Turns Spark's predicates into BOOL vectors, whose zones tell which rows need not be read. Both
 * systems order text by its bytes, equate the zeros, and put NaN above all numbers.
 */
final class Conditions {
  private static final Map<String, Comparison> COMPARISONS =
      Map.of(
          "=", Comparison.EQ,
          "<>", Comparison.NE,
          "<", Comparison.LT,
          "<=", Comparison.LE,
          ">", Comparison.GT,
          ">=", Comparison.GE);

  private Conditions() {}

  /** Returns a condition that is true at least wherever all the predicates are. */
  static Vector all(List<Predicate> predicates, Table table) {
    return predicates.stream()
        .flatMap(predicate -> of(predicate, table).stream())
        .reduce(new Constant(DataType.BOOL, true), Logic::and);
  }

  /** Returns the exact equal of an expression, null for null, if it has one. */
  static Optional<Vector> of(Expression expression, Table table) {
    return of(expression, table, 0);
  }

  private static Optional<Vector> of(Expression expression, Table table, int depth) {
    if (!(expression instanceof Predicate predicate) || depth > Vector.MAX_DEPTH / 4) {
      return Optional.empty();
    }
    Expression[] parts = predicate.children();
    IntFunction<Optional<Vector>> part = i -> of(parts[i], table, depth + 1);
    return switch (predicate.name()) {
      case "AND" -> part.apply(0).flatMap(a -> part.apply(1).map(b -> Logic.and(a, b)));
      case "OR" -> part.apply(0).flatMap(a -> part.apply(1).map(b -> Logic.or(a, b)));
      case "NOT" -> part.apply(0).map(Logic::not);
      default ->
          parts.length > 0
                  && parts[0] instanceof NamedReference column
                  && column.fieldNames().length == 1
                  && table.schema().contains(column.fieldNames()[0])
              ? test(predicate, Named.in(table, column.fieldNames()[0]))
              : Optional.empty();
    };
  }

  private static Optional<Vector> test(Predicate predicate, Named column) {
    List<Named> values =
        Stream.of(predicate.children())
            .skip(1)
            .flatMap(part -> constant(part, column.field()).stream())
            .map(column::with)
            .toList();
    if (values.size() != predicate.children().length - 1) {
      return Optional.empty();
    }
    return switch (predicate.name()) {
      case "IS_NULL" -> Optional.of(Logic.isNull(column.vector(), true));
      case "IS_NOT_NULL" -> Optional.of(Logic.isNull(column.vector(), false));
      case "IN" ->
          values.isEmpty()
              ? Optional.empty()
              : Optional.of(
                  Membership.of(
                      column,
                      values.stream().map(value -> ((Constant) value.vector()).value()).toList()));
      default ->
          Optional.ofNullable(COMPARISONS.get(predicate.name()))
              .map(comparison -> comparison.of(column.vector(), values.get(0).vector()));
    };
  }

  private static Optional<Vector> constant(Expression expression, Field field) {
    DataType type = field.type();
    if (!(expression instanceof Literal<?> literal)
        || literal.value() == null
        || type.isNested()
        || !literal.dataType().equals(SparkTypes.of(type))) {
      return Optional.empty();
    }
    InternalRow row = new GenericInternalRow(new Object[] {literal.value()});
    try {
      Batch one = SparkValues.set(field, literal.dataType(), row, 0, new Batch());
      return Optional.of(new Constant(type, Values.get(type, one, 0)));
    } catch (QuireException outsideTheType) {
      return Optional.empty();
    }
  }
}
