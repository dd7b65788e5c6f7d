package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/** Keeps the rows with the few least keys of each group, the earlier row first among equals. */
final class Best extends Accumulator {
  private static final long VACANT = -1;
  private final int width;
  // For each group its keys in order, each followed by its row.
  private final long[] state;

  private Best(int width, int groups) {
    this.width = width;
    state = new long[2 * width * groups];
    for (int at = 0; at < state.length; at += 2) {
      state[at] = Long.MAX_VALUE;
      state[at + 1] = VACANT;
    }
  }

  static Statistic of(Vector keys, int width) {
    return new Statistic(
        "best " + width,
        DataType.LONG,
        16 * width,
        width,
        List.of(keys, Sequence.ROWS),
        input -> input,
        groups -> new Best(width, groups));
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] keys = in[0].values;
    for (int i = 0; i < count; i++) {
      int first = 2 * width * (int) ids[i];
      if (keys[i] <= state[first + 2 * width - 2]) {
        insert(first, keys[i], in[1].values[i]);
      }
    }
  }

  private void insert(int first, long key, long row) {
    int end = first + 2 * width;
    int at = end;
    for (; at > first && (key < state[at - 2] || state[at - 1] == VACANT); at -= 2) {
      if (at < end) {
        state[at] = state[at - 2];
        state[at + 1] = state[at - 1];
      }
    }
    if (at < end) {
      state[at] = key;
      state[at + 1] = row;
    }
  }

  @Override
  void merge(Accumulator later) {
    long[] other = ((Best) later).state;
    for (int first = 0; first < state.length; first += 2 * width) {
      for (int at = first; at < first + 2 * width && other[at + 1] != VACANT; at += 2) {
        insert(first, other[at], other[at + 1]);
      }
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    out.values[i] = state[2 * result + 1];
    if (out.values[i] == VACANT) {
      out.setNull(i);
    }
  }
}
