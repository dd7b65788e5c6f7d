package quire.core.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import quire.core.Settings;
import quire.core.internal.runtime.Runner.Role;

/**
 * Decides which threads work. Callers run their own tasks, and helpers join them only while fewer
 * threads are running than the settings allow. A thread that waits does not count, so a task may
 * force a lazy value that itself runs tasks.
 *
 * <p>A working thread has buffers, so only as many callers work at once as the budget has room for.
 * They take turns, the one with the fewest tasks first, and drop their buffers in between. Large
 * work that has not begun waits for what has, since all that is half done holds memory.
 */
final class Pool {
  private static final long BYTES_PER_CALLER = 32 << 20;
  private static final int FEWEST_CALLERS = 2;
  private static final int SMALL_JOB = 32;
  // However long other work takes, large work may begin this often.
  private static final long PATIENCE_NANOS = 3_000_000_000L;
  // Each lazy step that another has forced may keep a helper waiting for each thread.
  private static final int HELPERS_PER_THREAD = 16;
  private static final long TURN_NANOS = 50_000_000;
  // A task that takes this long may be waiting for another caller, so its turn is lent out.
  private static final long STALL_NANOS = 500_000_000;
  // Each task of a job puts it back in the queue by this much, up to a few turns in all.
  private static final long NANOS_PER_TASK = 2_000_000;

  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          work -> {
            // A pool thread's stack holds chains as deep as Vector.MAX_DEPTH with room to spare.
            Runnable roomy =
                () -> {
                  Runner.current().most = 256;
                  work.run();
                };
            Thread thread = new Thread(null, roomy, "quire-worker", 8 << 20);
            thread.setDaemon(true);
            return thread;
          });

  // Loops over these use indexes, since an iterator needs heap.
  private static final List<Parallel> JOBS = new ArrayList<>();
  private static final List<Runner> SEATED = new ArrayList<>();
  private static final List<Runner> QUEUE = new ArrayList<>();
  private static int running;
  private static int helpers;
  private static long lastBegun = System.nanoTime();

  private Pool() {}

  /** Goes on in another thread with work whose own thread waits for it. */
  static void handOver(Runnable work) {
    THREADS.execute(work);
  }

  /** Waits until a caller may work on a job with so many tasks left. */
  static void enter(Runner caller, int tasks) {
    caller.large = tasks > SMALL_JOB;
    caller.due = System.nanoTime() + Math.min(tasks * NANOS_PER_TASK, 8 * TURN_NANOS);
    try {
      for (boolean first = true; !admit(caller, first); first = false) {
        LockSupport.parkNanos(TURN_NANOS);
        Parallel.checkInterrupt();
      }
    } finally {
      if (caller.role == Role.NONE) {
        exit(caller);
      }
    }
  }

  private static synchronized boolean admit(Runner caller, boolean arriving) {
    if (arriving) {
      QUEUE.add(caller);
    }
    if (next() != caller) {
      return false;
    }
    SEATED.add(caller);
    QUEUE.remove(caller);
    caller.role = Role.CALLER;
    caller.turnStart = System.nanoTime();
    caller.taskStart = caller.turnStart;
    lastBegun = isNew(caller) ? caller.turnStart : lastBegun;
    caller.read.begun |= caller.large;
    caller.read.worked |= caller.large;
    count(caller.read, 1);
    call();
    return true;
  }

  /** Ends a caller's turn, or its wait for one. */
  static synchronized void exit(Runner caller) {
    QUEUE.remove(caller);
    if (SEATED.remove(caller)) {
      count(caller.read, -1);
    }
    caller.role = Role.NONE;
    call();
  }

  /** Offers a job to helpers. */
  static synchronized void open(Parallel job) {
    JOBS.add(job);
    call();
  }

  static synchronized void close(Parallel job) {
    JOBS.remove(job);
  }

  /** Says that a thread begins or ends a wait. */
  static synchronized void rest(Runner runner, boolean resting) {
    if (runner.role != Role.NONE && runner.resting != resting) {
      runner.resting = resting;
      count(runner.read, resting ? -1 : 1);
      call();
    }
  }

  /** Returns whether a caller, between two tasks, should let another have a turn. */
  static synchronized boolean isTurnOver(Runner caller) {
    Runner first =
        caller.taskStart - caller.turnStart > TURN_NANOS ? first(caller.taskStart) : null;
    return first != null && !isHeldBack(first, caller.taskStart);
  }

  /** Returns whether a helper, between two tasks of a job, is one too many or is needed more. */
  static synchronized boolean isSpare(Parallel job) {
    Parallel other = running > Settings.threads() || JOBS.size() < 2 ? null : neediest();
    return running > Settings.threads()
        || (other != null && other.read.running + 1 < job.read.running);
  }

  private static void count(Runner.Read read, int threads) {
    running += threads;
    read.running += threads;
  }

  /** Returns the caller whose turn it is, if there is room for one. */
  private static @Nullable Runner next() {
    long now = System.nanoTime();
    long room = Math.max(FEWEST_CALLERS, Settings.memoryBudget() / BYTES_PER_CALLER);
    for (int i = 0; i < SEATED.size(); i++) {
      room -= SEATED.get(i).resting || now - SEATED.get(i).taskStart > STALL_NANOS ? 0 : 1;
    }
    return room > 0 ? first(now) : null;
  }

  private static @Nullable Runner first(long now) {
    Runner first = null;
    for (int i = 0; i < QUEUE.size(); i++) {
      Runner other = QUEUE.get(i);
      boolean held = isHeldBack(other, now);
      boolean ahead =
          first == null || (held == isHeldBack(first, now) ? other.due - first.due < 0 : !held);
      first = ahead ? other : first;
    }
    return first;
  }

  private static boolean isNew(Runner caller) {
    return caller.large && !caller.read.begun;
  }

  private static boolean isHeldBack(Runner caller, long now) {
    return isNew(caller) && now - lastBegun < PATIENCE_NANOS;
  }

  /** Wakes the next caller, or else starts the helpers that there is room for. */
  private static void call() {
    Runner caller = QUEUE.isEmpty() ? null : next();
    if (caller != null) {
      LockSupport.unpark(caller.thread);
      return;
    }
    for (Parallel job = assign(); job != null; job = assign()) {
      Parallel first = job;
      try {
        THREADS.execute(() -> help(first));
      } catch (OutOfMemoryError e) {
        // The job's own thread does all its tasks if it has to.
        release(first);
        return;
      }
    }
  }

  private static void help(Parallel first) {
    for (Parallel job = first; job != null; job = reassign(job)) {
      job.help(Role.HELPER);
    }
  }

  private static synchronized @Nullable Parallel reassign(Parallel finished) {
    release(finished);
    return assign();
  }

  private static @Nullable Parallel assign() {
    int threads = Settings.threads();
    Parallel job = running < threads && helpers < HELPERS_PER_THREAD * threads ? neediest() : null;
    if (job != null) {
      job.helpers++;
      helpers++;
      count(job.read, 1);
    }
    return job;
  }

  private static void release(Parallel job) {
    job.helpers--;
    helpers--;
    count(job.read, -1);
  }

  /** Returns the job that can use a helper and whose read has fewest threads, the newest first. */
  private static @Nullable Parallel neediest() {
    Parallel best = null;
    for (int i = JOBS.size() - 1; i >= 0; i--) {
      Parallel job = JOBS.get(i);
      best = job.wantsHelp() && (best == null || job.read.running < best.read.running) ? job : best;
    }
    return best;
  }
}
