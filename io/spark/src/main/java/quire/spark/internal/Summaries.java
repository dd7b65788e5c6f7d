package quire.spark.internal;

import static quire.spark.internal.Catalyst.seq;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovSample;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.function.Arguments;
import quire.core.internal.plan.Call;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Placeholder;
import quire.io.spark.internal.SparkTypes;
import scala.Option;

/** Quire's aggregates, made of Spark's. */
final class Summaries {
  private final List<SortOrder> order;

  /** Takes the order of the rows that are summarised. */
  Summaries(List<SortOrder> order) {
    this.order = order;
  }

  /** Divides an exact sum once, so that the mean is rounded once. */
  private record Mean(int scale) implements RowCall.Body {
    @Override
    public @Nullable Object apply(InternalRow row) {
      if (row.isNullAt(0)) {
        return null;
      }
      BigDecimal sum = row.getDecimal(0, DataType.MAX_PRECISION, scale).toJavaBigDecimal();
      return sum.movePointRight(scale).toBigInteger().doubleValue()
          / ((double) row.getLong(1) * Math.pow(10, scale));
    }

    @Override
    public String toString() {
      return "mean";
    }
  }

  /** Takes a covariance and two variances. */
  private record Correlation() implements RowCall.Body {
    @Override
    public @Nullable Object apply(InternalRow row) {
      return row.isNullAt(0)
          ? null
          : Math.max(
              -1,
              Math.min(
                  1, row.getDouble(0) / Math.sqrt(row.getDouble(1)) / Math.sqrt(row.getDouble(2))));
    }

    @Override
    public String toString() {
      return "corr";
    }
  }

  Value of(Call call, List<Value> operands) {
    String name = Formulas.isRegistered(call.function()) ? call.name() : "";
    Expression result =
        switch (name) {
          case "count" ->
              count(operands.isEmpty() ? Catalyst.truth(true) : operands.get(0).spark());
          case "countDistinct" ->
              new Count(seq(Value.spark(operands))).toAggregateExpression(true, Option.empty());
          case "sum" -> sum(operands.get(0), call).spark();
          case "mean" -> mean(operands.get(0));
          case "min", "all" ->
              new Min(OrderedPlan.comparable(operands.get(0))).toAggregateExpression();
          case "max", "any" ->
              new Max(OrderedPlan.comparable(operands.get(0))).toAggregateExpression();
          case "first", "last" ->
              atEnd(operands.get(0), new IsNotNull(operands.get(0).spark()), name.equals("last"));
          case "variance" -> variance(real(operands.get(0)));
          case "std" -> new StddevSamp(real(operands.get(0)), true).toAggregateExpression();
          case "covariance" -> covariance(real(operands.get(0)), real(operands.get(1)));
          case "corr" -> correlation(real(operands.get(0)), real(operands.get(1)));
          case "median" -> quantile(real(operands.get(0)), 0.5);
          case "quantile" -> quantile(real(operands.get(0)), call.asWritten().<Double>option(0));
          default -> throw Translator.refusal("the aggregate '" + call.name() + "'");
        };
    return new Value(call.type(), result);
  }

  /** Returns the number of each row among those with its keys, from 0. Spark's own is an int. */
  Value rowNumber(List<Value> keys) {
    Expression soFar =
        new WindowExpression(
            count(Catalyst.truth(true)),
            new WindowSpecDefinition(seq(Value.spark(keys)), seq(order), new RowNumber().frame()));
    return new Value(
        DataType.LONG, new Subtract(soFar, new Literal(1L, DataTypes.LongType), Catalyst.EXACT));
  }

  /** Returns a value of each group's first row. */
  Value atFirstRow(Value value) {
    return new Value(value.type(), atEnd(value, Catalyst.truth(true), false));
  }

  /** Returns the keys of the order at each group's first row, by which the groups are in order. */
  List<Expression> firstRow() {
    if (order.size() == 1 && order.get(0).isAscending()) {
      return List.of(new Min(order.get(0).child()).toAggregateExpression());
    }
    Expression row = earliest(Catalyst.truth(true), List.of(), false);
    return IntStream.rangeClosed(1, order.size()).mapToObj(i -> Catalyst.field(row, i)).toList();
  }

  private Expression atEnd(Value value, Expression counts, boolean last) {
    return Catalyst.field(earliest(counts, List.of(value.spark()), last), order.size() + 1);
  }

  private Expression earliest(Expression counts, List<Expression> values, boolean last) {
    List<Expression> operands = new ArrayList<>(List.of(counts));
    order.forEach(key -> operands.add(key.child()));
    operands.addAll(values);
    return new EarliestRow(
            seq(operands), seq(order.stream().map(key -> !key.isAscending()).toList()), last)
        .toAggregateExpression();
  }

  private static Expression count(Expression value) {
    return new Count(seq(List.of(value))).toAggregateExpression();
  }

  private static Expression real(Value value) {
    return value.to(DataType.DOUBLE).spark();
  }

  private static Value sum(Value value, Call call) {
    Value total = total(value);
    // Only the whole sum has to fit a LONG.
    return total.widensTo(call.type()) || total.type().scale() > 0
        ? total.to(call.type())
        : KernelFunction.call(
            "widen",
            new Arguments(
                List.of(
                    Named.of(
                        "sum(" + call.asWritten().first().name() + ")",
                        new Placeholder(total.type(), 1))),
                List.of(call.type())),
            List.of(total));
  }

  /** Returns a sum that is exact, or else carries its rounding errors. */
  private static Value total(Value value) {
    DataType type = value.type();
    if (type.isFloating()) {
      return new Value(
          DataType.DOUBLE, new CompensatedSum(seq(List.of(real(value)))).toAggregateExpression());
    }
    if (type.equals(DataType.LONG) || TypeKind.of(type) == TypeKind.DECIMAL) {
      // Spark adds ten digits, and to fewer than these it would add them in a long, unchecked.
      int digits = Math.max(type.precision(), Slots.NARROW_DIGITS);
      Expression wide =
          Catalyst.cast(value.spark(), SparkTypes.of(DataType.decimal(digits, type.scale())));
      return new Value(
          DataType.decimal(Math.min(DataType.MAX_PRECISION, digits + 10), type.scale()),
          new Sum(wide, Catalyst.EXACT).toAggregateExpression());
    }
    return new Value(
        DataType.LONG,
        new Sum(Catalyst.cast(value.spark(), DataTypes.LongType), Catalyst.EXACT)
            .toAggregateExpression());
  }

  private static Expression mean(Value value) {
    Value total = total(value);
    Expression count = count(value.spark());
    if (total.type().isFloating()) {
      // The count is zero only where the sum is null.
      return new Divide(total.spark(), Catalyst.cast(count, DataTypes.DoubleType), Catalyst.EXACT);
    }
    int scale = total.type().scale();
    Expression sum = total.to(DataType.decimal(DataType.MAX_PRECISION, scale)).spark();
    return new RowCall(new Mean(scale), DataTypes.DoubleType, false, seq(List.of(sum, count)));
  }

  private static Expression variance(Expression values) {
    return new VarianceSamp(values, true).toAggregateExpression();
  }

  private static Expression covariance(Expression x, Expression y) {
    return new CovSample(x, y, true).toAggregateExpression();
  }

  private static Expression correlation(Expression x, Expression y) {
    Expression none = Catalyst.nothing(DataTypes.DoubleType);
    return new RowCall(
        new Correlation(),
        DataTypes.DoubleType,
        false,
        seq(
            List.of(
                covariance(x, y),
                variance(new If(new IsNull(y), none, x)),
                variance(new If(new IsNull(x), none, y)))));
  }

  /** One NaN among the values makes the quantile NaN. Adding zero makes the two zeros one. */
  private static Expression quantile(Expression values, double fraction) {
    Expression most = new Max(values).toAggregateExpression();
    return new If(
        new IsNaN(most),
        most,
        new Percentile(
                new Add(values, new Literal(0.0, DataTypes.DoubleType), Catalyst.EXACT),
                new Literal(fraction, DataTypes.DoubleType))
            .toAggregateExpression());
  }
}
