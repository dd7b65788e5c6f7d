package quire.core.internal.operator.join;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/**
 * A comparison of the two sides of a join, as longs: it holds where the built row's value is at
 * most the probing row's limit. Null matches nothing.
 */
public record RangeBound(Vector limits, Vector values) {
  /** The bound that all pairs meet. */
  public static final RangeBound NONE = new RangeBound(Constant.of(0), Constant.of(0));

  /**
   * Computes both sides of a comparison, which have one type or are both integers.
   *
   * @param below whether the built value must be below the probing one, and not above it
   * @param strict whether equal values fail
   */
  public static RangeBound of(
      Vector probing, int probingRows, Vector built, int builtRows, boolean below, boolean strict) {
    if (Slots.isText(built.type())) {
      // The side that is sorted first has the lower places among equal values.
      boolean builtFirst = below != strict;
      List<Vector> places =
          builtFirst
              ? places(built, builtRows, probing, probingRows)
              : places(probing, probingRows, built, builtRows);
      int own = builtFirst ? 0 : 1;
      return of(places.get(1 - own), probingRows, places.get(own), builtRows, below, false);
    }
    return new RangeBound(
        Materializer.stored(longs(probing, below, strict), probingRows),
        Materializer.stored(longs(built, below, false), builtRows));
  }

  /** Returns the places that the values of two columns have when they are sorted together. */
  private static List<Vector> places(Vector a, int aRows, Vector b, int bRows) {
    Layout layout = Layout.of(2, part -> part == 0 ? aRows : bRows);
    Vector both = Concat.of(a.type(), () -> layout, List.of(a, b));
    Vector order = Order.of(List.of(SortKey.ascending(both)), layout.rows());
    Vector places = Order.arrange(order, layout.rows(), List.of(Sequence.ROWS)).get(0);
    return List.of(
        Choice.where(Logic.isNull(a, false), places),
        Choice.where(Logic.isNull(b, false), Gather.of(places, new Sequence(Extent.of(aRows)))));
  }

  /** Returns longs in the order of some values or in its reverse, and perhaps one less. */
  private static Vector longs(Vector values, boolean ascending, boolean less) {
    Vector keys = OrderKeys.of(values);
    long flip = ascending ? 0 : -1;
    return new Vector(DataType.LONG, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(keys);
        out.addNulls(in);
        for (int i = 0; i < out.size; i++) {
          out.values[i] = in.values[i] ^ flip;
          if (less && out.values[i]-- == Long.MIN_VALUE) {
            out.setNull(i);
          }
        }
        return out;
      }
    };
  }
}
