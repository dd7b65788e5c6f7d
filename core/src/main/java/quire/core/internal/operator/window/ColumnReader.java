package quire.core.internal.operator.window;

import java.util.List;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** One thread's place in a column. It reads a batch at a time, so nearby positions are cheap. */
final class ColumnReader {
  private final Vector vector;
  private final int rows;
  private final Scan scan = new Scan();
  private int first;
  private int count;

  /** The batch that holds the position last sought. */
  Batch batch = new Batch();

  ColumnReader(Vector vector, int rows) {
    this.vector = vector;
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
    scan.over(from, rows).next(List.of(vector));
    first = from;
    count = scan.count();
    batch = scan.read(vector);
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

  /** Returns the first position from {@code from} with a value, or {@code to}. */
  int nextValue(int from, int to) {
    int position = from;
    while (position < to && isNull(position)) {
      position++;
    }
    return position;
  }
}
