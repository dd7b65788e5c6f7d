package quire.core.internal.operator.aggregate;

import java.util.List;
import java.util.stream.Stream;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Arithmetic;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.vector.Changes;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/** Finds the first few rows of each group in some order. */
public final class Top {
  private static final int FEW = 16;

  private Top() {}

  /** Returns the numbers of the rows, group after group. */
  public static Stored rows(Grouping grouping, List<SortKey> keys, int count) {
    int rows = grouping.rows();
    List<SortKey> words = SortKey.reduce(keys, rows);
    long places = (long) grouping.count() * count;
    if (words.size() == 1 && count > 0 && count <= FEW && places <= rows) {
      Vector word = words.get(0).vector();
      if (!Slots.isText(word.type()) && !word.summary().nulls()) {
        Vector best = new Pass(grouping).get(Best.of(word, count));
        return keep(best, Logic.isNull(best, false), (int) places);
      }
    }
    Vector order =
        Order.of(
            Stream.concat(Stream.of(SortKey.ascending(grouping.key())), words.stream()).toList(),
            rows);
    Stored starts = Where.all(new Changes(Gather.of(grouping.ids(), order)), rows);
    Vector place = Arithmetic.MINUS.of(Sequence.ROWS, Gather.of(starts, Search.floor(starts)));
    return keep(order, Comparison.LT.of(place, Constant.of(count)), rows);
  }

  private static Stored keep(Vector values, Vector condition, int size) {
    Stored kept = Where.all(condition, size);
    return Materializer.vector(Gather.of(values, kept), kept.size());
  }
}
