package quire.io.db.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.vector.Scan;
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

  /** Returns whether two lists of vectors of the same types hold the same values, row by row. */
  static BitSet same(List<Vector> left, List<Vector> right, int rows) {
    BitSet same = new BitSet();
    same.set(0, rows);
    for (int k = 0; k < left.size(); k++) {
      boolean text = Slots.isText(left.get(k).type());
      Scan other = new Scan();
      for (Scan scan = new Scan().over(0, rows); scan.next(); ) {
        Batch a = scan.read(left.get(k));
        Batch b = other.seek(scan.from(), scan.count()).read(right.get(k));
        for (int i = 0; i < scan.count(); i++) {
          boolean equal =
              (a.isNull(i) || b.isNull(i))
                  ? a.isNull(i) == b.isNull(i)
                  : text
                      ? a.dictionary.compare(a.code(i), b.dictionary, b.code(i)) == 0
                      : a.values[i] == b.values[i];
          if (!equal) {
            same.clear(scan.from() + i);
          }
        }
      }
    }
    return same;
  }
}
