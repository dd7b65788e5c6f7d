package quire.core.internal.vector;

import quire.core.DataType;
import quire.core.internal.data.NestedBatches;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;

/** Floating values as longs that order and equate as Quire does (see {@link Slots#orderKey}). */
public final class OrderKeys extends Kernel {
  private final Vector source;

  private OrderKeys(Vector source) {
    super(DataType.LONG, (in, out) -> convert(in[0].values, out.values, out.size), source);
    this.source = source;
  }

  /** Returns a vector whose slots, or bytes, compare as the values of this one do. */
  public static Vector of(Vector vector) {
    if (vector.type().isNested() && Types.contains(vector.type(), DataType::isFloating)) {
      Vector keys =
          new Kernel(
              vector.type(),
              (in, out) -> {
                for (int i = 0; i < out.size; i++) {
                  if (!out.isNull(i)) {
                    NestedBatches.copyAsKey(vector.type(), in[0], i, out);
                  }
                }
              },
              vector);
      return vector instanceof Constant
          ? new Constant(
              vector.type(), Values.get(vector.type(), new Scan().seek(0, 1).read(keys), 0))
          : keys;
    }
    if (!vector.type().isFloating()) {
      return vector;
    }
    return vector instanceof Constant constant && constant.value() != null
        ? Constant.of(Slots.orderKey(constant.batch().values[0]))
        : new OrderKeys(vector);
  }

  private static void convert(long[] slots, long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      keys[i] = Slots.orderKey(slots[i]);
    }
  }

  @Override
  public Zone zone(int row, boolean open) {
    return source.zone(row, open).withMembers(null);
  }
}
