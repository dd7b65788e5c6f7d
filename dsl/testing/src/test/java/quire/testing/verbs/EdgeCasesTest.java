package quire.testing.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.variance;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.table;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Resampled;

/** Values at the edges of their types, and mistakes that must be named. */
class EdgeCasesTest {
  private static final Frame SALES =
      table(
          """
          day:DATE   | store | qty:LONG | price:DECIMAL(5,2) | f:FLOAT
          2024-01-01 | north | 3        | 0.10               | 0.1
          2024-01-03 | south | null     | 0.20               | 0.5
          """);

  private static void refuses(Supplier<?> call, String... words) {
    assertThatThrownBy(call::get).isInstanceOf(QuireException.class).hasMessageContainingAll(words);
  }

  @Test
  void mistakesAreNamedAtTheCall() {
    refuses(() -> SALES.groupBy("stor"), "'stor'", "nearest is 'store'", "qty");
    refuses(() -> SALES.agg(sum("store")), "'store'", "STRING", "numeric");
    refuses(() -> SALES.filter(col("qty").gt("3")), "'qty'", "LONG", "STRING");
    refuses(() -> SALES.filter(col("qty")), "'qty'", "LONG", "BOOL");
    refuses(() -> col("qty").eq(null), "isNull");
    refuses(() -> SALES.groupBy("store").agg(col("qty")), "'qty'", "aggregate");
    refuses(() -> SALES.join(SALES, List.of("qty"), List.of("store")), "LONG", "STRING");
    refuses(() -> SALES.combine(SALES.drop("f")), "'f'", "combineFilling");
    refuses(() -> SALES.combine(SALES.with(col("store").as("qty"))), "'qty'", "LONG", "STRING");
    refuses(() -> SALES.resample("store", Period.ofDays(1)), "'store'", "STRING");
    refuses(() -> SALES.resample("day", Duration.ofHours(1)), "'day'", "PT1H");
    refuses(() -> SALES.resample("day", Period.ZERO), "above zero");
    refuses(() -> SALES.rename("qty", "store"), "'store'");
  }

  @Test
  void hugeResultsAreRefusedWithTheirSize() {
    Frame ones = Frame.ofColumn("k", DataType.INT, Series.of(50_000, i -> 1));
    refuses(() -> ones.join(ones, "k").size(), "2500000000");
    Frame far = table("at:INSTANT\n2000-01-01T00:00:00Z\n2020-01-01T00:00:00Z");
    refuses(() -> far.resample("at", Duration.ofMillis(1)).agg(count()).size(), "631152000001");
    refuses(
        () -> Frame.ofColumn("k", DataType.INT, Series.of(300_000, i -> i)).pivot("k"), "300000");
  }

  @Test
  void onlyATotalThatDoesNotFitOverflows() {
    Frame frame = Frame.of(Column.ofLongs("n", Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, -5));
    assertThatFrame(frame.agg(sum("n"))).hasValues("n_sum", Long.MAX_VALUE - 6);
    refuses(() -> frame.select(col("n").floorDiv(-1)).materialize(), "overflow");
    refuses(() -> frame.select(col("n").mod(0)).materialize(), "Division by zero");
  }

  @Test
  void sumsAndVariancesKeepTheirDigits() {
    Frame frame =
        Frame.of(
            Column.ofDoubles("x", 1e30, 1, -1e30, 2),
            Column.ofDoubles("y", 1e9 + 1, 1e9 + 2, 1e9 + 3, 1e9 + 6));
    assertThatFrame(frame.agg(sum("x"), variance("y")))
        .hasValues("x_sum", 3.0)
        .hasValues("y_variance", 14 / 3.0);
    assertThatFrame(SALES.agg(sum("price"))).hasValues("price_sum", new BigDecimal("0.30"));
  }

  @Test
  void numbersOfDifferentTypesCompareByValue() {
    Frame big = Frame.of(Column.ofLongs("n", (1L << 53) + 1), Column.ofDoubles("x", 0x1p53));
    assertThat(big.filter(col("n").gt(col("x")))).hasSize(1);
    assertThat(SALES.filter(col("qty").gt(2.5))).hasSize(1);
    assertThat(SALES.filter(col("qty").in(3.0, 4.5))).hasSize(1);
    assertThat(SALES.filter(col("price").eq(0.1))).hasSize(1);
    assertThat(SALES.filter(col("price").lt(0.105))).hasSize(1);
    assertThat(SALES.filter(col("f").eq(0.1))).hasSize(1);
    assertThat(SALES.join(table("qty:BYTE\n3"), "qty")).hasSize(1);
  }

  @Test
  void floorDivisionRoundsDown() {
    Frame frame = table("n:INT | x:DOUBLE | d:DECIMAL(3,1)\n-7 | -7.5 | -7.5");
    assertThat(
            frame
                .select(col("n").floorDiv(2), col("x").floorDiv(2), col("d").floorDiv(2))
                .get(0)
                .values()
                .toList())
        .containsExactly(-4L, -4.0, new BigDecimal("-4"));
    assertThat(
            frame
                .select(col("n").mod(2), col("x").mod(2), col("d").mod(2))
                .get(0)
                .values()
                .toList())
        .containsExactly(1L, 0.5, new BigDecimal("0.5"));
  }

  @Test
  void hoursAreSixtyMinutesOnTheZonesClock() {
    Frame ticks = table("at:INSTANT\n2024-10-27T00:10:00Z\n2024-10-27T01:40:00Z");
    Resampled hours = ticks.resample("at", Duration.ofHours(1));
    assertThatFrame(hours.zone(ZoneId.of("Europe/Berlin")).agg(count()))
        .isEqualTo(
            table("at:INSTANT | count:LONG\n2024-10-27T00:00:00Z | 1\n2024-10-27T01:00:00Z | 1"));
    assertThatFrame(hours.zone(ZoneId.of("Asia/Kolkata")).agg(count()))
        .isEqualTo(
            table(
                "at:INSTANT | count:LONG\n2024-10-26T23:30:00Z | 1\n2024-10-27T00:30:00Z | null\n2024-10-27T01:30:00Z | 1"));
  }

  @Test
  void aDayThatAZoneSkippedIsNoBucket() {
    Frame ticks = table("at:INSTANT\n2011-12-29T12:00:00Z\n2011-12-30T12:00:00Z");
    assertThatFrame(
            ticks.resample("at", Period.ofDays(1)).zone(ZoneId.of("Pacific/Apia")).agg(count()))
        .isEqualTo(
            table("at:INSTANT | count:LONG\n2011-12-29T10:00:00Z | 1\n2011-12-30T10:00:00Z | 1"));
  }

  @Test
  void anAsOfJoinStaysWithinItsTolerance() {
    Frame rates = table("day:DATE | rate:LONG\n2024-01-01 | 7");
    assertThatFrame(SALES.asOfJoin(rates, Duration.ofDays(1), "day")).hasValues("rate", 7L, null);
    assertThatFrame(SALES.asOfJoin(rates, Duration.ofDays(2), "day")).hasValues("rate", 7L, 7L);
    Frame left = Frame.of(Column.ofDoubles("x", 1.5, 3, Double.NaN));
    Frame right = table("y:DOUBLE | v:LONG\n1.0 | 1");
    assertThatFrame(left.asOfJoin(right, List.of("x"), List.of("y"), 0.5))
        .hasValues("v", 1L, null, null);
    assertThatFrame(left.asOfJoin(right, List.of("x"), List.of("y"))).hasValues("v", 1L, 1L, 1L);
  }

  @Test
  void columnsKeepTheirMetadata() {
    Frame noted = SALES.withMetadata("qty", "unit", "box");
    Frame moved =
        noted
            .rename("qty", "n")
            .filter(col("n").gt(0))
            .sort("n")
            .join(SALES, "store")
            .groupBy("n")
            .agg(count());
    assertThat(moved.schema().field("n").metadata()).containsEntry("unit", "box");
  }

  @Test
  void aFunctionOfEachGroupGetsItsKeysBack() {
    assertThatFrame(SALES.groupBy("store").apply(group -> group.agg(count("qty").as("n"))))
        .isEqualTo(table("store | n:LONG\nnorth | 1\nsouth | 0"));
    assertThat(
            SALES
                .groupBy("store")
                .split()
                .map(group -> group.a().getString("store") + group.b().size()))
        .containsExactly("north1", "south1");
  }
}
