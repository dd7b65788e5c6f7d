package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.items;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.select;
import static quire.core.internal.optimize.Plans.totals;
import static quire.core.internal.plan.JoinNode.Kind.INNER;

import org.junit.jupiter.api.Test;
import quire.core.internal.plan.Query;

/** Plans before and after {@link PassKeys}. */
class PassKeysTest {
  @Test
  void groupsOnlyTheRowsWhoseKeysTheOtherSideHas() {
    Query totals = select(totals(sales(), "item", "qty"), "item", "total");
    assertRewrites(
        input -> PassKeys.apply(input, new Estimates()),
        join(INNER, filter(items(), "lt", "price", 5), "code", totals, "item"),
        """
        Join inner on code = item#2
          Filter price < 5
            Scan [code, price]
          Aggregate total = sum(qty), item#2 = item by item
            Scan [item, qty]
        """,
        """
        Join inner on code = item#2
          Filter price < 5
            Scan [code, price]
          Aggregate total = sum(qty), item#2 = item by item
            Keep item among the keys code
              Scan [item, qty]
        """);
  }

  @Test
  void passesNoKeysThatLeaveMostRows() {
    Query totals = select(totals(sales(), "item", "qty"), "item", "total");
    String plan =
        """
        Join inner on code = item#2
          Scan [code, price]
          Aggregate total = sum(qty), item#2 = item by item
            Scan [item, qty]
        """;
    assertRewrites(
        input -> PassKeys.apply(input, new Estimates()),
        join(INNER, items(), "code", totals, "item"),
        plan,
        plan);
  }
}
