package quire.core.internal.data;

/**
 * The sizes that work is cut into. Tests shrink them, so that small tables cross every edge.
 *
 * @param batchRows the rows that a kernel sees at a time
 * @param blockRows the rows in one parallel task, and in one stored block
 */
public record Tuning(int batchRows, int blockRows) {
  public static final Tuning DEFAULT = new Tuning(2048, 65_536);

  private static volatile Tuning current = DEFAULT;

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
