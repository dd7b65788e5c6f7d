package quire.core.internal.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import quire.core.QuireException;
import quire.core.internal.runtime.Cache;
import quire.core.internal.runtime.Parallel;

/**
 * A file for which no mapping was left. It holds no descriptor either: each window is read by the
 * file's name when it is wanted, and cached. So unlike a mapping it does not outlast its file.
 */
final class UnmappedFile {
  private static final int WINDOW_BITS = 16;

  private final Path file;
  private final BasicFileAttributes known;
  private final Cache<ByteBuffer> windows = new Cache<>();

  private UnmappedFile(Path file, BasicFileAttributes known) {
    this.file = file;
    this.known = known;
  }

  /** Returns the bytes of a file, for as long as it has these attributes. */
  static Region region(Path file, BasicFileAttributes known) {
    return Region.fetched(
        file.toString(), known.size(), WINDOW_BITS, new UnmappedFile(file, known)::window);
  }

  private ByteBuffer window(int number) {
    ByteBuffer found = windows.find(number);
    return found != null ? found : windows.get(number, () -> read(number), ByteBuffer::capacity);
  }

  private ByteBuffer read(int number) {
    long offset = (long) number << WINDOW_BITS;
    int length = (int) Math.min(1 << WINDOW_BITS, known.size() - offset);
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer window = Region.fill(channel, offset, ByteBuffer.allocate(length));
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      if (window.limit() != length
          || now.size() != known.size()
          || !Objects.equals(now.fileKey(), known.fileKey())
          || !now.lastModifiedTime().equals(known.lastModifiedTime())) {
        throw new QuireException(file + " has changed since it was opened; open it again");
      }
      return window;
    } catch (NoSuchFileException e) {
      throw new QuireException(file + " has been deleted since it was opened", e);
    } catch (IOException e) {
      Parallel.checkInterrupt();
      throw new QuireException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
