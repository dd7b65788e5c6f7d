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
    return of(keys, rows, rows);
  }

  /**
   * Groups the first {@code rows} rows. The ids go on to row {@code all}: a later row has the id of
   * its key, or null if no group has that. It may instead have the id of a key with a null in it.
   */
  public static Groups of(List<Vector> keys, int rows, int all) {
    if (keys.isEmpty()) {
      return new Groups(Grouping.whole(rows), Constant.of(0));
    }
    List<Packed.Digit> digits = new ArrayList<>();
    int folds = 0;
    for (Vector key : keys) {
      Packed.Digit digit = Packed.Digit.of(key, false).orElse(null);
      if (digit == null) {
        Groups own = byValue(OrderKeys.of(key), rows, all);
        if (keys.size() == 1 || own.count() == all) {
          return own;
        }
        digit = own.digit(all);
      }
      if (!Packed.fit(digits, digit)) {
        Groups soFar = packed(digits, rows, all);
        if (soFar.count() == all) {
          return soFar;
        }
        // Ids are computed from the keys before them, so with very many keys some must be stored.
        digits =
            new ArrayList<>(List.of((++folds % 4 == 0 ? soFar.stored(all) : soFar).digit(all)));
      }
      digits.add(Packed.fit(digits, digit) ? digit : packed(List.of(digit), rows, all).digit(all));
    }
    return packed(digits, rows, all);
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

  private Groups stored(int all) {
    return of(Materializer.stored(ids(), all), grouping.rows(), count(), firstRows);
  }

  private Packed.Digit digit(int all) {
    return Packed.Digit.of(new Bounded(ids(), count(), all > grouping.rows()), false).orElseThrow();
  }

  private static Groups packed(List<Packed.Digit> digits, int rows, int all) {
    Packed key = new Packed(digits);
    long affordable = Math.min(Settings.memoryBudget() / 8, 1 << 28);
    return key.range() <= Math.min(affordable, Math.max(4L * rows, Math.min(all, 1 << 20)) + 64)
        ? DirectGroups.of(key, rows)
        : byValue(key, rows, all);
  }

  private static Groups byValue(Vector key, int rows, int all) {
    return HashedGroups.of(key, rows).orElseGet(() -> SortedGroups.of(key, rows, all));
  }
}
