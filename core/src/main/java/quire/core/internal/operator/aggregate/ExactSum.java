package quire.core.internal.operator.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Named;

/** Sums integers and decimals without rounding. Only a total that does not fit is an overflow. */
final class ExactSum extends Accumulator {
  private final Named column;
  private final DataType type;
  private final long[] sums;
  // What the longs could not hold. It is rarely needed, and so made on demand.
  private @Nullable BigInteger[] excess = new BigInteger[0];

  private ExactSum(Named column, DataType type, int groups) {
    this.column = column;
    this.type = type;
    sums = new long[groups];
  }

  /** Returns the sum in an exact type of the column's scale, or as the nearest DOUBLE. */
  static Statistic of(Named column, DataType type) {
    return new Statistic(
        "sum " + type,
        type,
        Slots.isText(column.type()) ? 96 : 12,
        groups -> new ExactSum(column, type, groups),
        column.vector());
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] values = in[0].values;
    if (Slots.isText(column.type())) {
      for (int i = 0; i < count; i++) {
        spill((int) ids[i], Slots.wideValue(in[0].dictionary, (int) values[i]));
      }
      return;
    }
    if (sums.length == 1 && column.type().precision() <= DataType.INT.precision()) {
      // A batch of such narrow values cannot overflow, so a lone group is summed in a register.
      long sum = 0;
      for (int i = 0; i < count; i++) {
        sum += values[i];
      }
      add(0, sum);
      return;
    }
    for (int i = 0; i < count; i++) {
      add((int) ids[i], values[i]);
    }
  }

  private void add(int group, long value) {
    long old = sums[group];
    long sum = old + value;
    if (((old ^ sum) & (value ^ sum)) < 0) {
      spill(group, BigInteger.valueOf(old));
      sum = value;
    }
    sums[group] = sum;
  }

  private void spill(int group, BigInteger amount) {
    if (excess.length == 0) {
      excess = new BigInteger[sums.length];
    }
    BigInteger old = excess[group];
    excess[group] = old == null ? amount : old.add(amount);
  }

  @Override
  void merge(Accumulator later) {
    ExactSum other = (ExactSum) later;
    for (int group = 0; group < sums.length; group++) {
      add(group, other.sums[group]);
    }
    for (int group = 0; group < other.excess.length; group++) {
      BigInteger amount = other.excess[group];
      if (amount != null) {
        spill(group, amount);
      }
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    BigInteger more = excess.length == 0 ? null : excess[result];
    int scale = column.type().scale();
    if (more == null && scale == 0 && !Slots.isText(type)) {
      out.values[i] = type.isFloating() ? Slots.bits((double) sums[result]) : sums[result];
      return;
    }
    BigInteger unscaled = BigInteger.valueOf(sums[result]);
    BigDecimal total = new BigDecimal(more == null ? unscaled : unscaled.add(more), scale);
    if (type.isFloating()) {
      out.values[i] = Slots.bits(total.doubleValue());
    } else if (!Values.trySet(type, out, i, total)) {
      throw new QuireException(
          type
              + " overflow in the sum of '"
              + column.name()
              + "', which is "
              + Texts.of(total)
              + "; cast the column to a wider type");
    }
  }
}
