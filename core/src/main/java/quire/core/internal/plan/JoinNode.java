package quire.core.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Matches rows by key: in the left order, and then in the right. The right side is the one that is
 * built. Null matches nothing. A pair of keys has one type, or both are integers.
 *
 * @param tolerance for an as-of join, how much earlier a match may be, or null for no limit
 * @param heading the left columns and then the right, each a reference to its name on that side
 */
public record JoinNode(
    Kind kind,
    Plan left,
    Plan right,
    List<Expression> leftKeys,
    List<Expression> rightKeys,
    @Nullable Object tolerance,
    Heading heading)
    implements Plan {
  /** Which rows a join gives. */
  public enum Kind {
    INNER,
    LEFT,
    SEMI,
    ANTI,
    /** Each left row, with the latest right row that is not later in the last key. */
    AS_OF,
    /** A semi join that only saves work, with the keys of a plan that runs anyway. */
    PASSED;

    /** Returns whether the result has the right side's columns. */
    public boolean pairs() {
      return this == INNER || this == LEFT || this == AS_OF;
    }
  }

  /** Returns a join of inputs that have no column name in common. */
  public static JoinNode of(
      Kind kind,
      Plan left,
      Plan right,
      List<Expression> leftKeys,
      List<Expression> rightKeys,
      @Nullable Object tolerance) {
    Heading heading = left.heading();
    for (Output column : kind.pairs() ? right.heading().outputs() : List.<Output>of()) {
      heading = heading.with(column);
    }
    return new JoinNode(kind, left, right, leftKeys, rightKeys, tolerance, heading);
  }

  /** Returns this with another kind and other inputs. */
  public JoinNode with(Kind otherKind, Plan otherLeft, Plan otherRight) {
    return of(otherKind, otherLeft, otherRight, leftKeys, rightKeys, tolerance);
  }

  @Override
  public List<Plan> inputs() {
    return List.of(left, right);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return with(kind, inputs.get(0), inputs.get(1));
  }
}
