package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.IntPredicate;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** One thread's place in a column. It reads a batch at a time, so nearby positions are cheap. */
final class ColumnReader {
  private final List<Vector> vectors;
  private final int rows;
  private final Scan scan = new Scan();
  private int first;
  private int count;

  /** The batch that holds the position last sought. */
  Batch batch = new Batch();

  /** The same rows of the last column, if there are two. */
  Batch second = batch;

  /** Reads one column, or two side by side. */
  ColumnReader(List<Vector> vectors, int rows) {
    this.vectors = vectors;
    this.rows = rows;
  }

  /** Moves to a position, and returns its slot in {@link #batch}. */
  int seek(int position) {
    if (position < first || position - first >= count) {
      read(position - position % Tuning.batch());
      if (position - first >= count) {
        read(position);
      }
    }
    return position - first;
  }

  /** Reads a batch, which is short if its text is long. */
  private void read(int from) {
    scan.over(from, rows).next(vectors);
    first = from;
    count = scan.count();
    batch = scan.read(vectors.get(0));
    second = scan.read(vectors.get(vectors.size() - 1));
  }

  /** Returns the position of a slot of {@link #batch}. */
  int position(int i) {
    return first + i;
  }

  boolean isNull(int position) {
    int i = seek(position);
    return batch.isNull(i);
  }

  long slot(int position) {
    int i = seek(position);
    return batch.values[i];
  }

  double real(int position) {
    return Slots.real(slot(position));
  }

  /** Returns the first position from {@code from} at which a BOOL is true, or {@code to}. */
  int nextTrue(int from, int to) {
    for (int position = from; position < to; ) {
      int i = seek(position);
      long[] flags = batch.values;
      for (int end = Math.min(count, to - first); i < end; i++) {
        if (flags[i] != 0) {
          return first + i;
        }
      }
      position = first + i;
    }
    return to;
  }

  /** Returns the first position from {@code from} that passes a test, as all after it do. */
  static int bisect(IntPredicate passes, int from, int to) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (passes.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** As {@link #bisect}, for a position that is likely to be near. */
  static int advance(IntPredicate passes, int from, int to) {
    int near = (int) Math.min(to, (long) from + Tuning.block());
    for (int position = from; position < near; position++) {
      if (passes.test(position)) {
        return position;
      }
    }
    return bisect(passes, near, to);
  }
}
