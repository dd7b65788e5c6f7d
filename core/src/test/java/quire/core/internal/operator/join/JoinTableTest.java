package quire.core.internal.operator.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.Settings;
import quire.core.internal.data.Interner;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Each form of a join's table pairs the same rows. */
class JoinTableTest {
  private final long budget = Settings.memoryBudget();

  @AfterEach
  void restoreBudget() {
    Settings.memoryBudget(budget);
  }

  private static List<Long> slots(Vector vector, int rows) {
    return LongStream.of(
            Named.table(List.of(Named.of("x", vector)), Extent.of(rows)).column(0).toLongArray())
        .boxed()
        .toList();
  }

  private static void assertPairs(long[] built, long[] probes, boolean streams) {
    Map<Long, List<Long>> rowsOfKey =
        LongStream.range(0, built.length)
            .boxed()
            .collect(Collectors.groupingBy(row -> built[row.intValue()]));
    JoinTable table =
        new JoinTable(
            List.of(Stored.ofSlots(DataType.LONG, built.length, i -> built[i])), built.length);
    Matches matches =
        table.probe(
            List.of(Stored.ofSlots(DataType.LONG, probes.length, i -> probes[i])),
            Extent.of(probes.length));
    Matches.Pairs pairs = matches.pairs(matches.numbers(), probes.length, false);
    assertThat(table.streams()).isEqualTo(streams);
    assertThat(matches.unique()).isEqualTo(rowsOfKey.size() == built.length);
    assertThat(slots(pairs.built(), pairs.size().size()))
        .isEqualTo(
            LongStream.of(probes)
                .boxed()
                .flatMap(key -> rowsOfKey.getOrDefault(key, List.of()).stream())
                .toList());
  }

  @Test
  void denseKeysAtTheEndsOfTheLongs() {
    long[] probes = {
      Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, Long.MAX_VALUE - 64, Long.MAX_VALUE
    };
    assertPairs(new long[] {Long.MAX_VALUE, Long.MAX_VALUE - 64}, probes, true);
    assertPairs(new long[] {Long.MIN_VALUE, Long.MIN_VALUE + 63, Long.MIN_VALUE}, probes, true);
    assertPairs(new long[0], probes, true);
  }

  @Test
  void unbrokenKeysAndProbesThatShareTheirPlacesInABitmap() {
    long[] probes =
        LongStream.range(0, 40)
            .flatMap(bit -> LongStream.range(-9, 9).map(i -> i + (1L << bit)))
            .toArray();
    assertPairs(new long[] {3, 1, 2, 4}, probes, true);
    assertPairs(new long[] {3, 1, 2, 2}, probes, true);
    assertPairs(new long[] {7, 1, 4}, probes, true);
    assertPairs(
        new long[] {Long.MAX_VALUE, Long.MAX_VALUE - 1},
        new long[] {Long.MIN_VALUE, Long.MAX_VALUE},
        true);
  }

  @Test
  void sparseKeysInTheHeapAndInScratch() {
    long[] built = LongStream.range(0, 20_000).map(Interner::mix).toArray();
    long[] probes = LongStream.range(0, 30_000).map(i -> Interner.mix(i * 7 % 40_000)).toArray();
    assertPairs(built, probes, true);
    Settings.memoryBudget(1 << 16);
    assertPairs(built, probes, false);
  }

  @Test
  void aKeyThatMostRowsHaveNeedNotFitTheBudget() {
    Settings.memoryBudget(1 << 16);
    long[] built =
        LongStream.range(0, 200_000).map(i -> i % 20 == 0 ? Interner.mix(i) : 42).toArray();
    assertPairs(built, new long[] {Interner.mix(20), 42, 43, Interner.mix(40)}, false);
  }
}
