package quire.core.internal.operator.aggregate;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Vector;

/**
 * The sample covariance or the correlation of two columns of doubles. Sums are taken around each
 * group's first pair, so that a large mean costs no digits.
 */
final class Covariance extends Accumulator {
  private static final int COUNT = 0;
  private static final int X0 = 1;
  private static final int Y0 = 2;
  private static final int X = 3;
  private static final int Y = 4;
  private static final int XX = 5;
  private static final int YY = 6;
  private static final int XY = 7;
  private static final int SIZE = 8;
  private final boolean correlation;
  private final double[] state;

  private Covariance(boolean correlation, int groups) {
    this.correlation = correlation;
    state = new double[SIZE * groups];
  }

  static Statistic of(Vector x, Vector y, boolean correlation) {
    return new Statistic(
        correlation ? "corr" : "covariance",
        DataType.DOUBLE,
        8 * SIZE,
        groups -> new Covariance(correlation, groups),
        x,
        y);
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    double[] s = state;
    long[] xs = in[0].values;
    long[] ys = in[1].values;
    for (int i = 0; i < count; i++) {
      int at = SIZE * (int) ids[i];
      if (s[at + COUNT]++ == 0) {
        s[at + X0] = Slots.real(xs[i]);
        s[at + Y0] = Slots.real(ys[i]);
      }
      double x = Slots.real(xs[i]) - s[at + X0];
      double y = Slots.real(ys[i]) - s[at + Y0];
      s[at + X] += x;
      s[at + Y] += y;
      s[at + XX] += x * x;
      s[at + YY] += y * y;
      s[at + XY] += x * y;
    }
  }

  @Override
  boolean rounds() {
    return true;
  }

  @Override
  void merge(Accumulator later) {
    double[] s = state;
    double[] t = ((Covariance) later).state;
    for (int at = 0; at < s.length; at += SIZE) {
      double n = t[at + COUNT];
      if (s[at + COUNT] == 0) {
        System.arraycopy(t, at, s, at, SIZE);
      } else if (n > 0) {
        double dx = t[at + X0] - s[at + X0];
        double dy = t[at + Y0] - s[at + Y0];
        s[at + COUNT] += n;
        s[at + X] += t[at + X] + n * dx;
        s[at + Y] += t[at + Y] + n * dy;
        s[at + XX] += t[at + XX] + 2 * dx * t[at + X] + n * dx * dx;
        s[at + YY] += t[at + YY] + 2 * dy * t[at + Y] + n * dy * dy;
        s[at + XY] += t[at + XY] + dx * t[at + Y] + dy * t[at + X] + n * dx * dy;
      }
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    double[] s = state;
    int at = SIZE * result;
    double n = s[at + COUNT];
    if (n < 2) {
      out.setNull(i);
      return;
    }
    double xy = s[at + XY] - s[at + X] * s[at + Y] / n;
    double xx = s[at + XX] - s[at + X] * s[at + X] / n;
    double yy = s[at + YY] - s[at + Y] * s[at + Y] / n;
    out.values[i] =
        Slots.bits(
            correlation
                ? Math.max(-1, Math.min(1, xy / Math.sqrt(xx) / Math.sqrt(yy)))
                : xy / (n - 1));
  }
}
