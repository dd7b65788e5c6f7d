package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.joined;
import static quire.dsl.Quire.product;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;

/** Groups and ties that are shared among several tasks. */
class LargeGroupsTest {
  private static final int ROWS = 300_000;

  @Test
  void aProductSurvivesPartsThatOverflowOrVanish() {
    double[] values = new double[ROWS];
    Arrays.setAll(values, i -> i < ROWS / 2 ? 0x1p900 : 0x1p-900);
    values[5] *= -3;
    assertThat(productOf(values)).isEqualTo(-3);
    assertThat(productOf(Double.MIN_VALUE, Double.MIN_VALUE, 0x1p1000, 0x1p1000))
        .isEqualTo(0x1p-148);
    assertThat(productOf(1e300, 1e300, -0.0)).isEqualTo((Double) (-0.0));
    assertThat(productOf(1e300, -1e300)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(productOf(1e-300, 1e-300)).isZero();
    assertThat(productOf(1e-300, 1e-300, Double.POSITIVE_INFINITY)).isInfinite();
    assertThat(productOf(0, Double.POSITIVE_INFINITY)).isNaN();
    assertThat(productOf(2, Double.NaN, 0)).isNaN();
    assertThat(productOf()).isNull();
  }

  @Test
  void aLargeGroupIsJoinedInOrder() {
    IntFunction<@Nullable String> text =
        i -> i < 20_000 || i % 7 == 0 ? null : i % 5 == 0 ? "" : "t" + i;
    Frame groups =
        Frame.ofColumn("t", DataType.STRING, Series.of(ROWS, text))
            .beside(numbers("k", i -> i < 3 ? 0 : i < ROWS - 3 ? 1 : 2))
            .groupBy("k")
            .agg(joined("t", ",").as("all"));
    IntFunction<String> from =
        first ->
            IntStream.range(first, first == 3 ? ROWS - 3 : ROWS)
                .mapToObj(text)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(","));
    assertThat(
            groups
                .column("all")
                .toList()
                .equals(Arrays.asList(null, from.apply(3), from.apply(ROWS - 3))))
        .isTrue();
  }

  @Test
  void frequentKeysAndNullsKeepTheirOrderInASort() {
    IntFunction<@Nullable Integer> key =
        i -> i % 1000 == 0 ? (Integer) (i % 7000) : i % 2 == 0 ? (Integer) 2500 : null;
    List<Integer> expected =
        IntStream.range(0, ROWS)
            .boxed()
            .sorted(
                Comparator.comparing(
                    key::apply, Comparator.nullsLast(Comparator.<Integer>naturalOrder())))
            .toList();
    Frame sorted = numbers("k", key).beside(numbers("row", i -> i)).sort("k");
    assertThat(sorted.column("row").toList().equals(expected)).isTrue();
  }

  @Test
  void groupsOfAPipelineComeInOrderOfFirstAppearance() {
    Frame keys = numbers("k", i -> 2999 - i / 100);
    Frame counts = keys.filter(col("k").ne(4)).groupBy("k").agg(count().as("n"));
    assertThat(counts.column("k").toList())
        .isEqualTo(
            IntStream.iterate(2999, k -> k >= 0, k -> k - 1).filter(k -> k != 4).boxed().toList());
    assertThat(counts.column("n").toList()).containsOnly(100L);
  }

  private static Frame numbers(String name, IntFunction<@Nullable Integer> values) {
    return Frame.ofColumn(name, DataType.INT, Series.of(ROWS, values)).materialize();
  }

  private static @Nullable Double productOf(double... values) {
    return (Double)
        Frame.of(Column.ofDoubles("x", values)).agg(product("x").as("p")).get(0).get("p");
  }
}
