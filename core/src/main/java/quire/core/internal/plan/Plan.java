package quire.core.internal.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import quire.core.internal.runtime.Parallel;

/**
 * A way to compute a table, as a tree of immutable nodes. Expressions in a node read the columns of
 * its inputs by name. Nodes are told apart by identity: their records' own equality walks the tree.
 */
public sealed interface Plan
    permits Query,
        SourceNode,
        ProjectNode,
        FilterNode,
        JoinNode,
        AggregateNode,
        SortNode,
        LimitNode,
        CombineNode,
        NumberNode,
        RestoreNode {
  Heading heading();

  List<Plan> inputs();

  /** Returns the same operation on other inputs, which have the columns that it reads. */
  Plan withInputs(List<Plan> inputs);

  /** Returns the expressions that decide which rows this gives, and in what order. */
  default List<Expression> deciding() {
    return List.of();
  }

  /** Returns whether finding this node's own rows, given those of its inputs, may fail. */
  default boolean mayFail() {
    return deciding().stream().anyMatch(Expression::mayFail);
  }

  /** Returns this with each input changed. Plans may be deeper than a stack, and this allows it. */
  default Plan mapInputs(UnaryOperator<Plan> change) {
    List<Plan> changed = new ArrayList<>();
    boolean same = true;
    for (Plan input : inputs()) {
      changed.add(Parallel.nested(() -> change.apply(input)));
      same &= changed.get(changed.size() - 1) == input;
    }
    return same ? this : withInputs(changed);
  }

  /** Returns whether this or any node beneath it passes a test. */
  default boolean anyNode(Predicate<Plan> test) {
    Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Deque<Plan> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
      Plan next = pending.pop();
      if (seen.add(next)) {
        if (test.test(next)) {
          return true;
        }
        pending.addAll(next.inputs());
      }
    }
    return false;
  }
}
