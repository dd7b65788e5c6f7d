package quire.core.internal.operator.aggregate;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Sums doubles, and beside each sum the errors of its roundings (Knuth's two-sum). */
final class RealSum extends Accumulator {
  private static final int LANES = 256;
  private static final int STEP = 2 * LANES;
  private final double[] state;
  private @Nullable Lanes lanes;

  private RealSum(int groups) {
    state = new double[2 * groups];
  }

  static Statistic of(Vector values) {
    return new Statistic("sum", DataType.DOUBLE, 16, RealSum::new, values);
  }

  @Override
  void add(Scan rows, long[] ids, Batch[] in, int count) {
    int taken = state.length == 2 ? count / STEP * STEP : 0;
    if (taken > 0) {
      Lanes all = lanes == null ? new Lanes() : lanes;
      lanes = all;
      Reals reals = rows.state(Reals.class, Reals.class, Reals::new);
      for (int from = 0; from < taken; from += STEP) {
        reals.load(in[0].values, from);
        all.add(reals.first, reals.second);
      }
    }
    add(ids, in[0].values, taken, count);
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    add(ids, in[0].values, 0, count);
  }

  private void add(long[] ids, long[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      add(2 * (int) ids[i], Slots.real(values[i]));
    }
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
    Lanes theirs = ((RealSum) later).lanes;
    if (lanes == null) {
      lanes = theirs;
    } else if (theirs != null) {
      lanes.merge(theirs);
    }
    double[] other = ((RealSum) later).state;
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

  /** A lone group's sums, which do not wait for each other and so run as vector instructions. */
  private static final class Lanes {
    final double[] sums = new double[LANES];
    final double[] errors = new double[LANES];

    void add(double[] first, double[] second) {
      for (int i = 0; i < LANES; i++) {
        double old = sums[i];
        double between = old + first[i];
        errors[i] += error(old, first[i]) + error(between, second[i]);
        sums[i] = between + second[i];
      }
    }

    void merge(Lanes later) {
      for (int i = 0; i < LANES; i++) {
        errors[i] += error(sums[i], later.sums[i]) + later.errors[i];
        sums[i] += later.sums[i];
      }
    }
  }

  /** JDK 17 vectorises no loop that turns bits into doubles, so two views of a buffer do that. */
  private static final class Reals {
    final double[] first = new double[LANES];
    final double[] second = new double[LANES];
    private final ByteBuffer bytes = ByteBuffer.allocate(8 * STEP).order(ByteOrder.nativeOrder());
    private final LongBuffer bits = bytes.asLongBuffer();
    private final DoubleBuffer reals = bytes.asDoubleBuffer();

    void load(long[] values, int from) {
      bits.put(0, values, from, STEP);
      reals.get(0, first).get(LANES, second);
    }
  }
}
