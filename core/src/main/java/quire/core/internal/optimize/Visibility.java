package quire.core.internal.optimize;

import java.util.List;
import quire.core.internal.plan.AggregateNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.LimitNode;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.ProjectNode;
import quire.core.internal.plan.SortNode;

/** How much of the order of a node's rows shows in the result. */
enum Visibility {
  /** None of it. Every row is read. */
  NONE,
  /** Just which group comes first. Every row is read. */
  GROUPS,
  /** All of it, and perhaps only the first rows are read. */
  ROWS;

  /**
   * Returns how much shows of the order of an input of a node, of whose own order this much does.
   */
  Visibility of(Plan node, Plan input) {
    if (node instanceof AggregateNode aggregate) {
      return aggregate.seesOrder()
          ? ROWS
          : this == NONE || aggregate.keys().isEmpty() ? NONE : GROUPS;
    }
    if (node instanceof SortNode sort) {
      return tellsApart(sort.keys(), input) ? NONE : ROWS;
    }
    if (node instanceof JoinNode join
        && input == join.right()
        && join.kind() != JoinNode.Kind.INNER
        && join.kind() != JoinNode.Kind.LEFT) {
      return join.kind() == JoinNode.Kind.AS_OF ? ROWS : NONE;
    }
    boolean hidden =
        this == NONE
            && !(node instanceof LimitNode)
            && (!(node instanceof ProjectNode) || node.heading().isScalar());
    return hidden ? NONE : ROWS;
  }

  /** Returns whether no two rows of a plan are equal in some keys, so that a sort has no ties. */
  private static boolean tellsApart(List<Expression> keys, Plan plan) {
    Plan node = plan;
    while (node instanceof FilterNode filter) {
      node = filter.input();
    }
    if (!(node instanceof AggregateNode aggregate)) {
      return false;
    }
    List<Expression> sorted =
        aggregate.outputs().stream()
            .filter(output -> keys.contains(aggregate.heading().ref(output.name())))
            .map(Output::value)
            .toList();
    return sorted.containsAll(aggregate.keys());
  }
}
