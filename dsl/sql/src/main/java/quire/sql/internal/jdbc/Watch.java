package quire.sql.internal.jdbc;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a statement, which a timeout or another thread may stop by an interrupt. */
final class Watch {
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final int seconds;
  private long nanosLeft;
  private @Nullable Thread worker;
  private @Nullable SQLException stopped;
  private boolean interrupted;

  /**
   * Allows so many seconds of work, or any time if 0. The caller's time between rows is not
   * counted.
   */
  Watch(int seconds) {
    this.seconds = seconds;
    nanosLeft = TimeUnit.SECONDS.toNanos(seconds);
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              Thread thread = new Thread(task, "quire-timeout");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(10, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  /** Does a piece of the work on the calling thread, and leaves no interrupt of its own behind. */
  <T> T run(Supplier<T> work) throws SQLException {
    enter();
    long start = System.nanoTime();
    Future<?> alarm =
        seconds == 0 ? null : TIMER.schedule(this::expire, nanosLeft, TimeUnit.NANOSECONDS);
    try {
      return work.get();
    } catch (RuntimeException e) {
      check();
      throw Errors.of(e);
    } catch (StackOverflowError e) {
      throw Errors.of("54001", "The statement is nested too deeply for this thread's stack");
    } finally {
      if (alarm != null) {
        alarm.cancel(false);
      }
      nanosLeft -= System.nanoTime() - start;
      leave();
    }
  }

  void cancel() {
    stop(Errors.of(Errors.CANCELLED, "The statement was cancelled"));
  }

  private void expire() {
    stop(
        new SQLTimeoutException(
            "The statement passed its timeout of " + seconds + " s", Errors.CANCELLED));
  }

  private synchronized void stop(SQLException reason) {
    if (stopped == null) {
      stopped = reason;
      if (worker != null && !worker.isInterrupted()) {
        interrupted = true;
        worker.interrupt();
      }
    }
  }

  private synchronized void check() throws SQLException {
    if (stopped != null) {
      stopped.fillInStackTrace();
      throw stopped;
    }
  }

  private synchronized void enter() throws SQLException {
    check();
    worker = Thread.currentThread();
  }

  private synchronized void leave() {
    worker = null;
    if (interrupted) {
      interrupted = false;
      Thread.interrupted();
    }
  }
}
