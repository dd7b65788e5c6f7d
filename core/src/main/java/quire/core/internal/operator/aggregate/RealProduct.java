package quire.core.internal.operator.aggregate;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Vector;

/**
 * Multiplies doubles. Parts of a product may overflow or vanish where the whole does not, so each
 * is kept as a factor and, after that, the exponent of a power of two.
 */
public final class RealProduct extends Accumulator {
  private static final double MOST = 0x1p500;
  private static final double LEAST = 0x1p-500;

  private final double[] state;

  private RealProduct(int groups) {
    state = new double[2 * groups];
    for (int at = 0; at < state.length; at += 2) {
      state[at] = 1;
    }
  }

  static Statistic of(Vector values) {
    return new Statistic("product", DataType.DOUBLE, 16, RealProduct::new, values);
  }

  /** Multiplies the product at a place by a factor and a power of two. */
  public static void multiply(double[] state, int at, double factor, double exponent) {
    double product = state[at] * factor;
    state[at + 1] += exponent;
    if (!(Math.abs(product) > LEAST && Math.abs(product) < MOST) && state[at] != 0) {
      int own = Math.getExponent(state[at]);
      int other = Math.getExponent(factor);
      product = Math.scalb(state[at], -own) * Math.scalb(factor, -other);
      state[at + 1] += own + other;
    }
    state[at] = product;
  }

  /** Returns the slot of the product at a place. */
  public static long slot(double[] state, int at) {
    return Slots.bits(Math.scalb(state[at], (int) state[at + 1]));
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] values = in[0].values;
    for (int i = 0; i < count; i++) {
      multiply(state, 2 * (int) ids[i], Slots.real(values[i]), 0);
    }
  }

  @Override
  boolean rounds() {
    return true;
  }

  @Override
  void merge(Accumulator later) {
    double[] other = ((RealProduct) later).state;
    for (int at = 0; at < state.length; at += 2) {
      multiply(state, at, other[at], other[at + 1]);
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    out.values[i] = slot(state, 2 * result);
  }
}
