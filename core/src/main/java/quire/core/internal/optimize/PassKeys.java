package quire.core.internal.optimize;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Tuning;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.NumberNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.RestoreNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.runtime.Parallel;

/**
 * Filters one side of a join by the keys of the other, as near to its source as they can go, where
 * that spares grouping or building most of its rows. The side that gives the keys runs once, first.
 * A pipeline needs none of this: each of its probes is such a filter already.
 */
final class PassKeys {
  private static final double MOST_SHARE = 0.5;

  private final Estimates estimates;

  private PassKeys(Estimates estimates) {
    this.estimates = estimates;
  }

  static Plan apply(Plan plan, Estimates estimates) {
    return new PassKeys(estimates).node(plan);
  }

  private Plan node(Plan plan) {
    if (!(plan instanceof JoinNode join) || join.kind() == JoinNode.Kind.AS_OF) {
      return plan.mapInputs(this::node);
    }
    if (join.kind() == JoinNode.Kind.PASSED) {
      return plan.mapInputs(input -> input == join.left() ? node(input) : input);
    }
    boolean large =
        estimates.rows(join.right()) > Math.max(Tuning.block(), 2 * estimates.rows(join.left()));
    int key = choose(join.left(), join.leftKeys(), join.right(), join.rightKeys(), large);
    if (key >= 0) {
      Plan left = descend(join.left());
      return join.withInputs(
          List.of(
              left,
              descend(
                  pass(
                      left,
                      join.leftKeys().get(key),
                      join.right(),
                      (Ref) join.rightKeys().get(key)))));
    }
    if (large && narrowTogether(join)) {
      Plan left = descend(join.left());
      List<Expression> taken = join.rightKeys();
      List<Expression> given = join.leftKeys();
      JoinNode.Match all = JoinNode.Match.on(taken, given);
      return join.withInputs(
          List.of(left, JoinNode.of(JoinNode.Kind.PASSED, descend(join.right()), left, all)));
    }
    boolean drops =
        join.kind() == JoinNode.Kind.INNER
            || (join.kind() == JoinNode.Kind.SEMI && !join.guardsRight());
    key = drops ? choose(join.right(), join.rightKeys(), join.left(), join.leftKeys(), false) : -1;
    if (key >= 0) {
      Plan right = descend(join.right());
      return join.withInputs(
          List.of(
              descend(
                  pass(
                      right,
                      join.rightKeys().get(key),
                      join.left(),
                      (Ref) join.leftKeys().get(key))),
              right));
    }
    return plan.mapInputs(this::node);
  }

  /** Returns whether several left keys leave few of the right rows, though none does alone. */
  private boolean narrowTogether(JoinNode join) {
    return join.leftKeys().size() > 1
        && Stream.concat(join.leftKeys().stream(), join.rightKeys().stream())
            .allMatch(key -> key instanceof Ref && !key.mayFail())
        && estimates.rows(join) < MOST_SHARE / 2 * estimates.rows(join.right());
  }

  private Plan descend(Plan plan) {
    return Parallel.nested(() -> node(plan));
  }

  /**
   * Returns the place of the key that would leave the fewest rows, if any is worth passing, or -1.
   */
  private int choose(
      Plan giver, List<Expression> given, Plan taker, List<Expression> keys, boolean large) {
    int best = -1;
    double least = MOST_SHARE;
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i) instanceof Ref key
          && !key.mayFail()
          && !given.get(i).mayFail()
          && (large || isGrouped(taker, key))) {
        double share =
            Estimates.share(
                estimates.rows(giver),
                estimates.spreads(giver, given.subList(i, i + 1)),
                estimates.spreads(taker, List.of(key)));
        best = share < least ? i : best;
        least = Math.min(least, share);
      }
    }
    return best;
  }

  /** An input of a node, with the column that a key of the node is there. */
  private record Beneath(Plan input, Ref key) {}

  private static boolean isGrouped(Plan plan, Ref key) {
    Plan node = plan;
    for (Beneath next = beneath(node, key); next != null; next = beneath(node, next.key)) {
      if (node instanceof AggregateNode) {
        return true;
      }
      node = next.input;
    }
    return false;
  }

  private static Plan pass(Plan giver, Expression given, Plan taker, Ref key) {
    Beneath next = beneath(taker, key);
    return next == null
        ? JoinNode.of(
            JoinNode.Kind.PASSED, taker, giver, JoinNode.Match.on(List.of(key), List.of(given)))
        : taker.mapInputs(
            input -> input == next.input ? pass(giver, given, input, next.key) : input);
  }

  /** Returns where a filter on a column could go instead of above a node, or null. */
  private static @Nullable Beneath beneath(Plan node, Ref key) {
    Plan input = node.inputs().isEmpty() ? node : node.inputs().get(0);
    Expression column = null;
    if (node instanceof ProjectNode project) {
      column = PushFilters.definitions(project).apply(key.name());
    } else if (node instanceof AggregateNode aggregate) {
      column = aggregate.keyOf(key.name());
    } else if (node instanceof JoinNode join) {
      input =
          join.kind() == JoinNode.Kind.INNER && !input.heading().contains(key.name())
              ? join.right()
              : input;
      column = input.heading().contains(key.name()) ? key : null;
    } else if (node instanceof SortNode sort
        ? sort.limit() == SortNode.ALL
        : node instanceof FilterNode
            ? !(input instanceof SourceNode)
            : node instanceof NumberNode || node instanceof RestoreNode) {
      column = key;
    }
    return column instanceof Ref own && !own.mayFail() ? new Beneath(input, own) : null;
  }
}
