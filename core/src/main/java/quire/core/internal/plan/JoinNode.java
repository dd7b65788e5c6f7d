package quire.core.internal.plan;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.operator.join.AsOfSearch;

/**
 * Matches rows by key: in the left order, and then in the right. The right side is the one that is
 * built.
 *
 * @param heading the left columns and then the right, each a reference to its name on that side
 */
public record JoinNode(Kind kind, Plan left, Plan right, Match match, Heading heading)
    implements Plan {
  /** Which rows a join gives. */
  public enum Kind {
    INNER,
    LEFT,
    SEMI,
    ANTI,
    /**
     * Each left row once, with the right side's columns, which are constants, if it has a match.
     */
    MARK,
    /** Each left row, with the right row that is next to it in the last key. */
    AS_OF,
    /** A semi join that only saves work, with the keys of a plan that runs anyway. */
    PASSED;

    /** Returns whether the result has the right side's columns. */
    public boolean pairs() {
      return this != SEMI && this != ANTI && this != PASSED;
    }
  }

  /**
   * When two rows match. A pair of keys has one type, or both are integers, and null matches
   * nothing. With no keys, all rows match.
   *
   * @param conditions what else must be true of the two rows; an inner join has a filter instead,
   *     until the last rule
   * @param asOf for an as-of join, which row matches in the last key
   */
  public record Match(
      List<Expression> leftKeys,
      List<Expression> rightKeys,
      List<Expression> conditions,
      AsOfSearch.@Nullable Rule asOf) {
    public static Match on(List<Expression> leftKeys, List<Expression> rightKeys) {
      return new Match(leftKeys, rightKeys, List.of(), null);
    }
  }

  /** Returns a join of inputs that have no column name in common. */
  public static JoinNode of(Kind kind, Plan left, Plan right, Match match) {
    Heading heading = left.heading();
    for (Output column : kind.pairs() ? right.heading().outputs() : List.<Output>of()) {
      heading = heading.with(column);
    }
    return new JoinNode(kind, left, right, match, heading);
  }

  /** Returns this with other conditions beside its keys. */
  public JoinNode withConditions(List<Expression> conditions) {
    return new JoinNode(
        kind, left, right, new Match(match.leftKeys, match.rightKeys, conditions, null), heading);
  }

  /** Returns whether the right side may fail, and so must not be read if there is no left row. */
  public boolean guardsRight() {
    return (kind == Kind.SEMI || kind == Kind.ANTI) && (mayFail() || right.anyNode(Plan::mayFail));
  }

  public List<Expression> leftKeys() {
    return match.leftKeys;
  }

  public List<Expression> rightKeys() {
    return match.rightKeys;
  }

  public List<Expression> conditions() {
    return match.conditions;
  }

  @Override
  public List<Expression> deciding() {
    return Stream.of(match.leftKeys, match.rightKeys, match.conditions)
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Plan> inputs() {
    return List.of(left, right);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return of(kind, inputs.get(0), inputs.get(1), match);
  }
}
