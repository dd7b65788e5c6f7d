package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.denseRank;
import static quire.dsl.Quire.grouping;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.ntile;
import static quire.dsl.Quire.quantile;
import static quire.dsl.Quire.random;
import static quire.dsl.Quire.rowNumber;
import static quire.dsl.Quire.when;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.Settings;
import quire.core.internal.data.Tuning;

/** What the model's small tables cannot show: large groups, costs, and errors. */
class WindowsTest {
  private static Frame numbers(int rows) {
    return Frame.ofColumn("none", DataType.BOOL, Series.of(rows, i -> null))
        .select(rowNumber().as("n"), random(1).as("x"))
        .materialize();
  }

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  @Test
  void oneLargeGroupGivesTheSameBitsOnAnyThreads() {
    new Tuning(64, 512).install();
    Frame rows = numbers(10_000);
    Expr x = col("x");
    Supplier<Frame> windows =
        () ->
            rows.select(
                    x.cumSum().as("a"),
                    x.rolling(1500).variance().as("b"),
                    x.exponentialMean(0.001).as("c"),
                    x.rolling(700).median().as("d"),
                    denseRank(asc(x.round(2))).as("e"))
                .materialize();
    int threads = Settings.threads();
    try {
      Settings.threads(1);
      Frame alone = windows.get();
      Settings.threads(5);
      assertThat(windows.get().digest()).isEqualTo(alone.digest());
    } finally {
      Settings.threads(threads);
    }
  }

  @Test
  void theQuantilesOfALargeGroupAreExact() {
    new Tuning(64, 512).install();
    Frame rows = numbers(20_001);
    Expr shuffled = col("n").times(7919).mod(20_001);
    Expr rare = when(col("n").mod(5000).eq(0)).then(col("n")).otherwise(null);
    assertThat(
            rows.agg(
                    median(shuffled).as("a"),
                    quantile(shuffled, 0.001).as("b"),
                    quantile(shuffled, 1).as("c"),
                    median(col("n").mod(2)).as("d"),
                    median(rare).as("e"))
                .get(0)
                .values()
                .toList())
        .containsExactly(10_000.0, 20.0, 20_000.0, 0.0, 10_000.0);
  }

  @Test
  void aReducerIsCalledAFewTimesForEachRowOfAnyWindow() {
    new Tuning(64, 512).install();
    for (int window : List.of(10, 500, 5000)) {
      LongAdder calls = new LongAdder();
      Expr sums =
          col("n")
              .rolling(window)
              .reduce(
                  Long.class,
                  (a, b) -> {
                    calls.increment();
                    return a + b;
                  });
      assertThat(numbers(10_000).select(sums).column(0).get(9999))
          .isEqualTo(window * (19_999L - window) / 2);
      assertThat(calls.sum()).isLessThan(10 * 10_000);
    }
  }

  @Test
  void aFunctionThatFailsIsNamedWithItsRowAndValues() {
    Expr ratio = col("n").rolling(2).apply(Long.class, DataType.LONG, v -> 1 / (v.get(1) - 5));
    assertThatThrownBy(() -> numbers(9).select(ratio.over(col("n").mod(2))).materialize())
        .hasMessageContainingAll("'n'", "row 5", "3, 5", "by zero");
  }

  @Test
  void aZoneStaysWithATimeThatIsMoved() {
    TimeFunctions berlin =
        lit(Instant.parse("2024-10-26T22:30:00Z")).dt().zone(ZoneId.of("Europe/Berlin"));
    Expr tomorrow = berlin.plus(Period.ofDays(1));
    assertThat(
            numbers(1)
                .select(
                    tomorrow.dt().hour().as("a"),
                    tomorrow.as("t").dt().day().as("b"),
                    tomorrow.dt().zone(ZoneOffset.UTC).hour().as("c"),
                    berlin.toDateTime().dt().toInstant().dt().hour().as("d"))
                .get(0)
                .values()
                .toList())
        .containsExactly(0, 28, 23, 0);
  }

  @Test
  void onlyTheKeysOfSubtotalsBecomeNull() {
    Frame totals =
        numbers(2)
            .groupBy(lit(1).as("one"), col("n"))
            .rollup(count().plus(1), col("n").plus(1).as("next"));
    assertThat(totals.stream().map(row -> row.values().toList().toString()))
        .containsExactly(
            "[1, 0, 2, 1]", "[1, 1, 2, 2]", "[1, null, 3, null]", "[null, null, 3, null]");
  }

  @Test
  void whatHasNoMeaningIsRefusedByName() {
    Frame days = numbers(3).with(col("n").dt().fromEpoch(ChronoUnit.DAYS).as("day"));
    TimeFunctions day = col("day").dt();
    Map<Runnable, String> refused =
        Map.of(
            () -> days.select(day.plus(col("x"), ChronoUnit.DAYS)), "an integer",
            () -> days.select(day.plus(1, ChronoUnit.HOURS)), "cannot be counted in Hours",
            () -> days.select(day.plusBusinessDays(Long.MAX_VALUE)).materialize(),
                "cannot take a step",
            () -> days.select(day.session(Period.ofMonths(1))), "days or less",
            () -> day.weekend(DayOfWeek.values()), "some day of the week",
            () ->
                    days.select(col("n").plus(1L << 60).dt().fromEpoch(ChronoUnit.SECONDS))
                        .materialize(),
                "out of the range",
            () -> days.resample("day", Period.ofDays(1)).offset(Period.ofMonths(1)),
                "offset of P1M",
            () -> days.select(col("x").rolling(2).quantile(2)), "from 0 to 1",
            () -> days.select(ntile(0, asc("x"))), "at least one tile",
            () -> days.groupBy("n").rollup(count(), grouping("x")), "names of keys");
    refused.forEach(
        (call, words) ->
            assertThatThrownBy(call::run)
                .isInstanceOf(QuireException.class)
                .hasMessageContaining(words));
  }
}
