package quire.core.internal.operator.group;

import java.util.ArrayList;
import java.util.List;
import quire.core.Settings;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Packed;
import quire.core.internal.vector.Vector;

/**
 * The distinct keys of some rows, numbered in order of first appearance. Null is a key, the zeros
 * are one key, and so are all NaNs.
 *
 * <p>Keys are packed into one long where they fit. That is an index into an array if its range is
 * small, is hashed if the groups are few, and is otherwise sorted.
 *
 * @param firstRows the first row of each group
 */
public record Groups(Grouping grouping, Vector firstRows) {
  /** Groups rows by some keys. With no keys there is one group, even if there are no rows. */
  public static Groups of(List<Vector> keys, int rows) {
    if (keys.isEmpty()) {
      return new Groups(Grouping.whole(rows), Constant.of(0));
    }
    List<Packed.Digit> digits = new ArrayList<>();
    int folds = 0;
    for (Vector key : keys) {
      Packed.Digit digit = Packed.Digit.of(key, false).orElse(null);
      if (digit == null) {
        Groups own = byValue(OrderKeys.of(key), rows);
        if (keys.size() == 1 || own.count() == rows) {
          return own;
        }
        digit = own.digit();
      }
      if (!Packed.fit(digits, digit)) {
        Groups soFar = packed(digits, rows);
        if (soFar.count() == rows) {
          return soFar;
        }
        // Ids are computed from the keys before them, so with very many keys some must be stored.
        digits = new ArrayList<>(List.of((++folds % 4 == 0 ? soFar.stored() : soFar).digit()));
      }
      digits.add(Packed.fit(digits, digit) ? digit : packed(List.of(digit), rows).digit());
    }
    return packed(digits, rows);
  }

  static Groups of(Vector ids, int rows, int count, Vector firstRows) {
    return new Groups(new Grouping(ids, rows, count, true), firstRows);
  }

  public int count() {
    return grouping.count();
  }

  public Vector ids() {
    return grouping.ids();
  }

  private Groups stored() {
    return of(Materializer.stored(ids(), grouping.rows()), grouping.rows(), count(), firstRows);
  }

  private Packed.Digit digit() {
    return Packed.Digit.of(new Bounded(ids(), count(), false), false).orElseThrow();
  }

  private static Groups packed(List<Packed.Digit> digits, int rows) {
    Packed key = new Packed(digits);
    long affordable = Math.min(Settings.memoryBudget() / 8, 1 << 28);
    return key.range() <= Math.min(affordable, 4L * rows + 64)
        ? DirectGroups.of(key, rows)
        : byValue(key, rows);
  }

  private static Groups byValue(Vector key, int rows) {
    return HashedGroups.of(key, rows).orElseGet(() -> SortedGroups.of(key, rows));
  }
}
