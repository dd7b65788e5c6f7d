package quire.core.internal.operator.aggregate;

import quire.core.internal.data.Batch;
import quire.core.internal.vector.Scan;

/** The running state of one statistic for a range of groups. It never sees a null. */
abstract class Accumulator {
  /** Adds {@code count} rows, in the order of the table, to the groups that {@code ids} name. */
  abstract void add(long[] ids, Batch[] in, int count);

  /** As {@link #add(long[], Batch[], int)}, for a statistic of the rows' own numbers. */
  void add(Scan rows, long[] ids, Batch[] in, int count) {
    add(ids, in, count);
  }

  /** Adds the state of another accumulator of the same statistic, whose rows came later. */
  abstract void merge(Accumulator later);

  /** Returns whether a result may differ, by rounding, with where the rows were cut for merging. */
  boolean rounds() {
    return false;
  }

  /** Fills a batch with the results from one on. */
  void emit(int first, Batch out) {
    for (int i = 0; i < out.size; i++) {
      emit(first + i, out, i);
    }
  }

  /** Sets slot i of a batch to one result. */
  abstract void emit(int result, Batch out, int i);
}
