package quire.core.internal.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.BatchTooLarge;
import quire.core.internal.runtime.Runner.Role;

/**
 * Runs numbered tasks on all cores. A single task runs on the caller's thread alone.
 *
 * <p>The caller works too, and the {@link Pool} adds helpers. Tasks start in order. If several
 * fail, the failure of the lowest one is thrown, whatever the thread count.
 *
 * <p>The heap may run out anywhere, so nothing between a task's start and the news of its end
 * allocates outside a handler, and a task waits for another only through {@link #awaitEarlier}.
 */
public final class Parallel {
  private static final int HANDOVER_MILLIS = 1000;
  private final Runner owner = Runner.current();
  private final @Nullable Parallel parent = owner.job;
  private final Caller caller = owner.caller;
  final Runner.Read read = owner.read;
  // Under the lock of the pool.
  int helpers;

  private final String label;
  private final int tasks;
  private final int window;
  private final int threads = Caller.threads();
  private final long chainStart = owner.chain();
  private Supplier<? extends IntConsumer> worker = () -> task -> {};
  private volatile boolean interrupted;
  private volatile boolean exhausted;
  private long chainEnd = chainStart;
  private volatile long mergeEnd;
  private int next;
  private int done;
  private int running;
  private int released;
  private int failedTask = Integer.MAX_VALUE;
  private @Nullable Throwable failure;

  private Parallel(String label, int tasks, int window) {
    this.label = label;
    this.tasks = tasks;
    this.window = window;
  }

  /** Runs tasks 0 to {@code tasks - 1}. The label names the work to the progress listener. */
  public static void forEach(String label, int tasks, IntConsumer task) {
    workers(label, tasks, () -> task);
  }

  /** Runs the tasks on workers that keep buffers. A thread makes one for each of its turns. */
  public static void workers(String label, int tasks, Supplier<? extends IntConsumer> worker) {
    new Parallel(label, tasks, Integer.MAX_VALUE).run(worker);
  }

  /** Returns the results of the tasks, in order. */
  public static <R> List<R> map(String label, int tasks, IntFunction<R> task) {
    return collect(label, tasks, () -> task);
  }

  /** As {@link #map}, on workers that keep buffers. */
  public static <R> List<R> collect(
      String label, int tasks, Supplier<? extends IntFunction<R>> worker) {
    List<R> results = new ArrayList<>(Collections.nCopies(tasks, null));
    workers(
        label,
        tasks,
        () -> {
          IntFunction<R> work = worker.get();
          return task -> results.set(task, work.apply(task));
        });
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
              Runner runner = Runner.current();
              runner.follow(job.mergeEnd);
              merge.accept(due);
              job.mergeEnd = runner.chain();
            }
          };
        });
  }

  /**
   * Does work that other work has turned out to need. Lazy steps nest as deep as their chain is
   * long, so past some depth the work goes on in another thread, with a stack of its own.
   */
  public static <T> T nested(Supplier<T> work) {
    Runner runner = Runner.current();
    if (runner.depth == runner.most) {
      AtomicReference<T> result = new AtomicReference<>();
      Parallel job = new Parallel("", 1, Integer.MAX_VALUE);
      job.worker = () -> task -> result.set(work.get());
      try {
        // A helper that the heap fails before it has taken the task cannot say so. Ask another.
        do {
          Pool.handOver(() -> job.help(Role.NONE));
        } while (!job.awaitStart());
      } catch (Throwable e) {
        job.fail(0, e);
      }
      job.join();
      return requireNonNull(result.get());
    }
    boolean expected = BatchTooLarge.expect(false);
    runner.depth++;
    try {
      return work.get();
    } finally {
      BatchTooLarge.expect(expected);
      runner.depth--;
      runner.leave();
    }
  }

  /** Starts work that only waits, such as for a disk, so that it takes no core from the tasks. */
  public static CompletableFuture<Void> inBackground(Runnable waiting) {
    return CompletableFuture.runAsync(waiting, Pool::handOver);
  }

  /** Returns whether this thread is doing a task or lazy work. */
  public static boolean isNested() {
    return Runner.current().isNested();
  }

  /** Throws if the thread that asked for the current work was interrupted, or its time is up. */
  public static void checkInterrupt() {
    Runner runner = Runner.current();
    boolean stop = runner.thread.isInterrupted();
    for (Parallel job = runner.job; job != null && !stop; job = job.parent) {
      stop = job.interrupted || job.owner.thread.isInterrupted();
    }
    if (stop) {
      throw new QuireException("Interrupted", new InterruptedException());
    }
    Caller.Deadline deadline = runner.caller.deadline();
    if (deadline != null) {
      deadline.check();
    }
  }

  /**
   * Makes the current task wait for something that an earlier one does and then calls {@link #wake}
   * for. Throws if an earlier task has failed, whose failure is then the one that the caller gets.
   */
  public static void awaitEarlier(int task, BooleanSupplier ready) {
    Parallel job = requireNonNull(Runner.current().job);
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
    requireNonNull(Runner.current().job).release(0);
  }

  private void run(Supplier<? extends IntConsumer> workers) {
    worker = workers;
    boolean expected = BatchTooLarge.expect(false);
    boolean enters = tasks > 1 && owner.role == Role.NONE;
    try {
      if (enters) {
        Pool.enter(owner, tasks);
      }
      if (tasks > 1) {
        Pool.open(this);
      }
      while (!work(owner, false)) {
        Pool.exit(owner);
        Pool.enter(owner, left());
      }
    } catch (Throwable e) {
      // The helpers that did start must stop before the caller takes away what they use.
      fail(tasks, e);
    }
    if (tasks > 1) {
      Pool.close(this);
    }
    if (enters) {
      Pool.exit(owner);
    }
    BatchTooLarge.expect(expected);
    join();
  }

  /**
   * Returns whether one more thread would have something to do. Helpers that wait count, or they
   * would all come to wait here for one lazy value, and leave none for the work that makes it.
   */
  boolean wantsHelp() {
    return !exhausted
        && helpers + 1 < Math.min(threads, Math.min(tasks, window))
        && read.running < threads;
  }

  /** Does tasks on a thread of the pool, until they are all taken or the thread is needed more. */
  void help(Role role) {
    try {
      Runner runner = Runner.current();
      Runner.Read own = runner.read;
      runner.role = role;
      runner.caller = caller;
      runner.read = read;
      try {
        work(runner, role == Role.HELPER);
      } finally {
        runner.role = Role.NONE;
        runner.caller = Caller.FREE;
        runner.read = own;
        // An interrupt that a task has left behind is not meant for the next job.
        Thread.interrupted();
      }
    } catch (OutOfMemoryError e) {
      // This thread has no task in hand, and the others do without it.
      exhausted = true;
    }
  }

  private void join() {
    Throwable thrown = await();
    owner.chain(chainEnd);
    owner.leave();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw thrown instanceof RuntimeException unchecked
          ? unchecked
          : new QuireException(thrown.toString(), thrown);
    }
  }

  /** Does tasks with one worker. Returns false if it stops because the thread's turn is over. */
  private boolean work(Runner runner, boolean helping) {
    Parallel outer = runner.job;
    Meter meter = runner == owner ? null : caller.meter();
    runner.job = this;
    try {
      IntConsumer consumer = null;
      for (int task = claim(); task >= 0; task = claim()) {
        runner.chain(chainStart);
        long before = meter == null ? 0 : Meter.cpu();
        try {
          checkInterrupt();
          if (consumer == null) {
            consumer = worker.get();
          }
          consumer.accept(task);
          report(1);
          if (meter != null) {
            meter.add(Meter.cpu() - before);
          }
        } catch (Throwable e) {
          fail(task, e);
        }
        finish(runner.chain());
        runner.taskStart = System.nanoTime();
        if (!exhausted
            && (helping
                ? Pool.isSpare(this)
                : runner.role == Role.CALLER && Pool.isTurnOver(runner))) {
          return false;
        }
      }
      return true;
    } finally {
      runner.job = outer;
    }
  }

  private synchronized int left() {
    return tasks - next;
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
    exhausted |= next + 1 == tasks;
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
    exhausted = true;
    notifyAll();
  }

  private synchronized void finish(long chain) {
    chainEnd = Math.max(chainEnd, chain);
    running--;
    notifyAll();
  }

  private synchronized void report(int finished) {
    done += finished;
    if (tasks > 1 && finished > 0) {
      caller.progress().update(label, done, tasks);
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
    Runner runner = Runner.current();
    Pool.rest(runner, true);
    try {
      wait(millis);
      return false;
    } catch (InterruptedException | OutOfMemoryError e) { // The second, if the first had no room.
      interrupted = true;
      return true;
    } finally {
      Pool.rest(runner, false);
    }
  }

  private static void restoreInterrupt(boolean was) {
    if (was) {
      Thread.currentThread().interrupt();
    }
  }
}
