package quire.core.internal.operator.join;

import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * Keys that are every value from one to another, as the keys of a dimension and the days of a year
 * are. They need no table: a key is tested as a filter would test it, and its number is a
 * difference.
 */
record RangeKeys(long least, int count, boolean followsRows) implements KeySet {
  @Override
  public long footprint() {
    return 0;
  }

  @Override
  public void number(Scan scan, Batch keys, Batch out) {
    if (!subtract(keys.values, out.values, out.size)) {
      markOutside(out.values, out.mask(), out.size);
    }
  }

  /** Writes the number of each key, and returns whether all are here. */
  private boolean subtract(long[] keys, long[] numbers, int size) {
    long last = count - 1L;
    long outside = 0;
    for (int i = 0; i < size; i++) {
      long number = keys[i] - least;
      numbers[i] = number;
      outside |= number | (last - number);
    }
    return outside >= 0;
  }

  private void markOutside(long[] numbers, boolean[] nulls, int size) {
    long last = count - 1L;
    for (int i = 0; i < size; i++) {
      nulls[i] = (numbers[i] | (last - numbers[i])) >>> 63 != 0;
    }
  }

  @Override
  public Vector contains(Vector keys, Vector numbers) {
    return new View(Logic.isNull(numbers, false)) {
      @Override
      public int select(Scan scan, int[] slots) {
        return keys.selectBetween(scan, least, most(), slots);
      }
    };
  }

  @Override
  public boolean mayHave(long from, long to) {
    return from <= most() && to >= least;
  }

  @Override
  public boolean hasAll(long from, long to) {
    return from >= least && to <= most();
  }

  private long most() {
    return least + count - 1;
  }
}
