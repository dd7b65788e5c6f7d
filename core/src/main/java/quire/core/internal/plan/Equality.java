package quire.core.internal.plan;

import java.util.Optional;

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
    if (!nullSafe) {
      return between(a, b);
    }
    // Here a null that stands for a value with no equal would find a match.
    return KeyTypes.of(a.type(), b.type())
        .filter(type -> !KeyTypes.loses(a.type(), type) && !KeyTypes.loses(b.type(), type))
        .flatMap(type -> between(a, b))
        .map(keys -> new Equality(Call.of("nullSafe", keys.left), Call.of("nullSafe", keys.right)));
  }

  /** Returns keys that match just where two values are equal. Making them cannot fail. */
  static Optional<Equality> between(Expression a, Expression b) {
    return KeyTypes.of(a.type(), b.type())
        .map(type -> new Equality(KeyTypes.key(a, type), KeyTypes.key(b, type)));
  }
}
