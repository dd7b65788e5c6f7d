package quire.shell.internal;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import quire.core.Limits;
import quire.core.QuireException;

/** Does work on a thread of its own, which {@link #stop} can interrupt or leave behind. */
public final class Worker {
  private static final long STACK_BYTES = 16 << 20;

  private @Nullable Runnable onStop;
  private boolean stopNext;
  private Limits limits = Limits.none();

  /** Returns the result of some work, and throws what it throws as a cause. */
  public <T extends @Nullable Object> T call(Callable<T> work) throws InvocationTargetException {
    FutureTask<T> task = new FutureTask<>(work);
    start(task);
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof InvocationTargetException thrown
          ? thrown
          : new InvocationTargetException(e.getCause());
    } catch (CancellationException | InterruptedException e) {
      throw new InvocationTargetException(
          new QuireException(
              "That code ignores interrupts, and was left running in the background", e));
    } finally {
      synchronized (this) {
        onStop = null;
      }
    }
  }

  private synchronized void start(FutureTask<?> task) throws InvocationTargetException {
    if (stopNext) {
      throw new InvocationTargetException(new QuireException("Interrupted"));
    }
    Limits own = limits;
    Thread thread = new Thread(null, () -> own.run(task), "snippet", STACK_BYTES);
    thread.setDaemon(true);
    onStop =
        () -> {
          onStop = () -> task.cancel(true);
          thread.interrupt();
        };
    thread.start();
  }

  /**
   * Interrupts the current work, and the second time stops waiting for it. Between two pieces of
   * work, as while a snippet compiles, it refuses all work until {@link #resume}.
   */
  public synchronized void stop() {
    if (onStop == null) {
      stopNext = true;
    } else {
      onStop.run();
    }
  }

  /** Takes work again, and does it within some limits. */
  public synchronized void resume(Limits next) {
    stopNext = false;
    limits = next;
  }
}
