package quire.core;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.internal.runtime.Caller;

/**
 * What one caller allows its own work, within the {@link Settings} of the process. It is immutable,
 * and may be shared and used many times.
 *
 * <pre>{@code
 * Limits limits = Limits.none().memoryBudget(32 << 20).threads(2).deadline(Duration.ofSeconds(5));
 * Frame totals = limits.call(() -> sales.groupBy("store").agg(sum("qty")).materialize());
 * }</pre>
 *
 * <p>Frames are lazy, so limits hold for what is read inside {@link #call} or {@link #run},
 * wherever the frame was made. Inside other limits, the stricter of each holds.
 */
public final class Limits {
  private static final Duration FOREVER = Duration.ofDays(36_500);
  private static final Limits NONE = new Limits(Long.MAX_VALUE, Integer.MAX_VALUE, FOREVER, null);

  private final long bytes;
  private final int threads;
  private final Duration time;
  private final @Nullable ProgressListener listener;

  private Limits(long bytes, int threads, Duration time, @Nullable ProgressListener listener) {
    this.bytes = bytes;
    this.threads = threads;
    this.time = time;
    this.listener = listener;
  }

  /** Returns the limits that add nothing to the settings of the process. */
  public static Limits none() {
    return NONE;
  }

  /** Returns these limits with the most heap that the work takes before it turns to scratch. */
  public Limits memoryBudget(long most) {
    return new Limits(Settings.checkBudget(most), threads, time, listener);
  }

  /** Returns these limits with the most threads that the work runs on, the caller's among them. */
  public Limits threads(int most) {
    return new Limits(bytes, Settings.checkThreads(most), time, listener);
  }

  /**
   * Returns these limits with a time that each call may take. After it, the work stops at the end
   * of its batch with a {@link QuireException} whose cause is a {@link
   * java.util.concurrent.TimeoutException}. Its frames stay usable.
   */
  public Limits deadline(Duration most) {
    return new Limits(bytes, threads, most.isNegative() ? Duration.ZERO : most, listener);
  }

  /** Returns these limits with a listener, which hears of this work in place of the process's. */
  public Limits progress(ProgressListener own) {
    return new Limits(bytes, threads, time, requireNonNull(own, "listener"));
  }

  /** Does some work on this thread within these limits, and returns its result. */
  public <T extends @Nullable Object> T call(Supplier<T> work) {
    Caller.Deadline deadline =
        time.compareTo(FOREVER) < 0
            ? new Caller.Deadline(System.nanoTime() + time.toNanos(), time)
            : null;
    return new Caller(bytes, threads, deadline, listener, null).call(work);
  }

  /** Does some work on this thread within these limits. */
  public void run(Runnable work) {
    call(
        () -> {
          work.run();
          return this;
        });
  }
}
