package quire.core.internal.optimize;

import static quire.core.internal.optimize.Plans.assertRewrites;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.items;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.select;
import static quire.core.internal.optimize.Plans.table;
import static quire.core.internal.optimize.Plans.totals;
import static quire.core.internal.plan.JoinNode.Kind.INNER;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.internal.plan.JoinNode;
import quire.core.internal.plan.Query;
import quire.core.internal.plan.Verbs;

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
  void passesSeveralKeysTogetherToALargeBuiltSide() {
    Query lines =
        table(
            Column.ofInts("order", IntStream.range(0, 100_000).map(i -> i / 300).toArray()),
            Column.ofInts("line", IntStream.range(0, 100_000).map(i -> i % 300).toArray()));
    Query returns =
        table(
            Column.ofInts("of", IntStream.range(0, 1000).map(i -> i / 3).toArray()),
            Column.ofInts("at", IntStream.range(0, 1000).map(i -> i % 300).toArray()));
    assertRewrites(
        input -> PassKeys.apply(input, new Estimates()),
        Verbs.join(
            JoinNode.Kind.SEMI,
            returns,
            List.of("of", "at"),
            lines,
            List.of("order", "line"),
            null),
        """
        Join semi on of = order and at = line
          Scan [of, at]
          Scan [order, line]
        """,
        """
        Join semi on of = order and at = line
          Scan [of, at]
          Keep order, line among the keys of, at
            Scan [order, line]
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
