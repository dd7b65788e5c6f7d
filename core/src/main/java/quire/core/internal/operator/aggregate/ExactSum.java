package quire.core.internal.operator.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Decimals;
import quire.core.internal.function.scalar.Int128;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** Sums integers and decimals without rounding. Only a total that does not fit is an overflow. */
final class ExactSum extends Accumulator {
  private final Named column;
  private final DataType type;
  private final long[] sums;
  private final Int128 total = new Int128();
  // What the longs could not hold, in two more for each group, and what those could not. They are
  // rarely needed, and so made on demand.
  private long[] excess = new long[0];
  private @Nullable BigInteger[] beyond = new BigInteger[0];

  private ExactSum(Named column, DataType type, int groups) {
    this.column = column;
    this.type = type;
    sums = new long[groups];
  }

  /**
   * Returns the sum in an exact type of the column's scale, as the nearest DOUBLE, or unscaled as a
   * LONG.
   */
  static Statistic of(Named column, DataType type) {
    return new Statistic(
        "sum " + type,
        type,
        Slots.isText(column.type()) ? 24 : 12,
        1,
        List.of(column.vector()),
        Decimals::compact,
        groups -> new ExactSum(column, type, groups));
  }

  /** Returns whether the bounds of some values show that every sum of them fits in a long. */
  static boolean fitsLong(Vector values, int rows) {
    Zone all = Slots.isText(values.type()) ? Zone.UNKNOWN : values.summary();
    long most = Long.MAX_VALUE / Math.max(2, rows);
    return all.max() <= most && all.min() >= -most;
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] values = in[0].values;
    if (!Decimals.areLongs(in[0])) {
      for (int i = 0; i < count; i++) {
        int code = (int) values[i];
        spill((int) ids[i], Slots.high(in[0].dictionary, code), Slots.low(in[0].dictionary, code));
      }
    } else if (sums.length == 1) {
      // A lone group is summed in registers, in halves that a batch cannot overflow.
      long wrapped = 0;
      long upper = 0;
      for (int i = 0; i < count; i++) {
        wrapped += values[i];
        upper += values[i] >> 32;
      }
      spill(0, upper >> 32, upper << 32);
      add(0, wrapped - (upper << 32));
    } else {
      for (int i = 0; i < count; i++) {
        add((int) ids[i], values[i]);
      }
    }
  }

  private void add(int group, long value) {
    long old = sums[group];
    long sum = old + value;
    if (((old ^ sum) & (value ^ sum)) < 0) {
      spill(group, old >> 63, old);
      sum = value;
    }
    sums[group] = sum;
  }

  private void spill(int group, long high, long low) {
    if (excess.length == 0) {
      excess = new long[2 * sums.length];
    }
    if (!total.set(excess[2 * group], excess[2 * group + 1]).add(high, low)) {
      spill(group, total.toBigInteger());
      total.set(high, low);
    }
    excess[2 * group] = total.high();
    excess[2 * group + 1] = total.low();
  }

  private void spill(int group, BigInteger amount) {
    if (beyond.length == 0) {
      beyond = new BigInteger[sums.length];
    }
    BigInteger old = beyond[group];
    beyond[group] = old == null ? amount : old.add(amount);
  }

  @Override
  void merge(Accumulator later) {
    ExactSum other = (ExactSum) later;
    for (int group = 0; group < sums.length; group++) {
      add(group, other.sums[group]);
    }
    for (int at = 0; at < other.excess.length; at += 2) {
      spill(at / 2, other.excess[at], other.excess[at + 1]);
    }
    for (int group = 0; group < other.beyond.length; group++) {
      BigInteger amount = other.beyond[group];
      if (amount != null) {
        spill(group, amount);
      }
    }
  }

  @Override
  void emit(int first, Batch out) {
    if (type.isInteger() && excess.length == 0 && beyond.length == 0) {
      System.arraycopy(sums, first, out.values, 0, out.size);
    } else {
      super.emit(first, out);
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    long sum = sums[result];
    total.set(sum >> 63, sum);
    if (excess.length > 0) {
      spill(result, sum >> 63, sum);
      sums[result] = 0;
    }
    BigInteger more = beyond.length == 0 ? null : beyond[result];
    int scale = column.type().scale();
    boolean oneLong = more == null && total.high() == total.low() >> 63;
    if (more == null && Slots.isText(type) && total.fits(type.precision())) {
      out.setWide(i, total.high(), total.low());
    } else if (oneLong && type.isInteger()) {
      out.values[i] = total.low();
    } else if (oneLong
        && type.isFloating()
        && scale <= Slots.NARROW_DIGITS
        && (scale == 0 || (total.low() + (1L << 53)) >>> 54 == 0)) {
      out.values[i] = Slots.bits((double) total.low() / (double) Slots.powerOfTen(scale));
    } else {
      emit(
          new BigDecimal(
              more == null ? total.toBigInteger() : total.toBigInteger().add(more), scale),
          out,
          i);
    }
  }

  private void emit(BigDecimal sum, Batch out, int i) {
    if (type.isFloating()) {
      out.values[i] = Slots.bits(sum.doubleValue());
    } else if (!Values.trySet(type, out, i, sum)) {
      throw new QuireException(
          type
              + " overflow in the sum of '"
              + column.name()
              + "', which is "
              + Texts.of(sum)
              + "; cast the column to a wider type");
    }
  }
}
