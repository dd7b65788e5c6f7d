package quire.io.internal.volume;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;

/**
 * A volume at an offset of a file or block device. Nothing can be renamed there, so a {@link
 * RawLabel} in front says that a write has begun before any other byte changes, and that it is
 * complete only when all of them are on the disk.
 */
public final class RawVolume {
  private static final int STEP = 1 << 18;

  /** Writes the bytes of a volume. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final String name;
  private final FileChannel channel;
  private final long offset;

  private RawVolume(Path file, FileChannel channel, long offset) {
    name = file + " at offset " + offset;
    this.channel = channel;
    this.offset = offset;
  }

  /** Opens a volume that {@link #write} has put there, or the copy of a volume's file. */
  public static VolumeReader open(Path file, long offset) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return new RawVolume(file, channel, offset).open();
    }
  }

  /**
   * Writes a volume. It is made in scratch first, so that a refusal or a failure of its source
   * changes nothing, and the source may be the volume that it replaces.
   *
   * @param overwrite whether bytes may be lost that are neither zeros nor the volume at this offset
   */
  public static void write(Path file, long offset, boolean overwrite, Content content)
      throws IOException {
    if (Files.notExists(file)) {
      throw new QuireException(
          "A volume at an offset goes into a local file or device that exists, and %s is none"
              .formatted(file));
    }
    try (FileChannel channel =
            FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        FileChannel staged = Store.openScratch()) {
      content.writeTo(Channels.newOutputStream(staged));
      new RawVolume(file, channel, offset).put(staged, overwrite);
    }
  }

  private VolumeReader open() throws IOException {
    ByteBuffer start = read(0, RawLabel.BYTES);
    RawLabel label = RawLabel.parse(start, name).orElse(null);
    if (label == null) {
      long length = RawLabel.plainLength(channel, offset);
      if (length == 0) {
        throw new QuireException(
            RawLabel.isMarked(start)
                ? name + " is damaged: it starts like a volume, but its length cannot be found"
                : name + " is not a Quire volume: it does not start like one");
      }
      return VolumeReader.open(map(0, length, start));
    }
    if (!label.complete()) {
      throw new QuireException(name + " is damaged: a write to it has not finished");
    }
    if (label.length() > room() - RawLabel.BYTES) {
      throw new QuireException(name + " is damaged: the file ends before the volume does");
    }
    Region region = map(RawLabel.BYTES, label.length(), start);
    if (!region.guard(() -> region.getLong(label.length() - Long.BYTES) == label.ending())) {
      throw new QuireException(name + " is damaged: only a part of a write to it was kept");
    }
    return VolumeReader.open(region);
  }

  /** Maps a volume, which is the same one for as long as these first bytes are. */
  private Region map(int from, long length, ByteBuffer start) throws IOException {
    Region head = Region.mapPart(name, channel, offset, start.limit(), () -> {});
    byte[] expected = new byte[start.limit()];
    start.get(0, expected);
    Runnable watch =
        () -> {
          byte[] found = new byte[expected.length];
          head.get(0, found, 0, found.length);
          if (!Arrays.equals(found, expected)) {
            throw new QuireException(
                head.name() + " was overwritten while it was being read; open it again");
          }
        };
    return Region.mapPart(name, channel, offset + from, length, watch);
  }

  private void put(FileChannel staged, boolean overwrite) throws IOException {
    long length = staged.size();
    long needed = RawLabel.BYTES + length;
    if (needed > room()) {
      throw new QuireException(
          "Cannot write to %s: the volume takes %s bytes, and %s are left before the end"
              .formatted(name, needed, room()));
    }
    try (FileLock lock = channel.tryLock(offset, needed, false)) {
      if (lock == null) {
        throw busy();
      }
      long owned = owned();
      if (!overwrite) {
        requireZeros(owned, needed);
      }
      long extent = Math.max(owned, needed);
      write(0, new RawLabel(false, extent - RawLabel.BYTES, 0).bytes());
      channel.force(true);
      ByteBuffer buffer = ByteBuffer.allocate(STEP);
      for (long done = 0; done < length; done += STEP) {
        write(RawLabel.BYTES + done, Region.fill(staged, done, buffer.clear()));
      }
      // The rest of a longer volume would stand in the way of the next.
      for (long done = needed; done < extent; done += STEP) {
        write(done, ByteBuffer.allocate((int) Math.min(STEP, extent - done)));
      }
      channel.force(true);
      long ending = Region.fill(staged, length - Long.BYTES, buffer.clear()).getLong();
      write(0, new RawLabel(true, length, ending).bytes());
      channel.force(true);
    } catch (OverlappingFileLockException e) {
      throw busy();
    }
  }

  /** Returns how many bytes belong to the volume that is there, whole or torn. */
  private long owned() throws IOException {
    RawLabel label = RawLabel.parse(read(0, RawLabel.BYTES), name).orElse(null);
    if (label == null) {
      return RawLabel.plainLength(channel, offset);
    }
    long end = RawLabel.BYTES + Math.min(label.length(), room() - RawLabel.BYTES);
    // Another volume may since have been put over the end of this one, and must be left alone.
    boolean whole =
        !label.complete() || read(end - Long.BYTES, Long.BYTES).getLong() == label.ending();
    return whole ? end : RawLabel.BYTES;
  }

  private void requireZeros(long from, long to) throws IOException {
    ByteBuffer zeros = ByteBuffer.allocate(STEP);
    for (long at = from; at < to; at += STEP) {
      Parallel.checkInterrupt();
      ByteBuffer found = read(at, (int) Math.min(STEP, to - at));
      int first = found.mismatch(zeros.limit(found.limit()));
      if (first >= 0) {
        throw new QuireException(
            ("Cannot write to %s: byte %s is neither zero nor part of a volume that starts there."
                    + " If it may be lost, give the format overwrite()")
                .formatted(name, offset + at + first));
      }
    }
  }

  private QuireException busy() {
    return new QuireException("Cannot write to " + name + ": another write to it is under way");
  }

  private long room() throws IOException {
    return Math.max(0, channel.size() - offset);
  }

  private ByteBuffer read(long at, int length) throws IOException {
    return Region.fill(
        channel,
        offset + at,
        ByteBuffer.allocate((int) Math.min(length, Math.max(0, room() - at))));
  }

  private void write(long at, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes, offset + at + bytes.position());
    }
  }
}
