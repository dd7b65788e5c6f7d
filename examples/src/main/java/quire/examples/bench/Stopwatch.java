package quire.examples.bench;

import java.util.Locale;

/** Times work, and prints the ratio to a peer. */
final class Stopwatch {
  static final int REPEATS = 4;

  /** Work that is timed. */
  @FunctionalInterface
  interface Work {
    void run() throws Exception;
  }

  private Stopwatch() {}

  static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Returns the best time of some repeats. */
  static double best(Work work) throws Exception {
    double best = Double.MAX_VALUE;
    for (int i = 0; i < REPEATS; i++) {
      best = Math.min(best, millis(work));
    }
    return best;
  }

  /** Reports the best times of two jobs, run in turns so that both meet the same noise. */
  static void inTurns(String name, int turns, Work ours, Work peer) throws Exception {
    double first = Double.MAX_VALUE;
    double second = Double.MAX_VALUE;
    for (int i = 0; i < turns; i++) {
      first = Math.min(first, millis(ours));
      second = Math.min(second, millis(peer));
    }
    report(name, first, second);
  }

  static void heading(String what, String ours, String peer) {
    System.out.printf(Locale.ROOT, "%n%-16s %10s %10s %7s%n", what, ours, peer, "ratio");
  }

  /** Prints a line of the table, and returns the ratio. */
  static double report(String name, double ours, double peer) {
    System.out.printf(Locale.ROOT, "%-16s %10.0f %10.0f %7.2f%n", name, ours, peer, ours / peer);
    return ours / peer;
  }
}
