package quire.core.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LongSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ZoneTest {
  @Test
  void boundsOfDoublesAreTheirLeastAndGreatestOrderKeys() {
    long[] odd =
        DoubleStream.of(
                Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0, 0, -2, 3)
            .mapToLong(Slots::bits)
            .toArray();
    for (int pick = 0; pick < 7 * 7 * 7; pick++) {
      long[] slots = {odd[pick % 7], odd[pick / 7 % 7], odd[pick / 49]};
      LongSummaryStatistics keys = LongStream.of(slots).map(Slots::orderKey).summaryStatistics();
      assertThat(Zone.ofReals(slots, 3)).isEqualTo(Zone.of(false, keys.getMin(), keys.getMax()));
    }
  }
}
