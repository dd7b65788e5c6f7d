package quire.core.internal.runtime;

import org.jspecify.annotations.Nullable;

/** One thread's part in the work. Only that thread changes it, and {@link Pool} under its lock. */
final class Runner {
  private static final int READS_CARRIED = 2;
  private static final ThreadLocal<Runner> CURRENT = ThreadLocal.withInitial(Runner::new);

  /** How the pool counts a thread. */
  enum Role {
    NONE,
    CALLER,
    HELPER
  }

  /** What all the threads of one read have together. A read is a caller's outermost lazy work. */
  static final class Read {
    // Under the lock of the pool.
    int running;
    // Under the lock of the ledger.
    long leased;
    long kept;
    // Whether large work has begun, and whether some has run since the last read ended.
    boolean begun;
    boolean worked;
    private int readsLeft;

    /**
     * Work that leaves a table behind is likely to go on, as a load does with a count and then a
     * query. So it keeps its place for a few reads more.
     */
    void end() {
      if (worked && leased == 0) {
        readsLeft = readsLeft > 0 ? readsLeft - 1 : kept > 0 ? READS_CARRIED : 0;
        begun = readsLeft > 0;
        worked = false;
      }
    }
  }

  final Thread thread = Thread.currentThread();
  Caller caller = Caller.FREE;
  Read read = new Read();
  @Nullable Parallel job;

  // How deep the thread is in nested work, and how much of that its stack is trusted to hold.
  int depth;
  int most = 32;

  Role role = Role.NONE;
  boolean resting;
  // When its turn began, when its task did, and where it stands in the queue for the next turn.
  long turnStart;
  volatile long taskStart;
  long due;
  boolean large;

  // What a meter adds to this thread's CPU time to get the length of the chain that led here.
  long skew;

  static Runner current() {
    return CURRENT.get();
  }

  boolean isNested() {
    return depth > 0 || job != null;
  }

  /** Says that some work has ended, and with it the read if there is none around it. */
  void leave() {
    if (!isNested()) {
      Memory.settle(read);
    }
  }

  /** Returns the longest chain of dependent work up to now, or 0 if no meter runs. */
  long chain() {
    return caller.meter() == null ? 0 : Meter.cpu() + skew;
  }

  void chain(long length) {
    if (caller.meter() != null) {
      skew = length - Meter.cpu();
    }
  }

  /** Says that what follows depends on a chain of this length. */
  void follow(long length) {
    chain(Math.max(length, chain()));
  }
}
