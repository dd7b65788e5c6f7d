package quire.core.internal.operator.space;

import java.util.stream.IntStream;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;

/**
 * Where the entries of a packed R-tree lie, which follows from its size alone. This is a stored
 * format: docs/volume-format.md gives it to the byte.
 *
 * <p>Level 0 has an entry for each row: its {@link Coordinates}, and its number. Each entry of a
 * higher level stands for a <em>node</em> of 16 beneath it, with the least and the greatest of each
 * coordinate and the least row. The top level is one node. Each level is cut into pages.
 */
public record TreeShape(int rows, int dimensions, int pageEntries) {
  /** The most columns of a tree. */
  public static final int MOST_DIMENSIONS = 1024;

  /** The entries of a full node. */
  public static final int FANOUT = 16;

  private static final int PAGE_BYTES = 1 << 16;

  /** Returns the usual shape. */
  static TreeShape of(int rows, int dimensions) {
    if (dimensions > MOST_DIMENSIONS) {
      throw new QuireException(
          "An R-tree has at most " + MOST_DIMENSIONS + " columns, not " + dimensions);
    }
    int fit = Math.min(Tuning.batch(), PAGE_BYTES / (Long.BYTES * dimensions + Integer.BYTES));
    return new TreeShape(rows, dimensions, Math.max(FANOUT, Integer.highestOneBit(fit)));
  }

  /** Returns whether a stored shape is a possible one. */
  public boolean isSound() {
    return dimensions >= 1
        && dimensions <= MOST_DIMENSIONS
        && pageEntries >= FANOUT
        && pageEntries <= PAGE_BYTES
        && Integer.bitCount(pageEntries) == 1;
  }

  public int levels() {
    int level = 0;
    while (entries(level) > FANOUT) {
      level++;
    }
    return level + 1;
  }

  int entries(int level) {
    return ((rows - 1) >> (level * Integer.numberOfTrailingZeros(FANOUT))) + 1;
  }

  /** Returns the entries in one page of a level. */
  public int entries(int level, int page) {
    return Math.min(pageEntries, entries(level) - page * pageEntries);
  }

  int pages(int level) {
    return Math.floorDiv(entries(level) - 1, pageEntries) + 1;
  }

  /** Returns the pages of all levels below one, which is the number of its first. */
  public int pagesBelow(int level) {
    return IntStream.range(0, level).map(this::pages).sum();
  }

  /** Returns the bytes of one coordinate in an entry: a key, or the least and the greatest. */
  static int stride(int level) {
    return level == 0 ? Long.BYTES : 2 * Long.BYTES;
  }

  public int entryBytes(int level) {
    return dimensions * stride(level) + Integer.BYTES;
  }
}
