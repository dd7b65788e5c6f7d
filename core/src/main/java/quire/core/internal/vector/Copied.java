package quire.core.internal.vector;

import quire.core.internal.data.Batch;

/** A column whose slots are read from a copy. All else that is asked of it goes to the original. */
public final class Copied extends View {
  private final Vector original;
  private final Vector slots;

  public Copied(Vector original, Vector slots) {
    super(original);
    this.original = original;
    this.slots = slots;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    return scan.read(slots);
  }

  @Override
  public int depth() {
    return original.depth();
  }

  @Override
  public long pagedRows() {
    return 0;
  }

  @Override
  public boolean isAtHand() {
    return slots.isAtHand();
  }
}
