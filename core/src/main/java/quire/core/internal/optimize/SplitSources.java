package quire.core.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import quire.core.internal.plan.CombineNode;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.FilterNode;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.SourceNode;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;

/**
 * Makes a stack of its pieces of each source that has too many rows to be one table. Each piece
 * gets the source's filter, and so has an estimate of its own. This is no saving but a need, so it
 * is done also with the other rules off.
 */
final class SplitSources {
  private SplitSources() {}

  static Plan apply(Plan plan) {
    Plan input = plan instanceof FilterNode filter ? filter.input() : plan;
    if (!(input instanceof SourceNode source)
        || !source.table().extent().mayBeLarge()
        || (input != plan && !plan.deciding().stream().allMatch(Expression::isScalar))) {
      return plan.mapInputs(SplitSources::apply);
    }
    List<Plan> parts = new ArrayList<>();
    for (Table piece : Estimates.quietly(() -> Pieces.of(source.table())).orElse(List.of())) {
      Plan own =
          new SourceNode(source.label(), piece, List.of(), source.mayFail(), source.heading());
      parts.add(input == plan ? own : plan.withInputs(List.of(own)));
    }
    return parts.size() < 2 ? plan : new CombineNode(parts, plan.heading());
  }
}
