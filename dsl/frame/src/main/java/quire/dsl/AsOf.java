package quire.dsl;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import quire.core.internal.operator.join.AsOfSearch.Direction;
import quire.core.internal.operator.join.AsOfSearch.Rule;
import quire.dsl.internal.Term;

/**
 * Which right row an as-of join takes. It is immutable.
 *
 * <pre>{@code
 * trades.asOfJoin(quotes, AsOf.nearest().within(Duration.ofSeconds(2)), "sym", "time");
 * }</pre>
 */
public final class AsOf {
  final Rule rule;
  final Term term;

  private AsOf(Rule rule, Term term) {
    this.rule = rule;
    this.term = term;
  }

  /** Takes the latest row that is not later, and of equally late ones the last. */
  public static AsOf backward() {
    return backward(null);
  }

  static AsOf backward(@Nullable Object tolerance) {
    return new AsOf(new Rule(Direction.BACKWARD, false, tolerance), Term.of("backward"));
  }

  /** Takes the earliest row that is not earlier, and of equally early ones the first. */
  public static AsOf forward() {
    return new AsOf(new Rule(Direction.FORWARD, false, null), Term.of("forward"));
  }

  /** Takes the nearer of {@link #backward} and {@link #forward}, and on a tie the backward one. */
  public static AsOf nearest() {
    return new AsOf(new Rule(Direction.NEAREST, false, null), Term.of("nearest"));
  }

  /** Returns this with no match more than so far away, in a key that is a date or a time. */
  public AsOf within(Duration tolerance) {
    return limited(tolerance);
  }

  /** Returns this with no match more than so far away, in a key that is a number. */
  public AsOf within(Number tolerance) {
    return limited(tolerance);
  }

  /** Returns this with no match that has the very same value. */
  public AsOf strictly() {
    return new AsOf(new Rule(rule.direction(), true, rule.tolerance()), term.call("strictly"));
  }

  private AsOf limited(Object tolerance) {
    return new AsOf(
        new Rule(rule.direction(), rule.strict(), requireNonNull(tolerance, "tolerance")),
        term.call("within", tolerance));
  }

  @Override
  public String toString() {
    return term.toString();
  }
}
