package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.stores;
import static quire.core.internal.plan.JoinNode.Kind.LEFT;

import org.junit.jupiter.api.Test;
import quire.core.internal.plan.Query;

/** Plans before and after {@link EliminateOuterJoins}. */
class EliminateOuterJoinsTest {
  @Test
  void aConditionThatNullFailsMakesTheJoinInner() {
    Query joined = join(LEFT, sales(), "store", stores(), "id");
    assertRewrites(
        EliminateOuterJoins::apply,
        filter(joined, "eq", "region", 1),
        """
        Filter region = 1
          Join left on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Filter region = 1
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """);
  }

  @Test
  void aConditionThatNullPassesDoesNot() {
    Query joined = join(LEFT, sales(), "store", stores(), "id");
    String plan =
        """
        Filter isNull(region)
          Join left on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """;
    assertRewrites(EliminateOuterJoins::apply, filter(joined, "isNull", "region"), plan, plan);
  }
}
