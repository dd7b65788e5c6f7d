package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Inequality;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Plan;

/**
 * Gives an inner join the conditions of the filters above it, if one of them compares its two
 * sides, so that it can search for its pairs and need not make them all. The other rules expect
 * those conditions in a filter, so this one comes last.
 */
final class FindRanges {
  // These keep a long chain of filters from being walked once for each of them.
  private static final int MOST_FILTERS = 8;
  private static final int MOST_CONDITIONS = 200;
  // A plan whose keys are passed to another is in the tree twice, and must stay one plan.
  private final Map<Plan, Plan> done = new IdentityHashMap<>();

  private FindRanges() {}

  static Plan apply(Plan plan) {
    return new FindRanges().node(plan);
  }

  private Plan node(Plan plan) {
    Plan result = done.get(plan);
    if (result == null) {
      result = merge(plan.mapInputs(this::node));
      done.put(plan, result);
    }
    return result;
  }

  private static Plan merge(Plan plan) {
    if (!(plan instanceof FilterNode)) {
      return plan;
    }
    // A filter that may fail stands above the one that has moved ahead of it, and so on.
    List<FilterNode> filters = new ArrayList<>();
    Plan input = plan;
    for (;
        input instanceof FilterNode filter && filters.size() < MOST_FILTERS;
        input = filter.input()) {
      filters.add(0, filter);
    }
    if (!(input instanceof JoinNode join) || join.kind() != JoinNode.Kind.INNER) {
      return plan;
    }
    List<Expression> conditions = new ArrayList<>(join.conditions());
    for (FilterNode filter : filters) {
      filter.conditions().forEach(each -> conditions.addAll(Expressions.split("and", each)));
    }
    return conditions.size() > MOST_CONDITIONS || Inequality.of(join, conditions).isEmpty()
        ? plan
        : join.withConditions(List.copyOf(conditions));
  }
}
