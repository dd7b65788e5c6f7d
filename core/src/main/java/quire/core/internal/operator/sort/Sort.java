package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.runtime.Once;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Copied;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kept;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/** Sorts a table, stably, with nulls last. */
public final class Sort {
  private static final int MOST_KEYS = 64;

  // So few columns travel with the keys, since some of them are likely to be read whole.
  private static final int MOST_CARRIED = 4;

  private Sort() {}

  public static Table of(Table table, List<SortKey> keys) {
    Vector[] inputs = keys.stream().map(SortKey::vector).toArray(Vector[]::new);
    Once<List<SortKey>> words = new Once<>(() -> SortKey.reduce(keys, table.size()));
    Table sorted =
        table
            .mapVectors(
                column -> column.isAtHand() ? column : Kept.of(column, table.extent()),
                table.extent())
            .take(
                new Deferred(DataType.LONG, () -> Order.ofWords(words.get(), table.size()), inputs),
                table.extent());
    List<Vector> columns = table.vectors();
    if (columns.size() > MOST_CARRIED
        || columns.stream().anyMatch(column -> column.mayFail() || Slots.isText(column.type()))) {
      return sorted;
    }
    Once<List<Vector>> carried =
        new Once<>(
            () ->
                table.size() > 4L * Tuning.block() && words.get().size() == 1
                    ? carry(words.get().get(0), table)
                    : sorted.vectors());
    List<Vector> copies = new ArrayList<>();
    for (Vector column : sorted.vectors()) {
      int place = copies.size();
      copies.add(new Copied(column, new Deferred(column.type(), () -> carried.get().get(place))));
    }
    return new Table(table.schema(), copies, table.extent());
  }

  private static List<Vector> carry(SortKey word, Table table) {
    return Ascending.test(word.vector(), table.size())
        ? table.vectors()
        : Order.arrange(word, table.size(), table.vectors());
  }

  /**
   * Returns the first {@code count} rows of the sorted table. They come no later than the row at
   * that place in a sample, so only the rows that do are sorted.
   */
  public static Table top(Table table, List<SortKey> keys, int count) {
    Vector[] inputs = keys.stream().map(SortKey::vector).toArray(Vector[]::new);
    return table
        .take(
            new Deferred(DataType.LONG, () -> top(keys, table.size(), count), inputs),
            table.extent())
        .head(count);
  }

  private static Vector top(List<SortKey> keys, int rows, int count) {
    // With this many in the sample, about as many others are left to sort.
    int sampled = (int) Math.sqrt((double) rows * count);
    if (rows <= Tuning.batch() || sampled > rows / 4 || keys.size() > MOST_KEYS) {
      return Order.of(keys, rows);
    }
    Vector sample =
        among(keys, Stored.ofSlots(DataType.LONG, sampled, i -> (long) i * rows / sampled));
    int last = new Scan().seek(count - 1, 1).read(sample).code(0);
    Vector early = Comparison.LE.of(Sequence.ROWS, Constant.of(last));
    return among(keys, Where.all(notAfter(keys, keys, last, early), rows));
  }

  /**
   * Returns whether each row comes before one row of some other keys, or ties with it where a
   * condition holds.
   */
  static Vector notAfter(List<SortKey> keys, List<SortKey> others, int row, Vector ifEqual) {
    Vector early = ifEqual;
    for (int k = keys.size() - 1; k >= 0; k--) {
      Vector other = others.get(k).vector();
      Object value = Values.get(other.type(), new Scan().seek(row, 1).read(other), 0);
      early = notAfter(keys.get(k), value, early);
    }
    return early;
  }

  private static Vector notAfter(SortKey key, @Nullable Object value, Vector ifEqual) {
    Vector values = key.vector();
    if (value == null) {
      return Logic.or(Logic.isNull(values, false), ifEqual);
    }
    Vector bound = new Constant(values.type(), value);
    return new Choice(
        Comparison.EQ.of(values, bound),
        ifEqual,
        (key.descending() ? Comparison.GT : Comparison.LT).of(values, bound));
  }

  /** Returns some rows, which ascend, in the order of the keys. */
  private static Vector among(List<SortKey> keys, Stored rows) {
    return Gather.of(
        rows,
        Order.of(
            keys.stream()
                .map(key -> new SortKey(Gather.of(key.vector(), rows), key.descending()))
                .toList(),
            rows.size()));
  }

  /** Sorts by the named columns, ascending. */
  public static Table ascending(Table table, List<String> names) {
    return of(table, table.vectors(names).stream().map(SortKey::ascending).toList());
  }
}
