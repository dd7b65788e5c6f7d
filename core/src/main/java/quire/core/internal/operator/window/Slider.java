package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import quire.core.internal.data.Tuning;

/**
 * The total of a window that only moves forward, in constant time per row and with no subtraction.
 *
 * <p>The window is split at a pivot. Values after it are added to one total as they enter. For each
 * position before it there is the total from there to the pivot, and when the window has left them
 * all, its end becomes the pivot. Those totals are kept for one chunk, and for the start of each
 * other chunk, so a long window needs little memory.
 */
final class Slider {
  private final Supplier<Total> create;
  private final ColumnReader entering;
  private final ColumnReader leaving;
  private final int chunk = Tuning.batch();
  private final Total none;
  private final Total one;
  private final Total back;
  private final Total result;
  private final List<Total> near = new ArrayList<>();
  // Mark k is the total of the k chunks before the pivot.
  private final List<Total> marks = new ArrayList<>();
  private int pivot;
  private int end;
  // The totals in near start from the position before this one, and go backwards.
  private int nearEnd;

  Slider(Supplier<Total> create, ColumnReader entering, ColumnReader leaving) {
    this.create = create;
    this.entering = entering;
    this.leaving = leaving;
    none = create.get();
    one = create.get();
    back = create.get();
    result = create.get();
  }

  /** Makes the window empty, at the first position of a group. */
  void restart(int position) {
    pivot = position;
    end = position;
    back.clear();
  }

  /** Moves to the positions {@code from} to {@code to} (exclusive), and returns their total. */
  Total slide(int from, int to) {
    for (; end < to; end++) {
      back.merge(back, load(entering, end));
    }
    if (from > pivot) {
      turn(from);
    }
    if (from == pivot) {
      return back;
    }
    if (from >= nearEnd) {
      spread((pivot - 1 - from) / chunk, from);
    }
    result.merge(near.get(nearEnd - 1 - from), back);
    return result;
  }

  private void turn(int from) {
    pivot = end;
    nearEnd = from;
    back.clear();
    at(marks, 0).clear();
    for (int mark = 1; mark <= (pivot - 1 - from) / chunk; mark++) {
      Total total = at(marks, mark);
      total.merge(none, marks.get(mark - 1));
      for (int position = pivot - (mark - 1) * chunk - 1;
          position >= pivot - mark * chunk;
          position--) {
        total.merge(load(leaving, position), total);
      }
    }
  }

  /** Works out the totals from each position of the chunk before a mark, back to {@code from}. */
  private void spread(int mark, int from) {
    nearEnd = pivot - mark * chunk;
    Total later = marks.get(mark);
    for (int position = nearEnd - 1; position >= from; position--) {
      Total total = at(near, nearEnd - 1 - position);
      total.merge(load(leaving, position), later);
      later = total;
    }
  }

  private Total at(List<Total> totals, int index) {
    if (index == totals.size()) {
      totals.add(create.get());
    }
    return totals.get(index);
  }

  private Total load(ColumnReader finger, int position) {
    int i = finger.seek(position);
    if (finger.batch.isNull(i)) {
      return none;
    }
    one.set(finger.batch, i);
    return one;
  }
}
