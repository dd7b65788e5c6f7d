package quire.io.internal.fixed;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Layout;
import quire.core.internal.function.text.Spans;
import quire.core.internal.store.Region;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.io.internal.Utf8;

/**
 * Where the records of a mapped file are.
 *
 * @param first the offset of the first record
 * @param stride the distance from one record to the next
 * @param length the bytes in each record
 * @param index if the records are uneven: in place of those three, an {@link #entry} for each
 * @param characters whether the offsets of fields count code points of UTF-8, and not bytes
 */
public record RecordPlaces(
    Region region,
    int count,
    long first,
    long stride,
    int length,
    @Nullable Stored index,
    boolean characters) {
  private static final int LENGTH_BITS = 24;

  /** The most bytes in a record. */
  public static final int MOST_BYTES = (1 << LENGTH_BITS) - 1;

  /** Returns the pieces of any number of records that have one length and one distance. */
  static List<RecordPlaces> even(
      Region region, long count, long first, long stride, int length, boolean characters) {
    Layout pieces = Layout.pieces(count, 1);
    return IntStream.range(0, pieces.parts())
        .mapToObj(
            piece ->
                new RecordPlaces(
                    region,
                    pieces.size(piece),
                    first + pieces.firstOfPiece(piece) * stride,
                    stride,
                    length,
                    null,
                    characters))
        .toList();
  }

  static long entry(long offset, int length) {
    return (offset << LENGTH_BITS) | length;
  }

  long offset(int row) {
    return index == null ? first + row * stride : index.slot(row) >>> LENGTH_BITS;
  }

  long end(int row) {
    return offset(row) + (index == null ? length : index.slot(row) & MOST_BYTES);
  }

  /** Copies one field of the rows that a scan is on. A short record gives a short cell. */
  void cut(Scan scan, int from, int to, Spans out) {
    int rows = scan.count();
    long[] entries = index == null ? null : scan.read(index).values;
    out.count = rows;
    out.cells = out.cells.length < rows ? new long[rows] : out.cells;
    int used = 0;
    for (int i = 0; i < rows; i++) {
      long offset = entries == null ? first + scan.row(i) * stride : entries[i] >>> LENGTH_BITS;
      int size = entries == null ? length : (int) (entries[i] & MOST_BYTES);
      int skipped = characters ? 0 : Math.min(from, size);
      int bytes = Math.min(size, characters ? 4 * to : to) - skipped;
      if (out.data.length - used < bytes + Spans.SLACK) {
        long needed = (long) used + bytes + Spans.SLACK;
        if (needed > 1 << 29) {
          throw new QuireException("A batch of one field of " + region.name() + " exceeds 512 MB");
        }
        out.data = Arrays.copyOf(out.data, 2 * (int) needed);
      }
      copy(offset + skipped, out.data, used, bytes);
      if (characters) {
        int start = skip(out.data, used, used + bytes, from);
        bytes = skip(out.data, start, used + bytes, to - from) - start;
        System.arraycopy(out.data, start, out.data, used, bytes);
      }
      out.cells[i] = Spans.cell(used, used + bytes);
      used += bytes;
    }
  }

  private void copy(long offset, byte[] target, int at, int bytes) {
    if (bytes <= 2 * Long.BYTES && offset + 2 * Long.BYTES <= region.size()) {
      Spans.putWord(target, at, region.getLong(offset));
      if (bytes > Long.BYTES) {
        Spans.putWord(target, at + Long.BYTES, region.getLong(offset + Long.BYTES));
      }
    } else {
      region.get(offset, target, at, bytes);
    }
  }

  /** Returns the offset some code points on, or {@code end}. */
  private static int skip(byte[] data, int from, int end, int count) {
    int at = Utf8.endOfAscii(data, from, Math.min(end, from + count));
    for (int left = count - (at - from); left > 0 && at < end; left--) {
      do {
        at++;
      } while (at < end && Utf8.isContinuation(data[at]));
    }
    return at;
  }
}
