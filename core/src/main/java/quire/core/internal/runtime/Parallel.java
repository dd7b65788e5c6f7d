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
 *
 * <p>The heap may run out anywhere, so nothing between a task's start and the news of its end
 * allocates outside a handler, and a task waits for another only through {@link #awaitEarlier}.
 */
public final class Parallel {
  private static final int HANDOVER_MILLIS = 1000;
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
      Supplier<IntConsumer> worker = () -> task -> result.set(work.get());
      try {
        // A helper that the heap fails before it has taken the task cannot say so. Ask another.
        do {
          HELPERS.execute(() -> job.work(worker));
        } while (!job.awaitStart());
      } catch (Throwable e) {
        job.fail(0, e);
      }
      job.join();
      return requireNonNull(result.get());
    }
    boolean expected = BatchTooLarge.expect(false);
    nesting.depth++;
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

  /**
   * Makes the current task wait for something that an earlier one does and then calls {@link #wake}
   * for. Throws if an earlier task has failed, whose failure is then the one that the caller gets.
   */
  public static void awaitEarlier(int task, BooleanSupplier ready) {
    Parallel job = requireNonNull(CURRENT.get());
    synchronized (job) {
      boolean restore = false;
      while (!ready.getAsBoolean() && job.failedTask >= task) {
        restore |= job.pause(0);
      }
      restoreInterrupt(restore);
    }
    if (!ready.getAsBoolean()) {
      throw new QuireException("An earlier part of the work failed");
    }
  }

  /** Lets the tasks in {@link #awaitEarlier} look again. */
  public static void wake() {
    requireNonNull(CURRENT.get()).release(0);
  }

  private void run(Supplier<? extends IntConsumer> worker) {
    boolean expected = BatchTooLarge.expect(false);
    try {
      for (int i = 1; i < Math.min(Math.min(tasks, window), Settings.threads()); i++) {
        HELPERS.execute(() -> work(worker));
      }
      work(worker);
    } catch (Throwable e) {
      // The helpers that did start must stop before the caller takes away what they use.
      fail(tasks, e);
    }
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
    try {
      IntConsumer consumer = null;
      for (int task = claim(); task >= 0; task = claim()) {
        try {
          checkInterrupt();
          if (consumer == null) {
            consumer = worker.get();
          }
          consumer.accept(task);
          report(1);
        } catch (Throwable e) {
          fail(task, e);
        }
        finish();
      }
    } finally {
      CURRENT.set(outer);
    }
  }

  private synchronized int claim() {
    boolean restore = false;
    while (failure == null && next < tasks && next - released >= window) {
      restore |= pause(0);
    }
    restoreInterrupt(restore);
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

  private synchronized void fail(int task, Throwable thrown) {
    if (failure == null || task < failedTask) {
      failedTask = task;
      failure = thrown;
    }
    notifyAll();
  }

  private synchronized void finish() {
    running--;
    notifyAll();
  }

  private synchronized void report(int finished) {
    done += finished;
    if (tasks > 1 && finished > 0) {
      Settings.progress().update(label, done, tasks);
    }
  }

  /** Returns whether a task has started, after waiting a while for that. */
  private synchronized boolean awaitStart() {
    restoreInterrupt(next == 0 && pause(HANDOVER_MILLIS));
    return next > 0;
  }

  private synchronized @Nullable Throwable await() {
    boolean restore = false;
    while (running > 0 || (failure == null && next < tasks)) {
      restore |= pause(0);
    }
    restoreInterrupt(restore);
    try {
      // Work that failed is closed for the listener, if the listener has heard of it.
      report(done > 0 ? tasks - done : 0);
    } catch (Throwable e) {
      fail(tasks, e);
    }
    return failure;
  }

  /** Waits for a change, without end if given 0. Returns whether an interrupt came instead. */
  @SuppressWarnings("WaitNotInLoop") // The callers loop. A lambda for their test would allocate.
  private synchronized boolean pause(long millis) {
    try {
      wait(millis);
      return false;
    } catch (InterruptedException | OutOfMemoryError e) { // The second, if the first had no room.
      interrupted = true;
      return true;
    }
  }

  private static void restoreInterrupt(boolean was) {
    if (was) {
      Thread.currentThread().interrupt();
    }
  }
}
