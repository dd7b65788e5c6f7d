package quire.core.internal.vector;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;

/** Consecutive numbers: the row number plus an offset. As an index, it slices. */
public final class Sequence extends Vector {
  /** The row numbers themselves. */
  public static final Sequence ROWS = new Sequence(Extent.of(0));

  private final Extent offset;

  public Sequence(Extent offset) {
    super(DataType.LONG);
    this.offset = offset;
  }

  int offset() {
    return offset.size();
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    long first = offset();
    for (int i = 0; i < out.size; i++) {
      out.values[i] = first + scan.row(i);
    }
    return out;
  }

  @Override
  public Zone summary() {
    return Zone.UNKNOWN.withNulls(false);
  }

  @Override
  public boolean isAtHand() {
    return offset.isKnown();
  }

  /** Returns the numbers of the rows, counted from one that may lie past the greatest int. */
  public static Vector from(long first) {
    if (first == 0) {
      return ROWS;
    }
    return new View(Kernel.ofLongs(DataType.LONG, ROWS, row -> first + row)) {
      @Override
      public Zone zone(int row, boolean open) {
        int end = (int) Math.min(Integer.MAX_VALUE, (long) row + Tuning.block());
        return Zone.of(false, first + row, first + end - 1).endingAt(end);
      }
    };
  }
}
