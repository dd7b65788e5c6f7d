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
  private final RTree tree;
  private final long[] least;
  private final long[] most;
  private final IntArrayList found = new IntArrayList();
  private long effort;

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
    found.clear();
    effort = Math.min(limit, Math.max(Tuning.batch(), Caller.budget() / 16 / Caller.threads()));
    if (tree.shape.rows() > 0 && !tree.guard(() -> visit(tree.top, 0))) {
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

  /** Searches the node that starts at an entry, and returns false to give up. */
  private boolean visit(int level, int first) {
    ByteBuffer page = tree.page(level, first);
    int count = Math.min(TreeShape.FANOUT, tree.shape.entries(level) - first);
    int size = tree.shape.entryBytes(level);
    int stride = TreeShape.stride(level);
    int start = tree.offset(level, first);
    int missed = 0;
    for (int axis = 0; axis < least.length; axis++) {
      long from = least[axis];
      long to = most[axis];
      for (int i = 0, at = start + axis * stride; i < count; i++, at += size) {
        long outside =
            Slots.less(to, page.getLong(at))
                | Slots.less(page.getLong(at + stride - Long.BYTES), from);
        missed |= (int) outside << i;
      }
    }
    for (int hits = ~missed & ((1 << count) - 1); hits != 0; hits &= hits - 1) {
      int i = Integer.numberOfTrailingZeros(hits);
      if (--effort < 0) {
        return false;
      }
      if (level == 0) {
        found.add(page.getInt(start + (i + 1) * size - Integer.BYTES));
      } else if (!visit(level - 1, (first + i) * TreeShape.FANOUT)) {
        return false;
      }
    }
    return true;
  }
}
