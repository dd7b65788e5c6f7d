package quire.core.internal.vector;

import java.util.Arrays;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;

/** Looks values up in an ascending column. Each search starts where the last one ended. */
public final class Search {
  private Search() {}

  /** Returns for each row the position of the last value that is not above its number, or -1. */
  public static Vector floor(Stored sorted) {
    return new Vector(DataType.LONG) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        int above = firstAbove(sorted, scan.row(0), 0, sorted.size(), 0);
        if (scan.isRun()) {
          count(sorted, above, scan, scan.state(this, Scan.class, Scan::new), out.values);
        }
        for (int i = 0; !scan.isRun() && i < out.size; i++) {
          above = firstAbove(sorted, scan.row(i), 0, sorted.size(), above);
          out.values[i] = above - 1L;
        }
        return out;
      }

      @Override
      public Zone summary() {
        return Zone.UNKNOWN.withNulls(false);
      }
    };
  }

  /** For consecutive rows, marks the values that fall among them and adds up the marks. */
  private static void count(Stored sorted, int above, Scan rows, Scan inner, long[] out) {
    int size = rows.count();
    int first = rows.from();
    Arrays.fill(out, 0, size, 0);
    int end = firstAbove(sorted, first + size - 1L, above, sorted.size(), above);
    for (inner.over(above, end); inner.next(); ) {
      long[] values = inner.read(sorted).values;
      for (int i = 0, count = inner.count(); i < count; i++) {
        out[(int) values[i] - first]++;
      }
    }
    long position = above - 1L;
    for (int i = 0; i < size; i++) {
      position += out[i];
      out[i] = position;
    }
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
