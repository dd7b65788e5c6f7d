package quire.core.internal.vector;

import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;

/** Several keys of small ranges as one number, never null, that orders and equates as they do. */
public final class Packed extends Vector {
  private static final long MOST = 1L << 62;

  /**
   * One key.
   *
   * @param min its least slot
   * @param range how many values it may take, counting null, which comes last
   */
  public record Digit(Vector vector, long min, long max, long range, boolean descending) {
    /**
     * Returns the digit of a vector's slots or dictionary codes, if their range is small enough.
     */
    public static Optional<Digit> of(Vector vector, boolean descending) {
      DataType type = vector.type();
      Dictionary dictionary = Slots.isText(type) ? vector.dictionary() : null;
      if (type.isFloating() || (Slots.isText(type) && dictionary == null)) {
        return Optional.empty();
      }
      Zone zone = vector.summary();
      long min = dictionary != null ? 0 : Math.max(zone.min(), Slots.min(type));
      long max =
          Math.max(
              min,
              dictionary != null ? dictionary.size() - 1L : Math.min(zone.max(), Slots.max(type)));
      return Long.compareUnsigned(max - min, MOST - 2) > 0
          ? Optional.empty()
          : Optional.of(
              new Digit(vector, min, max, max - min + (zone.nulls() ? 2 : 1), descending));
    }
  }

  private final List<Digit> digits;
  private final long range;

  /** Packs digits that {@link #fit}, the most significant first. */
  public Packed(List<Digit> digits) {
    super(DataType.LONG, digits.stream().map(Digit::vector).toArray(Vector[]::new));
    this.digits = List.copyOf(digits);
    range = range(digits);
  }

  /** Returns whether one more digit fits beside the others. */
  public static boolean fit(List<Digit> digits, Digit next) {
    return next.range <= MOST / range(digits);
  }

  private static long range(List<Digit> digits) {
    return digits.stream().mapToLong(Digit::range).reduce(1, (a, b) -> a * b);
  }

  /** Returns the number above all of these. */
  public long range() {
    return range;
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    put(digits.get(0), scan, out.values);
    for (int d = 1; d < digits.size(); d++) {
      long[] next = scan.state(this, Batch.class, Batch::new).reset(out.size).values;
      put(digits.get(d), scan, next);
      append(out.values, digits.get(d).range, next, out.size);
    }
    return out;
  }

  private static void put(Digit digit, Scan scan, long[] out) {
    Batch in = scan.read(digit.vector);
    long[] values = in.values;
    int count = in.size;
    long flip = digit.descending ? -1 : 0;
    long origin = digit.descending ? ~digit.max : digit.min;
    for (int i = 0; i < count; i++) {
      out[i] = (values[i] ^ flip) - origin;
    }
    if (in.hasNulls) {
      boolean[] nulls = in.nulls;
      long last = digit.range - 1;
      for (int i = 0; i < count; i++) {
        out[i] = nulls[i] ? last : out[i];
      }
    }
  }

  private static void append(long[] packed, long range, long[] digits, int count) {
    for (int i = 0; i < count; i++) {
      packed[i] = packed[i] * range + digits[i];
    }
  }

  @Override
  public Zone summary() {
    return Zone.of(false, 0, range - 1);
  }
}
