package quire.core.internal.operator.join;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** The distinct keys of a join's built side, in the heap, each with a number from 0. */
interface KeySet {
  int count();

  long footprint();

  /** Returns whether, if no key repeats, the number of each is its row. */
  boolean followsRows();

  /** Returns the number of each key, or null if it is not here. */
  default Vector numbers(Vector keys) {
    return new Vector(DataType.LONG, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(keys);
        number(scan, in, out);
        out.addNulls(in);
        return out;
      }
    };
  }

  /** Does {@link #numbers} for one batch. What it gives for a null does not matter. */
  void number(Scan scan, Batch keys, Batch out);

  /**
   * Returns whether each key is here. Null is not.
   *
   * @param numbers what {@link #numbers} gave for them, to use if that is as quick
   */
  default Vector contains(Vector keys, Vector numbers) {
    return Logic.isNull(numbers, false);
  }

  /** Returns false only if no key lies from one slot to another, both included. */
  boolean mayHave(long least, long most);

  /** Returns true only if every value from one slot to another is a key. */
  default boolean hasAll(long least, long most) {
    return false;
  }
}
