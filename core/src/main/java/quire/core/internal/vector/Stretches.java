package quire.core.internal.vector;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongToIntFunction;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;

/**
 * Consecutive stretches of given lengths, such as the matches of each row of a join.
 *
 * @param starts where each stretch starts
 * @param total the length of all together
 */
public record Stretches(Stored starts, int total) {
  /**
   * Lays out stretches.
   *
   * @param lengths none is null or negative
   * @param check refuses a total that is too large, before anything is built
   */
  public static Stretches of(Vector lengths, int count, LongToIntFunction check) {
    Layout blocks = Layout.blocks(count);
    List<Long> sums =
        Parallel.map(
            "counting", blocks.parts(), block -> walk(lengths, blocks, block, 0, at -> {}));
    long[] firsts = new long[sums.size() + 1];
    for (int block = 0; block < sums.size(); block++) {
      firsts[block + 1] = plus(firsts[block], sums.get(block));
    }
    int total = check.applyAsInt(firsts[sums.size()]);
    try (Store store = new Store()) {
      List<List<Run>> runs =
          Parallel.map(
              "counting",
              blocks.parts(),
              block -> {
                ColumnBuilder starts = new ColumnBuilder(DataType.LONG, store);
                walk(lengths, blocks, block, firsts[block], starts::add);
                return starts.finish();
              });
      return new Stretches(Stored.of(DataType.LONG, runs), total);
    }
  }

  /** Returns for each position the stretch that holds it. */
  public Vector owners() {
    return Search.floor(starts);
  }

  private static long walk(Vector lengths, Layout blocks, int block, long first, LongConsumer out) {
    long at = first;
    for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block)); scan.next(); ) {
      Batch batch = scan.read(lengths);
      for (int i = 0; i < batch.size; i++) {
        out.accept(at);
        at = plus(at, batch.values[i]);
      }
    }
    return at;
  }

  private static long plus(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
