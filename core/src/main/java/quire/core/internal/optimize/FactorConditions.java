package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import quire.core.internal.plan.Call;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expressions;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Plan;

/** Takes out of an OR what all its alternatives require, so that this can move by itself. */
final class FactorConditions {
  private FactorConditions() {}

  static Plan apply(Plan original) {
    Plan plan = original.mapInputs(FactorConditions::apply);
    return plan instanceof FilterNode filter
        ? FilterNode.of(
            filter.input(),
            filter.conditions().stream().flatMap(each -> factors(each).stream()).toList())
        : plan;
  }

  private static List<Expression> factors(Expression condition) {
    if (condition.mayFail() || Call.as("or", condition) == null) {
      return List.of(condition);
    }
    List<List<Expression>> alternatives =
        Expressions.split("or", condition).stream()
            .map(each -> Expressions.split("and", each))
            .toList();
    List<Expression> common = new ArrayList<>(alternatives.get(0));
    alternatives.forEach(common::retainAll);
    if (common.isEmpty()) {
      return List.of(condition);
    }
    List<Expression> rests = new ArrayList<>();
    for (List<Expression> alternative : alternatives) {
      List<Expression> rest = alternative.stream().filter(part -> !common.contains(part)).toList();
      if (rest.isEmpty()) {
        return common;
      }
      rests.add(Expressions.join("and", rest));
    }
    common.add(Expressions.join("or", rests));
    return common;
  }
}
