package quire.core.internal.vector;

import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;

/** Numbers that are known to lie in a range, which lets grouping and sorting pack them. */
public final class Bounded extends Vector {
  private final Vector source;
  private final Zone summary;

  /** Describes numbers from 0 to {@code count} (exclusive). */
  public Bounded(Vector source, long count, boolean nulls) {
    super(DataType.LONG, source);
    this.source = source;
    summary = Zone.of(nulls, 0, Math.max(0, count - 1));
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return scan.read(source);
  }

  @Override
  public Zone summary() {
    return summary;
  }
}
