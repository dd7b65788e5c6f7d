package quire.io.hdf5.internal.file;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where the values for slots {@code from} to {@code to} of a batch lie in a little-endian buffer.
 * Eight bytes past the last value may be read.
 *
 * @param rows the row of each slot, or null if the rows are consecutive
 * @param first the row, or for consecutive rows the slot, whose value starts the buffer
 * @param words for each slot a word that holds its value from bit {@code shift} on, if at hand
 */
public record CellRange(
    ByteBuffer buffer,
    int from,
    int to,
    int stride,
    int @Nullable [] rows,
    int first,
    long @Nullable [] words,
    int shift) {
  public CellRange(
      ByteBuffer buffer, int from, int to, int stride, int @Nullable [] rows, int first) {
    this(buffer, from, to, stride, rows, first, null, 0);
  }

  /** Returns these cells with the words that hold them. */
  public CellRange in(long[] column, int bit) {
    return new CellRange(buffer, from, to, stride, rows, first, column, bit);
  }

  /** Returns the position of the value for a slot. */
  public int at(int slot) {
    return ((rows == null ? slot : rows[slot]) - first) * stride;
  }
}
