package quire.core.internal.operator.window;

import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Vector;

/** The place of each value in its group, from 1. Null has no place. */
public enum Ranks {
  /** Equal values share the first of their places. */
  FIRST,
  /** Equal values share a place, and the next value has the next. */
  DENSE,
  /** Equal values take their places in the order of their rows. */
  ORDINAL;

  public Vector of(Supplier<Grouping> groups, Vector values, boolean descending) {
    return Sweeps.inKeyOrder(
        groups,
        DataType.LONG,
        fingers -> {
          ColumnReader head = fingers.apply(0);
          ColumnReader next = fingers.apply(0);
          IntBinaryOperator endOfTie =
              (from, to) -> endOfTie(head, next, Slots.isText(values.type()), from, to);
          return (from, to, out) -> {
            int valued = from;
            int distinct = 0;
            for (; descending && valued < to && !head.isNull(valued); distinct++) {
              valued = endOfTie.applyAsInt(valued, to);
            }
            int start = from;
            for (int tie = 0; start < to && !head.isNull(start); tie++) {
              int end = endOfTie.applyAsInt(start, to);
              long ahead =
                  this == DENSE
                      ? (descending ? distinct - tie - 1 : tie)
                      : (descending ? valued - end : start - from);
              for (int i = 0; i < end - start; i++) {
                out.add(ahead + 1 + (this == ORDINAL ? i : 0));
              }
              start = end;
            }
            out.addNulls(to - start);
          };
        },
        OrderKeys.of(values));
  }

  private static int endOfTie(
      ColumnReader head, ColumnReader next, boolean text, int from, int to) {
    int i = head.seek(from);
    Batch first = head.batch;
    int end = from + 1;
    for (; end < to; end++) {
      int j = next.seek(end);
      Batch other = next.batch;
      if (other.isNull(j)
          || (text
              ? first.dictionary.compare(first.code(i), other.dictionary, other.code(j)) != 0
              : first.values[i] != other.values[j])) {
        break;
      }
    }
    return end;
  }
}
