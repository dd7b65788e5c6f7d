package quire.core.internal.operator.space;

import quire.core.internal.function.space.GreatCircle;

/** A way to tell how far a point is from a box, which may itself be a point. */
enum Metric {
  /** In a straight line. */
  FLAT {
    @Override
    double distance(double[] point, double[] low, double[] high, double enough) {
      double sum = squares(point, low, high, 1);
      if (sum > 0x1p-900 && sum < 0x1p1000) {
        return Math.sqrt(sum);
      }
      // Squares leave the range of a double long before distances do. A power of two is exact.
      double scale = sum < 1 ? 0x1p600 : 0x1p-600;
      return Math.sqrt(squares(point, low, high, scale)) / scale;
    }
  },

  /** In metres on the Earth, with a latitude and a longitude for coordinates. */
  GREAT_CIRCLE {
    @Override
    double distance(double[] point, double[] low, double[] high, double enough) {
      double band = GreatCircle.toBand(point[0], low[0], high[0]);
      if (band > enough) {
        return band;
      }
      return low[0] == high[0] && low[1] == high[1]
          ? GreatCircle.distance(point[0], point[1], low[0], low[1])
          : GreatCircle.toBox(point[0], point[1], low[0], high[0], low[1], high[1]);
    }
  };

  /**
   * Returns no more than the distance to anything in a box, and for a point the distance itself.
   * Where that is more than {@code enough}, any number between the two will do.
   */
  abstract double distance(double[] point, double[] low, double[] high, double enough);

  private static double squares(double[] point, double[] low, double[] high, double scale) {
    double sum = 0;
    for (int axis = 0; axis < point.length; axis++) {
      double below = point[axis] < low[axis] ? low[axis] - point[axis] : 0;
      double above = point[axis] > high[axis] ? point[axis] - high[axis] : 0;
      double gap = scale * (below > above ? below : above);
      sum += gap * gap;
    }
    return sum;
  }
}
