package quire.io.internal;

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
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;

/**
 * Text as UTF-8 that can be read at any offset: a plain file, or a copy in scratch of anything
 * else. A file is read, and mapped only on request, since people save over their CSV files.
 */
public final class TextSource {
  private static final int STEP = 1 << 17;

  public final String name;
  public final long start;
  public final long size;
  private final @Nullable Path file;
  private final @Nullable Region copy;
  private final List<?> version;
  private long counted;
  private long lines;

  private TextSource(Path file, long start) throws IOException {
    this.name = file.toString();
    this.file = file;
    this.copy = null;
    this.start = start;
    version = version(file);
    size = Files.size(file);
  }

  /** Creates the source of a region, whose text starts at an offset. */
  public TextSource(Region copy, long start) {
    this.name = copy.name();
    this.file = null;
    this.copy = copy;
    this.start = start;
    version = List.of();
    size = copy.size();
  }

  private TextSource(TextSource whole, long end) {
    name = whole.name;
    file = whole.file;
    copy = whole.copy;
    start = whole.start;
    version = whole.version;
    size = end;
  }

  /** Returns the text before an offset. */
  public TextSource upTo(long end) {
    return end == size ? this : new TextSource(this, end);
  }

  /** Returns the text without its last lines, which are counted from the last that is not blank. */
  public TextSource withoutLast(int count) {
    byte[] bytes = new byte[(int) Math.min(STEP, size - start)];
    int left = count;
    boolean begun = false;
    byte after = 0;
    for (long end = size; count > 0 && end > start; end -= bytes.length) {
      int length = (int) Math.min(bytes.length, end - start);
      read(end - length, bytes, length);
      for (int i = length - 1; i >= 0; after = bytes[i--]) {
        begun |= (bytes[i] & 0xFF) > ' ';
        if (begun && (bytes[i] == '\n' || (bytes[i] == '\r' && after != '\n')) && --left == 0) {
          return upTo(end - length + i + 1);
        }
      }
    }
    return count == 0 ? this : upTo(start);
  }

  /** Opens a file. */
  public static TextSource of(Path file, @Nullable Charset given) throws IOException {
    try (BOMInputStream in = Streams.marked(Streams.open(file))) {
      Charset charset = Streams.charset(in, given);
      return charset.equals(StandardCharsets.UTF_8)
              && Files.isRegularFile(file)
              && !Streams.isCompressed(file)
          ? new TextSource(file, in.hasBOM() ? in.getBOM().length() : 0)
          : new TextSource(Streams.toUtf8(file.toString(), in, charset), 0);
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  public static TextSource of(String name, InputStream stream, @Nullable Charset given)
      throws IOException {
    BOMInputStream in = Streams.marked(stream);
    return new TextSource(Streams.toUtf8(name, in, Streams.charset(in, given)), 0);
  }

  /** Returns the bytes, and maps them if they are a file. */
  public Region region() throws IOException {
    return copy != null ? copy : Region.map(requireNonNull(file));
  }

  /** Fills the start of an array. */
  public void read(long offset, byte[] target, int length) {
    if (copy != null) {
      copy.guard(
          () -> {
            copy.get(offset, target, 0, length);
            return target;
          });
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
  public void checkUnchanged() throws IOException {
    if (file != null && !version.equals(version(file))) {
      throw changed();
    }
  }

  public QuireException changed() {
    return new QuireException("Cannot read " + name + ": it changed while it was being read");
  }

  private static List<?> version(Path file) throws IOException {
    BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
    return Arrays.asList(now.fileKey(), now.size(), now.lastModifiedTime());
  }

  /** Returns the text between two offsets. */
  public String text(long from, long to) {
    byte[] bytes = new byte[(int) (to - from)];
    read(from, bytes, bytes.length);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Returns the number, from 1, of the line at an offset. It is quickest for offsets in order. */
  public synchronized long lineAt(long offset) {
    if (offset < counted) {
      counted = 0;
      lines = 0;
    }
    count(offset, Long.MAX_VALUE);
    return lines + 1;
  }

  /** Returns the offset after the first few lines. */
  public synchronized long skip(int count) {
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
