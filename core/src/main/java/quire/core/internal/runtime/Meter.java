package quire.core.internal.runtime;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.atomic.LongAdder;

/**
 * Measures the CPU time of some work on all its threads, and that of its longest chain of tasks
 * that wait for each other. From the two follows what more cores could gain.
 */
public final class Meter {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final LongAdder helped = new LongAdder();

  /** Some work and its longest chain, in nanoseconds. */
  public record Effort(long work, long span) {
    /**
     * Projects how many times quicker than one core so many would be, by Brent's bound. It knows
     * nothing of locks, of the memory's bandwidth or of the disk.
     */
    public double speedUp(int cores) {
      return work == 0 ? 1 : (double) work / ((double) span + (double) (work - span) / cores);
    }
  }

  private Meter() {}

  /** Does some work, and returns what it took. */
  public static Effort of(Runnable work) {
    Runner runner = Runner.current();
    Meter outer = runner.caller.meter();
    Meter meter = outer == null ? new Meter() : outer;
    return new Caller(Long.MAX_VALUE, Integer.MAX_VALUE, null, null, meter)
        .call(
            () -> {
              long chain = runner.chain();
              long before = cpu() + meter.helped.sum();
              work.run();
              long span = runner.chain() - chain;
              long all = cpu() + meter.helped.sum() - before;
              return new Effort(all, Math.min(all, span));
            });
  }

  /** Counts the time of a thread other than the one that is measuring. */
  void add(long nanos) {
    helped.add(nanos);
  }

  /** A virtual thread has no CPU time, so the clock stands for it. */
  static long cpu() {
    long nanos = THREADS.getCurrentThreadCpuTime();
    return nanos < 0 ? System.nanoTime() : nanos;
  }
}
