package quire.core.internal.runtime;

import java.util.function.Supplier;

/**
 * Lets one thread at a time do some lazy work. Unlike on a monitor, a thread that waits here stops
 * when it, or the thread that it works for, is interrupted.
 */
public final class Gate {
  private static final int POLL_MILLIS = 50;
  private boolean taken;

  /** Waits for its turn, and does the work as {@link Parallel#nested} does. */
  public <T> T pass(Supplier<T> work) {
    enter();
    try {
      return Parallel.nested(work);
    } finally {
      leave();
    }
  }

  private synchronized void enter() {
    while (taken) {
      try {
        wait(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      // Also when the gate is free: the same interrupt may be why, and the work must not restart.
      Parallel.checkInterrupt();
    }
    taken = true;
  }

  private synchronized void leave() {
    taken = false;
    notifyAll();
  }
}
