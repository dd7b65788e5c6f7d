package quire.core.internal.function.scalar;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * One of two vectors of a type, row by row. A side is read only at the rows that take it, so it may
 * fail at the others.
 */
public final class Choice extends Vector {
  private final Vector condition;
  private final Vector yes;
  private final Vector no;
  private final Once<Zone> summary;

  /** Takes {@code yes} where the condition is true, and {@code no} where it is false or null. */
  public Choice(Vector condition, Vector yes, Vector no) {
    super(yes.type(), condition, yes, no);
    this.condition = condition;
    this.yes = yes;
    this.no = no;
    summary = new Once<>(() -> yes.summary().union(no.summary()));
  }

  /** Returns the first vector where it is not null, and the second elsewhere. */
  public static Vector coalesce(Vector first, Vector second) {
    return new Choice(Logic.isNull(first, false), first, second);
  }

  /** Returns the values where the condition is true, and null elsewhere. */
  public static Vector where(Vector condition, Vector values) {
    return new Choice(condition, values, new Constant(values.type(), null));
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    Batch test = scan.read(condition);
    long[] truth = scan.state(this, Batch.class, Batch::new).reset(out.size).values;
    long taken = 0;
    for (int i = 0; i < out.size; i++) {
      truth[i] = test.values[i] & (test.isNull(i) ? 0 : 1);
      taken += truth[i];
    }
    if (taken == 0 || taken == out.size) {
      return scan.read(taken == 0 ? no : yes);
    }
    out.dictionary = Objects.requireNonNullElse(dictionary(), Dictionary.NONE);
    take(scan, yes, truth, 1, out);
    take(scan, no, truth, 0, out);
    return out;
  }

  @SuppressWarnings("ShortCircuitBoolean")
  private void take(Scan scan, Vector side, long[] truth, long wanted, Batch out) {
    if (side instanceof Constant constant && constant.value() == null) {
      boolean[] mine = out.mask();
      for (int i = 0, count = out.size; i < count; i++) {
        mine[i] |= (truth[i] ^ wanted) == 0;
      }
      return;
    }
    Batch all;
    try {
      // Reading every row is quicker, and shares work with the other columns of the scan.
      all = scan.read(side);
    } catch (RuntimeException e) {
      int[] slots = IntStream.range(0, out.size).filter(i -> truth[i] == wanted).toArray();
      Batch some = scan.at(slots, slots.length).read(side);
      for (int i = 0; i < slots.length; i++) {
        out.copy(slots[i], some, i);
      }
      return;
    }
    if (all.dictionary == out.dictionary) {
      long[] from = all.values;
      long[] to = out.values;
      // Masks, since a branch on the condition is often mispredicted.
      for (int i = 0, count = out.size; i < count; i++) {
        to[i] ^= (to[i] ^ from[i]) & ((truth[i] ^ wanted) - 1);
      }
      if (all.hasNulls) {
        boolean[] theirs = all.nulls;
        boolean[] mine = out.mask();
        for (int i = 0, count = out.size; i < count; i++) {
          // Not a short circuit, which would be a branch again.
          boolean taken = (truth[i] ^ wanted) == 0;
          mine[i] |= taken & theirs[i];
        }
      }
      return;
    }
    for (int i = 0; i < out.size; i++) {
      if (truth[i] == wanted) {
        out.copy(i, all, i);
      }
    }
  }

  @Override
  public Zone summary() {
    return summary.get();
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return no instanceof Constant constant && constant.value() == null ? yes.dictionary() : null;
  }
}
