package quire.core.internal.operator.join;

import quire.core.internal.function.scalar.Logic;
import quire.core.internal.vector.Vector;

/** The distinct keys of a join's built side, in the heap, each with a number from 0. */
interface KeySet {
  int count();

  long footprint();

  /** Returns whether, if no key repeats, the number of each is its row. */
  boolean followsRows();

  /** Returns the number of each key, or null if it is not here. */
  Vector numbers(Vector keys);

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
