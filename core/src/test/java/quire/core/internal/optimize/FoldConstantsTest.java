package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.call;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.stores;

import org.junit.jupiter.api.Test;
import quire.core.internal.plan.Query;

/** Plans before and after {@link FoldConstants}. */
class FoldConstantsTest {
  @Test
  void computesWhatReadsNoColumn() {
    Query stores = stores();
    assertRewrites(
        FoldConstants::apply,
        filter(stores, "lt", "id", call(stores, "plus", 1, 2)),
        """
        Filter id < (1 + 2)
          Scan [id, region]
        """,
        """
        Filter id < 3
          Scan [id, region]
        """);
  }

  @Test
  void aFalseFilterReadsNothing() {

    assertRewrites(
        FoldConstants::apply,
        filter(stores(), "lt", 2, 1),
        """
        Filter 2 < 1
          Scan [id, region]
        """,
        """
        Limit 0
          Scan [id, region]
        """);
  }

  @Test
  void leavesWhatFailsForARowToMeet() {
    Query stores = stores();
    String plan =
        """
        Filter id < mod(1, 0)
          Scan [id, region]
        """;
    assertRewrites(
        FoldConstants::apply, filter(stores, "lt", "id", call(stores, "mod", 1, 0)), plan, plan);
  }
}
