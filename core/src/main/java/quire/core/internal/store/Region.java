package quire.core.internal.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;

/**
 * Read-only bytes of any length, as equal windows addressed by shift and mask. Any number of
 * threads may read. Numbers are little-endian.
 *
 * <p>Reading a mapped file that was cut short raises an {@link InternalError}, and on JDK 17 raises
 * it late. One that was written over raises nothing. So wrap each batch of reads in {@link #guard}.
 */
public final class Region {
  /** Windows of 1 GB. */
  public static final int WINDOW_BITS = 30;

  /**
   * The bytes after a {@linkplain #view view} that may be read, so that any slot is one long read.
   */
  static final int SLACK = Long.BYTES;

  private static final int SMALL_FILE = 1 << 16;

  @SuppressWarnings("FieldCanBeFinal")
  private static volatile int zero;

  @SuppressWarnings("UnusedVariable")
  private static @Nullable Object sink;

  private final String name;
  private final ByteBuffer[] windows;
  private final int shift;
  private final long size;

  private final @Nullable IntFunction<ByteBuffer> fetcher;

  // Set before the region is handed out.
  private @Nullable Origin origin;
  private @Nullable Runnable watch;

  private Region(String name, ByteBuffer[] windows, int shift, long size) {
    this(name, windows, null, shift, size);
  }

  private Region(
      String name,
      ByteBuffer[] windows,
      @Nullable IntFunction<ByteBuffer> fetcher,
      int shift,
      long size) {
    this.fetcher = fetcher;
    this.name = name;
    this.windows = windows;
    this.shift = shift;
    this.size = size;
  }

  /** Returns the region of a whole buffer. The name is for messages. */
  public static Region wrap(String name, ByteBuffer buffer) {
    return new Region(
        name, new ByteBuffer[] {buffer.order(ByteOrder.LITTLE_ENDIAN)}, 31, buffer.limit());
  }

  /**
   * Returns the region of bytes that cannot be mapped, such as those of a remote file.
   *
   * @param fetcher gives a little-endian window by its number, for each read; so it should cache
   */
  public static Region fetched(
      String name, long size, int windowBits, IntFunction<ByteBuffer> fetcher) {
    return new Region(name, new ByteBuffer[0], fetcher, windowBits, size);
  }

  /** Maps a file in windows of the usual size. */
  public static Region map(Path file) throws IOException {
    return map(file, WINDOW_BITS);
  }

  /**
   * Maps a file in windows of {@code 2^windowBits} bytes. A small file is read into the heap, and
   * one for which there is no mapping left is read on demand.
   */
  public static Region map(Path file, int windowBits) throws IOException {
    return map(file, windowBits, false);
  }

  /**
   * Maps a file that others may add to in place. Its reader names the bytes that must stay as they
   * are, through {@link #witness}.
   */
  public static Region mapShared(Path file) throws IOException {
    return map(file, WINDOW_BITS, true);
  }

  private static Region map(Path file, int windowBits, boolean shared) throws IOException {
    BasicFileAttributes before = Files.readAttributes(file, BasicFileAttributes.class);
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      boolean copy = shared ? size <= SMALL_FILE : Mappings.mayCopy(size);
      if (copy && size <= 1L << windowBits) {
        return read(file.toString(), channel, (int) size);
      }
      Region region;
      // No other thread may take the room between the question and the mapping.
      synchronized (Mappings.LOCK) {
        region =
            shared || Mappings.hasRoom()
                ? map(file.toString(), channel, 0, size, windowBits, false)
                : null;
      }
      if (region == null) {
        return UnmappedFile.region(file, before);
      }
      region.origin = region.guard(() -> new Origin(file, before, region, shared));
      return region;
    }
  }

  /** Maps a file that the caller keeps open, as one must that it has locked. */
  public static Region map(String name, FileChannel channel) throws IOException {
    return map(name, channel, false);
  }

  /**
   * Maps a stretch of a file or device, whose other bytes may change.
   *
   * @param watch throws if the stretch has changed; each {@link #guard} runs it after the reads
   */
  public static Region mapPart(
      String name, FileChannel channel, long offset, long size, Runnable watch) throws IOException {
    Region region = map(name, channel, offset, size, WINDOW_BITS, false);
    region.watch = watch;
    return region;
  }

  /** Copies a stream into a scratch file, which never outlives the process, and maps that. */
  public static Region copyOf(String name, InputStream in) throws IOException {
    try (FileChannel channel = Store.openScratch()) {
      byte[] buffer = new byte[SMALL_FILE];
      OutputStream out = Channels.newOutputStream(channel);
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        try {
          out.write(buffer, 0, read);
        } catch (IOException e) {
          throw Store.failure(e);
        }
      }
      return map(name, channel, true);
    }
  }

  private static Region map(String name, FileChannel channel, boolean scratch) throws IOException {
    long size = channel.size();
    return size <= SMALL_FILE
        ? read(name, channel, (int) size)
        : map(name, channel, 0, size, WINDOW_BITS, scratch);
  }

  private static Region read(String name, FileChannel channel, int size) throws IOException {
    byte[] copy = new byte[size];
    Mappings.copied(copy);
    return wrap(name, fill(channel, 0, ByteBuffer.wrap(copy)));
  }

  /** Reads from an offset until an empty buffer is full or the file ends, and flips the buffer. */
  public static ByteBuffer fill(FileChannel channel, long offset, ByteBuffer buffer)
      throws IOException {
    int read = 0;
    while (buffer.hasRemaining() && read >= 0) {
      read = channel.read(buffer, offset + buffer.position());
    }
    return buffer.flip().order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Region map(
      String name, FileChannel channel, long offset, long size, int windowBits, boolean scratch)
      throws IOException {
    long window = 1L << windowBits;
    ByteBuffer[] windows = new ByteBuffer[Math.toIntExact((size + window - 1) >> windowBits)];
    for (int i = 0; i < windows.length; i++) {
      windows[i] =
          Mappings.map(channel, offset + i * window, Math.min(window, size - i * window), scratch);
    }
    return new Region(name, windows, windowBits, size);
  }

  /** Returns the name of the file, for messages. */
  public String name() {
    return name;
  }

  public long size() {
    return size;
  }

  /** Copies bytes into an array. */
  public void get(long offset, byte[] target, int at, int length) {
    check(offset, length);
    for (int done = 0; done < length; ) {
      ByteBuffer window = window(offset + done);
      int within = within(offset + done);
      int step = Math.min(length - done, window.limit() - within);
      window.get(within, target, at + done, step);
      done += step;
    }
  }

  public byte get(long offset) {
    check(offset, 1);
    return window(offset).get(within(offset));
  }

  public long getLong(long offset) {
    check(offset, Long.BYTES);
    ByteBuffer window = window(offset);
    return within(offset) <= window.limit() - Long.BYTES
        ? window.getLong(within(offset))
        : view(offset, Long.BYTES).getLong(0);
  }

  /**
   * Returns some bytes as one little-endian buffer, followed by eight more of no meaning. It is a
   * copy only where the bytes cross the edge of a window.
   */
  public ByteBuffer view(long offset, int length) {
    check(offset, length);
    if (length > 0 && (long) within(offset) + length + SLACK <= window(offset).limit()) {
      return window(offset).slice(within(offset), length + SLACK).order(ByteOrder.LITTLE_ENDIAN);
    }
    byte[] copy = new byte[length + SLACK];
    get(offset, copy, 0, length);
    return ByteBuffer.wrap(copy).order(ByteOrder.LITTLE_ENDIAN);
  }

  /**
   * Says that samples of these bytes tell whether a {@linkplain #mapShared shared} file is intact.
   */
  public void witness(long offset, long length) {
    if (origin != null) {
      origin.witness(offset, length);
    }
  }

  /** Runs reads of this region, and refuses their outcome if its file has changed under them. */
  public <T> T guard(Supplier<T> reads) {
    try {
      try {
        return reads.get();
      } finally {
        requireIntact();
      }
    } catch (InternalError e) {
      throw new QuireException(
          name + " was cut short or became unreadable while it was being read", e);
    }
  }

  private void requireIntact() {
    try {
      if (origin != null) {
        origin.check();
      }
      if (watch != null) {
        watch.run();
      }
    } finally {
      // A call into the runtime, on whose return HotSpot 17 delivers a fault that is pending.
      sink = new byte[zero][0];
    }
  }

  private void check(long offset, long length) {
    if (offset < 0 || length < 0 || length > size - offset) {
      throw new QuireException(
          name
              + " is damaged or cut short: it has "
              + size
              + " bytes, but refers to "
              + length
              + " at offset "
              + offset);
    }
  }

  private ByteBuffer window(long offset) {
    int index = (int) (offset >>> shift);
    return fetcher == null ? windows[index] : fetcher.apply(index);
  }

  private int within(long offset) {
    return (int) (offset & ((1L << shift) - 1));
  }
}
