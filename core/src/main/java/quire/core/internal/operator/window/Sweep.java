package quire.core.internal.operator.window;

import java.util.function.IntFunction;

/** One thread's way through groups whose rows lie together. */
@FunctionalInterface
interface Sweep {
  /** Adds a result for each position of one group, which is not empty. */
  void run(int from, int to, WindowOutput out);

  /** Makes a sweep, given a source of new fingers into each input. */
  @FunctionalInterface
  interface Factory {
    Sweep create(IntFunction<ColumnReader> fingers);
  }
}
