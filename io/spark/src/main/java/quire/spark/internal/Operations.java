package quire.spark.internal;

import static java.util.Objects.requireNonNull;
import static quire.spark.internal.Catalyst.seq;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.function.Arguments;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Operands;
import quire.core.internal.plan.Call;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Named;
import quire.io.spark.internal.SparkTypes;
import scala.Option;
import scala.Tuple2;

/**
 * Chooses, for a call, between Spark's own expression and Quire's kernel. Spark's is taken where it
 * gives the same value for every operand, since Spark can then push it to scans, make keys of it
 * and generate its code; and where operands must be left uncomputed.
 */
final class Operations {
  private static final Map<String, BinaryOperator<Expression>> COMPARISONS =
      Map.of(
          "eq", EqualTo::new,
          "ne", (a, b) -> new Not(new EqualTo(a, b)),
          "lt", LessThan::new,
          "le", LessThanOrEqual::new,
          "gt", GreaterThan::new,
          "ge", GreaterThanOrEqual::new,
          "notDistinct", EqualNullSafe::new);

  private final Call call;
  private final Arguments written;
  private final List<Value> operands;

  private Operations(Call call, List<Value> operands) {
    this.call = call;
    this.operands = operands;
    written = call.asWritten();
  }

  static Value of(Call call, List<Value> operands) {
    Expression own = new Operations(call, operands).inSpark();
    return own != null
        ? new Value(call.type(), own)
        : KernelFunction.call(call.name(), call.asWritten(), operands);
  }

  private @Nullable Expression inSpark() {
    return switch (call.name()) {
      case "eq", "ne", "lt", "le", "gt", "ge", "notDistinct" -> comparison();
      case "in" -> membership();
      case "isNull" -> new IsNull(operand(0));
      case "isNotNull" -> new IsNotNull(operand(0));
      case "and" -> new And(operand(0), operand(1));
      case "or" -> new Or(operand(0), operand(1));
      case "not" -> new Not(operand(0));
      case "when" -> when();
      case "coalesce" ->
          new Coalesce(seq(IntStream.range(0, operands.size()).mapToObj(this::side).toList()));
      case "fillNaN" ->
          new If(new IsNaN(operands.get(0).to(DataType.DOUBLE).spark()), side(1), side(0));
      case "plus" -> arithmetic((a, b) -> new Add(a, b, Catalyst.EXACT));
      case "minus" -> arithmetic((a, b) -> new Subtract(a, b, Catalyst.EXACT));
      case "times" -> arithmetic((a, b) -> new Multiply(a, b, Catalyst.EXACT));
      case "widen", "cast", "convert" ->
          operands.get(0).widensTo(call.type()) && Types.isExact(operands.get(0).type())
              ? operands.get(0).to(call.type()).spark()
              : null;
      case "field" ->
          operand(0).dataType() instanceof StructType struct
              ? Catalyst.field(operand(0), struct.fieldIndex(written.option(0)))
              : null;
      case "contains" -> search(Contains::new);
      case "startsWith" -> search(StartsWith::new);
      case "endsWith" -> search(EndsWith::new);
      default -> null;
    };
  }

  private Expression operand(int position) {
    return operands.get(position).spark();
  }

  /** Returns an operand, which if it is a literal takes a type that can hold it. */
  private Value adapted(int position, DataType type) {
    return Operands.literalAs(written.columns().get(position), type)
        .map(literal -> Value.of((Constant) literal))
        .orElse(operands.get(position));
  }

  /** Both order text by its bytes, equate the zeros, and put NaN above all numbers. */
  private @Nullable Expression comparison() {
    Value a = adapted(0, operands.get(1).type());
    Value b = adapted(1, a.type());
    return Types.widen(a.type(), b.type())
        .filter(type -> isScalar(type) && a.widensTo(type) && b.widensTo(type))
        .map(
            type ->
                requireNonNull(COMPARISONS.get(call.name()))
                    .apply(a.to(type).spark(), b.to(type).spark()))
        .orElse(null);
  }

  private static boolean isScalar(DataType type) {
    return SparkTypes.of(type) instanceof AtomicType;
  }

  /** A long list becomes a set in Spark, which tells the zeros apart. */
  private @Nullable Expression membership() {
    Named column = written.first();
    if (column.type().isFloating() || !isScalar(column.type())) {
      return null;
    }
    List<Expression> members = new ArrayList<>();
    for (Object value : written.<List<?>>option(0)) {
      Comparison.onlyEqual(Named.of("literal", new Constant(Values.typeOf(value), value)), column)
          .ifPresent(member -> members.add(Value.of((Constant) member).spark()));
    }
    return members.isEmpty() ? null : new In(operand(0), seq(members));
  }

  private Expression when() {
    List<Tuple2<Expression, Expression>> cases = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      cases.add(new Tuple2<>(operand(i), side(i + 1)));
    }
    return new CaseWhen(seq(cases), Option.apply(side(operands.size() - 1)));
  }

  private Expression side(int position) {
    return adapted(position, call.type()).to(call.type()).spark();
  }

  /** What may overflow is left to the kernel, which Spark does not move and which names columns. */
  private @Nullable Expression arithmetic(BinaryOperator<Expression> operator) {
    if (KernelFunction.kernel(call.name(), written).mayFail()) {
      return null;
    }
    DataType type = call.type();
    List<Expression> sides = new ArrayList<>();
    for (Value operand : operands) {
      DataType own = operand.type();
      if (own.isInteger()
          && operand.spark() instanceof Literal literal
          && literal.value() instanceof Number number) {
        own = Values.typeOf(BigDecimal.valueOf(number.longValue()));
      }
      boolean decimal = TypeKind.of(type) == TypeKind.DECIMAL;
      sides.add(
          Catalyst.cast(
              operand.spark(),
              SparkTypes.of(decimal ? DataType.decimal(own.precision(), own.scale()) : type)));
    }
    return Catalyst.cast(operator.apply(sides.get(0), sides.get(1)), SparkTypes.of(type));
  }

  private @Nullable Expression search(BinaryOperator<Expression> test) {
    return !written.options().isEmpty()
            && written.options().get(0) instanceof String part
            && Values.isUnicode(part)
        ? test.apply(operand(0), Value.of(new Constant(DataType.STRING, part)).spark())
        : null;
  }
}
