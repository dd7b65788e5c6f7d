package quire.core.internal.operator.window;

import java.util.function.Supplier;

/** One thread's way through groups whose rows lie together. */
@FunctionalInterface
interface Sweep {
  /** Adds a result for each position of a piece, which is not empty. */
  void run(Piece piece, WindowOutput out);

  /** Learns what pieces must know of each other, and returns the maker of each thread's sweep. */
  @FunctionalInterface
  interface Factory {
    Supplier<Sweep> prepare(Lineup rows);
  }
}
