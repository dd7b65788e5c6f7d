package quire.core.internal.operator.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Finds a quantile of many keys on all cores. A sample gives two keys that nearly always lie around
 * it, one pass counts the keys beyond those and keeps the few between, and only these are sorted.
 */
final class Bracket {
  private static final int MOST_SAMPLED = 1 << 14;
  // The counts of the keys below, at the lower, between, at the upper and above; then of NaNs.
  private static final int KINDS = 5;
  private final Vector keys;
  private final Layout blocks;
  private final long low;
  private final long high;
  private final long[] counts = new long[KINDS + 1];
  private final Stored between;

  private record Sifted(long[] counts, List<Run> between) {}

  Bracket(Vector keys, int rows, double fraction) {
    this.keys = keys;
    blocks = Layout.blocks(rows);
    long[] sample = sample();
    // Four deviations of the quantile's place in the sample.
    double margin = 2 * Math.sqrt(sample.length) + 1;
    double place = fraction * sample.length;
    low = place < margin ? Long.MIN_VALUE : sample[(int) (place - margin)];
    high = place + margin >= sample.length ? Long.MAX_VALUE : sample[(int) (place + margin)];
    List<Run> runs = new ArrayList<>();
    try (Store store = new Store()) {
      Parallel.<Sifted>ordered(
          "selecting",
          blocks.parts(),
          Integer.MAX_VALUE,
          () -> {
            Scan scan = new Scan();
            ColumnBuilder kept = new ColumnBuilder(DataType.LONG, store);
            return block -> sift(scan.over(blocks.start(block), blocks.end(block)), kept);
          },
          sifted -> {
            Arrays.setAll(counts, kind -> counts[kind] + sifted.counts[kind]);
            runs.addAll(sifted.between);
          });
    }
    between = new Stored(DataType.LONG, runs);
  }

  private long[] sample() {
    int rows = blocks.rows();
    int stride = Math.max(8, rows / MOST_SAMPLED);
    return Parallel.map(
            "selecting",
            blocks.parts(),
            block -> {
              // The rows are spread unevenly, so that they keep step with no period of the keys.
              SplittableRandom random = new SplittableRandom(block);
              int[] chosen =
                  random
                      .ints(blocks.size(block) / stride + 1, blocks.start(block), blocks.end(block))
                      .sorted()
                      .toArray();
              return read(chosen);
            })
        .stream()
        .flatMapToLong(LongStream::of)
        .sorted()
        .toArray();
  }

  private long[] read(int[] rows) {
    Vector picked =
        Gather.of(keys, Kernel.ofLongs(DataType.LONG, Sequence.ROWS, i -> rows[(int) i]));
    LongStream.Builder found = LongStream.builder();
    for (Scan scan = new Scan().over(0, rows.length); scan.next(List.of(picked)); ) {
      Batch batch = scan.read(picked);
      IntStream.range(0, batch.size)
          .filter(i -> !batch.isNull(i))
          .forEach(i -> found.add(batch.values[i]));
    }
    return found.build().toArray();
  }

  private Sifted sift(Scan scan, ColumnBuilder kept) {
    long[] found = new long[KINDS + 1];
    while (scan.next(List.of(keys))) {
      Batch batch = scan.read(keys);
      long below = 0;
      long above = 0;
      long nans = 0;
      for (int i = 0; i < batch.size; i++) {
        if (!batch.isNull(i)) {
          long key = batch.values[i];
          long less = Slots.less(key, low);
          long more = Slots.less(high, key);
          below += less;
          above += more;
          nans += key == Quantiles.NAN ? 1 : 0;
          if (less + more == 0) {
            int kind = key == low ? 1 : key == high ? 3 : 2;
            found[kind]++;
            if (kind == 2) {
              kept.add(key);
            }
          }
        }
      }
      found[0] += below;
      found[4] += above;
      found[KINDS] += nans;
    }
    return new Sifted(found, kept.finish());
  }

  /** Returns how many keys are not null. */
  int count() {
    return (int) Arrays.stream(counts, 0, KINDS).sum();
  }

  boolean hasNan() {
    return counts[KINDS] > 0;
  }

  /** Returns the keys at two ranks, of which the first is not the greater. */
  long[] at(int below, int above) {
    if (below < counts[0] || above >= count() - counts[4]) {
      Vector all = Order.arrange(keys, blocks.rows(), List.of(keys)).get(0);
      return new Scan().seek(new int[] {below, above}, 2).read(all).values;
    }
    int size = between.size();
    Stored sorted =
        Materializer.stored(Order.arrange(between, size, List.of(between)).get(0), size);
    return LongStream.of(below, above)
        .map(rank -> rank - counts[0] - counts[1])
        .map(rank -> rank < 0 ? low : rank >= size ? high : sorted.slot((int) rank))
        .toArray();
  }
}
