package quire.core.internal.operator.reshape;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import quire.core.DataType;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.sort.KeyRanges;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Filter;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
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
  // No text has this name.
  private static final String PLACE = "\uD800place";

  private final Table table;
  private final long[] keys;
  private final Vector order;

  public Shuffle(Table table, long seed) {
    this.table = table;
    keys =
        LongStream.rangeClosed(1, ROUNDS)
            .map(round -> HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + round))
            .toArray();
    order = permuted(Sequence.ROWS, table::size, false);
  }

  /** Returns the row at each place of the order, or backwards the place of each row. */
  private Vector permuted(Vector numbers, LongSupplier size, boolean backwards) {
    return new Kernel(
        DataType.LONG,
        (in, out) -> {
          long rows = size.getAsLong();
          int half = Math.max(LEAST_HALF, (65 - Long.numberOfLeadingZeros(rows - 1)) / 2);
          for (int i = 0; i < out.size; i++) {
            long row = in[0].values[i];
            do {
              row =
                  backwards
                      ? swap(permute(swap(row, half), half, true), half)
                      : permute(row, half, false);
            } while (row >= rows);
            out.values[i] = row;
          }
        },
        numbers);
  }

  private long permute(long number, int half, boolean backwards) {
    long left = number >>> half;
    long right = number & ((1L << half) - 1);
    for (int round = 0; round < ROUNDS; round++) {
      long key = keys[backwards ? ROUNDS - 1 - round : round];
      long mixed = left ^ (HashCommon.murmurHash3(right ^ key) >>> (64 - half));
      left = right;
      right = mixed;
    }
    return (left << half) | right;
  }

  private static long swap(long number, int half) {
    return (number & ((1L << half) - 1)) << half | number >>> half;
  }

  /** Returns all rows in this order. */
  public Table all() {
    return Pieces.either(
        table,
        table.take(order, table.extent()),
        pieces ->
            Pieces.stack(
                table.schema(),
                KeyRanges.sort(
                    placed(pieces), rows -> List.of(SortKey.ascending(rows.vector(PLACE))))));
  }

  /** Returns the rows that come first in this order, in the table's own order. */
  public Table first(LongUnaryOperator countOfSize) {
    return Pieces.either(
        table,
        inTableOrder(order, count(countOfSize)),
        pieces -> kept(pieces, Comparison.LT, countOfSize));
  }

  /** Returns the rows that {@link #first} leaves, in the table's own order. */
  public Table rest(LongUnaryOperator countOfSize) {
    return Pieces.either(
        table,
        inTableOrder(
            Gather.of(order, new Sequence(count(countOfSize))),
            count(size -> size - countOfSize.applyAsLong(size))),
        pieces -> kept(pieces, Comparison.GE, countOfSize));
  }

  private Extent count(LongUnaryOperator countOfSize) {
    return table.extent().map(size -> (int) countOfSize.applyAsLong(size));
  }

  private Table inTableOrder(Vector rows, Extent count) {
    return table.take(
        new Deferred(DataType.LONG, () -> Order.arrange(rows, count.size(), List.of(rows)).get(0)),
        count);
  }

  private Table kept(List<Table> pieces, Comparison test, LongUnaryOperator countOfSize) {
    Vector count = Constant.of(countOfSize.applyAsLong(Pieces.rows(pieces)));
    return Pieces.stack(
        table.schema(),
        placed(pieces).stream()
            .map(rows -> Filter.of(rows, test.of(rows.vector(PLACE), count)))
            .toList());
  }

  /** Gives the pieces of a large table a column of each row's place in the order. */
  private List<Table> placed(List<Table> pieces) {
    long rows = Pieces.rows(pieces);
    List<Table> placed = new ArrayList<>();
    long first = 0;
    for (Table piece : pieces) {
      List<Named> columns = new ArrayList<>(Named.all(piece));
      columns.add(Named.of(PLACE, permuted(Sequence.from(first), () -> rows, true)));
      placed.add(Named.table(columns, piece.extent()));
      first += piece.size();
    }
    return placed;
  }
}
