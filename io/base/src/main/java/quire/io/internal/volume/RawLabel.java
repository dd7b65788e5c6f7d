package quire.io.internal.volume;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.zip.CRC32C;
import quire.core.QuireException;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;

/**
 * What stands before a volume that has no file of its own to tell its length.
 *
 * @param length the volume's, or until it is complete the bytes that the write may change
 * @param ending the last eight bytes of the volume, which hold the checksum of its root
 */
record RawLabel(boolean complete, long length, long ending) {
  static final int BYTES = 64;
  private static final int VERSION = 1;
  private static final int STEP = 1 << 18;
  private static final int LEAST_VOLUME = 32;
  private static final byte[] MAGIC = {(byte) 0x89, 'Q', 'U', 'I', 'R', 'A', 'W', '\n'};

  ByteBuffer bytes() {
    ByteBuffer out = Sink.buffer(BYTES).put(MAGIC).putInt(VERSION).putInt(complete ? 1 : 0);
    out.putLong(length).putLong(ending);
    return out.putInt(BYTES - Integer.BYTES, checksum(out)).clear();
  }

  /** Returns the label that some bytes are, if they are a sound one. */
  static Optional<RawLabel> parse(ByteBuffer in, String name) {
    if (in.limit() < BYTES
        || !startsWith(in, MAGIC)
        || in.getInt(BYTES - Integer.BYTES) != checksum(in)) {
      return Optional.empty();
    }
    if (in.getInt(8) != VERSION) {
      throw new QuireException(
          name + " needs a newer Quire: it has a label of version " + in.getInt(8));
    }
    return Optional.of(new RawLabel(in.getInt(12) == 1, in.getLong(16), in.getLong(24)))
        .filter(label -> label.length >= LEAST_VOLUME);
  }

  /** Returns whether some bytes start like a label or like a volume. */
  static boolean isMarked(ByteBuffer in) {
    return startsWith(in, MAGIC) || startsWith(in, Root.MAGIC);
  }

  /**
   * Returns the length of a volume without a label, such as {@code dd} leaves, or 0 if there is
   * none. It ends at the first trailer that has the checksum of its root.
   */
  static long plainLength(FileChannel channel, long offset) throws IOException {
    ByteBuffer some = ByteBuffer.allocate(STEP);
    if (offset >= channel.size()
        || !startsWith(Region.fill(channel, offset, some.limit(MAGIC.length)), Root.MAGIC)) {
      return 0;
    }
    // Steps overlap, so that each trailer lies whole in one.
    for (long at = 0;
        Region.fill(channel, offset + at, some.clear()).limit() >= 16;
        at += STEP - 8) {
      Parallel.checkInterrupt();
      for (int i = 0; i + 16 <= some.limit(); i += 8) {
        if (some.getInt(i + 12) == Root.END_MAGIC) {
          long root = some.getLong(i);
          if (root > 0
              && root < at + i
              && checksum(channel, offset + root, offset + at + i) == some.getInt(i + 8)) {
            return at + i + 16;
          }
        }
      }
    }
    return 0;
  }

  private static boolean startsWith(ByteBuffer in, byte[] magic) {
    return in.limit() >= magic.length && in.slice(0, magic.length).equals(ByteBuffer.wrap(magic));
  }

  private static int checksum(ByteBuffer label) {
    CRC32C checksum = new CRC32C();
    checksum.update(label.slice(0, BYTES - Integer.BYTES));
    return (int) checksum.getValue();
  }

  private static int checksum(FileChannel channel, long from, long to) throws IOException {
    CRC32C checksum = new CRC32C();
    for (long at = from; at < to; at += STEP) {
      checksum.update(Region.fill(channel, at, ByteBuffer.allocate((int) Math.min(STEP, to - at))));
    }
    return (int) checksum.getValue();
  }
}
