package quire.core.internal.runtime;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets one thread at a time do some lazy work. Unlike on a monitor, a thread that waits here stops
 * when it, or the thread that it works for, is interrupted.
 */
public final class Gate {
  private static final int POLL_MILLIS = 50;
  // Not a monitor, which would tie a virtual thread that waits to its carrier.
  private final Semaphore turn = new Semaphore(1);
  private long chain;

  /** Waits for its turn, and does the work as {@link Parallel#nested} does. */
  public <T> T pass(Supplier<T> work) {
    Runner runner = Runner.current();
    boolean waits = !turn.tryAcquire();
    if (waits) {
      await(runner);
    }
    try {
      if (waits) {
        // The same interrupt may be why the gate is free, and the work must not restart.
        Parallel.checkInterrupt();
        runner.follow(chain);
      }
      return Parallel.nested(work);
    } finally {
      chain = runner.chain();
      turn.release();
    }
  }

  private void await(Runner runner) {
    Pool.rest(runner, true);
    try {
      while (!acquire()) {
        Parallel.checkInterrupt();
      }
    } finally {
      Pool.rest(runner, false);
    }
  }

  private boolean acquire() {
    try {
      return turn.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
