package quire.core.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.Settings;
import quire.core.internal.data.BatchTooLarge;

/**
 * Runs numbered tasks on all cores. A single task runs on the caller's thread alone.
 *
 * <p>The caller works too, and helpers come from a pool without a bound, so a task may itself run
 * tasks (by forcing a lazy value, say) without a deadlock. Tasks start in order. If several fail,
 * the failure of the lowest one is thrown, whatever the thread count.
 */
public final class Parallel {
  private static final ThreadLocal<@Nullable Parallel> CURRENT = new ThreadLocal<>();
  private static final ThreadLocal<Nesting> NESTING = ThreadLocal.withInitial(Nesting::new);
  private static final ExecutorService HELPERS =
      Executors.newCachedThreadPool(
          work -> {
            // A pool thread's stack holds chains as deep as Vector.MAX_DEPTH with room to spare.
            Runnable roomy =
                () -> {
                  NESTING.get().most = 256;
                  work.run();
                };
            Thread thread = new Thread(null, roomy, "quire-worker", 8 << 20);
            thread.setDaemon(true);
            return thread;
          });

  private final Thread owner = Thread.currentThread();
  private final @Nullable Parallel parent = CURRENT.get();
  private final String label;
  private final int tasks;
  private final int window;
  private volatile boolean interrupted;
  private int next;
  private int done;
  private int running;
  private int released;
  private int failedTask = Integer.MAX_VALUE;
  private @Nullable Throwable failure;

  /** How deep a thread is in nested work, and how much of that its stack is trusted to hold. */
  private static final class Nesting {
    int depth;
    int most = 32;
  }

  private Parallel(String label, int tasks, int window) {
    this.label = label;
    this.tasks = tasks;
    this.window = window;
  }

  /** Runs tasks 0 to {@code tasks - 1}. The label names the work to the progress listener. */
  public static void forEach(String label, int tasks, IntConsumer task) {
    workers(label, tasks, () -> task);
  }

  /** Runs the tasks on workers that are made once per thread, so that they can keep buffers. */
  public static void workers(String label, int tasks, Supplier<? extends IntConsumer> worker) {
    new Parallel(label, tasks, Integer.MAX_VALUE).run(worker);
  }

  /** Returns the results of the tasks, in order. */
  public static <R> List<R> map(String label, int tasks, IntFunction<R> task) {
    List<R> results = new ArrayList<>(tasks);
    ordered(label, tasks, Integer.MAX_VALUE, () -> task, results::add);
    return results;
  }

  /**
   * Hands the results of the tasks to {@code merge}, in order and one at a time.
   *
   * @param window the most tasks that may have started and not been merged, which bounds memory
   */
  public static <R> void ordered(
      String label,
      int tasks,
      int window,
      Supplier<? extends IntFunction<R>> worker,
      Consumer<R> merge) {
    Parallel job = new Parallel(label, tasks, Math.max(1, window));
    Map<Integer, R> waiting = new ConcurrentHashMap<>();
    job.run(
        () -> {
          IntFunction<R> work = worker.get();
          return task -> {
            waiting.put(task, work.apply(task));
            // Whoever removes the result that is due has the turn, until it releases the next.
            for (R due = waiting.remove(job.release(0));
                due != null;
                due = waiting.remove(job.release(1))) {
              merge.accept(due);
            }
          };
        });
  }

  /**
   * Does work that other work has turned out to need. Lazy steps nest as deep as their chain is
   * long, so past some depth the work goes on in another thread, with a stack of its own.
   */
  public static <T> T nested(Supplier<T> work) {
    Nesting nesting = NESTING.get();
    if (nesting.depth == nesting.most) {
      AtomicReference<T> result = new AtomicReference<>();
      Parallel job = new Parallel("", 1, Integer.MAX_VALUE);
      HELPERS.execute(() -> job.work(() -> task -> result.set(work.get())));
      job.join();
      return requireNonNull(result.get());
    }
    nesting.depth++;
    boolean expected = BatchTooLarge.expect(false);
    try {
      return work.get();
    } finally {
      BatchTooLarge.expect(expected);
      nesting.depth--;
    }
  }

  /** Returns whether this thread is doing a task or lazy work. */
  public static boolean isNested() {
    return NESTING.get().depth > 0 || CURRENT.get() != null;
  }

  /** Throws if the thread that asked for the current work was interrupted. */
  public static void checkInterrupt() {
    boolean stop = Thread.currentThread().isInterrupted();
    for (Parallel job = CURRENT.get(); job != null && !stop; job = job.parent) {
      stop = job.interrupted || job.owner.isInterrupted();
    }
    if (stop) {
      throw new QuireException("Interrupted", new InterruptedException());
    }
  }

  private void run(Supplier<? extends IntConsumer> worker) {
    for (int i = 1; i < Math.min(Math.min(tasks, window), Settings.threads()); i++) {
      HELPERS.execute(() -> work(worker));
    }
    boolean expected = BatchTooLarge.expect(false);
    work(worker);
    BatchTooLarge.expect(expected);
    join();
  }

  private void join() {
    Throwable thrown = await();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw thrown instanceof RuntimeException unchecked
          ? unchecked
          : new QuireException(thrown.toString(), thrown);
    }
  }

  private void work(Supplier<? extends IntConsumer> worker) {
    Parallel outer = CURRENT.get();
    CURRENT.set(this);
    IntConsumer consumer = null;
    for (int task = claim(); task >= 0; task = claim()) {
      Throwable thrown = null;
      try {
        checkInterrupt();
        if (consumer == null) {
          consumer = worker.get();
        }
        consumer.accept(task);
        report(1);
      } catch (Throwable e) {
        thrown = e;
      }
      finish(task, thrown);
    }
    CURRENT.set(outer);
  }

  private synchronized int claim() {
    waitWhile(() -> failure == null && next < tasks && next - released >= window);
    if (failure != null || next == tasks) {
      return -1;
    }
    running++;
    return next++;
  }

  private synchronized int release(int count) {
    released += count;
    notifyAll();
    return released;
  }

  private synchronized void finish(int task, @Nullable Throwable thrown) {
    if (thrown != null && task < failedTask) {
      failedTask = task;
      failure = thrown;
    }
    running--;
    notifyAll();
  }

  private synchronized void report(int finished) {
    done += finished;
    if (tasks > 1 && finished > 0) {
      Settings.progress().update(label, done, tasks);
    }
  }

  private synchronized @Nullable Throwable await() {
    waitWhile(() -> running > 0 || (failure == null && next < tasks));
    if (done > 0) {
      // Work that failed is closed for the listener, if the listener has heard of it.
      report(tasks - done);
    }
    return failure;
  }

  private synchronized void waitWhile(BooleanSupplier condition) {
    boolean restore = false;
    while (condition.getAsBoolean()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        restore = true;
      }
    }
    if (restore) {
      Thread.currentThread().interrupt();
    }
  }
}
