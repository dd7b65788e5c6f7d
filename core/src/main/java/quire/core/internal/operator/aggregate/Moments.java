package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.vector.Vector;

/**
 * The skewness and the excess kurtosis of a sample, from the sums of the powers of its values'
 * distances to their mean. The mean is kept as a distance from one value, to save digits.
 */
public final class Moments extends Accumulator {
  /** The doubles in the state of one group. */
  public static final int SIZE = 6;

  private static final int COUNT = 0;
  private static final int ORIGIN = 1;
  private static final int MEAN = 2;
  private static final int SQUARES = 3;
  private static final int CUBES = 4;
  private static final int FOURTHS = 5;
  private final boolean kurtosis;
  private final double[] state;

  private Moments(boolean kurtosis, int groups) {
    this.kurtosis = kurtosis;
    state = new double[SIZE * groups];
  }

  public static List<AggregateFunction> all() {
    return List.of(function("skew", false), function("kurtosis", true));
  }

  private static AggregateFunction function(String name, boolean kurtosis) {
    return new AggregateFunction(
        name,
        a -> {
          Vector reals = Casts.toDouble(a.first().requireNumeric().vector());
          Statistic moments =
              new Statistic(
                  name, DataType.DOUBLE, 8 * SIZE, groups -> new Moments(kurtosis, groups), reals);
          return Merging.of(moments, Pass::get);
        },
        true,
        a -> false);
  }

  /** Makes a state that of one value. */
  public static void set(double[] one, double value) {
    one[COUNT] = 1;
    one[ORIGIN] = value;
    one[MEAN] = 0;
    one[SQUARES] = Double.isFinite(value) ? 0 : Double.NaN;
    one[CUBES] = 0;
    one[FOURTHS] = 0;
  }

  /** Puts at {@code i} of {@code out} the merge of the states at i of a and at j of b. */
  public static void merge(double[] a, double[] b, int j, double[] out, int i) {
    double m = a[i + COUNT];
    double n = b[j + COUNT];
    if (m == 0 || n == 0) {
      System.arraycopy(n == 0 ? a : b, n == 0 ? i : j, out, i, SIZE);
      return;
    }
    double gap = (b[j + ORIGIN] - a[i + ORIGIN]) + (b[j + MEAN] - a[i + MEAN]);
    double step = gap / (m + n);
    double spread = gap * step * m * n;
    out[i + FOURTHS] =
        a[i + FOURTHS]
            + b[j + FOURTHS]
            + spread * step * step * (m * m - m * n + n * n)
            + 6 * step * step * (m * m * b[j + SQUARES] + n * n * a[i + SQUARES])
            + 4 * step * (m * b[j + CUBES] - n * a[i + CUBES]);
    out[i + CUBES] =
        a[i + CUBES]
            + b[j + CUBES]
            + spread * step * (m - n)
            + 3 * step * (m * b[j + SQUARES] - n * a[i + SQUARES]);
    out[i + SQUARES] = a[i + SQUARES] + b[j + SQUARES] + spread;
    out[i + MEAN] = a[i + MEAN] + step * n;
    out[i + ORIGIN] = a[i + ORIGIN];
    out[i + COUNT] = m + n;
  }

  /** Sets a slot to the result of a state, or to null if its values are too few or all equal. */
  public static void emit(double[] state, int at, boolean kurtosis, Batch out, int i) {
    double n = state[at + COUNT];
    double squares = state[at + SQUARES];
    if (n < (kurtosis ? 4 : 3) || squares == 0) {
      out.setNull(i);
    } else if (kurtosis) {
      double ratio = n * (state[at + FOURTHS] / squares / squares);
      out.values[i] = Slots.bits((n - 1) / ((n - 2) * (n - 3)) * ((n + 1) * ratio - 3 * (n - 1)));
    } else {
      double ratio = state[at + CUBES] / squares / Math.sqrt(squares);
      out.values[i] = Slots.bits(n * Math.sqrt(n - 1) / (n - 2) * ratio);
    }
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    double[] one = new double[SIZE];
    for (int i = 0; i < count; i++) {
      set(one, in[0].real(i));
      merge(state, one, 0, state, SIZE * (int) ids[i]);
    }
  }

  @Override
  boolean rounds() {
    return true;
  }

  @Override
  void merge(Accumulator later) {
    for (int at = 0; at < state.length; at += SIZE) {
      merge(state, ((Moments) later).state, at, state, at);
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    emit(state, SIZE * result, kurtosis, out, i);
  }
}
