package quire.io.parquet.internal;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * The array of a page that a scan is only passing. A later page takes it over, so a scan of a large
 * column allocates next to nothing, and works in memory that the processor still has at hand.
 */
final class Loan {
  private final AtomicInteger readers = new AtomicInteger();
  private byte[] array = new byte[0];

  /** Returns an array with room for some bytes and the slack. It may hold anything. */
  byte[] take(long bytes) {
    if (bytes < 0 || array.length - PageBytes.SLACK < bytes) {
      // The next page may be a little larger.
      array = PageBytes.allocate(bytes + Math.min(bytes / 16, 1 << 20));
    }
    return array;
  }

  /** Starts a read, which must {@link #leave}, unless the array has been handed on. */
  boolean enter() {
    return readers.getAndIncrement() >= 0;
  }

  void leave() {
    readers.decrementAndGet();
  }

  /** Returns the loan of a later page, which has this one's array unless that is being read. */
  Loan handOn() {
    Loan next = new Loan();
    if (readers.compareAndSet(0, Integer.MIN_VALUE)) {
      next.array = array;
    }
    return next;
  }
}
