package quire.core.internal.plan;

import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Types;

/** A condition that a join can take as a pair of keys. */
public record Equality(Expression left, Expression right) {
  /**
   * Returns the keys of a condition that equates something of one side with something of the other.
   */
  public static Optional<Equality> of(Expression condition, Heading left, Heading right) {
    boolean nullSafe = Call.as("notDistinct", condition) != null;
    if (!nullSafe && Call.as("eq", condition) == null) {
      return Optional.empty();
    }
    int first = left.covers(condition.inputs().get(0)) ? 0 : 1;
    Expression a = condition.inputs().get(first);
    Expression b = condition.inputs().get(1 - first);
    if (!left.covers(a) || !right.covers(b) || left.covers(b) || right.covers(a)) {
      return Optional.empty();
    }
    return Types.widen(a.type(), b.type())
        .map(
            type ->
                type.isInteger()
                    ? new Equality(a, b)
                    : new Equality(widen(a, type), widen(b, type)))
        .filter(keys -> keys.left.mayFail() == a.mayFail() && keys.right.mayFail() == b.mayFail())
        .map(
            keys ->
                nullSafe
                    ? new Equality(Call.of("nullSafe", keys.left), Call.of("nullSafe", keys.right))
                    : keys);
  }

  private static Expression widen(Expression value, DataType type) {
    return Verbs.widen(Output.of("key", value), type);
  }
}
