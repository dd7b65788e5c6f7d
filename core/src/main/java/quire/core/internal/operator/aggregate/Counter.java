package quire.core.internal.operator.aggregate;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.vector.Vector;

/** Counts rows. */
final class Counter extends Accumulator {
  private final int[] counts;

  private Counter(int groups) {
    counts = new int[groups];
  }

  static Statistic of(Vector... present) {
    return new Statistic("count", DataType.LONG, 4, Counter::new, present);
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    if (counts.length == 1) {
      counts[0] += count;
      return;
    }
    for (int i = 0; i < count; i++) {
      counts[(int) ids[i]]++;
    }
  }

  @Override
  void merge(Accumulator later) {
    int[] other = ((Counter) later).counts;
    for (int group = 0; group < counts.length; group++) {
      counts[group] += other[group];
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    out.values[i] = counts[result];
  }
}
