package quire.core.internal.runtime;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.ProgressListener;
import quire.core.QuireException;
import quire.core.Settings;

/**
 * What one caller allows its work. The threads that help it take this over.
 *
 * @param mostBytes the caller's own memory budget, within that of the process
 * @param mostThreads likewise, its threads
 * @param deadline when the work must stop, if it must
 * @param listener who hears of its progress, if not the listener of the process
 * @param meter what times its tasks, if anything does
 */
public record Caller(
    long mostBytes,
    int mostThreads,
    @Nullable Deadline deadline,
    @Nullable ProgressListener listener,
    @Nullable Meter meter) {
  /** A caller with no limits of its own. */
  public static final Caller FREE = new Caller(Long.MAX_VALUE, Integer.MAX_VALUE, null, null, null);

  /** The moment, by {@link System#nanoTime}, at which an allowed time is over. */
  public record Deadline(long nanos, Duration allowed) {
    void check() {
      if (System.nanoTime() - nanos >= 0) {
        throw new QuireException(
            "The work was stopped at its deadline, after " + allowed.toMillis() + " ms",
            new TimeoutException());
      }
    }
  }

  /** Returns the heap that the current work may plan with. {@link Memory} says what it gets. */
  public static long budget() {
    return Math.min(Settings.memoryBudget(), Runner.current().caller.mostBytes);
  }

  /** Returns the most threads that the current work runs on. */
  public static int threads() {
    return Math.min(Settings.threads(), Runner.current().caller.mostThreads);
  }

  /** Does some work within these limits, and within those that hold already. */
  public <T extends @Nullable Object> T call(Supplier<T> work) {
    Runner runner = Runner.current();
    Caller outer = runner.caller;
    Deadline earlier = outer.deadline;
    runner.caller =
        new Caller(
            Math.min(mostBytes, outer.mostBytes),
            Math.min(mostThreads, outer.mostThreads),
            deadline == null || (earlier != null && earlier.nanos - deadline.nanos < 0)
                ? earlier
                : deadline,
            listener == null ? outer.listener : listener,
            meter == null ? outer.meter : meter);
    try {
      return work.get();
    } finally {
      runner.caller = outer;
    }
  }

  ProgressListener progress() {
    return listener == null ? Settings.progress() : listener;
  }
}
