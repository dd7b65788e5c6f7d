package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import quire.core.Column;

class LoneSumTest {
  @Test
  void smallValuesSurviveLargeOnesThatCancelInOtherStretches() {
    int third = 100_003;
    double[] values = new double[3 * third];
    Random random = new Random(1);
    for (int i = 0; i < third; i++) {
      values[2 * i] = random.nextInt(1000) * 0x1p60;
      values[2 * i + 1] = 0.25;
      values[values.length - 1 - i] = -values[2 * i];
    }
    assertThat(sum(values)).isEqualTo(0.25 * third);
    values[7] = Double.POSITIVE_INFINITY;
    assertThat(sum(values)).isEqualTo(Double.POSITIVE_INFINITY);
  }

  private static double sum(double[] values) {
    return Frame.of(Column.ofDoubles("x", values)).agg(Quire.sum("x")).get(0).getDouble("x_sum");
  }
}
