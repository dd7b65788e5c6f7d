package quire.core.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import quire.core.QuireException;

/**
 * Notices that a mapped file is written to in place. A mapping shows the new bytes and raises no
 * fault, so its reader would mix old rows with new. A file that is replaced or deleted stays whole
 * behind its mapping.
 *
 * <p>The system dates a file before it changes its bytes, so a look at the date after some reads
 * vouches for them. That look costs as much as reading a batch, so it is not taken again at once,
 * and in a steady scan less often still; the last bytes of the file are compared every time.
 */
final class Origin {
  private static final long PAUSE_NANOS = 100_000;
  private static final long SCAN_PAUSE_NANOS = 2_000_000;
  private static final int SAMPLES = 16;

  private final Path file;
  private final Region region;
  private final boolean shared;
  private final long ending;
  private final Map<Long, Long> witnesses = new ConcurrentHashMap<>();
  private volatile BasicFileAttributes known;
  private volatile long looked = System.nanoTime() - PAUSE_NANOS;
  private volatile boolean replaced;
  // About when the last read was. Threads may race to set it.
  private long read = looked;

  /**
   * Starts to watch a file that has just been mapped.
   *
   * @param known what the file was like before it was opened
   * @param shared whether others may add to the file, so that only the witnesses must stay
   */
  Origin(Path file, BasicFileAttributes known, Region region, boolean shared) {
    this.file = file;
    this.known = known;
    this.region = region;
    this.shared = shared;
    ending = ending();
    replaced = !isSameFile(look());
  }

  /** Remembers samples of some bytes of a shared file, which no writer may change. */
  void witness(long offset, long length) {
    for (int i = 0; i < SAMPLES && length >= Long.BYTES; i++) {
      long at = offset + (length - Long.BYTES) * i / (SAMPLES - 1);
      witnesses.putIfAbsent(at, region.getLong(at));
    }
  }

  /** Throws unless what has been read so far was read from the file as it was opened. */
  void check() {
    require(shared || ending() == ending);
    long time = System.nanoTime();
    long idle = time - read;
    if (idle > PAUSE_NANOS / 4) {
      read = time;
    }
    if (replaced || (idle < PAUSE_NANOS && time - looked < SCAN_PAUSE_NANOS)) {
      return;
    }
    BasicFileAttributes now = look();
    if (!isSameFile(now)) {
      replaced = true;
    } else if (now.size() != known.size()
        || !now.lastModifiedTime().equals(known.lastModifiedTime())) {
      require(shared && !witnesses.entrySet().stream().anyMatch(this::differs));
      known = now;
    }
    looked = time;
  }

  private boolean differs(Map.Entry<Long, Long> witness) {
    return region.getLong(witness.getKey()) != witness.getValue();
  }

  private BasicFileAttributes look() {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class);
    } catch (IOException e) {
      // Nobody can reach the file by this name any more.
      replaced = true;
      return known;
    }
  }

  private boolean isSameFile(BasicFileAttributes now) {
    return !replaced && Objects.equals(now.fileKey(), known.fileKey());
  }

  private long ending() {
    return region.size() < Long.BYTES ? 0 : region.getLong(region.size() - Long.BYTES);
  }

  private void require(boolean unchanged) {
    if (!unchanged) {
      throw new QuireException(
          region.name()
              + " was cut short or overwritten in place while it was being read; open it again");
    }
  }
}
