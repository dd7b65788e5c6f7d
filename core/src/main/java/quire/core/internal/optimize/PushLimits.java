package quire.core.internal.optimize;

import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.SortNode;
import quire.core.internal.runtime.Parallel;

/** Moves a limit toward the sources. Where it meets a sort, only the first rows are sorted. */
final class PushLimits {
  private static final int NONE = SortNode.ALL;

  private PushLimits() {}

  static Plan apply(Plan plan) {
    return push(plan, NONE);
  }

  private static Plan push(Plan plan, int count) {
    if (plan instanceof LimitNode limit) {
      return Parallel.nested(() -> push(limit.input(), Math.min(count, limit.count())));
    }
    if (count == NONE) {
      return plan.mapInputs(PushLimits::apply);
    }
    if (count > 0 && plan instanceof SortNode sort) {
      return new SortNode(
              sort.input(), sort.keys(), sort.descending(), Math.min(count, sort.limit()))
          .mapInputs(PushLimits::apply);
    }
    if (plan instanceof ProjectNode && plan.heading().isScalar()) {
      return plan.mapInputs(input -> push(input, count));
    }
    // Each left row of these joins gives at least one row.
    Plan first =
        plan instanceof JoinNode join
                && (join.kind() == JoinNode.Kind.LEFT || join.kind() == JoinNode.Kind.AS_OF)
            ? join.left()
            : null;
    return new LimitNode(
        plan.mapInputs(
            input -> push(input, input == first || plan instanceof CombineNode ? count : NONE)),
        count);
  }
}
