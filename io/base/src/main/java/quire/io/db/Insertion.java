package quire.io.db;

/** What an insert did. */
public final class Insertion {
  private final long rows;
  private final int partitions;
  private final boolean duplicate;

  Insertion(long rows, int partitions, boolean duplicate) {
    this.rows = rows;
    this.partitions = partitions;
    this.duplicate = duplicate;
  }

  /** Returns the number of rows that were staged. */
  public long rows() {
    return rows;
  }

  /** Returns the number of partitions that they went to. */
  public int partitions() {
    return partitions;
  }

  /**
   * Returns whether the table already had rows, staged or live, of a chunk with the same digest.
   */
  public boolean isDuplicate() {
    return duplicate;
  }

  @Override
  public String toString() {
    return "staged %d row%s in %d partition%s%s"
        .formatted(
            rows,
            rows == 1 ? "" : "s",
            partitions,
            partitions == 1 ? "" : "s",
            duplicate ? "; the same chunk was inserted before" : "");
  }
}
