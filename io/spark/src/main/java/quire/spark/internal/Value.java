package quire.spark.internal;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import quire.core.DataType;
import quire.core.internal.data.Types;
import quire.core.internal.function.Arguments;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Placeholder;
import quire.io.spark.internal.SparkTypes;
import quire.io.spark.internal.SparkValues;

/** An expression of Spark's, with the type that its values have in Quire. */
record Value(DataType type, Expression spark) {
  static Value of(Constant constant) {
    return new Value(
        constant.type(), new Literal(SparkValues.of(constant), SparkTypes.of(constant.type())));
  }

  static List<Expression> spark(List<Value> values) {
    return values.stream().map(Value::spark).toList();
  }

  /** Returns whether Spark's cast to a type keeps every value. */
  boolean widensTo(DataType to) {
    return type.equals(to)
        || (type.isNumeric()
            && to.isNumeric()
            && Types.widen(type, to).filter(to::equals).isPresent());
  }

  /**
   * Returns the same values in another type, or an error where it cannot hold one. A DOUBLE is the
   * nearest.
   */
  Value to(DataType to) {
    return widensTo(to) || to.equals(DataType.DOUBLE)
        ? new Value(to, Catalyst.cast(spark, SparkTypes.of(to)))
        : KernelFunction.call(
            "widen",
            new Arguments(List.of(Named.of("value", new Placeholder(type, 1))), List.of(to)),
            List.of(this));
  }

  Value ifTrue(Value condition) {
    return new Value(type, new If(condition.spark, spark, Catalyst.nothing(spark.dataType())));
  }

  Value equalTo(Value other, boolean nullSafe) {
    DataType both = Types.widen(type, other.type).orElseThrow();
    Expression a = to(both).spark;
    Expression b = other.to(both).spark;
    return new Value(DataType.BOOL, nullSafe ? new EqualNullSafe(a, b) : new EqualTo(a, b));
  }
}
