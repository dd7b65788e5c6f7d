package quire.io.db.internal;

import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.function.scalar.Choice;
import quire.core.internal.function.scalar.Comparison;
import quire.core.internal.operator.sort.KeyRanges;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * Finds the removed rows that no added one equals, and the other way round. The last column of each
 * table numbers the rows, the removed ones first. Of equal rows, the earliest cancel each other.
 *
 * @param removed the number of removed rows
 */
record Unmatched(long removed) {
  /** Returns the pieces of the rows that are left, in their order. */
  List<Table> of(List<Table> pieces) {
    List<Table> left = new ArrayList<>();
    if (pieces.size() == 1) {
      left.add(ofMixed(pieces.get(0)));
    } else {
      for (KeyRanges.Range range :
          KeyRanges.of(
              pieces.stream().map(rows -> new KeyRanges.Part(rows, keys(rows))).toList())) {
        left.addAll(
            range.heavy()
                ? ofEqual(range.parts())
                : List.of(ofMixed(Pieces.concat(range.parts()))));
      }
    }
    return KeyRanges.sort(
        Pieces.of(Pieces.join(left)), rows -> List.of(SortKey.ascending(numbers(rows))));
  }

  /**
   * Returns rows without their numbers, and with a first column of that name that tells their side.
   */
  Table labelled(Table rows) {
    List<Named> columns = new ArrayList<>(Named.all(rows));
    Named numbers = columns.remove(columns.size() - 1);
    columns.add(
        0,
        numbers.with(
            new Choice(
                isRemoved(rows),
                new Constant(DataType.STRING, "removed"),
                new Constant(DataType.STRING, "added"))));
    return Named.table(columns, rows.extent());
  }

  /** In sorted order equal rows lie together, the removed ones first. */
  private Table ofMixed(Table rows) {
    int size = rows.size();
    Stored order = Materializer.stored(Order.of(keys(rows), size), size);
    Table sorted = rows.take(order, rows.extent());
    Stored ends =
        Where.all(
            RowKeys.differ(values(sorted), values(sorted.slice(1, size)), size - 1), size - 1);
    Stored numbers = Materializer.vector(numbers(sorted), size);
    try (Store store = new Store()) {
      ColumnBuilder kept = new ColumnBuilder(DataType.LONG, store);
      for (int group = 0, start = 0; start < size; group++) {
        int end = group < ends.size() ? (int) ends.slot(group) + 1 : size;
        int middle = Search.firstAbove(numbers, removed - 1, start, end, start);
        int spare = (middle - start) - (end - middle);
        for (int i = spare > 0 ? middle - spare : end + spare;
            i < (spare > 0 ? middle : end);
            i++) {
          kept.add(order.slot(i));
        }
        start = end;
      }
      Stored index = kept.build();
      return rows.take(index, Extent.of(index.size()));
    }
  }

  /** Takes the pieces of very many rows that are all equal. */
  private List<Table> ofEqual(List<Table> pieces) {
    long end = Pieces.rows(pieces);
    long middle =
        pieces.stream().mapToLong(rows -> Where.all(isRemoved(rows), rows.size()).size()).sum();
    long spare = middle - (end - middle);
    return Pieces.recut(pieces, spare > 0 ? middle - spare : end + spare, Math.abs(spare), 1);
  }

  private Vector isRemoved(Table rows) {
    return Comparison.LT.of(numbers(rows), Constant.of(removed));
  }

  private static List<SortKey> keys(Table rows) {
    return values(rows).stream().map(SortKey::ascending).toList();
  }

  private static List<Vector> values(Table rows) {
    return rows.vectors().subList(0, rows.schema().size() - 1);
  }

  private static Vector numbers(Table rows) {
    return rows.vector(rows.schema().size() - 1);
  }
}
