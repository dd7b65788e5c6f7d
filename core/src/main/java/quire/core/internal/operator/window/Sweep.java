package quire.core.internal.operator.window;

import java.util.function.Supplier;

/** One thread's way through groups whose rows lie together. */
@FunctionalInterface
interface Sweep {
  /** Adds a result for each position of a portion, which is not empty. */
  void run(Portion portion, WindowOutput out);

  /** Learns what portions must know of each other, and returns the maker of each thread's sweep. */
  @FunctionalInterface
  interface Factory {
    Supplier<Sweep> prepare(Lineup rows);
  }
}
