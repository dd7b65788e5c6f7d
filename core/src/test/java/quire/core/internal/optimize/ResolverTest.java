package quire.core.internal.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.core.internal.optimize.Plans.filter;
import static quire.core.internal.optimize.Plans.join;
import static quire.core.internal.optimize.Plans.resolved;
import static quire.core.internal.optimize.Plans.sales;
import static quire.core.internal.optimize.Plans.select;
import static quire.core.internal.optimize.Plans.sort;
import static quire.core.internal.optimize.Plans.text;
import static quire.core.internal.optimize.Plans.totals;
import static quire.core.internal.plan.JoinNode.Kind.INNER;
import static quire.core.internal.plan.JoinNode.Kind.SEMI;

import org.junit.jupiter.api.Test;
import quire.core.internal.plan.Query;

/** What is left of a query before any rule sees it. */
class ResolverTest {
  @Test
  void dropsColumnsAndAggregatesThatNothingReads() {

    assertThat(text(resolved(select(totals(sales(), "store", "qty"), "n"))))
        .isEqualTo(
            """
        Aggregate n = count() by store
          Scan [store]
        """);
  }

  @Test
  void givesEachColumnOfASelfJoinItsOwnName() {
    Query sales = select(sales(), "store", "qty");
    assertThat(text(resolved(join(INNER, sales, "store", sales, "store"))))
        .isEqualTo(
            """
        Join inner on store = store#2
          Scan [store, qty]
          Scan [qty#2, store#2]
        """);
  }

  @Test
  void computesASharedQueryOnce() {
    Query totals = select(totals(sales(), "store", "qty"), "total");
    assertThat(text(resolved(join(SEMI, totals, "total", totals, "total"))))
        .isEqualTo(
            """
        Join semi on total = total#2
          Result [total]
          Result [total#2]
        """);
  }

  @Test
  void startsFromWhatIsComputed() {
    Query few = filter(sales(), "gt", "qty", 3);
    assertThat(quire.core.internal.exec.Executor.table(few).size()).isEqualTo(4284);
    assertThat(text(resolved(select(sort(few, "qty"), "qty"))))
        .isEqualTo(
            """
        Sort by qty
          Result [qty]
        """);
  }
}
