package quire.core.internal.operator.window;

import java.util.Arrays;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.operator.aggregate.Moments;
import quire.core.internal.operator.aggregate.RealProduct;

/** The totals of doubles other than their sum. */
final class RealTotals {
  private RealTotals() {}

  /**
   * The sample variance or deviation. The mean is kept as a distance from one value, to save
   * digits.
   */
  static final class Spread extends Total {
    private final boolean root;
    private double origin;
    private double mean;
    private double squares;

    Spread(boolean root) {
      this.root = root;
    }

    @Override
    void clear() {
      count = 0;
    }

    @Override
    void set(ColumnReader row, int i) {
      set(row.batch.real(i));
    }

    /** Returns how far the mean of another lies above this one's. */
    double gap(Spread other) {
      return (other.origin - origin) + (other.mean - mean);
    }

    void set(double value) {
      count = 1;
      origin = value;
      mean = 0;
      squares = Double.isFinite(origin) ? 0 : Double.NaN;
    }

    @Override
    void merge(Total first, Total second) {
      Spread a = (Spread) (first.count > 0 ? first : second);
      Spread b = (Spread) (first.count > 0 ? second : first);
      double share = b.count == 0 ? 0 : b.count / ((double) a.count + b.count);
      double gap = b.count == 0 ? 0 : a.gap(b);
      squares = a.squares + (b.count == 0 ? 0 : b.squares + gap * gap * share * a.count);
      mean = a.mean + gap * share;
      origin = a.origin;
      count = a.count + b.count;
    }

    @Override
    void emit(Batch out, int i) {
      double variance = squares / (count - 1);
      out.values[i] = Slots.bits(root ? Math.sqrt(variance) : variance);
      if (count < 2) {
        out.setNull(i);
      }
    }
  }

  static final class Product extends Total {
    private final double[] state = {1, 0};

    @Override
    void clear() {
      set(0, 1, 0);
    }

    @Override
    void set(ColumnReader row, int i) {
      set(1, row.batch.real(i), 0);
    }

    private void set(long values, double factor, double exponent) {
      count = values;
      state[0] = factor;
      state[1] = exponent;
    }

    @Override
    void merge(Total a, Total b) {
      double[] first = ((Product) a).state;
      // Either may be this one.
      double factor = ((Product) b).state[0];
      double exponent = ((Product) b).state[1];
      set(a.count + b.count, first[0], first[1]);
      RealProduct.multiply(state, 0, factor, exponent);
    }

    @Override
    void emit(Batch out, int i) {
      out.values[i] = RealProduct.slot(state, 0);
    }
  }

  /** The skewness or the kurtosis. */
  static final class Shape extends Total {
    private final boolean kurtosis;
    private final double[] state = new double[Moments.SIZE];

    Shape(boolean kurtosis) {
      this.kurtosis = kurtosis;
    }

    @Override
    void clear() {
      count = 0;
      Arrays.fill(state, 0);
    }

    @Override
    void set(ColumnReader row, int i) {
      count = 1;
      Moments.set(state, row.batch.real(i));
    }

    @Override
    void merge(Total a, Total b) {
      Moments.merge(((Shape) a).state, ((Shape) b).state, 0, state, 0);
      count = a.count + b.count;
    }

    @Override
    void emit(Batch out, int i) {
      Moments.emit(state, 0, kurtosis, out, i);
    }
  }

  /** The sample covariance or the correlation of two columns. */
  static final class Pairs extends Total {
    private final boolean correlation;
    private final Spread x = new Spread(false);
    private final Spread y = new Spread(false);
    private double products;

    Pairs(boolean correlation) {
      this.correlation = correlation;
    }

    @Override
    void clear() {
      count = 0;
      x.clear();
      y.clear();
    }

    @Override
    void set(ColumnReader row, int i) {
      count = 1;
      x.set(row.batch.real(i));
      y.set(row.second.real(i));
      products = x.squares + y.squares;
    }

    @Override
    void merge(Total first, Total second) {
      Pairs a = (Pairs) (first.count > 0 ? first : second);
      Pairs b = (Pairs) (first.count > 0 ? second : first);
      double weight = b.count / ((double) a.count + b.count) * a.count;
      products =
          a.products + (b.count == 0 ? 0 : b.products + a.x.gap(b.x) * a.y.gap(b.y) * weight);
      x.merge(a.x, b.x);
      y.merge(a.y, b.y);
      count = x.count;
    }

    @Override
    void emit(Batch out, int i) {
      double ratio = products / Math.sqrt(x.squares) / Math.sqrt(y.squares);
      out.values[i] =
          Slots.bits(correlation ? Math.max(-1, Math.min(1, ratio)) : products / (count - 1));
      if (count < 2) {
        out.setNull(i);
      }
    }
  }
}
