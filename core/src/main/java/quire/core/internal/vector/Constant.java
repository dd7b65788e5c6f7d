package quire.core.internal.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;

/** The same value, or null, in every row. */
public final class Constant extends Vector {
  private final Batch one = new Batch().reset(1);
  private final @Nullable Object value;
  private final Zone zone;

  /** Creates a constant of a type that can hold the value. */
  public Constant(DataType type, @Nullable Object value) {
    super(type);
    Values.set(Field.of("literal", type), one, 0, value);
    one.dictionary.share();
    this.value = Values.get(type, one, 0);
    zone = Zone.of(type, one);
  }

  /** Returns a LONG constant. */
  public static Constant of(long value) {
    return new Constant(DataType.LONG, value);
  }

  public @Nullable Object value() {
    return value;
  }

  /** Returns the value as a batch of one, which must not be changed. */
  public Batch batch() {
    return one;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    // The slots keep their values from batch to batch, so they are filled only when they are new.
    if (out.values[0] != one.values[0]) {
      Arrays.fill(out.values, one.values[0]);
    }
    out.dictionary = one.dictionary;
    if (value == null) {
      Arrays.fill(out.mask(), 0, out.size, true);
    }
    return out;
  }

  @Override
  public Zone zone(int row, boolean open) {
    return zone;
  }

  @Override
  public Zone summary() {
    return zone;
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return Slots.isText(type()) ? one.dictionary : null;
  }

  @Override
  public boolean isAtHand() {
    return true;
  }

  @Override
  public Vector ofParts(Layout all, int first, Layout some) {
    return this;
  }
}
