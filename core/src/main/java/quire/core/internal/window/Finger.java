package quire.core.internal.window;

import quire.core.internal.Batch;
import quire.core.internal.Parallel;
import quire.core.internal.Scan;
import quire.core.internal.Slots;
import quire.core.internal.Tuning;
import quire.core.internal.Vector;

/** One thread's place in a column. It reads a batch at a time, so nearby positions are cheap. */
final class Finger {
  private final Vector vector;
  private final int rows;
  private final Scan scan = new Scan();
  private int first;
  private int count;

  /** The batch that holds the position last sought. */
  Batch batch = new Batch();

  Finger(Vector vector, int rows) {
    this.vector = vector;
    this.rows = rows;
  }

  /** Moves to a position, and returns its slot in {@link #batch}. */
  int seek(int position) {
    if (position < first || position - first >= count) {
      Parallel.checkInterrupt();
      first = position - position % Tuning.batch();
      count = Math.min(Tuning.batch(), rows - first);
      batch = scan.seek(first, count).read(vector);
    }
    return position - first;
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
