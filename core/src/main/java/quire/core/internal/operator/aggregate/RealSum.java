package quire.core.internal.operator.aggregate;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Vector;

/** Sums doubles, and beside each sum the errors of its roundings (Knuth's two-sum). */
final class RealSum extends Accumulator {
  private static final int LANES = 512;
  private final double[] state;
  private @Nullable Lanes lanes;

  private RealSum(int groups) {
    state = new double[2 * groups];
  }

  static Statistic of(Vector values) {
    return new Statistic("sum", DataType.DOUBLE, 16, RealSum::new, values);
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] values = in[0].values;
    for (int i = state.length == 2 ? addLanes(values, count) : 0; i < count; i++) {
      add(2 * (int) ids[i], Slots.real(values[i]));
    }
  }

  /** Sums a lone group with vector instructions, and returns how many values it has taken. */
  private int addLanes(long[] values, int count) {
    int taken = count / LANES * LANES;
    if (taken > 0) {
      Lanes all = lanes == null ? new Lanes() : lanes;
      lanes = all;
      for (int from = 0; from < taken; from += LANES) {
        all.add(values, from);
      }
    }
    return taken;
  }

  /** Moves what is in the lanes to the state. */
  private double[] settled() {
    Lanes all = lanes;
    lanes = null;
    for (int lane = 0; all != null && lane < LANES; lane++) {
      add(0, all.sums[lane]);
      state[1] += all.errors[lane];
    }
    return state;
  }

  private void add(int at, double value) {
    double old = state[at];
    state[at] = old + value;
    state[at + 1] += error(old, value);
  }

  private static double error(double a, double b) {
    double sum = a + b;
    double taken = sum - a;
    return (a - (sum - taken)) + (b - taken);
  }

  @Override
  boolean rounds() {
    return true;
  }

  @Override
  void merge(Accumulator later) {
    double[] other = ((RealSum) later).settled();
    for (int at = 0; at < state.length; at += 2) {
      add(at, other[at]);
      state[at + 1] += other[at + 1];
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    double sum = settled()[2 * result];
    out.values[i] = Slots.bits(Double.isFinite(sum) ? sum + state[2 * result + 1] : sum);
  }

  /** Sums that do not wait for each other. */
  private static final class Lanes {
    final double[] sums = new double[LANES];
    final double[] errors = new double[LANES];
    private final double[] next = new double[LANES];
    // JDK 17 vectorises no loop that turns bits into doubles, so two views of a buffer do that.
    private final ByteBuffer bytes = ByteBuffer.allocate(8 * LANES).order(ByteOrder.nativeOrder());
    private final LongBuffer bits = bytes.asLongBuffer();
    private final DoubleBuffer reals = bytes.asDoubleBuffer();

    void add(long[] values, int from) {
      bits.put(0, values, from, LANES);
      reals.get(0, next);
      for (int i = 0; i < LANES; i++) {
        double old = sums[i];
        errors[i] += error(old, next[i]);
        sums[i] = old + next[i];
      }
    }
  }
}
