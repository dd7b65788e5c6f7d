package quire.core.internal.optimize;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import quire.core.internal.plan.Plan;
import quire.core.internal.plan.Query;
import quire.core.internal.vector.Table;

/**
 * Applies the rules, in their order, to a resolved plan. No rule changes a value or the order of
 * the rows, and none shows an expression that may fail a row that it would not have seen.
 */
public final class Optimizer {
  private static volatile boolean enabled = true;

  private Optimizer() {}

  /** Turns the rules on or off for the whole process, so that tests can compare the two. */
  public static void enable(boolean on) {
    enabled = on;
  }

  /** Returns false if each step is to run as written, with no pipeline across several. */
  public static boolean isEnabled() {
    return enabled;
  }

  /** Returns a plan with the same result. Only a plan with joins has its sources sampled. */
  public static Plan optimize(Plan plan, Estimates estimates, Function<Query, Table> tables) {
    List<UnaryOperator<Plan>> rules =
        List.of(
            FoldConstants::apply,
            FactorConditions::apply,
            EliminateOuterJoins::apply,
            PushFilters::apply,
            FoldConstants::apply,
            input -> NarrowShared.apply(input, tables),
            PruneParts::apply,
            SplitSources::apply,
            SearchTrees::apply,
            PushLimits::apply,
            estimates::prepare,
            input -> AggregateBeforeJoin.apply(input, estimates),
            input -> OrderJoins.apply(input, estimates),
            input -> ComputeBeforeJoin.apply(input, estimates),
            input -> PassKeys.apply(input, estimates),
            FindRanges::apply);
    Plan result = enabled ? plan : SplitSources.apply(plan);
    for (int i = 0; enabled && i < rules.size(); i++) {
      result = rules.get(i).apply(result);
    }
    return result;
  }
}
