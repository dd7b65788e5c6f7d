package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.call;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.select;
import static quire.core.internal.optimize.Plans.sort;
import static quire.core.internal.optimize.Plans.stores;
import static quire.core.internal.optimize.Plans.totals;
import static quire.core.internal.plan.JoinNode.Kind.INNER;
import static quire.core.internal.plan.JoinNode.Kind.LEFT;

import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.plan.Expression;
import quire.core.internal.plan.Expression.Literal;
import quire.core.internal.plan.Query;

/** Plans before and after {@link PushFilters}. */
class PushFiltersTest {
  @Test
  void goesToItsSideOfAJoin() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    assertRewrites(
        PushFilters::apply,
        filter(joined, "eq", "region", 1),
        """
        Filter region = 1
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Join inner on store = id
          Scan [store, item, qty]
          Filter region = 1
            Scan [region, id]
        """);
  }

  @Test
  void isCopiedAcrossEqualKeys() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    assertRewrites(
        PushFilters::apply,
        filter(joined, "lt", "store", 5),
        """
        Filter store < 5
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Join inner on store = id
          Filter store < 5
            Scan [store, item, qty]
          Filter id < 5
            Scan [region, id]
        """);
  }

  @Test
  void anOrYieldsAConditionForEachSide() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    Expression first =
        call(joined, "and", call(joined, "eq", "qty", 1), call(joined, "eq", "region", 2));
    Expression second =
        call(joined, "and", call(joined, "eq", "qty", 3), call(joined, "eq", "region", 4));
    assertRewrites(
        PushFilters::apply,
        filter(joined, "or", first, second),
        """
        Filter ((qty = 1) and (region = 2)) or ((qty = 3) and (region = 4))
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Filter ((qty = 1) and (region = 2)) or ((qty = 3) and (region = 4))
          Join inner on store = id
            Filter (qty = 1) or (qty = 3)
              Scan [store, item, qty]
            Filter (region = 2) or (region = 4)
              Scan [region, id]
        """);
  }

  @Test
  void anEqualityBecomesAKey() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    assertRewrites(
        PushFilters::apply,
        filter(joined, "eq", "qty", "region"),
        """
        Filter qty = region
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Join inner on store = id and qty = region
          Scan [store, item, qty]
          Scan [region, id]
        """);
  }

  @Test
  void passesSortsAndTheKeysOfGroupsButNotTheirAggregates() {
    Query sorted = sort(select(totals(sales(), "store", "qty"), "store", "n"), "n");
    assertRewrites(
        PushFilters::apply,
        filter(filter(sorted, "gt", "n", 9), "eq", "store", 1),
        """
        Filter store#2 = 1
          Filter n > 9
            Sort by n
              Aggregate store#2 = store, n = count() by store
                Scan [store]
        """,
        """
        Sort by n
          Filter n > 9
            Aggregate store#2 = store, n = count() by store
              Filter store = 1
                Scan [store]
        """);
  }

  @Test
  void whatMayFailStaysWhereItWasWritten() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    String plan =
        """
        Filter mod(12, qty) > 0
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """;
    assertRewrites(
        PushFilters::apply, filter(joined, "gt", call(joined, "mod", 12, "qty"), 0), plan, plan);
  }

  @Test
  void aCopyThatCannotOverflowGoesAhead() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    Expression next = call(joined, "plus", "region", Literal.of(DataType.LONG, 1L));
    assertRewrites(
        PushFilters::apply,
        filter(joined, "eq", "qty", next),
        """
        Filter qty = (region + 1)
          Join inner on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """,
        """
        Filter qty = (region + 1)
          Join inner on store = id and qty = wrapping(region, 1, PLUS)
            Scan [store, item, qty]
            Scan [region, id]
        """);
  }

  @Test
  void staysAboveTheSideThatMayHaveNoMatch() {
    Query joined = join(LEFT, sales(), "store", stores(), "id");
    String plan =
        """
        Filter isNull(region)
          Join left on store = id
            Scan [store, item, qty]
            Scan [region, id]
        """;
    assertRewrites(PushFilters::apply, filter(joined, "isNull", "region"), plan, plan);
  }
}
