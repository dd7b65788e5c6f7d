package quire.core.internal.operator.space;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.function.space.Hilbert;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Orders rows along a Hilbert curve through some of their columns. */
public final class HilbertOrder {
  private static final int MOST_BITS = 31;
  // With many columns an index takes several longs, since one would leave each too few cells.
  private static final int ENOUGH_BITS = 8;
  private static final int USUAL_WORDS = 4;

  private HilbertOrder() {}

  /**
   * Returns the rows in that order, stably. Those with a null or NaN among the columns are last.
   */
  public static Table of(Table table, List<String> names) {
    Vector[] coordinates =
        Coordinates.of(table, Coordinates.requireNames(names)).toArray(Vector[]::new);
    Supplier<Vector> order =
        () -> Order.of(keys(table, names).stream().map(SortKey::ascending).toList(), table.size());
    return table.take(new Deferred(DataType.LONG, order, coordinates), table.extent());
  }

  /** Returns the keys that sort a table so. They depend on all its rows, which it reads. */
  public static List<Vector> keys(Table table, List<String> names) {
    return names.size() == 1
        ? table.vectors(names)
        : words(Coordinates.of(table, names), table.size());
  }

  /** Returns each row's place on the curve as LONG vectors, the most significant first. */
  static List<Vector> words(List<Vector> coordinates, int rows) {
    int axes = coordinates.size();
    if (axes == 1) {
      return coordinates;
    }
    int several = Math.max(1, Math.min(ENOUGH_BITS, USUAL_WORDS * Hilbert.WORD_BITS / axes));
    int bits = Math.max(several, Math.min(MOST_BITS, Hilbert.WORD_BITS / axes));
    List<Gauge> gauges = coordinates.stream().map(axis -> new Gauge(axis, rows)).toList();
    List<Vector> words = new ArrayList<>();
    for (int from = 0; from < axes * bits; from += Hilbert.WORD_BITS) {
      words.add(
          new Kernel(DataType.LONG, word(gauges, bits, from), coordinates.toArray(Vector[]::new)));
    }
    // A sort reads its later keys in scattered order.
    return words.size() == 1 ? words : List.copyOf(Materializer.vectors(words, rows));
  }

  private static Kernel.Loop word(List<Gauge> gauges, int bits, int from) {
    return (in, out) -> {
      long[][] cells = new long[in.length][out.size];
      for (int axis = 0; axis < in.length; axis++) {
        gauges.get(axis).measure(in[axis], bits, cells[axis]);
      }
      Hilbert.transpose(cells, bits, out.size);
      int to = Math.min(in.length * bits, from + Hilbert.WORD_BITS);
      Hilbert.word(cells, bits, from, to, out.size, out.values);
      // The sign is free, and puts the rows that have all their coordinates first.
      for (int i = 0; from == 0 && i < out.size; i++) {
        boolean whole = true;
        for (Batch axis : in) {
          whole &= axis.values[i] != Coordinates.MISSING;
        }
        out.values[i] |= whole ? Long.MIN_VALUE : 0;
      }
    };
  }
}
