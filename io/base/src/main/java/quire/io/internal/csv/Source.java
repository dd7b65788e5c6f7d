package quire.io.internal.csv;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.Parallel;
import quire.core.internal.store.Region;
import quire.io.internal.FileErrors;
import quire.io.internal.Streams;

/**
 * Text as UTF-8 that can be read at any offset: a plain file, or a copy in scratch of anything
 * else. A file is read and not mapped, since people save over their CSV files.
 */
public final class Source {
  private static final int STEP = 1 << 17;

  final String name;
  final long start;
  final long size;
  private final @Nullable Path file;
  private final @Nullable Region copy;
  private final List<?> version;
  private long counted;
  private long lines;

  private Source(Path file, long start) throws IOException {
    this.name = file.toString();
    this.file = file;
    this.copy = null;
    this.start = start;
    version = version(file);
    size = Files.size(file);
  }

  Source(Region copy) {
    this.name = copy.name();
    this.file = null;
    this.copy = copy;
    this.start = 0;
    version = List.of();
    size = copy.size();
  }

  /** Opens a file. */
  public static Source of(Path file, @Nullable Charset given) throws IOException {
    try (BOMInputStream in = Streams.marked(Streams.open(file))) {
      Charset charset = Streams.charset(in, given);
      return charset.equals(StandardCharsets.UTF_8)
              && Files.isRegularFile(file)
              && !Streams.isCompressed(file)
          ? new Source(file, in.hasBOM() ? in.getBOM().length() : 0)
          : new Source(Streams.toUtf8(file.toString(), in, charset));
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  public static Source of(String name, InputStream stream, @Nullable Charset given)
      throws IOException {
    BOMInputStream in = Streams.marked(stream);
    return new Source(Streams.toUtf8(name, in, Streams.charset(in, given)));
  }

  /** Fills the start of an array. */
  void read(long offset, byte[] target, int length) {
    if (copy != null) {
      copy.get(offset, target, 0, length);
      return;
    }
    // A channel of its own, because an interrupt closes a channel for every thread that uses it.
    try (FileChannel channel = FileChannel.open(requireNonNull(file))) {
      for (int done = 0; done < length; ) {
        int read =
            channel.read(
                ByteBuffer.wrap(target, done, Math.min(STEP, length - done)), offset + done);
        if (read < 0) {
          throw changed();
        }
        done += read;
      }
    } catch (IOException e) {
      throw FileErrors.of("read", name, e);
    }
  }

  /** Throws if the file is no longer the one that was opened. */
  void checkUnchanged() throws IOException {
    if (file != null && !version.equals(version(file))) {
      throw changed();
    }
  }

  QuireException changed() {
    return new QuireException("Cannot read " + name + ": it changed while it was being read");
  }

  private static List<?> version(Path file) throws IOException {
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    return Arrays.asList(now.fileKey(), now.size(), now.lastModifiedTime());
  }

  /** Returns the text between two offsets. */
  String text(long from, long to) {
    byte[] bytes = new byte[(int) (to - from)];
    read(from, bytes, bytes.length);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Returns the number, from 1, of the line at an offset. It is quickest for offsets in order. */
  synchronized long lineAt(long offset) {
    if (offset < counted) {
      counted = 0;
      lines = 0;
    }
    count(offset, Long.MAX_VALUE);
    return lines + 1;
  }

  /** Returns the offset after the first few lines. */
  synchronized long skip(int count) {
    counted = start;
    lines = 0;
    count(size, count);
    return counted;
  }

  private void count(long end, long most) {
    byte[] bytes = new byte[(int) Math.min(STEP, end - counted) + 1];
    while (counted < end && lines < most) {
      Parallel.checkInterrupt();
      int length = (int) Math.min(STEP, end - counted);
      bytes[length] = 0;
      read(counted, bytes, (int) Math.min(length + 1, size - counted));
      for (int i = 0; i < length && lines < most; i++, counted++) {
        if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) {
          lines++;
        }
      }
    }
  }
}
