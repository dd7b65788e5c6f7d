package quire.sql.internal.bind;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Evaluator;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Over;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Builds calls of the registry's functions, with SQL's implicit casts. */
final class Ops {
  /** NULL as written, which takes whatever type is needed. It is told by its identity. */
  static final Literal NULL = Literal.of(DataType.INT, null);

  static final Literal TRUE = Literal.of(DataType.BOOL, true);
  static final Literal FALSE = Literal.of(DataType.BOOL, false);

  private Ops() {}

  @SuppressWarnings("ReferenceEquality")
  static boolean isUntyped(Expression value) {
    return value == NULL;
  }

  static Literal of(@Nullable Object value) {
    return value == null ? NULL : Literal.of(Values.typeOf(value), value);
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  /** Returns what messages call a value. */
  static String shown(Expression value) {
    return value instanceof Ref column ? column.name().replaceFirst("(#\\d+)+$", "") : "value";
  }

  static Output output(Ref column, Expression value) {
    return Output.of(column.name(), value);
  }

  static Expression call(String function, Expression... operands) {
    return call(function, List.of(operands));
  }

  /** Returns a call, or its value if all operands are literals. */
  static Expression call(String function, List<Expression> operands, Object... options) {
    Expression call =
        Call.of(
            function,
            operands.stream().map(operand -> Output.of(shown(operand), operand)).toList(),
            List.of(options));
    return call instanceof Call
            && call.isScalar()
            && !operands.isEmpty()
            && operands.stream().allMatch(Literal.class::isInstance)
        ? Evaluator.constant(call).<Expression>map(Literal::new).orElse(call)
        : call;
  }

  static Expression over(
      String function, List<Expression> keys, List<Expression> operands, Object... options) {
    return new Over((Call) call(function, operands, options), keys, false);
  }

  /** Returns the value of an expression that must read no column. */
  static @Nullable Object constant(Expression value) {
    if (value instanceof Literal literal) {
      return literal.constant().value();
    }
    if (!Expressions.columns(value).isEmpty() || !value.isScalar()) {
      throw new QuireException("A constant is needed here, not a column");
    }
    Vector vector = Evaluator.of(Named.table(List.of(), Extent.of(1))).vector(value);
    return Values.get(value.type(), new Scan().seek(0, 1).read(vector), 0);
  }

  /** As {@link #constant(Expression)}, cast to a type, and not null. */
  static Object constant(Expression value, DataType type) {
    Object constant = constant(cast(value, type));
    if (constant == null) {
      throw new QuireException("A constant is needed here that is not NULL");
    }
    return constant;
  }

  static Expression cast(Expression value, DataType type) {
    if (value instanceof Literal literal && literal.constant().value() == null) {
      return Literal.of(type, null);
    }
    if (Elapsed.is(value) && type.equals(DataType.STRING)) {
      return Elapsed.text(value);
    }
    if (Elapsed.is(type) && isLoose(value)) {
      return Interval.parse(TextCalls.text(value)).value();
    }
    if (value instanceof Literal literal
        && value.type().isNested()
        && TypeKind.of(value.type()) == TypeKind.of(type)
        && Values.trySet(type, new Batch().reset(1), 0, literal.constant().value())) {
      return Literal.of(type, literal.constant().value());
    }
    return value.type().equals(type) ? value : call("convert", List.of(value), type);
  }

  /** Casts only what has no type of its own yet: NULL, and text in quotes. */
  static Expression as(Expression value, DataType type) {
    return isLoose(value) ? Literal.of(type, constant(cast(value, type))) : value;
  }

  static boolean isLoose(Expression value) {
    return isUntyped(value) || (value instanceof Literal && value.type().equals(DataType.STRING));
  }

  static Expression truth(Expression value) {
    return cast(value, DataType.BOOL);
  }

  static Expression not(Expression condition) {
    return call("not", condition);
  }

  /** Joins conditions by {@code and} or {@code or}. */
  static Expression join(String function, List<Expression> conditions) {
    int half = conditions.size() / 2;
    if (half == 0) {
      return conditions.isEmpty() ? of(function.equals("and")) : conditions.get(0);
    }
    return call(
        function,
        join(function, conditions.subList(0, half)),
        join(function, conditions.subList(half, conditions.size())));
  }

  static List<Expression> conjuncts(List<Expression> conditions) {
    return conditions.stream()
        .flatMap(condition -> Expressions.split("and", condition).stream())
        .filter(condition -> !condition.equals(TRUE))
        .toList();
  }

  static Expression when(Expression condition, Expression yes, Expression no) {
    List<Expression> sides = unify(List.of(yes, no));
    return call("when", condition, sides.get(0), sides.get(1));
  }

  static Expression coalesce(List<Expression> values) {
    List<Expression> typed = values.stream().filter(value -> !isUntyped(value)).toList();
    return typed.isEmpty() ? NULL : call("coalesce", unify(typed));
  }

  /** Returns values in the one type that they have in common. */
  static List<Expression> unify(List<Expression> values) {
    DataType type = common(values);
    return values.stream().map(value -> cast(as(value, type), type)).toList();
  }

  static DataType common(List<Expression> values) {
    List<Expression> firm = values.stream().filter(value -> !isLoose(value)).toList();
    if (!firm.isEmpty() && firm.get(0).type().isNested()) {
      return NestedTypes.common(firm);
    }
    DataType type = null;
    // An integer in the text does not widen a column that can hold it.
    for (Expression value :
        firm.stream().sorted(Comparator.comparing(Literal.class::isInstance)).toList()) {
      boolean fits =
          type != null
              && value instanceof Literal literal
              && value.type().equals(DataType.INT)
              && type.isNumeric()
              && Values.trySet(type, new Batch().reset(1), 0, literal.constant().value());
      type = type == null ? value.type() : fits ? type : common(type, value.type());
    }
    if (type == null) {
      return values.stream().allMatch(Ops::isUntyped) ? DataType.INT : DataType.STRING;
    }
    return type;
  }

  static DataType common(DataType a, DataType b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.isNested() && TypeKind.of(a) == TypeKind.of(b)) {
      return NestedTypes.meet(a, b);
    }
    if (a.isNumeric() && b.isNumeric()) {
      if (a.isFloating() || b.isFloating()) {
        return a.equals(DataType.DOUBLE) || b.equals(DataType.DOUBLE)
            ? DataType.DOUBLE
            : DataType.FLOAT;
      }
      return Types.widen(a, b)
          .orElseGet(
              () -> DataType.decimal(DataType.MAX_PRECISION, Math.max(a.scale(), b.scale())));
    }
    if ((a.equals(DataType.BOOL) && b.isNumeric()) || (b.equals(DataType.BOOL) && a.isNumeric())) {
      return a.isNumeric() ? a : b;
    }
    if (a.isTemporal() && b.isTemporal() && !a.equals(DataType.TIME) && !b.equals(DataType.TIME)) {
      boolean nanos = a.scale() == 9 || b.scale() == 9;
      if (TypeKind.of(a) == TypeKind.INSTANT || TypeKind.of(b) == TypeKind.INSTANT) {
        return nanos ? DataType.INSTANT_NS : DataType.INSTANT;
      }
      return nanos ? DataType.DATETIME_NS : DataType.DATETIME;
    }
    throw new QuireException(
        "Cannot mix %s with %s; cast one of them".formatted(TypeNames.name(a), TypeNames.name(b)));
  }

  /** Returns a comparison, such as {@code lt} or {@code notDistinct}. */
  static Expression compare(String function, Expression left, Expression right) {
    Expression a = comparable(left, right);
    Expression b = comparable(right, a);
    if (Elapsed.is(a) != Elapsed.is(b)) {
      throw new QuireException(
          "An interval can be compared only with another; epoch() gives its seconds");
    }
    if (a.type().equals(DataType.DATE)
        && b.type().equals(DataType.DATE)
        && (Call.as("ofOrdinal", a) != null || Call.as("ofOrdinal", b) != null)) {
      // A sum of days cannot overflow as the date could, which leaves the condition free to move.
      return call(function, days(a), days(b));
    }
    // The engine compares exact numbers of any two types, and keeps columns as they are for it.
    return Types.isExact(a.type()) && Types.isExact(b.type())
        ? call(function, a, b)
        : call(function, unify(List.of(a, b)));
  }

  private static Expression days(Expression date) {
    return Call.as("ofOrdinal", date) == null ? call("ordinal", date) : date.inputs().get(0);
  }

  /** Gives a value the other's type if it is text, or a midnight beside a date. */
  static Expression comparable(Expression value, Expression other) {
    if (isUntyped(other) || (isLoose(other) && !isUntyped(value))) {
      return value;
    }
    if (other.type().equals(DataType.DATE)
        && value instanceof Literal literal
        && literal.constant().value() instanceof LocalDateTime time
        && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return of(time.toLocalDate());
    }
    if (other.type().equals(DataType.DATE)
        && value.type().equals(DataType.DATETIME)
        && Call.as("convert", value) != null
        && value.inputs().get(0).type().equals(DataType.DATE)) {
      return value.inputs().get(0);
    }
    Expression typed = as(value, other.type());
    return typed.type().equals(DataType.STRING) ? cast(typed, other.type()) : typed;
  }

  /** Returns an operation on two numbers, or on a date and days. */
  static Expression arithmetic(String function, Expression left, Expression right) {
    Expression a = as(left, isLoose(right) ? DataType.INT : right.type());
    Expression b = isUntyped(right) && a.type().isTemporal() ? of(null) : as(right, a.type());
    if (a.type().isTemporal() || b.type().isTemporal()) {
      return TimeCalls.arithmetic(function, a, b);
    }
    boolean integers = a.type().isInteger() && b.type().isInteger();
    String own = function.equals("quotient") && !integers ? "div" : function;
    if (a.type().isNumeric()
        && b.type().isNumeric()
        && common(a.type(), b.type()).equals(DataType.FLOAT)) {
      return cast(call(own, cast(a, DataType.FLOAT), cast(b, DataType.FLOAT)), DataType.FLOAT);
    }
    return narrow(call(own, a, b), a, b);
  }

  /**
   * A constant that INTs make is an INT if it fits, so that what is built on it cannot overflow.
   */
  private static Expression narrow(Expression result, Expression a, Expression b) {
    return result instanceof Literal literal
            && a.type().equals(DataType.INT)
            && b.type().equals(DataType.INT)
            && literal.constant().value() instanceof Long whole
            && whole == whole.intValue()
        ? of(whole.intValue())
        : result;
  }
}
