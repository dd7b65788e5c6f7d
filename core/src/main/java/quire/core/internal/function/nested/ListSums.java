package quire.core.internal.function.nested;

import java.math.BigDecimal;
import java.math.MathContext;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Types;
import quire.core.internal.data.Values;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Vector;

/** The sum of each list, with the types and the care of the aggregate: exact, or compensated. */
final class ListSums {
  private ListSums() {}

  /** Returns the sums, or the means. Both skip nulls, and are null where nothing else is left. */
  static Vector of(Named list, boolean mean) {
    DataType from = list.type().element();
    Types.require(
        list.field(), from.isNumeric() || from.equals(DataType.BOOL), "a list of numbers");
    boolean decimal = TypeKind.of(from) == TypeKind.DECIMAL;
    DataType type =
        mean || from.isFloating()
            ? DataType.DOUBLE
            : decimal ? DataType.decimal(DataType.MAX_PRECISION, from.scale()) : DataType.LONG;
    ListKernel.Loop loop =
        (in, none, out) -> {
          for (int i = 0; i < out.size; i++) {
            int start = in.offsets[i];
            int end = in.offsets[i + 1];
            int count = end - start;
            for (int at = start; in.values.hasNulls && at < end; at++) {
              count -= in.values.nulls[at] ? 1 : 0;
            }
            if (count == 0) {
              out.setNull(i);
            } else if (from.isFloating()) {
              out.values[i] = Slots.bits(reals(in.values, start, end) / (mean ? count : 1));
            } else if (!decimal && longs(in.values, start, end, out, i)) {
              out.values[i] = mean ? Slots.bits((double) out.values[i] / count) : out.values[i];
            } else if (mean) {
              out.values[i] =
                  Slots.bits(
                      exact(from, in.values, start, end)
                          .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                          .doubleValue());
            } else if (!Values.trySet(type, out, i, exact(from, in.values, start, end))) {
              throw new QuireException(
                  "The sum of a list in '" + list.name() + "' overflows " + type);
            }
          }
        };
    return ListKernel.of(
        type,
        loop,
        !type.isFloating() && from.precision() > DataType.INT.precision(),
        list.vector());
  }

  private static double reals(Batch values, int start, int end) {
    double sum = 0;
    double lost = 0;
    for (int at = start; at < end; at++) {
      double next = values.isNull(at) ? 0 : values.real(at);
      double total = sum + next;
      double part = total - sum;
      lost += (sum - (total - part)) + (next - part);
      sum = total;
    }
    return Double.isFinite(sum) ? sum + lost : sum;
  }

  /** Sets a slot to a sum, and returns whether that never overflowed on the way. */
  private static boolean longs(Batch values, int start, int end, Batch out, int i) {
    long sum = 0;
    long overflow = 0;
    for (int at = start; at < end; at++) {
      long next = values.isNull(at) ? 0 : values.values[at];
      long total = sum + next;
      overflow |= (sum ^ total) & (next ^ total);
      sum = total;
    }
    out.values[i] = sum;
    return overflow >= 0;
  }

  private static BigDecimal exact(DataType type, Batch values, int start, int end) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int at = start; at < end; at++) {
      sum = values.isNull(at) ? sum : sum.add(Values.decimal(type, values, at));
    }
    return sum;
  }
}
