package quire.io.parquet.internal;

import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.io.internal.columnar.Damage;

/** Which rows of a page have a value, and which of the page's values each has. */
final class Presence {
  /** With fewer nulls than one in this many rows, the values between them move together. */
  private static final int SPARSE = 12;

  /** The most bits that one load yields. */
  private static final int WORD = 56;

  private final long[] words;
  private final int[] before;
  private final int values;

  private Presence(long[] words) {
    this.words = words;
    before = new int[words.length];
    int seen = 0;
    for (int w = 0; w < words.length; w++) {
      before[w] = seen;
      seen += Long.bitCount(words[w]);
    }
    values = seen;
  }

  /** Finds the rows whose definition level is the highest, or returns null if all have it. */
  static @Nullable Presence of(Bits levels, int highest, int rows) {
    if (levels.isAll(highest)) {
      return null;
    }
    long[] words = new long[rows / Long.SIZE + 1];
    for (int row = 0; row < rows; row++) {
      words[row >>> 6] |= (levels.get(row) == highest ? 1L : 0) << row;
    }
    return new Presence(words);
  }

  /** As {@link #of}, straight from the runs of levels that are 0 or 1, as nearly all are. */
  static @Nullable Presence ofRuns(PageBytes in, int rows) {
    long[] words = null;
    for (int at = 0, end; at < rows; at = end) {
      long header = in.varint();
      Damage.check(header >>> Integer.SIZE == 0, "a run is too long");
      boolean packed = (header & 1) == 1;
      end = (int) Math.min(rows, at + (header >> 1) * (packed ? 8 : 1));
      int from = in.take(packed ? (end - at + 7L) / 8 : 1);
      Damage.check(packed || (in.data[from] & ~1) == 0, "a code is too wide");
      if (!packed && in.data[from] == 1 && end - at == rows) {
        return null;
      }
      words = words != null ? words : new long[rows / Long.SIZE + 2];
      if (packed || in.data[from] == 1) {
        for (int row = at, step; row < end; row += step, from += WORD / 8) {
          step = Math.min(WORD, end - row);
          long bits = (packed ? PageBytes.word(in.data, from) : -1) & ((1L << step) - 1);
          words[row >>> 6] |= bits << row;
          words[(row >>> 6) + 1] = bits >>> 1 >>> ~row;
        }
      }
    }
    return words == null ? null : new Presence(words);
  }

  /** Returns the number of rows that have a value. */
  int values() {
    return values;
  }

  /** Returns the number of values before a row, or before the end. */
  int rank(int row) {
    return before[row >>> 6] + Long.bitCount(words[row >>> 6] & ((1L << row) - 1));
  }

  /** Moves the values of a batch to their places among some consecutive rows. */
  void spread(int from, int count, Batch out) {
    int next = out.size;
    out.size = count;
    boolean[] nulls = out.mask();
    long[] slots = out.values;
    if (count - next > count / SPARSE) {
      for (int i = count - 1; i >= 0; i--) {
        int bit = (int) (words[(from + i) >>> 6] >>> (from + i)) & 1;
        next -= bit;
        slots[i] = slots[next];
        nulls[i] = bit == 0;
      }
      return;
    }
    for (int end = count; next < end; ) {
      int gap = nullBefore(from + end) - from;
      next -= end - gap - 1;
      System.arraycopy(slots, next, slots, gap + 1, end - gap - 1);
      nulls[gap] = true;
      end = gap;
    }
  }

  private int nullBefore(int row) {
    int w = row >>> 6;
    long gaps = ~words[w] & ((1L << row) - 1);
    while (gaps == 0) {
      gaps = ~words[--w];
    }
    return w * Long.SIZE + Long.SIZE - 1 - Long.numberOfLeadingZeros(gaps);
  }

  /**
   * Returns the value of each of the rows {@code listed[at + i] - base}, and marks the nulls among
   * them, for which it gives a value nearby. The page must have some value.
   */
  int[] locate(int[] listed, int at, int base, Batch out) {
    int[] places = new int[out.size];
    boolean[] nulls = out.mask();
    long missing = 0;
    for (int i = 0; i < places.length; i++) {
      int row = listed[at + i] - base;
      // The row's own bit becomes the sign, and those before it are all that is left.
      long upTo = words[row >>> 6] << ~row;
      places[i] = Math.max(0, before[row >>> 6] + Long.bitCount(upTo) - 1);
      nulls[i] = upTo >= 0;
      missing |= ~upTo;
    }
    out.hasNulls = missing < 0;
    return places;
  }

  long footprint() {
    return 12L * words.length;
  }
}
