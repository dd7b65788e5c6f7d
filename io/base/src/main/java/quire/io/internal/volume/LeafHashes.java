package quire.io.internal.volume;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.core.internal.operator.digest.Digests;
import quire.core.internal.operator.digest.Leaves;

/**
 * The optional section with the leaves of each column's digest. A column's digest cannot be made of
 * its parts' digests, but it can of their leaves, if each part starts on the edge of one. So only a
 * volume of whole leaves has this section, since only such can stand before another.
 */
final class LeafHashes {
  static final int TAG = 16;

  // A writer holds the leaves in the heap, 8 MB of them for this many cells.
  private static final long MOST_CELLS = 1L << 29;
  // A column that is not this many times its leaves' size is as quick to hash again.
  private static final int LEAST_GAIN = 16;

  private final List<ByteArrayOutputStream> hashes = new ArrayList<>();
  private final long[] bytes;

  /** Prepares to collect the leaves of a table as it is written, if they are of any use. */
  LeafHashes(long rows, int columns, boolean inOrder) {
    boolean useful = inOrder && rows % Leaves.ROWS == 0 && rows * columns <= MOST_CELLS;
    bytes = new long[useful ? columns : 0];
    Stream.generate(ByteArrayOutputStream::new).limit(bytes.length).forEach(hashes::add);
  }

  /** Takes the leaves of a column's next block, whose run has a length. */
  void add(int column, byte[] leaves, long runBytes) {
    if (bytes.length > 0) {
      hashes.get(column).writeBytes(leaves);
      bytes[column] += runBytes;
    }
  }

  /** Writes the leaves that are worth their room, and returns the section if there are any. */
  Optional<ByteBuffer> write(Sink sink) {
    ByteBuffer section = Sink.buffer(Long.BYTES + Span.BYTES * bytes.length);
    section.putLong(Digests.VERSION);
    boolean any = false;
    for (int column = 0; column < bytes.length; column++) {
      ByteArrayOutputStream leaves = hashes.get(column);
      if (bytes[column] > (long) LEAST_GAIN * leaves.size()) {
        sink.put(leaves.toByteArray());
        any = true;
      }
      sink.end().write(section);
    }
    return any ? Optional.of(section) : Optional.empty();
  }

  /** Returns the hashes of all leaves of a column, or no bytes if they are not stored. */
  @SuppressWarnings("ByteBufferBackingArray") // It is a copy.
  static byte[] read(VolumeReader volume, int column) {
    ByteBuffer section = volume.root.extra(TAG).orElse(Sink.buffer(0));
    int at = Long.BYTES + Span.BYTES * column;
    if (section.limit() < at + Span.BYTES || section.getLong() != Digests.VERSION) {
      return new byte[0];
    }
    Span span = Span.read(section.position(at));
    Supplier<String> what = () -> "the list of hashes of column " + column;
    volume.source.require(
        span.length() == 0 || span.length() == volume.root.rows() / Leaves.ROWS * Digests.BYTES,
        () -> what.get() + " has the wrong size");
    return volume.source.load(span, what).array();
  }

  /** Throws unless the stored leaves make the stored digests. */
  static void verify(VolumeReader volume) {
    List<byte[]> digests = volume.root.digests();
    for (int column = 0; column + 1 < digests.size(); column++) {
      byte[] leaves = read(volume, column);
      volume.source.require(
          leaves.length == 0
              || Arrays.equals(Digests.sha256().digest(leaves), digests.get(column + 1)),
          () -> "its list of hashes is not that of its digest");
    }
  }
}
