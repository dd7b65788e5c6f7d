package quire.core.internal.vector;

import quire.core.DataType;
import quire.core.internal.data.Batch;

/** Stands for a column while an operation on it is checked. It is never read. */
public final class Placeholder extends Vector {
  private final int depth;

  public Placeholder(DataType type, int depth) {
    super(type);
    this.depth = depth;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    throw new IllegalStateException("A placeholder has no values");
  }
}
