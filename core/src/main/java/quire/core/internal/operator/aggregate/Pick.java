package quire.core.internal.operator.aggregate;

import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/**
 * Finds the value in the row where a key is least or greatest, among the rows that have both. Keys
 * go as they sort, so NaN is the greatest.
 */
public final class Pick extends Accumulator {
  private final long flip;
  private final boolean late;
  // For each group its best key, and one more than the row of that.
  private final long[] state;

  private Pick(boolean greatest, boolean late, int groups) {
    flip = greatest ? -1 : 0;
    this.late = late;
    state = new long[2 * groups];
  }

  /** Among equal keys each takes the first row, but for {@code lastBy}. */
  public static List<AggregateFunction> all() {
    return List.of(
        function("argMin", false, false),
        function("argMax", true, false),
        function("lastBy", true, true));
  }

  private static AggregateFunction function(String name, boolean greatest, boolean late) {
    return new AggregateFunction(
        name,
        a -> {
          Vector values = a.first().vector();
          return new Aggregate(
              values.type(),
              pass -> {
                Vector rows =
                    values.summary().nulls()
                        ? Choice.where(Logic.isNull(values, false), Sequence.ROWS)
                        : Sequence.ROWS;
                return Gather.of(
                    values,
                    pass.get(
                        new Statistic(
                            name,
                            DataType.LONG,
                            16,
                            groups -> new Pick(greatest, late, groups),
                            slots(a.second(), rows, greatest, pass.grouping()),
                            rows)));
              },
              values,
              a.second().vector());
        },
        true,
        a -> false);
  }

  /** Returns keys that are no text. Of text, those that are not their group's best become null. */
  private static Vector slots(Named key, Vector rows, boolean greatest, Grouping grouping) {
    if (!Slots.isText(key.type())) {
      return OrderKeys.of(key.vector());
    }
    Named present = key.with(Choice.where(Logic.isNull(rows, false), key.vector()));
    Vector best = (greatest ? Aggregates.max(present) : Aggregates.min(present)).over(grouping);
    return Choice.where(
        Comparison.EQ.of(key.vector(), Gather.of(best, grouping.ids())), Constant.of(0));
  }

  @Override
  void add(long[] ids, Batch[] in, int count) {
    long[] keys = in[0].values;
    long[] rows = in[1].values;
    for (int i = 0; i < count; i++) {
      offer(2 * (int) ids[i], keys[i] ^ flip, rows[i] + 1);
    }
  }

  private void offer(int at, long key, long row) {
    if (key < state[at] || state[at + 1] == 0 || (late && key == state[at])) {
      state[at] = key;
      state[at + 1] = row;
    }
  }

  @Override
  void merge(Accumulator later) {
    long[] other = ((Pick) later).state;
    for (int at = 0; at < state.length; at += 2) {
      if (other[at + 1] != 0) {
        offer(at, other[at], other[at + 1]);
      }
    }
  }

  @Override
  void emit(int result, Batch out, int i) {
    out.values[i] = state[2 * result + 1] - 1;
    if (out.values[i] < 0) {
      out.setNull(i);
    }
  }
}
