package quire.core.internal.vector;

import quire.core.DataType;

/** Looks values up in an ascending column. Each search starts where the last one ended. */
public final class Search {
  private Search() {}

  /** Returns for each probe the position of the last value that is not above it, or -1. */
  public static Vector floor(Stored sorted, Vector probes) {
    return new Kernel(
        DataType.LONG,
        (in, out) -> {
          int above = 0;
          for (int i = 0; i < out.size; i++) {
            if (!out.isNull(i)) {
              above = firstAbove(sorted, in[0].values[i], 0, sorted.size(), above);
              out.values[i] = above - 1L;
            }
          }
        },
        probes);
  }

  /** Returns the first position from {@code from} whose value is above the probe, or {@code to}. */
  public static int firstAbove(Stored sorted, long probe, int from, int to, int guess) {
    int low = from;
    int high = to;
    int near = Math.max(from, Math.min(to, guess));
    if (near > from && sorted.slot(near - 1) > probe) {
      high = near - 1;
    } else {
      low = near;
      for (long step = 1; step <= high - low; step *= 4) {
        int ahead = (int) (low + step - 1);
        if (sorted.slot(ahead) > probe) {
          high = ahead;
          break;
        }
        low = ahead + 1;
      }
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted.slot(middle) > probe) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
