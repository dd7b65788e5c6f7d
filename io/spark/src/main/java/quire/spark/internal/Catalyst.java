package quire.spark.internal;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Makes the nodes of Spark's plans. None depends on the session's settings. */
final class Catalyst {
  /** Overflow is an error, and a decimal keeps its scale. */
  static final NumericEvalContext EXACT = new NumericEvalContext(EvalMode.ANSI(), false);

  private Catalyst() {}

  static <T> Seq<T> seq(List<? extends T> items) {
    return CollectionConverters.asScala(List.<T>copyOf(items)).toList();
  }

  static Alias alias(Expression value, String name) {
    return alias(value, name, Metadata.empty());
  }

  static Alias alias(Expression value, String name, Metadata metadata) {
    return new Alias(
        value,
        name,
        NamedExpression.newExprId(),
        seq(List.of()),
        Option.apply(metadata),
        seq(List.of()));
  }

  static AttributeReference attribute(String name, DataType type) {
    return new AttributeReference(
        name, type, true, Metadata.empty(), NamedExpression.newExprId(), seq(List.of()));
  }

  static Expression cast(Expression value, DataType type) {
    return value.dataType().equals(type)
        ? value
        : new Cast(value, type, Option.apply("UTC"), EvalMode.ANSI());
  }

  static Expression truth(boolean value) {
    return new Literal(value, DataTypes.BooleanType);
  }

  static Expression nothing(DataType type) {
    return new Literal(null, type);
  }

  /** Returns the conjunction of some conditions, in their order, unless there are none. */
  static Option<Expression> all(List<? extends Expression> conditions) {
    int half = conditions.size() / 2;
    if (half == 0) {
      return conditions.isEmpty() ? Option.empty() : Option.apply(conditions.get(0));
    }
    return Option.apply(
        new And(
            all(conditions.subList(0, half)).get(),
            all(conditions.subList(half, conditions.size())).get()));
  }

  /** Returns a key of a sort, with nulls last. */
  static SortOrder order(Expression key, boolean descending) {
    return new SortOrder(
        key,
        descending
            ? org.apache.spark.sql.catalyst.expressions.Descending$.MODULE$
            : org.apache.spark.sql.catalyst.expressions.Ascending$.MODULE$,
        org.apache.spark.sql.catalyst.expressions.NullsLast$.MODULE$,
        seq(List.of()));
  }

  static Expression struct(List<String> names, List<? extends Expression> values) {
    List<Expression> parts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      parts.add(new Literal(UTF8String.fromString(names.get(i)), DataTypes.StringType));
      parts.add(values.get(i));
    }
    return new CreateNamedStruct(seq(parts));
  }

  static Expression field(Expression struct, int position) {
    return new GetStructField(struct, position, Option.empty());
  }

  static Dataset<Row> dataset(SparkSession session, LogicalPlan plan) {
    return org.apache.spark.sql.classic.Dataset.ofRows(
        (org.apache.spark.sql.classic.SparkSession) session, plan);
  }
}
