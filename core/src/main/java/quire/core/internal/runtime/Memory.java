package quire.core.internal.runtime;

import quire.core.Settings;

/**
 * The one ledger of the heap that grows with the data. Operators and readers take a lease before
 * they allocate, and turn to scratch if it is refused. Results may keep half of the budget, and
 * caches have what is left. All callers share it, and none gets more than its own budget.
 *
 * <p>A refusal depends on what others are doing, so it may change how a result is found, and never
 * the result.
 */
public final class Memory {
  private static final int TINY = 1 << 12;
  private static final int RESULTS_PER_LIVE = 3;
  private static final Object LOCK = new Object();
  private static final Ledger RESULTS = new Ledger();
  private static final Ledger TABLES = new Ledger();

  private static long leased;
  // The tables that were made by reads which are still going on.
  private static long fresh;

  private Memory() {}

  /** Heap that is held until this is closed. Threads may share it. */
  public static final class Lease implements AutoCloseable {
    private final Runner.Read read = Runner.current().read;
    private final long most;
    private final long callers = Caller.budget();
    private long bytes;

    /** Starts a lease of nothing, which may grow to {@code most} bytes. */
    public Lease(long most) {
      this.most = most;
    }

    /** Returns how much more could be had now. */
    public long room() {
      synchronized (LOCK) {
        long own = read.leased + read.kept;
        long budget = Settings.memoryBudget();
        long free = free();
        // Much of what is counted is garbage, so a caller that holds little may overdraw.
        long shared = Math.max(free, Math.min(budget / 3 - own, free + budget / 2));
        return Math.min(Math.min(most - bytes, callers - own), shared);
      }
    }

    /**
     * As {@link #room}, for a table that is so small that it is not counted. Only open leases keep
     * it from growing, since results and other tables may be garbage.
     */
    public long roomFor(long table) {
      synchronized (LOCK) {
        long own = Math.min(most - bytes, callers - read.leased - read.kept);
        return table > TINY
            ? room()
            : Math.max(room(), Math.min(own, Settings.memoryBudget() - leased));
      }
    }

    /** Takes more, if there is room. */
    public boolean grow(long more) {
      synchronized (LOCK) {
        boolean fits = more <= room();
        if (fits) {
          force(more);
        }
        return fits;
      }
    }

    /** Takes what is missing of a total, if there is room. */
    public boolean reach(long total) {
      synchronized (LOCK) {
        return total <= bytes || grow(total - bytes);
      }
    }

    /** Takes what cannot be done without, so that others get less; or gives some back. */
    public void force(long more) {
      synchronized (LOCK) {
        add(more);
        Cache.trim(forCaches());
      }
    }

    /** Ends the lease, but counts some bytes for as long as an object lives, and returns that. */
    public <T> T keep(T table, long size) {
      synchronized (LOCK) {
        if (size > TINY) {
          TABLES.add(table, size);
          read.kept += size;
          fresh += size;
        }
        close();
        return table;
      }
    }

    @Override
    public void close() {
      release();
    }

    /** Gives everything back, and starts anew. */
    public void release() {
      synchronized (LOCK) {
        add(-bytes);
      }
    }

    private void add(long more) {
      bytes += more;
      read.leased += more;
      leased += more;
    }
  }

  /** Returns whether results may keep so many more bytes, and then have at most {@code share}. */
  public static boolean hasRoomForResult(long bytes, long share) {
    synchronized (LOCK) {
      return results() + bytes <= share && bytes <= free();
    }
  }

  /** Counts a part of a result for as long as it lives. */
  public static void addResult(Object part, long bytes) {
    RESULTS.add(part, bytes);
  }

  /** Returns the bytes of all leases that are open. */
  public static long leased() {
    synchronized (LOCK) {
      return leased;
    }
  }

  /** Returns what caches may hold. With too little, each batch would decode its pages again. */
  static long forCaches() {
    synchronized (LOCK) {
      long budget = Settings.memoryBudget();
      return Math.max(budget / 8, Math.min(budget / 2, free()));
    }
  }

  /** Says that a read is over, so that its tables are likely to be garbage. */
  static void settle(Runner.Read read) {
    synchronized (LOCK) {
      read.end();
      if (read.leased == 0) {
        fresh -= read.kept;
        read.kept = 0;
      }
    }
  }

  private static long free() {
    long tables = TABLES.bytes();
    return Settings.memoryBudget()
        - leased
        - results()
        - (tables > fresh && isRoomy() ? fresh : tables);
  }

  private static long results() {
    long bytes = RESULTS.bytes();
    return bytes > Settings.memoryBudget() / 4 && isRoomy() ? bytes / RESULTS_PER_LIVE : bytes;
  }

  /** Only a collection tells what is dead, and a heap that is under half full has few of those. */
  private static boolean isRoomy() {
    Runtime heap = Runtime.getRuntime();
    return heap.totalMemory() - heap.freeMemory() < heap.maxMemory() / 2;
  }
}
