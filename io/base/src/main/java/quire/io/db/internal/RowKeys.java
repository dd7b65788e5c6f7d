package quire.io.db.internal;

import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Reads the values that some columns have in a row as keys, which compare as a sort does. */
final class RowKeys {
  private final List<Vector> vectors;
  private final Scan scan = new Scan();

  RowKeys(List<Vector> vectors) {
    this.vectors = vectors;
  }

  Key[] at(int row) {
    scan.seek(row, 1);
    Key[] keys = new Key[vectors.size()];
    Arrays.setAll(keys, i -> Key.of(vectors.get(i).type(), scan.read(vectors.get(i)), 0));
    return keys;
  }

  /** Returns the first of some sorted rows that comes after these keys, or {@code to}. */
  int firstAbove(Key[] probe, int from, int to) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (Arrays.compare(at(middle), probe) > 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Returns for each row whether two lists of vectors of the same types have other values. */
  static Stored differ(List<Vector> left, List<Vector> right, int rows) {
    Layout blocks = Layout.blocks(rows);
    try (Store store = new Store()) {
      return Stored.of(
          DataType.BOOL,
          Parallel.map(
              "comparing",
              blocks.parts(),
              block -> {
                boolean[] differ = new boolean[blocks.size(block)];
                for (int k = 0; k < left.size(); k++) {
                  mark(left.get(k), right.get(k), blocks.start(block), differ);
                }
                ColumnBuilder marks = new ColumnBuilder(DataType.BOOL, store);
                for (boolean mark : differ) {
                  marks.add(mark ? 1 : 0);
                }
                return marks.finish();
              }));
    }
  }

  private static void mark(Vector left, Vector right, int from, boolean[] differ) {
    boolean text = Slots.isText(left.type());
    Scan other = new Scan();
    for (Scan scan = new Scan().over(from, from + differ.length); scan.next(); ) {
      Batch a = scan.read(left);
      Batch b = other.seek(scan.from(), scan.count()).read(right);
      for (int i = 0; i < scan.count(); i++) {
        boolean equal =
            (a.isNull(i) || b.isNull(i))
                ? a.isNull(i) == b.isNull(i)
                : text
                    ? a.dictionary.compare(a.code(i), b.dictionary, b.code(i)) == 0
                    : a.values[i] == b.values[i];
        differ[scan.from() - from + i] |= !equal;
      }
    }
  }
}
