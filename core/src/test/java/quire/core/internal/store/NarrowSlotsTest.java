package quire.core.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;

class NarrowSlotsTest {
  @Test
  void storedSlotsAreSelectedAsTheirValuesAre() {
    SplittableRandom random = new SplittableRandom(5);
    for (int trial = 0; trial < 2000; trial++) {
      int range = List.of(2, 256, 257, 65_536, 70_000).get(trial % 5);
      long base = List.of(0L, -100L, Long.MIN_VALUE, Long.MAX_VALUE - range + 1).get(trial % 4);
      long[] values =
          random.longs(1 + random.nextInt(200), 0, range).map(slot -> base + slot).toArray();
      long a = trial % 7 == 0 ? Long.MIN_VALUE : values[random.nextInt(values.length)];
      long b = trial % 11 == 0 ? Long.MAX_VALUE : base + random.nextInt(range);
      int from = random.nextInt(values.length);
      int[] slots = new int[values.length];
      int count =
          Stored.ofSlots(DataType.LONG, values.length, i -> values[i])
              .selectBetween(
                  new Scan().seek(from, values.length - from),
                  Math.min(a, b),
                  Math.max(a, b),
                  slots);
      assertThat(Arrays.copyOf(slots, count))
          .isEqualTo(
              IntStream.range(0, values.length - from)
                  .filter(
                      i -> values[from + i] >= Math.min(a, b) && values[from + i] <= Math.max(a, b))
                  .toArray());
    }
  }
}
