package quire.dsl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Values;
import quire.core.internal.plan.Expression.Literal;
import quire.dsl.internal.Term;

/** The comparisons and the logic of an {@link Expr}, and how any of its methods makes a call. */
interface ExprConditions {
  /**
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag")
  abstract sealed class Layer permits ExprNumbers.Layer {
    final Term term;

    Layer(Term term) {
      this.term = term;
    }

    /**
     * Returns whether this equals the operand. NaN equals NaN. Test for null with {@link #isNull}.
     */
    public Expr eq(Object operand) {
      return binary("eq", notNull(operand));
    }

    /** Returns whether this differs from the operand. */
    public Expr ne(Object operand) {
      return binary("ne", notNull(operand));
    }

    /**
     * Returns whether this is below the operand. Text goes by code point, and NaN is the greatest.
     */
    public Expr lt(Object operand) {
      return binary("lt", notNull(operand));
    }

    /** Returns whether this is at most the operand. */
    public Expr le(Object operand) {
      return binary("le", notNull(operand));
    }

    /** Returns whether this is above the operand. */
    public Expr gt(Object operand) {
      return binary("gt", notNull(operand));
    }

    /** Returns whether this is at least the operand. */
    public Expr ge(Object operand) {
      return binary("ge", notNull(operand));
    }

    /** Returns whether this lies between two bounds, both included, as in SQL. */
    public Expr between(Object least, Object most) {
      return ge(least).and(le(most));
    }

    /** Returns whether this is one of some literals. */
    public Expr in(Object... values) {
      return in(values == null ? Collections.singletonList(null) : Arrays.asList(values));
    }

    /** Returns whether this is one of some literals. */
    public Expr in(Iterable<?> values) {
      List<Object> copy = new ArrayList<>();
      values.forEach(value -> copy.add(notNull(value)));
      // A value that no column can hold is refused here.
      copy.forEach(value -> Literal.of(Values.typeOf(value), value));
      return unary("in", copy);
    }

    /** Returns whether this is null. NaN is not. */
    public Expr isNull() {
      return unary("isNull");
    }

    /** Returns whether this is not null. */
    public Expr isNotNull() {
      return unary("isNotNull");
    }

    /** Returns false if either is false, else null if either is null, else true. */
    public Expr and(Expr other) {
      return binary("and", other);
    }

    /** Returns true if either is true, else null if either is null, else false. */
    public Expr or(Expr other) {
      return binary("or", other);
    }

    /** Returns the opposite. Null stays null. */
    public Expr not() {
      return unary("not");
    }

    Expr self() {
      return (Expr) this;
    }

    /** Returns a function of this column, written with the same name and options. */
    Expr unary(String function, Object... options) {
      return Expr.call(term.call(function, options), function, List.of(self()), options);
    }

    Expr binary(String function, @Nullable Object operand) {
      return binary(function, function, operand);
    }

    Expr binary(String method, String function, @Nullable Object operand) {
      Expr other = Expr.of(operand);
      return Expr.call(
          term.call(method, operand instanceof Expr ? other.term : operand),
          function,
          List.of(self(), other));
    }

    static Object notNull(@Nullable Object operand) {
      if (operand == null) {
        throw new QuireException(
            "An operation with null is null in every row; test for it with isNull() or isNotNull()");
      }
      return operand;
    }
  }
}
