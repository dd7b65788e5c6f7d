package quire.core.internal.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.LockSupport;
import quire.core.QuireException;
import quire.core.internal.runtime.Ledger;

/**
 * Makes every mapping, and bounds the dead ones.
 *
 * <p>Only a garbage collection releases a mapping and the scratch behind it, and an idle heap never
 * collects. So this class asks for one when mappings or scratch have grown a good deal since the
 * last. At the system's limit the JVM would die, so it refuses to go near it.
 */
public final class Mappings {
  private static final int MORE_MAPPINGS = 16_000;
  private static final int MOST_MAPPINGS = 50_000;
  private static final int MORE_SCRATCH_FILES = 500;
  private static final long LEAST_SCRATCH = 1L << 30;

  private static final Ledger ALL = new Ledger();
  private static final Ledger SCRATCH = new Ledger();
  private static int mappingLimit = MORE_MAPPINGS;
  private static int scratchFileLimit = MORE_SCRATCH_FILES;
  private static long scratchLimit = LEAST_SCRATCH;

  private Mappings() {}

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
    if (ALL.count() >= MOST_MAPPINGS) {
      throw new QuireException(
          "More than "
              + MOST_MAPPINGS
              + " mapped files are in use at once; let go of some frames, or combine small volumes into larger ones");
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
    System.gc();
    ALL.sweep();
    SCRATCH.sweep();
    mappingLimit = Math.min(MOST_MAPPINGS, ALL.count() + MORE_MAPPINGS);
    scratchFileLimit = SCRATCH.count() + MORE_SCRATCH_FILES;
    scratchLimit = Math.max(LEAST_SCRATCH, 2 * SCRATCH.bytes());
  }
}
