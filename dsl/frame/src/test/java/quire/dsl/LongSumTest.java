package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.sum;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.DataType;

/** Sums of whole batches, which the small tables of the model never fill. */
class LongSumTest {
  private static double total(Double[] values) {
    return Frame.of(Column.of("x", DataType.DOUBLE, Arrays.asList(values)))
        .agg(sum("x"))
        .get(0)
        .getDouble("x_sum");
  }

  @ParameterizedTest
  @ValueSource(ints = {511, 512, 513, 5000, 150_001})
  void smallValuesSurviveHugeOnesThatCancel(int rows) {
    Random random = new Random(rows);
    Double[] values = new Double[rows];
    Arrays.setAll(values, i -> i > 3000 && i % 11 == 0 ? null : (double) random.nextInt(1000));
    values[0] = 1e20;
    values[rows - 1] = -1e20;
    BigDecimal exact =
        Arrays.stream(values)
            .filter(Objects::nonNull)
            .map(BigDecimal::new)
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    assertThat(total(values)).isEqualTo(exact.doubleValue());
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void oneValueThatIsNotFiniteIsTheSum(double odd) {
    Double[] values = new Double[5000];
    Arrays.fill(values, 0.1);
    values[700] = odd;
    assertThat(total(values)).isEqualTo(Double.valueOf(odd));
  }
}
