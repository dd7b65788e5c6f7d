package quire.io.json.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.store.Encoding;
import quire.core.internal.store.Region;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunShape;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * The values of a column from one place to another.
 *
 * @param places where the values are, counted from the start; null if every place has a slot
 */
record Fragment(int start, int end, List<Run> values, @Nullable Stored places) {
  private static final Region NOTHING = Region.wrap("memory", ByteBuffer.allocate(0));

  Fragment movedBy(int offset) {
    return new Fragment(start + offset, end + offset, values, places);
  }

  /** Returns the column of some ascending fragments, which is null between them. */
  static Vector join(DataType type, List<Fragment> fragments, int size) {
    if (fragments.isEmpty()) {
      return new Constant(type, null);
    }
    List<Fragment> all = new ArrayList<>();
    int reached = 0;
    for (Fragment fragment : fragments) {
      addGap(type, reached, fragment.start, all);
      all.add(fragment);
      reached = fragment.end;
    }
    addGap(type, reached, size, all);
    if (all.stream().allMatch(fragment -> fragment.places == null)) {
      return Stored.of(type, all.stream().map(Fragment::values).toList());
    }
    Layout layout = Layout.of(all.size(), i -> (long) all.get(i).end - all.get(i).start);
    return Concat.of(
        type, () -> layout, all.stream().map(fragment -> fragment.vector(type)).toList());
  }

  private static void addGap(DataType type, int from, int to, List<Fragment> into) {
    if (from < to) {
      RunShape shape = new RunShape(to - from, to - from, Encoding.ALL_NULL, 0);
      Run nulls =
          new Run(shape, NOTHING, 0, Slots.isText(type) ? null : Dictionary.NONE, Zone.empty(true));
      into.add(new Fragment(from, to, List.of(nulls), null));
    }
  }

  private Vector vector(DataType type) {
    Stored stored = new Stored(type, values);
    return places == null ? stored : Gather.of(stored, new Positions(places));
  }

  /** The position of each row among some ascending ones, and null for the others. */
  private static final class Positions extends Vector {
    private final Stored rows;

    Positions(Stored rows) {
      super(DataType.LONG);
      this.rows = rows;
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      int at = 0;
      long next = -1;
      for (int i = 0; i < out.size; i++) {
        int row = scan.row(i);
        if (row > next || !scan.isRun()) {
          at = Search.firstAbove(rows, row - 1L, 0, rows.size(), at);
          next = at < rows.size() ? rows.slot(at) : Long.MAX_VALUE;
        }
        if (row == next) {
          out.values[i] = at;
        } else {
          out.setNull(i);
        }
      }
      return out;
    }

    @Override
    public boolean isAtHand() {
      return true;
    }
  }
}
