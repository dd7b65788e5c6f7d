package quire.core.internal.operator.space;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Caller;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/** One thread's searches of a tree for the rows whose coordinates each lie in a range. */
public final class BoxSearch {
  private static final int TOGETHER = 32;
  private static final int CACHE_LINE = 64;

  private final RTree tree;
  private final long[] least;
  private final long[] most;
  // The entries of one level that were hit, and those of the next.
  private IntArrayList nodes = new IntArrayList();
  private IntArrayList found = new IntArrayList();

  @SuppressWarnings("UnusedVariable") // It keeps the reads that warm the cache.
  private long touched;

  /** Starts with ranges that every row lies in, also one with a missing coordinate. */
  public BoxSearch(RTree tree) {
    this.tree = tree;
    least = new long[tree.shape.dimensions()];
    most = new long[least.length];
    clear();
  }

  void clear() {
    Arrays.fill(least, Long.MIN_VALUE);
    Arrays.fill(most, Long.MAX_VALUE);
  }

  /** Narrows the range of an axis to the {@link Coordinates} from one to another, inclusive. */
  public void narrow(int axis, long from, long to) {
    least[axis] = Math.max(least[axis], from);
    most[axis] = Math.min(most[axis], to);
  }

  /**
   * Returns the rows, ascending, unless they and the nodes on the way to them are more than a limit
   * or than the heap should hold. A scan is then the better way.
   */
  public Optional<int[]> find(long limit) {
    long effort =
        Math.min(limit, Math.max(Tuning.batch(), Caller.budget() / 16 / Caller.threads()));
    if (!tree.guard(() -> descend(effort))) {
      return Optional.empty();
    }
    int[] rows = found.toIntArray();
    Arrays.sort(rows);
    return Optional.of(rows);
  }

  /** Returns the rows, ascending, by reading all values of the tree's coordinates. */
  Stored scan(List<Vector> coordinates) {
    Kernel.Loop inside =
        (in, out) -> {
          Arrays.fill(out.values, 0, out.size, 1);
          for (int axis = 0; axis < in.length; axis++) {
            long[] keys = in[axis].values;
            for (int i = 0; i < out.size; i++) {
              out.values[i] &=
                  ~(Slots.less(keys[i], least[axis]) | Slots.less(most[axis], keys[i]));
            }
          }
        };
    return Where.all(
        new Kernel(DataType.BOOL, inside, coordinates.toArray(Vector[]::new)), tree.shape.rows());
  }

  /** Goes down a level at a time, and returns false to give up. */
  private boolean descend(long effort) {
    found.clear();
    if (tree.shape.rows() > 0) {
      found.add(0);
    }
    long left = effort;
    for (int level = tree.top; level >= 0; level--) {
      IntArrayList spare = nodes;
      nodes = found;
      found = spare;
      found.clear();
      for (int from = 0; from < nodes.size(); from += TOGETHER) {
        int to = Math.min(nodes.size(), from + TOGETHER);
        touch(level, from, to);
        for (int i = from; i < to; i++) {
          visit(level, nodes.getInt(i) * TreeShape.FANOUT);
        }
        if (found.size() > left) {
          return false;
        }
      }
      left -= found.size();
    }
    return true;
  }

  /** Nearly every node misses the cache. This loop is short enough to wait for many at once. */
  private void touch(int level, int from, int to) {
    int bytes = TreeShape.FANOUT * tree.shape.entryBytes(level);
    long sum = 0;
    for (int i = from; i < to; i++) {
      int first = nodes.getInt(i) * TreeShape.FANOUT;
      ByteBuffer page = tree.page(level, first);
      int start = tree.offset(level, first);
      for (int at = start, end = Math.min(page.limit(), start + bytes);
          at < end;
          at += CACHE_LINE) {
        sum += page.get(at);
      }
    }
    touched = sum;
  }

  /** Lists the entries of a node that lie in the ranges, or at the last level their rows. */
  private void visit(int level, int first) {
    ByteBuffer page = tree.page(level, first);
    int count = Math.min(TreeShape.FANOUT, tree.shape.entries(level) - first);
    int size = tree.shape.entryBytes(level);
    int start = tree.offset(level, first);
    int missed = 0;
    for (int axis = 0; axis < least.length; axis++) {
      int at = start + axis * TreeShape.stride(level);
      missed |= missed(page, at, size, count, level > 0, least[axis], most[axis]);
    }
    for (int hits = ~missed & ((1 << count) - 1); hits != 0; hits &= hits - 1) {
      int i = Integer.numberOfTrailingZeros(hits);
      found.add(level > 0 ? first + i : tree.row(page, start + (i + 1) * size - Integer.BYTES));
    }
  }

  /** Returns a bit for each entry whose key, or whose two bounds, lie outside a range. */
  private static int missed(
      ByteBuffer page, int start, int size, int count, boolean bounds, long from, long to) {
    int missed = 0;
    for (int i = 0; i < count; i++) {
      long low = page.getLong(start + i * size);
      long high = bounds ? page.getLong(start + i * size + Long.BYTES) : low;
      missed |= (int) (Slots.less(to, low) | Slots.less(high, from)) << i;
    }
    return missed;
  }
}
