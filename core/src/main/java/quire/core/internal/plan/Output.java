package quire.core.internal.plan;

import java.util.List;
import quire.core.Field;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Placeholder;

/** An expression with the field that names it in results and in messages. */
public record Output(Field field, Expression value) {
  public static Output of(String name, Expression value) {
    return new Output(Field.of(name, value.type()), value);
  }

  public static List<Expression> values(List<Output> outputs) {
    return outputs.stream().map(Output::value).toList();
  }

  public String name() {
    return field.name();
  }

  public Output as(String name) {
    return new Output(field.withName(name), value);
  }

  /** Returns other values under this name and metadata. */
  public Output with(Expression other) {
    return new Output(field.withType(other.type()), other);
  }

  /** Returns what a kernel needs to check an operation on this, without any values. */
  public Named model() {
    return new Named(
        field,
        value instanceof Literal literal
            ? literal.constant()
            : new Placeholder(value.type(), value.depth()));
  }
}
