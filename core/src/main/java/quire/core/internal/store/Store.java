package quire.core.internal.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import quire.core.QuireException;
import quire.core.Settings;
import quire.core.internal.data.Dictionary;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;

/**
 * Keeps the bytes of one result: on the heap while that is within budget, then in scratch files.
 * Any number of threads may put.
 *
 * <p>A scratch file has no name from the moment it is opened, so nothing outlives the process. It
 * is written through a channel, where a full disk is an ordinary error, and read through a mapping.
 * Its space returns when nothing refers to it any more.
 */
public final class Store implements AutoCloseable {
  // Tiny results are not counted. Small ones may use more of the budget, but many of them add up.
  private static final int TINY_RESULT = 1 << 12;
  private static final int SMALL_RESULT = 1 << 18;
  private static final int SCRATCH_PER_HEAP = 32;
  private static final int WRITE_STEP = 1 << 18;
  private static final int LEAST_FILE = 1 << 22;
  private static final int MOST_FILE = 1 << 28;

  private static final LongAdder TOTAL = new LongAdder();

  private final AtomicLong heapBytes = new AtomicLong();
  private final AtomicLong fileBytes = new AtomicLong();
  private final Set<Dictionary> kept = ConcurrentHashMap.newKeySet();
  // A writer takes a file for itself, since writes to one file would queue for its lock.
  private final Queue<ScratchFile> idle = new ConcurrentLinkedQueue<>();
  private volatile long expected;

  private record ScratchFile(FileChannel channel, ByteBuffer mapping, int used) {}

  /** Returns the bytes that all stores have ever been given. */
  public static long totalBytes() {
    return TOTAL.sum();
  }

  /** Returns what this store weighs in a cache: its heap, and a little for its scratch. */
  public long weight() {
    return heapBytes.get() + fileBytes.get() / SCRATCH_PER_HEAP;
  }

  /**
   * Tells about how many bytes will be put in all. A result that is going to outgrow the heap goes
   * to scratch from the start, which spares the collector from copying its first part about.
   */
  public void expect(long bytes) {
    expected = bytes;
  }

  /** Stores a copy of the first {@code length} bytes. */
  public Region put(byte[] bytes, int length) {
    int padded = (length + Region.SLACK + 7) & -8;
    TOTAL.add(padded);
    if (reserve(padded)) {
      byte[] copy = Arrays.copyOf(bytes, padded);
      account(copy, padded);
      return Region.wrap("memory", ByteBuffer.wrap(copy));
    }
    try {
      return write(bytes, length, padded);
    } catch (IOException first) {
      // The disk may be full only of scratch that nothing refers to any more.
      Parallel.checkInterrupt();
      Mappings.reclaim();
      try {
        return write(bytes, length, padded);
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  /**
   * Returns the error for a failure in the scratch folder. Throws if the cause was an interrupt.
   */
  public static QuireException failure(IOException cause) {
    Parallel.checkInterrupt();
    return new QuireException(
        "Cannot write a scratch file in "
            + Settings.scratchFolder()
            + " ("
            + (cause instanceof NoSuchFileException
                ? "there is no such folder"
                : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage())
            + "); the property quire.scratch chooses another folder",
        cause);
  }

  /** Returns whether the heap budget lets this result hold on to a shared dictionary. */
  public boolean keeps(Dictionary dictionary) {
    if (!kept.contains(dictionary) && reserve(dictionary.footprint()) && kept.add(dictionary)) {
      account(dictionary, dictionary.footprint());
    }
    return kept.contains(dictionary);
  }

  /** Closes the files. What was stored stays readable, and more may still be put. */
  @Override
  public void close() {
    for (ScratchFile file = idle.poll(); file != null; file = idle.poll()) {
      try {
        file.channel.close();
      } catch (IOException e) {
        throw new QuireException("Cannot close a scratch file: " + e, e);
      }
    }
  }

  /** Opens a new file that is deleted when it is closed, and on Unix has no name even before. */
  public static FileChannel openScratch() {
    try {
      return FileChannel.open(
          Settings.scratchFolder().resolve("quire-" + UUID.randomUUID()),
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns zeros in scratch that may be written to. The disk has room for them all. */
  public static ByteBuffer workspace(int bytes) {
    try (FileChannel channel = openScratch()) {
      ByteBuffer zeros = ByteBuffer.allocate(Math.min(bytes, WRITE_STEP));
      for (int done = 0; done < bytes; ) {
        done += channel.write(zeros.clear().limit(Math.min(zeros.capacity(), bytes - done)));
      }
      return Mappings.map(channel, FileChannel.MapMode.READ_WRITE, 0, bytes, true);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Region write(byte[] bytes, int length, int padded) throws IOException {
    ScratchFile file = fileWithRoom(padded);
    // Queued even after a failure, so that it is closed with the others.
    int used = file.mapping.limit();
    try {
      for (int done = 0; done < length; ) {
        done +=
            file.channel.write(
                ByteBuffer.wrap(bytes, done, Math.min(WRITE_STEP, length - done)),
                (long) file.used + done);
      }
      used = file.used + padded;
    } finally {
      idle.add(new ScratchFile(file.channel, file.mapping, used));
    }
    return Region.wrap("A scratch file", file.mapping.slice(file.used, padded));
  }

  private boolean reserve(long bytes) {
    long budget = Caller.budget();
    long shared = Settings.memoryBudget();
    long total = heapBytes.get() + bytes;
    boolean fits =
        total <= Math.min(TINY_RESULT, budget)
            || (total <= SMALL_RESULT && Memory.hasRoomForResult(bytes, shared * 5 / 8))
            || (Math.max(total, expected) <= budget / 4
                && Memory.hasRoomForResult(bytes, shared / 2));
    if (fits) {
      heapBytes.addAndGet(bytes);
    }
    return fits;
  }

  private void account(Object object, long bytes) {
    if (heapBytes.get() > TINY_RESULT) {
      Memory.addResult(object, bytes);
    }
  }

  private ScratchFile fileWithRoom(int bytes) throws IOException {
    ScratchFile file = idle.poll();
    if (file != null && bytes <= file.mapping.limit() - file.used) {
      return file;
    }
    if (file != null) {
      file.channel.close();
    }
    long size = Math.max(bytes, Math.min(MOST_FILE, Math.max(LEAST_FILE, fileBytes.get() / 2)));
    fileBytes.addAndGet(size);
    FileChannel channel = openScratch();
    try {
      return new ScratchFile(channel, Mappings.map(channel, 0, size, true), 0);
    } catch (IOException | QuireException e) {
      channel.close();
      throw e;
    }
  }
}
