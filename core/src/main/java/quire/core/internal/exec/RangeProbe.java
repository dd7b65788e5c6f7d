package quire.core.internal.exec;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import quire.core.internal.exec.Flow.Lane;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.join.Matches;
import quire.core.internal.operator.join.RangeBound;
import quire.core.internal.operator.join.RangeIndex;
import quire.core.internal.operator.join.RangePairs;
import quire.core.internal.optimize.Optimizer;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.Inequality;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/**
 * A join that searches the rows of each key for those within one or two bounds.
 *
 * @param left the probing rows, closed
 * @param rest the conditions that are left to test on the pairs
 */
record RangeProbe(Flow left, Flow right, RangeIndex index, List<Expression> rest) {
  // The name of a column that lasts only as long as this join is put together. No text has it.
  private static final String GROUPS = "\uD800groups";

  /**
   * Builds the index, or returns null if the pairs with equal keys are to be tested one by one.
   *
   * @param read the columns that the conditions and the result need
   */
  static @Nullable RangeProbe of(
      JoinNode join, Flow open, Flow right, Matches matches, Set<String> read) {
    List<Inequality> bounds = new ArrayList<>(Inequality.of(join, join.conditions()));
    if (bounds.isEmpty() || matches.unique() || !Optimizer.isEnabled()) {
      return null;
    }
    // Starts and times often ascend already, and then need no sort.
    bounds.sort(Comparator.comparing(bound -> !bound.below()));
    Set<String> kept = new HashSet<>(read);
    kept.add(GROUPS);
    Flow left =
        (join.kind() == JoinNode.Kind.INNER
                ? open.where(matches.found(), open.isDirect(join.leftKeys()))
                    .carrying(matches.carried())
                : open)
            .adding(Map.of(GROUPS, Lane.of(Sequence.ROWS, matches.numbers())))
            .close(kept);
    List<RangeBound> computed = compute(bounds, left, right);
    if (computed.isEmpty()) {
      return null;
    }
    Vector groups = left.vector(GROUPS);
    List<Expression> rest = new ArrayList<>();
    for (Expression condition : join.conditions()) {
      if (!condition.mayFail() && join.left().heading().covers(condition)) {
        groups = Choice.where(left.evaluator().vector(condition), groups);
      } else if (bounds.stream()
          .noneMatch(bound -> bound.exact() && bound.condition().equals(condition))) {
        rest.add(condition);
      }
    }
    RangeBound second = computed.size() > 1 ? computed.get(1) : RangeBound.NONE;
    return new RangeProbe(
        left, right, new RangeIndex(groups, matches.built(), computed.get(0), second), rest);
  }

  /**
   * Computes the bounds of all rows, or returns none if that fails. The row at fault may be one
   * that the conditions as written never reach, and testing the pairs raises the error only if they
   * do.
   */
  private static List<RangeBound> compute(List<Inequality> bounds, Flow left, Flow right) {
    int rows = left.rows().size();
    try {
      return bounds.stream()
          .map(
              bound ->
                  RangeBound.of(
                      left.evaluator().vector(bound.left()),
                      rows,
                      right.evaluator().vector(bound.right()),
                      right.rows().size(),
                      bound.below(),
                      bound.strict()))
          .toList();
    } catch (RuntimeException e) {
      Parallel.checkInterrupt();
      if (bounds.stream().noneMatch(bound -> bound.left().mayFail() || bound.right().mayFail())) {
        throw e;
      }
      return List.of();
    }
  }

  boolean testsAll() {
    return rest.isEmpty();
  }

  /** Returns the join. Unless this {@link #testsAll}, it must be inner. */
  Flow flow(JoinNode.Kind kind, Set<String> wanted) {
    if (kind == JoinNode.Kind.MARK) {
      return left.adding(right.through(index.anyMatch()));
    }
    if (!kind.pairs()) {
      return left.where(Logic.isNull(index.anyMatch(), kind == JoinNode.Kind.ANTI), false);
    }
    Matches.Pairs pairs = RangePairs.of(index, left.rows().size(), kind == JoinNode.Kind.LEFT);
    return Pipelines.filter(
        Probes.paired(left, right, pairs, Expressions.columns(wanted, rest)), rest);
  }
}
