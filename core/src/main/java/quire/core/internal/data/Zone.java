package quire.core.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;

/**
 * What is known about a stretch of a column without reading it. Every claim may be wider than the
 * truth, and none narrower. A BOOL zone that cannot be true lets a filter skip the stretch.
 *
 * @param end the row after the stretch, which may lie past the end of the column
 * @param nulls whether there may be a null
 * @param values whether there may be a value that is not null
 * @param min a lower bound of the slots, or of their order keys if they are floating
 * @param max the upper bound to match
 * @param lower a lower bound of text, if one is known
 * @param upper an upper bound of text, if one is known
 * @param members a test for single values, such as a bloom filter, if there is one
 */
public record Zone(
    int end,
    boolean nulls,
    boolean values,
    long min,
    long max,
    byte @Nullable [] lower,
    byte @Nullable [] upper,
    @Nullable Members members) {
  public static final Zone UNKNOWN = of(true, Long.MIN_VALUE, Long.MAX_VALUE);

  /** The zone of no rows. */
  public static final Zone EMPTY = empty(false);

  /** Tells whether a value may be in a zone. */
  @FunctionalInterface
  public interface Members {
    /**
     * Returns false only if value {@code i} of the batch, which has the column's type, is absent.
     */
    boolean mayContain(Batch batch, int i);
  }

  /** Returns an endless zone with these bounds. */
  public static Zone of(boolean nulls, long min, long max) {
    return new Zone(Integer.MAX_VALUE, nulls, true, min, max, null, null, null);
  }

  /** Returns an endless zone of text with these bounds. */
  public static Zone ofText(boolean nulls, byte @Nullable [] lower, byte @Nullable [] upper) {
    return new Zone(
        Integer.MAX_VALUE, nulls, true, Long.MIN_VALUE, Long.MAX_VALUE, lower, upper, null);
  }

  /** Returns an endless zone with no values. */
  public static Zone empty(boolean nulls) {
    return new Zone(Integer.MAX_VALUE, nulls, false, 0, 0, null, null, null);
  }

  /** Returns the exact, endless zone of the values in a batch. */
  public static Zone of(DataType type, Batch batch) {
    boolean text = Slots.isText(type);
    boolean floating = type.isFloating();
    if (!text && !batch.hasNulls && batch.size > 0) {
      return floating ? ofReals(batch.values, batch.size) : ofLongs(batch.values, batch.size);
    }
    int present = 0;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        continue;
      }
      long key = floating ? Slots.orderKey(batch.values[i]) : batch.values[i];
      if (!text) {
        min = Math.min(min, key);
        max = Math.max(max, key);
      } else if (present == 0) {
        min = key;
        max = key;
      } else if (batch.dictionary.compare((int) key, batch.dictionary, (int) min) < 0) {
        min = key;
      } else if (batch.dictionary.compare((int) key, batch.dictionary, (int) max) > 0) {
        max = key;
      }
      present++;
    }
    boolean nulls = present < batch.size;
    if (present == 0) {
      return empty(nulls);
    }
    return text
        ? ofText(nulls, batch.dictionary.copy((int) min), batch.dictionary.copy((int) max))
        : of(nulls, min, max);
  }

  /** Returns the exact, endless zone of at least one slot, none of them null. */
  private static Zone ofLongs(long[] slots, int count) {
    long min = slots[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      if (slots[i] < min) {
        min = slots[i];
      } else if (slots[i] > max) {
        max = slots[i];
      }
    }
    return of(false, min, max);
  }

  /** As {@link #ofLongs}, for doubles. */
  static Zone ofReals(long[] slots, int count) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    boolean nan = false;
    for (int i = 0; i < count; i++) {
      double value = Slots.real(slots[i]);
      if (!(value >= min && value <= max)) {
        min = value < min ? value : min;
        max = value > max ? value : max;
        nan |= Double.isNaN(value);
      }
    }
    return of(
        false,
        Slots.orderKey(Slots.bits(min > max ? Double.NaN : min)),
        Slots.orderKey(Slots.bits(nan ? Double.NaN : max)));
  }

  /** Returns whether {@link #min} and {@link #max} say anything. */
  public boolean isBounded() {
    return min != Long.MIN_VALUE || max != Long.MAX_VALUE;
  }

  /** Returns whether a BOOL in this zone may be true. */
  public boolean mayBeTrue() {
    return values && max > 0;
  }

  /** Returns whether a BOOL in this zone may be false. */
  public boolean mayBeFalse() {
    return values && min <= 0;
  }

  public Zone endingAt(int row) {
    return new Zone(row, nulls, values, min, max, lower, upper, members);
  }

  public Zone withNulls(boolean mayBeNull) {
    return new Zone(end, mayBeNull, values, min, max, lower, upper, members);
  }

  public Zone withMembers(@Nullable Members test) {
    return new Zone(end, nulls, values, min, max, lower, upper, test);
  }

  /** Returns an endless zone that covers the values of both. */
  public Zone union(Zone other) {
    Zone a = values ? this : other;
    Zone b = other.values ? other : this;
    byte[] low =
        a.lower == null || b.lower == null
            ? null
            : Arrays.compareUnsigned(a.lower, b.lower) < 0 ? a.lower : b.lower;
    byte[] high =
        a.upper == null || b.upper == null
            ? null
            : Arrays.compareUnsigned(a.upper, b.upper) > 0 ? a.upper : b.upper;
    return new Zone(
        Integer.MAX_VALUE,
        nulls || other.nulls,
        a.values,
        Math.min(a.min, b.min),
        Math.max(a.max, b.max),
        low,
        high,
        null);
  }
}
