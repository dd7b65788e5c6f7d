package quire.core.internal.data;

import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** How the rows of a table are divided among consecutive parts, of which some may be empty. */
public final class Layout {
  private static final int FEWEST_PARTS = 64;

  private final int[] starts;
  // The part that holds the first row of each stretch of 2^shift rows.
  private final int[] hints;
  private final int shift;
  private final long total;
  // The size of each part, if the starts of some lie past the greatest int.
  private final int @Nullable [] sizes;

  private Layout(int[] starts, int @Nullable [] sizes, long total) {
    this.starts = starts;
    this.sizes = sizes;
    this.total = total;
    int rows = starts[starts.length - 1];
    shift = 31 - Integer.numberOfLeadingZeros(Math.max(1, rows / Math.max(1, 4 * parts())));
    hints = new int[rows == 0 ? 0 : ((rows - 1) >> shift) + 1];
    int part = 0;
    for (int i = 0; i < hints.length; i++) {
      while (starts[part + 1] <= i << shift) {
        part++;
      }
      hints[i] = part;
    }
  }

  /** Returns the layout of parts with the given sizes. Refuses more rows than a table may have. */
  public static Layout of(int parts, IntToLongFunction sizeOfPart) {
    Layout layout = ofAnySize(parts, sizeOfPart);
    checkRows(layout.total);
    return layout;
  }

  /** Returns the layout of parts that may have more rows than that. It places the first of them. */
  public static Layout ofAnySize(int parts, IntToLongFunction sizeOfPart) {
    int[] starts = new int[parts + 1];
    int[] sizes = new int[parts];
    long total = 0;
    for (int part = 0; part < parts; part++) {
      sizes[part] = checkRows(sizeOfPart.applyAsLong(part));
      total += sizes[part];
      starts[part + 1] = (int) Math.min(Integer.MAX_VALUE, total);
    }
    return new Layout(starts, total > Integer.MAX_VALUE ? sizes : null, total);
  }

  /** Returns the layout of parts of {@code partRows} each, and a shorter last one. */
  public static Layout uniform(int rows, int partRows) {
    return of(
        (int) (((long) rows + partRows - 1) / partRows),
        part -> Math.min(partRows, rows - (long) part * partRows));
  }

  /**
   * Returns one part of so many rows, unless they are large. Then each part but the last is about a
   * piece, and a multiple of {@code unit} rows.
   */
  public static Layout pieces(long rows, int unit) {
    long each =
        Tuning.isLarge(rows) ? Math.max(unit, Tuning.piece() / unit * unit) : Math.max(1, rows);
    return ofAnySize(
        Math.toIntExact(Math.max(1, (rows + each - 1) / each)),
        part -> Math.min(each, rows - part * each));
  }

  /** Returns the layout that parallel work is split by. Few rows make smaller parts, not fewer. */
  public static Layout blocks(int rows) {
    return uniform(rows, share(rows));
  }

  /** Returns the rows in each of those parts. */
  public static int share(int rows) {
    int even = Math.max(Integer.highestOneBit(rows / FEWEST_PARTS), 4 * Tuning.batch());
    return Math.min(even, Tuning.block());
  }

  /** Returns a row count as an int, or refuses it. */
  public static int checkRows(long rows) {
    if (rows > Tuning.most()) {
      throw new TooManyRows(
          rows,
          "There are at least "
              + rows
              + " rows where at most "
              + Tuning.most()
              + " can be taken at once. So many can be filtered, joined, aggregated, counted with rowCount() and written as a folder");
    }
    return (int) rows;
  }

  public int parts() {
    return starts.length - 1;
  }

  /** Returns the number of rows, or refuses it. */
  public int rows() {
    return checkRows(total);
  }

  public long total() {
    return total;
  }

  /** As {@link #rows}, but refuses only a limit that leaves the answer in doubt. */
  public int atMost(int limit) {
    return limit == Integer.MAX_VALUE ? rows() : (int) Math.min(limit, total);
  }

  public int start(int part) {
    return starts[part];
  }

  /** Returns the first row of one of the {@link #pieces}, which may lie past the greatest int. */
  public long firstOfPiece(int part) {
    return (long) part * size(0);
  }

  public int end(int part) {
    return starts[part + 1];
  }

  public int size(int part) {
    return sizes == null ? end(part) - start(part) : sizes[part];
  }

  /** Returns the part that holds a row. */
  public int partOf(int row) {
    int part = hints[row >> shift];
    if (starts[part + 1] > row) {
      return part;
    }
    int next = (row >> shift) + 1;
    int last = next < hints.length ? hints[next] : parts() - 1;
    while (part < last) {
      int middle = (part + last) >>> 1;
      if (starts[middle + 1] > row) {
        last = middle;
      } else {
        part = middle + 1;
      }
    }
    return part;
  }
}
