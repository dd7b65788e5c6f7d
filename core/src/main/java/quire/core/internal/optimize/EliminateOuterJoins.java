package quire.core.internal.optimize;

import java.util.HashSet;
import java.util.Set;
import quire.core.internal.function.ScalarFunction;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Ref;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.SortNode;

/** Makes a left join inner where a later step drops the rows that have no match anyway. */
final class EliminateOuterJoins {
  // Conditions are graphs, and looking further into one would seldom find more.
  private static final int DEEPEST = 8;

  private EliminateOuterJoins() {}

  static Plan apply(Plan plan) {
    return apply(plan, Set.of());
  }

  /** Rewrites a plan whose rows are dropped later if they have a null in a required column. */
  private static Plan apply(Plan plan, Set<String> required) {
    if (plan instanceof FilterNode filter) {
      Set<String> all = new HashSet<>(required);
      filter.conditions().forEach(condition -> all.addAll(rejecting(condition, DEEPEST)));
      return plan.mapInputs(input -> apply(input, all));
    }
    if (!(plan instanceof JoinNode join)) {
      return plan.mapInputs(input -> apply(input, plan instanceof SortNode ? required : Set.of()));
    }
    boolean matched =
        join.kind() == JoinNode.Kind.LEFT
            && required.stream().anyMatch(join.right().heading()::contains);
    // A left join whose keys are unique reads its left keys only for the rows that are asked for.
    if (matched && join.leftKeys().stream().noneMatch(Expression::mayFail)) {
      JoinNode.Match keys = JoinNode.Match.on(join.leftKeys(), join.rightKeys());
      return apply(
          FilterNode.of(
              JoinNode.of(JoinNode.Kind.INNER, join.left(), join.right(), keys), join.conditions()),
          required);
    }
    boolean inner = join.kind() == JoinNode.Kind.INNER;
    Set<String> left = new HashSet<>(required);
    if (inner || join.kind() == JoinNode.Kind.SEMI) {
      join.leftKeys().forEach(key -> left.addAll(nulling(key, DEEPEST)));
    }
    Set<String> right = new HashSet<>(inner ? required : Set.of());
    join.rightKeys().forEach(key -> right.addAll(nulling(key, DEEPEST)));
    return join.mapInputs(input -> apply(input, input == join.left() ? left : right));
  }

  /** Returns the columns in which a null keeps a condition from being true. */
  private static Set<String> rejecting(Expression condition, int depth) {
    if (!(condition instanceof Call call) || depth == 0) {
      return nulling(condition, depth);
    }
    if (!call.name().equals("and") && !call.name().equals("or")) {
      return nulling(call.name().equals("isNotNull") ? call.inputs().get(0) : call, depth);
    }
    Set<String> columns = rejecting(call.inputs().get(0), depth - 1);
    Set<String> others = rejecting(call.inputs().get(1), depth - 1);
    if (call.name().equals("and")) {
      columns.addAll(others);
    } else {
      columns.retainAll(others);
    }
    return columns;
  }

  /** Returns the columns in which a null makes an expression null. */
  private static Set<String> nulling(Expression value, int depth) {
    Set<String> columns = new HashSet<>();
    if (value instanceof Ref column) {
      columns.add(column.name());
    } else if (depth > 0
        && value instanceof Call call
        && call.function() instanceof ScalarFunction function
        && function.strict()) {
      new HashSet<>(call.inputs()).forEach(input -> columns.addAll(nulling(input, depth - 1)));
    }
    return columns;
  }
}
