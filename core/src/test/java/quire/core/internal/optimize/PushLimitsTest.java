package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.sort;
import static quire.core.internal.optimize.Plans.stores;
import static quire.core.internal.plan.JoinNode.Kind.LEFT;

import org.junit.jupiter.api.Test;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;

/** Plans before and after {@link PushLimits}. */
class PushLimitsTest {
  @Test
  void sortThenHeadKeepsOnlyTheTop() {

    assertRewrites(
        PushLimits::apply,
        Verbs.limit(sort(stores(), "region"), 3),
        """
        Limit 3
          Sort by region
            Scan [id, region]
        """,
        """
        Top 3 by region
          Scan [id, region]
        """);
  }

  @Test
  void goesToTheLeftOfALeftJoin() {
    Query joined = join(LEFT, sales(), "store", stores(), "id");
    assertRewrites(
        PushLimits::apply,
        Verbs.limit(joined, 3),
        """
        Limit 3
          Join left on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Limit 3
          Join left on store = id
            Limit 3
              Scan [store, item, qty]
            Scan [region, id]
        """);
  }
}
