package quire.core.internal.operator.reshape;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import quire.core.DataType;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * A seeded order of a table's rows that needs no memory: a Feistel network permutes the numbers
 * below a power of two, and is applied again until it gives a row. Users keep their seeds, so what
 * it computes must never change.
 */
public final class Shuffle {
  private static final int ROUNDS = 8;
  // With fewer bits than this, the orders would be far from equally likely.
  private static final int LEAST_HALF = 4;

  private final Table table;
  private final Vector order;

  public Shuffle(Table table, long seed) {
    this.table = table;
    long[] keys =
        LongStream.rangeClosed(1, ROUNDS)
            .map(round -> HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + round))
            .toArray();
    order =
        new Kernel(
            DataType.LONG,
            (in, out) -> {
              int rows = table.size();
              int half = Math.max(LEAST_HALF, (33 - Integer.numberOfLeadingZeros(rows - 1)) / 2);
              for (int i = 0; i < out.size; i++) {
                long row = in[0].values[i];
                do {
                  row = permute(row, half, keys);
                } while (row >= rows);
                out.values[i] = row;
              }
            },
            Sequence.ROWS);
  }

  private static long permute(long number, int half, long[] keys) {
    long left = number >>> half;
    long right = number & ((1L << half) - 1);
    for (long key : keys) {
      long mixed = left ^ (HashCommon.murmurHash3(right ^ key) >>> (64 - half));
      left = right;
      right = mixed;
    }
    return (left << half) | right;
  }

  /** Returns all rows in this order. */
  public Table all() {
    return table.take(order, table.extent());
  }

  /** Returns the rows that come first in this order, in the table's own order. */
  public Table first(IntUnaryOperator countOfSize) {
    return inTableOrder(order, table.extent().map(countOfSize));
  }

  /** Returns the rows that {@link #first} leaves, in the table's own order. */
  public Table rest(IntUnaryOperator countOfSize) {
    return inTableOrder(
        Gather.of(order, new Sequence(table.extent().map(countOfSize))),
        table.extent().map(size -> size - countOfSize.applyAsInt(size)));
  }

  private Table inTableOrder(Vector rows, Extent count) {
    return table.take(
        new Deferred(DataType.LONG, () -> Order.arrange(rows, count.size(), List.of(rows)).get(0)),
        count);
  }
}
