package quire.io.hdf5.internal.read;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import quire.core.internal.store.Region;
import quire.io.hdf5.internal.file.CellRange;

/**
 * 64 bytes of each of some wide rows, turned into eight columns of words. Narrow neighbours are
 * read from here, since each would otherwise fetch every row's line of the cache anew.
 */
final class Strip {
  private static final int BYTES = 64;
  // After so many neighbours in a row, more are likely to follow.
  private static final int STREAK = 2;

  private long[][] words = new long[8][0];
  private @Nullable Region region;
  private int count;
  private int stride;
  private long start = -BYTES;
  private long previous = -1;
  private int streak;

  /**
   * Returns some cells of consecutive rows, with their words in this strip if that is quicker.
   *
   * @param offset where the first cell is in the region
   * @param size the bytes of a cell
   */
  CellRange serve(CellRange cells, Region source, long offset, int size) {
    if (cells.from() > 0 || cells.stride() < 2 * BYTES || size > Integer.BYTES) {
      return cells;
    }
    int rows = cells.to() - cells.from();
    if (source != region || rows != count || cells.stride() != stride) {
      region = source;
      count = rows;
      stride = cells.stride();
      start = -BYTES;
    }
    streak = offset == previous ? streak + 1 : 0;
    previous = offset + size;
    if (offset < start || offset >= start + BYTES) {
      int span = (count - 1) * stride + BYTES;
      if (streak < STREAK || offset + span > source.size()) {
        return cells;
      }
      fill(source.view(offset, span));
      start = offset;
    }
    int at = (int) (offset - start);
    if (at % Long.BYTES + size > Long.BYTES) {
      return cells;
    }
    return cells.in(words[at / Long.BYTES], Byte.SIZE * (at % Long.BYTES));
  }

  private void fill(ByteBuffer rows) {
    if (words[0].length < count) {
      words = new long[8][count];
    }
    // Written out, so that the arrays stay in registers.
    long[] a = words[0];
    long[] b = words[1];
    long[] c = words[2];
    long[] d = words[3];
    long[] e = words[4];
    long[] f = words[5];
    long[] g = words[6];
    long[] h = words[7];
    for (int row = 0, all = count, step = stride, at = 0; row < all; row++, at += step) {
      a[row] = rows.getLong(at);
      b[row] = rows.getLong(at + 8);
      c[row] = rows.getLong(at + 16);
      d[row] = rows.getLong(at + 24);
      e[row] = rows.getLong(at + 32);
      f[row] = rows.getLong(at + 40);
      g[row] = rows.getLong(at + 48);
      h[row] = rows.getLong(at + 56);
    }
  }
}
