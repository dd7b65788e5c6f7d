package quire.core.internal.operator.space;

import java.nio.ByteBuffer;
import quire.core.internal.runtime.Parallel;

/**
 * One thread's searches of a tree for the rows nearest to a point. It goes depth first, the nearest
 * child first, and so needs no more memory than its result. Of equally near rows the earlier wins.
 * A node knows its least row, so a million rows in one place are not all visited to settle that.
 */
final class NearestSearch {
  private static final int NODES_BETWEEN_CHECKS = 1 << 12;

  private final RTree tree;
  private final int[] lowAxes;
  private final int[] highAxes;
  private final Metric metric;
  private final double[] low;
  private final double[] high;
  // For each level, how far the entries are of the node that is being searched.
  private final double[] bounds;
  // The best so far as a heap with the worst on top, and at the end in order.
  private final double[] distances;
  private final int[] rows;
  private double[] point = new double[0];
  private int size;
  private int nodes;

  /** Prepares to find so many, at least one, of the boxes whose corners are on these axes. */
  NearestSearch(RTree tree, int[] lowAxes, int[] highAxes, Metric metric, int count) {
    this.tree = tree;
    this.lowAxes = lowAxes;
    this.highAxes = highAxes;
    this.metric = metric;
    low = new double[lowAxes.length];
    high = new double[lowAxes.length];
    bounds = new double[(tree.top + 1) * TreeShape.FANOUT];
    distances = new double[count];
    rows = new int[count];
  }

  /** Searches, and returns how many rows were found. A point with a NaN finds none. */
  int find(double[] from) {
    point = from;
    size = 0;
    for (double coordinate : from) {
      if (Double.isNaN(coordinate)) {
        return 0;
      }
    }
    int found = rows.length == 0 ? 0 : tree.guard(() -> visit(tree.top, 0));
    while (size > 1) {
      size--;
      double distance = distances[size];
      int row = rows[size];
      set(size, distances[0], rows[0]);
      replaceWorst(distance, row);
    }
    return found;
  }

  /** Returns the row that the last search found in a place, from 0 for the nearest. */
  int row(int place) {
    return rows[place];
  }

  double distance(int place) {
    return distances[place];
  }

  /** Searches the node that starts at an entry, and returns how many rows are known by then. */
  private int visit(int level, int first) {
    if (++nodes % NODES_BETWEEN_CHECKS == 0) {
      Parallel.checkInterrupt();
    }
    ByteBuffer page = tree.page(level, first);
    int count = Math.min(TreeShape.FANOUT, tree.shape.entries(level) - first);
    int bytes = tree.shape.entryBytes(level);
    int start = tree.offset(level, first);
    int rowsAt = start + bytes - Integer.BYTES;
    int own = level * TreeShape.FANOUT;
    int open = 0;
    for (int i = 0; i < count; i++) {
      if (load(page, start + i * bytes, level)) {
        double enough = size < rows.length ? Double.POSITIVE_INFINITY : distances[0];
        double distance = metric.distance(point, low, high, enough);
        if (distance <= enough && level == 0) {
          offer(distance, tree.row(page, rowsAt + i * bytes));
        } else if (distance <= enough) {
          bounds[own + i] = distance;
          open |= 1 << i;
        }
      }
    }
    while (open != 0) {
      int best = Integer.numberOfTrailingZeros(open);
      for (int rest = open & (open - 1); rest != 0; rest &= rest - 1) {
        int i = Integer.numberOfTrailingZeros(rest);
        best = bounds[own + i] < bounds[own + best] ? i : best;
      }
      if (wants(bounds[own + best], page.getInt(rowsAt + best * bytes))) {
        visit(level - 1, (first + best) * TreeShape.FANOUT);
      } else if (bounds[own + best] > distances[0]) {
        break;
      }
      open &= ~(1 << best);
    }
    return size;
  }

  /** Reads the box of an entry, and returns false if none of its rows has all its coordinates. */
  private boolean load(ByteBuffer page, int at, int level) {
    int stride = TreeShape.stride(level);
    for (int axis = 0; axis < low.length; axis++) {
      long from = page.getLong(at + lowAxes[axis] * stride);
      long to = page.getLong(at + (highAxes[axis] + 1) * stride - Long.BYTES);
      if (from == Coordinates.MISSING
          || (to == Coordinates.MISSING
              && page.getLong(at + highAxes[axis] * stride) == Coordinates.MISSING)) {
        return false;
      }
      low[axis] = Coordinates.real(from);
      high[axis] = to == Coordinates.MISSING ? Double.POSITIVE_INFINITY : Coordinates.real(to);
    }
    return true;
  }

  private boolean wants(double distance, int row) {
    return size < rows.length || isBefore(distance, row, 0);
  }

  private boolean isBefore(double distance, int row, int place) {
    return distance < distances[place] || (distance == distances[place] && row < rows[place]);
  }

  private void offer(double distance, int row) {
    if (size < rows.length) {
      int place = size++;
      for (; place > 0 && !isBefore(distance, row, (place - 1) / 2); place = (place - 1) / 2) {
        set(place, distances[(place - 1) / 2], rows[(place - 1) / 2]);
      }
      set(place, distance, row);
    } else if (isBefore(distance, row, 0)) {
      replaceWorst(distance, row);
    }
  }

  private void replaceWorst(double distance, int row) {
    int place = 0;
    for (int child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && isBefore(distances[child], rows[child], child + 1)) {
        child++;
      }
      if (!isBefore(distance, row, child)) {
        break;
      }
      set(place, distances[child], rows[child]);
      place = child;
    }
    set(place, distance, row);
  }

  private void set(int place, double distance, int row) {
    distances[place] = distance;
    rows[place] = row;
  }
}
