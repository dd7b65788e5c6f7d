package quire.core.internal.function.scalar;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Apart;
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
    int taken = truths(test, truth);
    if (taken == 0 || taken == out.size) {
      return scan.read(taken == 0 ? no : yes);
    }
    out.dictionary = Objects.requireNonNullElse(dictionary(), Dictionary.NONE);
    Apart.run(() -> take(scan, yes, truth, 1, out));
    Apart.run(() -> take(scan, no, truth, 0, out));
    return out;
  }

  private static int truths(Batch test, long[] truth) {
    long taken = 0;
    for (int i = 0, count = test.size; i < count; i++) {
      truth[i] = test.values[i] & (test.isNull(i) ? 0 : 1);
      taken += truth[i];
    }
    return (int) taken;
  }

  private static void take(Scan scan, Vector side, long[] truth, long wanted, Batch out) {
    if (side instanceof Constant constant && constant.value() == null) {
      setNulls(truth, wanted, out.mask(), out.size);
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
    if (all.dictionary != out.dictionary) {
      copy(truth, wanted, all, out);
      return;
    }
    blend(truth, wanted, all.values, out.values, out.size);
    if (all.hasNulls) {
      blend(truth, wanted, all.nulls, out.mask(), out.size);
    }
  }

  private static void setNulls(long[] truth, long wanted, boolean[] nulls, int count) {
    for (int i = 0; i < count; i++) {
      nulls[i] |= (truth[i] ^ wanted) == 0;
    }
  }

  /** Uses masks, since a branch on the condition is often mispredicted. */
  private static void blend(long[] truth, long wanted, long[] from, long[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] ^= (to[i] ^ from[i]) & ((truth[i] ^ wanted) - 1);
    }
  }

  @SuppressWarnings("ShortCircuitBoolean") // That would be a branch again.
  private static void blend(long[] truth, long wanted, boolean[] from, boolean[] to, int count) {
    for (int i = 0; i < count; i++) {
      boolean taken = (truth[i] ^ wanted) == 0;
      to[i] |= taken & from[i];
    }
  }

  private static void copy(long[] truth, long wanted, Batch from, Batch to) {
    for (int i = 0; i < to.size; i++) {
      if (truth[i] == wanted) {
        to.copy(i, from, i);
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
