package quire.core.internal.operator.window;

/**
 * The positions from {@code first} to {@code last} (exclusive) of the group that has those from
 * {@code from} to {@code to}.
 *
 * @param index its place among the portions of large groups, or {@link #WHOLE}
 */
record Portion(int index, long from, long to, long first, long last) {
  /** The index of a group that is small enough to be one portion. */
  static final int WHOLE = -1;

  boolean isCut() {
    return index != WHOLE;
  }

  int size() {
    return (int) (last - first);
  }
}
