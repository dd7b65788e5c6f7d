package quire.core.internal.function.scalar;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * The comparisons, in the order that sorting uses: the zeros are equal, and NaN equals itself and
 * is above every number. Each can tell from the bounds of a zone that it is false throughout.
 */
public enum Comparison {
  EQ(0b010),
  NE(0b101),
  LT(0b001),
  LE(0b011),
  GT(0b100),
  GE(0b110);

  private static final int BELOW = 0b001;
  private static final int EQUAL = 0b010;
  private static final int ABOVE = 0b100;
  private static final int MOST_SEARCHED = 1 << 12;
  private final int accepted;

  Comparison(int accepted) {
    this.accepted = accepted;
  }

  /** Compares two columns. Numbers of different types are compared exactly. */
  public Vector of(Named a, Named b) {
    Named left = adapt(a, b);
    Named right = adapt(b, left);
    DataType x = left.type();
    DataType y = right.type();
    if (x.isNumeric() && y.isNumeric() && Types.widen(x, y).isEmpty()) {
      boolean real = x.isFloating() || y.isFloating();
      if (!real || x.isInteger() || y.isInteger()) {
        return new Kernel(
            DataType.BOOL, (in, out) -> mixed(x, y, in, out), left.vector(), right.vector());
      }
    }
    List<Vector> both =
        x.equals(DataType.DATE) && TypeKind.of(y) == TypeKind.DATETIME
            ? List.of(Casts.exact(left, y), right.vector())
            : y.equals(DataType.DATE) && TypeKind.of(x) == TypeKind.DATETIME
                ? List.of(left.vector(), Casts.exact(right, x))
                : Operands.unify("compare", List.of(left, right));
    return of(both.get(0), both.get(1));
  }

  /** Compares two vectors of one type. */
  public Vector of(Vector a, Vector b) {
    return new Compare(a, View.behind(b) instanceof Constant constant ? constant : b);
  }

  /**
   * Returns the one value of a column's type that equals a literal, if there is one.
   *
   * @throws QuireException if the two cannot be compared
   */
  public static Optional<Vector> onlyEqual(Named literal, Named column) {
    EQ.of(column, literal);
    Named adapted = adapt(literal, column);
    // A decimal is compared with a floating column as its nearest double.
    if (column.type().isFloating() && TypeKind.of(adapted.type()) == TypeKind.DECIMAL) {
      return Optional.of(Casts.toDouble(adapted.vector()));
    }
    return Optional.of(adapted.vector()).filter(value -> value.type().equals(column.type()));
  }

  /** Gives a literal the type of the other side where it can, so that zones still apply. */
  static Named adapt(Named literal, Named other) {
    if (other.type().isInteger()
        && literal.vector() instanceof Constant constant
        && constant.value() instanceof Double real
        && Math.abs(real) < 0x1p62
        && real == Math.rint(real)) {
      return adapt(literal.with(Constant.of(real.longValue())), other);
    }
    return Operands.literalAs(literal, other.type()).map(literal::with).orElse(literal);
  }

  private int holds(int order) {
    return (accepted >> (Integer.signum(order) + 1)) & 1;
  }

  private void mixed(DataType x, DataType y, Batch[] in, Batch out) {
    for (int i = 0; i < out.size; i++) {
      if (out.isNull(i)) {
        continue;
      }
      if (x.isFloating()) {
        out.values[i] = holds(-order(in[1].values[i], in[0].real(i)));
      } else if (y.isFloating()) {
        out.values[i] = holds(order(in[0].values[i], in[1].real(i)));
      } else {
        out.values[i] = holds(Values.decimal(x, in[0], i).compareTo(Values.decimal(y, in[1], i)));
      }
    }
  }

  private static int order(long whole, double real) {
    if (Double.isNaN(real) || real >= 0x1p63) {
      return -1;
    }
    return (double) whole != real
        ? Double.compare((double) whole, real)
        : Long.compare(whole, (long) real);
  }

  private static void below(long[] a, long[] b, long invert, Batch out) {
    long[] truth = out.values;
    for (int i = 0, count = out.size; i < count; i++) {
      truth[i] = Slots.less(a[i], b[i]) ^ invert;
    }
  }

  private static void differ(long[] a, long[] b, long invert, Batch out) {
    long[] truth = out.values;
    for (int i = 0, count = out.size; i < count; i++) {
      long bits = a[i] ^ b[i];
      truth[i] = ((bits | -bits) >>> 63) ^ invert;
    }
  }

  private static boolean mayBeBelow(byte @Nullable [] low, byte @Nullable [] high, int slack) {
    return low == null || high == null || Arrays.compareUnsigned(low, high) < slack;
  }

  private final class Compare extends Vector implements SlotRange.Test {
    private final Vector a;
    private final Vector b;
    private final Vector leftKeys;
    private final Vector rightKeys;
    private final boolean text;
    private final @Nullable SlotRange interval;
    private final Once<Optional<SlotRange>> code = new Once<>(this::code);
    private final Once<Zone> summary;

    Compare(Vector a, Vector b) {
      super(DataType.BOOL, a, b);
      this.a = a;
      this.b = b;
      leftKeys = OrderKeys.of(a);
      rightKeys = OrderKeys.of(b);
      text = Slots.isText(a.type());
      summary = new Once<>(() -> Zone.of(a.summary().nulls() || b.summary().nulls(), 0, 1));
      interval =
          !text
                  && accepted != (BELOW | ABOVE)
                  && rightKeys instanceof Constant bound
                  && bound.value() != null
              ? interval(bound.batch().values[0])
              : null;
    }

    private @Nullable SlotRange interval(long bound) {
      long step = (accepted & EQUAL) == 0 ? 1 : 0;
      return bound == Long.MIN_VALUE || bound == Long.MAX_VALUE
          ? null
          : new SlotRange(
              leftKeys,
              (accepted & BELOW) == 0 ? bound + step : Long.MIN_VALUE,
              (accepted & ABOVE) == 0 ? bound - step : Long.MAX_VALUE);
    }

    @Override
    public @Nullable SlotRange interval() {
      return interval;
    }

    @Override
    public int select(Scan scan, int[] slots) {
      SlotRange range = interval != null ? interval : code.get().orElse(null);
      return range == null ? super.select(scan, slots) : range.select(scan, slots);
    }

    /** Text that is all in one small dictionary equals a constant just where it has one code. */
    private Optional<SlotRange> code() {
      if (accepted == EQUAL
          && a.type().equals(DataType.STRING)
          && b instanceof Constant wanted
          && wanted.value() != null) {
        Dictionary entries = a.dictionary();
        for (int i = 0; entries != null && i < Math.min(entries.size(), MOST_SEARCHED); i++) {
          if (entries.compare(i, wanted.batch().dictionary, wanted.batch().code(0)) == 0) {
            return Optional.of(new SlotRange(a, i, i));
          }
        }
      }
      return Optional.empty();
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      Batch x = scan.read(leftKeys);
      Batch y = scan.read(rightKeys);
      out.addNulls(x);
      out.addNulls(y);
      if (text) {
        IntUnaryOperator truth =
            i ->
                out.isNull(i) ? 0 : holds(x.dictionary.compare(x.code(i), y.dictionary, y.code(i)));
        if (b instanceof Constant) {
          scan.state(this, EntryCache.class, EntryCache::new).map(x, out.values, truth);
        } else {
          for (int i = 0; i < out.size; i++) {
            out.values[i] = truth.applyAsInt(i);
          }
        }
        return out;
      }
      long invert = (accepted & EQUAL) >> 1;
      switch (Comparison.this) {
        case LT, GE -> below(x.values, y.values, invert, out);
        case GT, LE -> below(y.values, x.values, invert, out);
        default -> differ(x.values, y.values, invert, out);
      }
      return out;
    }

    @Override
    public Zone zone(int row, boolean open) {
      if (a.type().isNested()
          || (a.type().equals(DataType.BOOL)
              && !(a instanceof Constant || b instanceof Constant))) {
        return Zone.UNKNOWN;
      }
      Zone x = a.zone(row, open);
      Zone y = b.zone(row, open);
      int end = Math.min(x.end(), y.end());
      if (!x.values() || !y.values()) {
        return Zone.empty(true).endingAt(end);
      }
      int possible = 0;
      if (text ? mayBeBelow(x.lower(), y.upper(), 0) : x.min() < y.max()) {
        possible |= BELOW;
      }
      if (text ? mayBeBelow(y.lower(), x.upper(), 0) : y.min() < x.max()) {
        possible |= ABOVE;
      }
      boolean overlap =
          text
              ? mayBeBelow(x.lower(), y.upper(), 1) && mayBeBelow(y.lower(), x.upper(), 1)
              : x.min() <= y.max() && y.min() <= x.max();
      if (overlap && (Comparison.this != EQ || (mayHold(x, b) && mayHold(y, a)))) {
        possible |= EQUAL;
      }
      long most = (possible & accepted) == 0 ? 0 : 1;
      long least = (possible & ~accepted) == 0 ? most : 0;
      return Zone.of(x.nulls() || y.nulls(), least, most).endingAt(end);
    }

    private boolean mayHold(Zone zone, Vector other) {
      Zone.Members members = zone.members();
      return members == null
          || !(other instanceof Constant constant)
          || members.mayContain(constant.batch(), 0);
    }

    @Override
    public Zone summary() {
      return summary.get();
    }
  }
}
