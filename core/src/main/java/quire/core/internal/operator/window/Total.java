package quire.core.internal.operator.window;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Named;

/**
 * What a stretch of values comes to. Totals are only ever merged, so none remembers a value that
 * has left.
 */
abstract class Total {
  /** How many values there are. With none, the rest of the state is that of a new total. */
  long count;

  /** Makes this the total of no values. */
  abstract void clear();

  /** Makes this the total of one slot of a reader, which is not null. */
  abstract void set(ColumnReader row, int i);

  /** Makes this the total of two of its own class, in order. Either may be this. */
  abstract void merge(Total a, Total b);

  /** Sets a slot to the result, of at least one value. */
  abstract void emit(Batch out, int i);

  /** Only counts. */
  static final class Count extends Total {
    @Override
    void clear() {
      count = 0;
    }

    @Override
    void set(ColumnReader row, int i) {
      count = 1;
    }

    @Override
    void merge(Total a, Total b) {
      count = a.count + b.count;
    }

    @Override
    void emit(Batch out, int i) {
      out.values[i] = count;
    }
  }

  /** Sums doubles, and beside the sum the errors of its roundings. */
  static final class RealSum extends Total {
    private final boolean mean;
    private double sum;
    private double error;

    RealSum(boolean mean) {
      this.mean = mean;
    }

    @Override
    void clear() {
      count = 0;
      sum = 0;
      error = 0;
    }

    @Override
    void set(ColumnReader row, int i) {
      Batch values = row.batch;
      count = 1;
      sum = values.real(i);
      error = 0;
    }

    @Override
    void merge(Total first, Total second) {
      RealSum a = (RealSum) first;
      RealSum b = (RealSum) second;
      double both = a.sum + b.sum;
      double taken = both - a.sum;
      error = a.error + b.error + ((a.sum - (both - taken)) + (b.sum - taken));
      sum = both;
      count = a.count + b.count;
    }

    @Override
    void emit(Batch out, int i) {
      double total = Double.isFinite(sum) ? sum + error : sum;
      out.values[i] = Slots.bits(mean ? total / count : total);
    }
  }

  /**
   * Sums integers or decimals in 192 bits, so that only a result that does not fit is an overflow.
   */
  static final class ExactSum extends Total {
    // A double holds every whole number below this.
    private static final long EXACT = 1L << 53;

    private final Named column;
    private final DataType type;
    private final boolean wide;
    private long low;
    private long middle;
    private long high;

    /** Creates a sum of an exact type, or a mean if the type is DOUBLE. */
    ExactSum(Named column, DataType type) {
      this.column = column;
      this.type = type;
      wide = Slots.isText(column.type());
    }

    @Override
    void clear() {
      count = 0;
      low = 0;
      middle = 0;
      high = 0;
    }

    @Override
    void set(ColumnReader row, int i) {
      Batch values = row.batch;
      count = 1;
      low = wide ? word(values, i, 1) : values.values[i];
      middle = wide ? word(values, i, 0) : low >> 63;
      high = middle >> 63;
    }

    @Override
    void merge(Total first, Total second) {
      ExactSum a = (ExactSum) first;
      ExactSum b = (ExactSum) second;
      long lows = a.low + b.low;
      long middles = a.middle + b.middle + carry(a.low, b.low, lows);
      high = a.high + b.high + carry(a.middle, b.middle, middles);
      middle = middles;
      low = lows;
      count = a.count + b.count;
    }

    private static long carry(long a, long b, long sum) {
      return ((a & b) | ((a | b) & ~sum)) >>> 63;
    }

    @Override
    void emit(Batch out, int i) {
      boolean small = middle == low >> 63 && high == middle;
      int scale = column.type().scale();
      if (small && scale == 0 && !Slots.isText(type)) {
        out.values[i] = type.isFloating() ? Slots.bits((double) low / count) : low;
        return;
      }
      // Any long has fewer digits than the widest decimal.
      if (small && Slots.isText(type)) {
        out.setWide(i, middle, low);
        return;
      }
      if (small
          && type.isFloating()
          && scale <= Slots.NARROW_DIGITS
          && low > -EXACT
          && low < EXACT) {
        out.values[i] = Slots.bits(low / (double) Slots.powerOfTen(scale) / count);
        return;
      }
      BigDecimal total =
          small
              ? BigDecimal.valueOf(low, scale)
              : new BigDecimal(
                  new BigInteger(
                      ByteBuffer.allocate(24).putLong(high).putLong(middle).putLong(low).array()),
                  scale);
      if (type.isFloating()) {
        out.values[i] = Slots.bits(total.doubleValue() / count);
      } else if (!Values.trySet(type, out, i, total)) {
        throw new QuireException(
            type
                + " overflow in a running sum of '"
                + column.name()
                + "', which is "
                + Texts.of(total)
                + "; cast the column to a wider type");
      }
    }
  }

  /** The least or greatest value of any type but STRING and BINARY. NaN wins. */
  static final class Extreme extends Total {
    private final boolean wide;
    private final boolean floating;
    private final long flip;
    private long key;
    private long rest;

    Extreme(DataType type, boolean greatest) {
      wide = Slots.isText(type);
      floating = type.isFloating();
      flip = greatest ? 0 : -1;
    }

    @Override
    void clear() {
      count = 0;
    }

    @Override
    void set(ColumnReader row, int i) {
      Batch values = row.batch;
      count = 1;
      rest = wide ? word(values, i, 1) : values.values[i];
      key = (wide ? word(values, i, 0) : floating ? Slots.orderKey(rest) : rest) ^ flip;
      if (floating && Double.isNaN(values.real(i))) {
        key = Long.MAX_VALUE;
      }
    }

    @Override
    void merge(Total first, Total second) {
      Extreme a = (Extreme) first;
      Extreme b = (Extreme) second;
      boolean beats =
          b.key > a.key
              || (b.key == a.key && Long.compareUnsigned(b.rest ^ flip, a.rest ^ flip) > 0);
      Extreme best = a.count == 0 || (b.count > 0 && beats) ? b : a;
      key = best.key;
      rest = best.rest;
      count = a.count + b.count;
    }

    @Override
    void emit(Batch out, int i) {
      if (wide) {
        out.setText(
            i, ByteBuffer.allocate(16).putLong(key ^ flip ^ Long.MIN_VALUE).putLong(rest).array());
      } else {
        out.values[i] = rest;
      }
    }
  }

  /** Returns the high (0) or low (1) half of a wide decimal's unscaled value. */
  private static long word(Batch values, int i, int half) {
    long word =
        ByteBuffer.wrap(values.dictionary.bytes())
            .getLong(values.dictionary.start(values.code(i)) + 8 * half);
    return half == 0 ? word ^ Long.MIN_VALUE : word;
  }
}
