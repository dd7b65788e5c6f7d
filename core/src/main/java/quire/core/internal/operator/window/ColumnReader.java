package quire.core.internal.operator.window;

import java.util.List;
import java.util.function.LongPredicate;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** One thread's place in a column. It reads a batch at a time, so nearby positions are cheap. */
final class ColumnReader {
  private final List<Track> columns;
  private final Track.Spans spans;
  private final Scan scan = new Scan();
  private long first;
  private int count;

  /** The batch that holds the position last sought. */
  Batch batch = new Batch();

  /** The same rows of the last column, if there are two. */
  Batch second = batch;

  /** Reads one column, or two side by side. */
  ColumnReader(List<Track> columns) {
    this.columns = columns;
    spans = columns.get(0).spans();
  }

  /** Moves to a position, and returns its slot in {@link #batch}. */
  int seek(long position) {
    if (position < first || position - first >= count) {
      read(position);
    }
    return (int) (position - first);
  }

  private void read(long position) {
    int part = spans.partOf(position);
    long base = spans.base(part);
    int row = (int) (position - base);
    List<Vector> vectors = columns.stream().map(column -> column.parts().get(part)).toList();
    int from = Math.max(row - row % Tuning.batch(), spans.firstRow(part));
    scan.over(from, spans.rows(part)).next(vectors);
    // A batch of long text is short.
    if (row - from >= scan.count()) {
      from = row;
      scan.over(from, spans.rows(part)).next(vectors);
    }
    first = base + from;
    count = scan.count();
    batch = scan.read(vectors.get(0));
    second = scan.read(vectors.get(vectors.size() - 1));
  }

  /** Returns the position of a slot of {@link #batch}. */
  long position(int i) {
    return first + i;
  }

  boolean isNull(long position) {
    int i = seek(position);
    return batch.isNull(i);
  }

  long slot(long position) {
    int i = seek(position);
    return batch.values[i];
  }

  double real(long position) {
    return Slots.real(slot(position));
  }

  /** Returns the first position from {@code from} at which a BOOL is true, or {@code to}. */
  long nextTrue(long from, long to) {
    for (long position = from; position < to; ) {
      int i = seek(position);
      long[] flags = batch.values;
      for (int end = (int) Math.min(count, to - first); i < end; i++) {
        if (flags[i] != 0) {
          return first + i;
        }
      }
      position = first + i;
    }
    return to;
  }

  /** Returns the first position from {@code from} that passes a test, as all after it do. */
  static long bisect(LongPredicate passes, long from, long to) {
    long low = from;
    for (long high = to; low < high; ) {
      long middle = (low + high) >>> 1;
      if (passes.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** As {@link #bisect}, for a position that is likely to be near. */
  static long advance(LongPredicate passes, long from, long to) {
    long near = Math.min(to, from + Tuning.block());
    for (long position = from; position < near; position++) {
      if (passes.test(position)) {
        return position;
      }
    }
    return bisect(passes, near, to);
  }
}
