package quire.core.internal.agg;

import quire.core.DataType;
import quire.core.internal.Batch;
import quire.core.internal.Slots;
import quire.core.internal.Vector;

/** Sums doubles, and beside each sum the errors of its roundings (Knuth's two-sum). */
final class RealSum extends Accumulator {
  private final double[] state;

  private RealSum(int groups) {
    state = new double[2 * groups];
  }

  static Statistic of(Vector values) {
    return new Statistic("sum", DataType.DOUBLE, 16, RealSum::new, values);
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] values = in[0].values;
    int i = state.length == 2 ? addPairs(values, count) : 0;
    for (; i < count; i++) {
      add(2 * (int) ids[i], Slots.real(values[i]));
    }
  }

  /** Sums a lone group in registers, and returns how many values it has taken. */
  private int addPairs(long[] values, int count) {
    double even = 0;
    double odd = 0;
    double evenError = 0;
    double oddError = 0;
    for (int i = 0; i < count - 1; i += 2) {
      double a = Slots.real(values[i]);
      double b = Slots.real(values[i + 1]);
      evenError += error(even, a);
      oddError += error(odd, b);
      even += a;
      odd += b;
    }
    add(0, even);
    add(0, odd);
    state[1] += evenError + oddError;
    return count & ~1;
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
    double[] other = ((RealSum) later).state;
    for (int at = 0; at < state.length; at += 2) {
      add(at, other[at]);
      state[at + 1] += other[at + 1];
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    double sum = state[2 * result];
    out.values[i] = Slots.bits(Double.isFinite(sum) ? sum + state[2 * result + 1] : sum);
  }
}
