package quire.io.parquet.internal;

/** Which rows of a page have a value, and which of the page's values each has. */
final class Presence {
  private final long[] words;
  private final int[] before;

  /** Finds the rows whose definition level is the highest. */
  Presence(Bits levels, int highest, int rows) {
    words = new long[rows / Long.SIZE + 1];
    before = new int[words.length];
    int seen = 0;
    for (int w = 0; w < words.length; w++) {
      int count = Math.min(Long.SIZE, rows - w * Long.SIZE);
      words[w] = count == 0 ? 0 : levels.matches(w * Long.SIZE, count, highest);
      before[w] = seen;
      seen += Long.bitCount(words[w]);
    }
  }

  /** Returns 1 if a row has a value, and otherwise 0. */
  int bit(int row) {
    return (int) (words[row >>> 6] >>> row) & 1;
  }

  /** Returns the number of values before a row, or before the end. */
  int rank(int row) {
    return before[row >>> 6] + Long.bitCount(words[row >>> 6] & ((1L << row) - 1));
  }

  long footprint() {
    return 12L * words.length;
  }
}
