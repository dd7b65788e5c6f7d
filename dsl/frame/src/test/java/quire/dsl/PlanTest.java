package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;

/** What a user sees of the plan, and chains that must not grow faster than their length. */
class PlanTest {
  private static final int ROWS = 200_000;
  private final Frame sales =
      Frame.of(
          Column.ofInts("day", IntStream.range(0, ROWS).toArray()),
          Column.ofInts("store", IntStream.range(0, ROWS).map(i -> i % 50).toArray()));
  private final Frame stores =
      Frame.of(
          Column.ofInts("store", IntStream.range(0, 50).toArray()),
          Column.ofInts("region", IntStream.range(0, 50).map(i -> i % 5).toArray()));

  private Frame query() {
    return stores
        .join(sales, "store")
        .filter(col("region").eq(1).and(col("day").lt(1000)))
        .groupBy("store")
        .agg(count())
        .sort(desc("store"))
        .head(2);
  }

  @Test
  void thePlanShowsEachOperatorWithItsEstimate() {
    assertThat(
            query().plan().lines().map(line -> line.replaceAll(" +\\(about [\\d,]+ rows\\)$", "")))
        .containsExactly(
            "Project store = store#3, count",
            "  Top 2 by store#3 desc",
            "    Aggregate store#3 = store, count = count() by store",
            "      Join inner on store#2 = store",
            "        Filter day < 1000",
            "          Scan [day, store#2]",
            "        Filter region = 1",
            "          Scan [store, region]");
    assertThat(query().plan()).contains("Filter region = 1  (about 10 rows)");
  }

  @Test
  void theProfileCountsRowsAndSkippedBlocks() {
    Frame profile = query().profile();
    assertThat(profile.column("rows").toLongArray())
        .containsExactly(2, 2, 10, 200, 1000, ROWS, 10, 50);
    assertThat(profile.column("blocksSkipped").toLongArray())
        .containsExactly(0, 0, 0, 0, 3, 0, 0, 0);
    assertThat(profile.get(3).getLong("bytes")).isPositive();
  }

  @Test
  void whatIsUsedTwiceIsShownOnce() {
    Supplier<Frame> twice =
        () -> {
          Frame counts = sales.groupBy("store").agg(count());
          return counts.semiJoin(counts, "count");
        };
    assertThat(twice.get().plan().lines().filter(line -> line.contains("Aggregate"))).hasSize(1);
    assertThat(
            twice
                .get()
                .profile()
                .filter(col("operator").str().startsWith("Aggregate"))
                .column("rows")
                .toLongArray())
        .containsExactly(50);
  }

  @Test
  void aProfileReadsNoFurtherThanALimitDoes() {
    Frame endless = Frame.ofColumn("n", DataType.LONG, Series.of(Integer.MAX_VALUE, i -> (long) i));
    assertThat(endless.filter(col("n").gt(5)).head(3).profile().get(0).getLong("rows"))
        .isEqualTo(3);
  }

  @Test
  void aFilterThatManyQueriesRepeatIsDoneOnce() {
    AtomicInteger reads = new AtomicInteger();
    Frame rare =
        Frame.ofColumn("n", DataType.LONG, Series.of(10_000, i -> i + 0L * reads.incrementAndGet()))
            .filter(col("n").lt(3));
    for (int i = 0; i < 50; i++) {
      assertThat(rare.filter(col("n").ne(i % 3)).size()).isEqualTo(2);
    }
    assertThat(reads).hasValueLessThan(40_000);
  }

  @Test
  void theRightSideOfASemiJoinIsNotReadWithoutLeftRows() {
    Frame failing = stores.filter(col("store").mod(col("region")).eq(0));
    assertThat(sales.join(stores.head(0), "store").semiJoin(failing, "store").size()).isZero();
    assertThatThrownBy(() -> sales.semiJoin(failing, "store").size())
        .hasMessageContaining("Division by zero");
  }

  @Test
  void aWhenMayHaveThousandsOfBranches() {
    When.Then rule = when(col("day").eq(0)).then(-1);
    for (int i = 1; i < 2000; i++) {
      // A branch that would fail in the rows that an earlier one has taken.
      rule = rule.when(col("day").floorDiv(col("day")).times(col("day")).eq(i)).then(2 * i);
    }
    assertThat(sales.head(2100).agg(sum(rule.otherwise(0)).as("total")).get(0).getLong("total"))
        .isEqualTo(1999L * 2000 - 1);
  }

  @Test
  void aFrameMayBeJoinedToItselfAgainAndAgain() {
    for (boolean outer : List.of(false, true)) {
      Frame up = sales.head(3000).select(col("day"), col("day").minus(1).clip(0, null).as("to"));
      for (int level = 0; level < 30; level++) {
        Frame next = up.select(col("day").as("to"), col("to").as("next"));
        up =
            (outer ? up.leftJoin(next, "to") : up.join(next, "to"))
                .select(col("day"), col("next").as("to"));
      }
      assertThat(up.agg(count(), max("to")).get(0).values().toList()).containsExactly(3000L, 0L);
    }
  }

  @Test
  void tenThousandColumnsAreAddedOneAtATime() {
    Frame wide = stores.head(2);
    for (int i = 0; i < 10_000; i++) {
      wide = wide.with(col("store").plus(i).as("c" + i));
    }
    assertThat(wide.plan().lines()).hasSize(3);
    assertThat(wide.get(1).getLong("c9999")).isEqualTo(10_000);
  }

  @Test
  void aLeftJoinThatIsOnlyCountedGroupsItsRightSideFirst() {
    Frame keys = Frame.ofColumn("k", DataType.LONG, Series.of(1001, i -> (long) i)).materialize();
    Frame many =
        Frame.ofColumn("v", DataType.LONG, Series.of(100_000, i -> (long) i))
            .with(col("v").mod(1000).as("k"))
            .materialize();
    Frame counts = keys.leftJoin(many, "k").groupBy("k").agg(count("v").as("n"));
    assertThat(counts.plan()).containsSubsequence("Aggregate", "Join left", "Aggregate");
    assertThat(counts.tail(2).column("n").toList()).isEqualTo(List.of(100L, 0L));
  }

  @Test
  void aSharedGroupingIsFilteredByWhatItsUsesKeep() {
    Frame rows =
        Frame.ofColumn("v", DataType.LONG, Series.of(100, i -> (long) i))
            .with(col("v").mod(5).as("k"))
            .materialize();
    Frame counts = rows.groupBy("k").agg(count().as("n"));
    Frame pair =
        counts.filter(col("k").eq(1).and(col("n").gt(0))).join(counts.filter(col("k").eq(2)), "n");
    assertThat(pair.plan()).containsSubsequence("Aggregate", "Filter", " or ", "Scan");
    assertThat(pair.toDoubles()).isEqualTo(new double[][] {{1, 20, 2}});
    assertThat(counts.size()).isEqualTo(5);
  }
}
