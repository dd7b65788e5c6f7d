package quire.core.internal.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.LockSupport;
import quire.core.QuireException;
import quire.core.internal.runtime.Ledger;
import quire.core.internal.runtime.Reopened;

/**
 * Makes every mapping, and bounds the dead ones.
 *
 * <p>Only a garbage collection releases a mapping and the scratch behind it, and an idle heap never
 * collects. So this class asks for one when mappings or scratch have grown a good deal since the
 * last. At the system's limit the JVM would die, so on the way there the parts of tables and
 * folders are let go, to be mapped again on demand, and files that still find no room are read
 * {@linkplain UnmappedFile without a mapping}.
 */
public final class Mappings {
  /** The most mappings with which a file still gets one. Linux allows a process 65,530. */
  public static final int USUAL_LIMIT = 50_000;

  // For scratch, and for the files that cannot do without.
  private static final int RESERVE = 5_000;
  // Collections that free too little take at most one part in this many of the time.
  private static final int PATIENCE = 20;
  private static final int TINY_FILE = 1 << 10;
  private static final int SMALL_FILE = 1 << 16;
  private static final int MORE_SCRATCH_FILES = 500;
  private static final long LEAST_SCRATCH = 1L << 30;

  /** The monitor of this class. */
  static final Object LOCK = Mappings.class;

  private static final Ledger ALL = new Ledger();
  private static final Ledger SCRATCH = new Ledger();
  private static final Ledger COPIES = new Ledger();
  private static int most = USUAL_LIMIT;
  private static int mappingLimit = most / 3;
  private static long nextAttempt = System.nanoTime();
  private static int scratchFileLimit = MORE_SCRATCH_FILES;
  private static long scratchLimit = LEAST_SCRATCH;

  private Mappings() {}

  /** Sets the limit for the whole process, so that tests can pass it with few files. */
  public static synchronized void limit(int mappings) {
    most = mappings;
    collect();
    nextAttempt = System.nanoTime();
  }

  /** Returns whether one more file may be mapped, after making room if that is worth a try. */
  static synchronized boolean hasRoom() {
    long start = System.nanoTime();
    if (ALL.count() >= most && start - nextAttempt >= 0) {
      collect();
      long end = System.nanoTime();
      nextAttempt = ALL.count() > most / 2 ? end + PATIENCE * (end - start) : end;
    }
    return ALL.count() < most;
  }

  /** Returns whether a file is small enough, beside the others that were, to copy to the heap. */
  static boolean mayCopy(long size) {
    return size <= TINY_FILE
        || (size <= SMALL_FILE && COPIES.bytes() < Runtime.getRuntime().maxMemory() / 8);
  }

  /** Counts the copy of a file against {@link #mayCopy}. */
  static void copied(byte[] copy) {
    if (copy.length > TINY_FILE) {
      COPIES.add(copy, copy.length);
    }
  }

  /** Maps part of a file for reading, in little-endian order. */
  static ByteBuffer map(FileChannel channel, long offset, long length, boolean scratch)
      throws IOException {
    return map(channel, FileChannel.MapMode.READ_ONLY, offset, length, scratch);
  }

  static synchronized ByteBuffer map(
      FileChannel channel, FileChannel.MapMode mode, long offset, long length, boolean scratch)
      throws IOException {
    if (ALL.count() >= mappingLimit
        || SCRATCH.count() >= scratchFileLimit
        || SCRATCH.bytes() >= scratchLimit) {
      collect();
    }
    if (ALL.count() >= most + RESERVE) {
      throw new QuireException(
          "More than "
              + (most + RESERVE)
              + " mapped files are in use at once; let go of some frames");
    }
    ByteBuffer buffer = channel.map(mode, offset, length);
    ALL.add(buffer, length);
    if (scratch) {
      SCRATCH.add(buffer, length);
    }
    return buffer.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the number of mappings that have not been released. */
  public static int count() {
    return ALL.count();
  }

  /** Returns the most disk that the scratch files not yet released can take. */
  public static long scratchBytes() {
    return SCRATCH.bytes();
  }

  /** Releases the dead mappings, and gives the thread that unmaps them a moment to do so. */
  static void reclaim() {
    synchronized (Mappings.class) {
      collect();
    }
    LockSupport.parkNanos(200_000_000);
  }

  private static void collect() {
    if (ALL.count() > most / 2) {
      Reopened.releaseFiles();
    }
    System.gc();
    ALL.sweep();
    SCRATCH.sweep();
    mappingLimit = Math.min(most + RESERVE, ALL.count() + most / 3 + 1);
    scratchFileLimit = SCRATCH.count() + MORE_SCRATCH_FILES;
    scratchLimit = Math.max(LEAST_SCRATCH, 2 * SCRATCH.bytes());
  }
}
