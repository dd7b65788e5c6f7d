package quire.core.internal.data;

/**
 * The sizes that work is cut into. Tests shrink them, so that small tables cross every edge.
 *
 * @param batchRows the rows that a kernel sees at a time
 * @param blockRows the rows in one parallel task, and in one stored block
 * @param largeRows the most rows that are taken as one table, and not a piece at a time
 * @param mostRows the most rows that a step may take at once, past which it refuses
 */
public record Tuning(int batchRows, int blockRows, int largeRows, int mostRows) {
  public static final Tuning DEFAULT = new Tuning(2048, 65_536);

  private static volatile Tuning current = DEFAULT;

  public Tuning(int batchRows, int blockRows) {
    this(batchRows, blockRows, Integer.MAX_VALUE);
  }

  public Tuning(int batchRows, int blockRows, int largeRows) {
    this(batchRows, blockRows, largeRows, Integer.MAX_VALUE);
  }

  public static int most() {
    return current.mostRows;
  }

  /** Returns whether so many rows are taken a piece at a time. */
  public static boolean isLarge(long rows) {
    return rows > current.largeRows;
  }

  /** Returns the most rows in a piece. It leaves room for a join to repeat them. */
  public static int piece() {
    return current.largeRows / 8 + 1;
  }

  /** Returns about how many rows are sorted at a time, where they are too many for one sort. */
  public static int range() {
    return current.largeRows / 2 + 1;
  }

  public static int batch() {
    return current.batchRows;
  }

  public static int block() {
    return current.blockRows;
  }

  /** Makes this the tuning of the whole process. */
  public void install() {
    current = this;
  }
}
