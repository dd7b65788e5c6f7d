package quire.core.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.call;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.items;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.select;
import static quire.core.internal.optimize.Plans.sort;
import static quire.core.internal.optimize.Plans.stores;
import static quire.core.internal.optimize.Plans.table;
import static quire.core.internal.optimize.Plans.totals;
import static quire.core.internal.plan.JoinNode.Kind.INNER;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.internal.plan.Output;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;

/** Plans before and after {@link OrderJoins}. */
class OrderJoinsTest {
  @Test
  void buildsTheSmallerSideAndRestoresTheOrder() {

    assertRewrites(
        plan -> OrderJoins.apply(plan, new Estimates()),
        join(INNER, stores(), "id", sales(), "store"),
        """
        Join inner on id = store
          Scan [id, region]
          Scan [item, qty, store]
        """,
        """
        Restore order by #1, #2
          Join inner on store = id
            Number rows as #2
              Scan [item, qty, store]
            Number rows as #1
              Scan [id, region]
        """);
  }

  @Test
  void restoresNoOrderThatNothingSees() {
    Query joined = join(INNER, stores(), "id", sales(), "store");
    assertRewrites(
        plan -> OrderJoins.apply(plan, new Estimates()),
        sort(select(totals(joined, "region", "qty"), "region"), "region"),
        """
        Sort by region#2
          Aggregate region#2 = region by region
            Join inner on id = store
              Scan [region, id]
              Scan [store]
        """,
        """
        Sort by region#2
          Aggregate region#2 = region by region
            Join inner on store = id
              Scan [store]
              Scan [region, id]
        """);
  }

  @Test
  void knowsThatAFilteredCalendarKeepsDaysOnWhichThereWereSales() {
    Query days =
        table(
            Column.ofInts("day", IntStream.range(0, 70_000).toArray()),
            Column.ofInts("year", IntStream.range(0, 70_000).map(i -> i / 350).toArray()));
    Query sold =
        table(
            Column.ofInts(
                "on", IntStream.range(0, 14_000).map(i -> 35_000 + i * 37 % 1400).toArray()));
    Query joined = join(INNER, sold, "on", filter(days, "eq", "year", 101), "day");
    assertThat(new Estimates().rows(Plans.resolved(joined))).isBetween(3000.0, 4000.0);
  }

  @Test
  void doesTheSelectiveJoinFirst() {
    Query joined = join(INNER, sales(), "store", stores(), "id");
    Query cheap = join(INNER, joined, "item", filter(items(), "lt", "price", 5), "code");
    assertRewrites(
        plan -> OrderJoins.apply(plan, new Estimates()),
        Verbs.aggregate(cheap, List.of(), List.of(Output.of("n", call(cheap, "count")))),
        """
        Aggregate n = count()
          Join inner on item = code
            Join inner on store = id
              Scan [item, store]
              Scan [id]
            Filter price < 5
              Scan [code, price]
        """,
        """
        Aggregate n = count()
          Join inner on store = id
            Join inner on item = code
              Scan [item, store]
              Filter price < 5
                Scan [code, price]
            Scan [id]
        """);
  }
}
