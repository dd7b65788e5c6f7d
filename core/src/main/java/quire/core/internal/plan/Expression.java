package quire.core.internal.plan;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.NestedValues;
import quire.core.internal.vector.Constant;

/** A way to compute a column, as a typed tree. Expressions compare by value. */
public sealed interface Expression permits Expression.Ref, Expression.Literal, Call, Over {
  DataType type();

  /** Returns the most lazy steps between this and a source. */
  int depth();

  /** Returns whether some row may give an error, or reach a user's code. */
  boolean mayFail();

  /** Returns whether each value depends on one row alone. */
  default boolean isScalar() {
    return true;
  }

  default List<Expression> inputs() {
    return List.of();
  }

  /** Returns the same operation on other inputs of the same types. */
  default Expression withInputs(List<Expression> inputs) {
    return this;
  }

  /** A column of a node's input. */
  record Ref(String name, DataType type, int depth, boolean mayFail) implements Expression {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Ref that && name.equals(that.name) && type.equals(that.type);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  /** The same value, or null, in every row. */
  record Literal(Constant constant) implements Expression {
    public static Literal of(DataType type, @Nullable Object value) {
      return new Literal(new Constant(type, value));
    }

    @Override
    public DataType type() {
      return constant.type();
    }

    @Override
    public int depth() {
      return 1;
    }

    @Override
    public boolean mayFail() {
      return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Literal that
          && type().equals(that.type())
          && Objects.equals(
              NestedValues.comparable(constant.value()),
              NestedValues.comparable(that.constant.value()));
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(NestedValues.comparable(constant.value()));
    }
  }
}
