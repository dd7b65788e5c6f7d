package quire.core.internal.operator.group;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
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
 * small, needs no table if it ascends, is hashed if the groups are few, and is otherwise sorted.
 *
 * @param firstRows the first row of each group
 */
public record Groups(Grouping grouping, Vector firstRows) {
  // Beyond this a hash table is far outside the cache, and sorting is quicker.
  private static final long MOST_HASHED = 1 << 25;

  /** Groups rows by some keys. With no keys there is one group, even if there are no rows. */
  public static Groups of(List<Vector> keys, int rows) {
    return ofValues(JoinedKeys.reduce(keys, rows), rows);
  }

  static Groups ofValues(List<Vector> keys, int rows) {
    if (keys.isEmpty()) {
      return new Groups(Grouping.whole(rows), Constant.of(0));
    }
    List<Packed.Digit> small = new ArrayList<>();
    List<Vector> others = new ArrayList<>();
    for (Vector key : keys) {
      Packed.Digit.of(key, false).ifPresentOrElse(small::add, () -> others.add(key));
    }
    Folding folding = new Folding(rows);
    small.forEach(folding::add);
    others.forEach(folding::add);
    return folding.groups();
  }

  /** Takes in keys one at a time, and turns those so far into ids when no more can be packed. */
  private static final class Folding {
    private final int rows;
    private final List<Packed.Digit> digits = new ArrayList<>();

    // The groups of the digits, if they have been found.
    private @Nullable Groups found;
    private int folds;

    Folding(int rows) {
      this.rows = rows;
    }

    void add(Packed.Digit digit) {
      if (!Packed.fit(digits, digit)) {
        fold();
      }
      if (!isFinal()) {
        digits.add(Packed.fit(digits, digit) ? digit : packed(List.of(digit), rows).digit());
        found = null;
      }
    }

    void add(Vector key) {
      if (isFinal()) {
        return;
      }
      Groups own = byValue(OrderKeys.of(key), rows);
      if (digits.isEmpty() || own.count() == rows) {
        digits.clear();
        digits.add(own.digit());
        found = own;
      } else {
        add(own.stored().digit());
      }
    }

    Groups groups() {
      found = found == null ? packed(digits, rows) : found;
      return found;
    }

    private boolean isFinal() {
      return found != null && found.count() == rows;
    }

    private void fold() {
      // Ids are computed from the keys before them, so with very many keys some must be stored.
      Groups soFar = ++folds % 4 == 0 ? groups().stored() : groups();
      digits.clear();
      digits.add(soFar.digit());
    }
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
    long affordable = Math.min(Caller.budget() / 8, 1 << 28);
    boolean direct = key.range() <= Math.min(affordable, 4L * rows + 64);
    // An array that fits in the processor's cache is as quick as any order.
    return direct && key.range() <= Tuning.block()
        ? DirectGroups.of(key, rows)
        : OrderedGroups.of(key, rows)
            .or(() -> direct ? inArray(key, rows) : Optional.empty())
            .orElseGet(() -> unordered(key, rows));
  }

  private static Optional<Groups> inArray(Packed key, int rows) {
    long bytes = Integer.BYTES * key.range();
    try (Memory.Lease lease = new Memory.Lease(bytes)) {
      return lease.grow(bytes)
          ? Optional.of(DirectGroups.of(key, rows).keep(lease, bytes))
          : Optional.empty();
    }
  }

  private static Groups byValue(Vector key, int rows) {
    return OrderedGroups.of(key, rows).orElseGet(() -> unordered(key, rows));
  }

  private static Groups unordered(Vector key, int rows) {
    try (Memory.Lease lease = new Memory.Lease(Math.min(MOST_HASHED, Caller.budget() / 4))) {
      Optional<KeyTable> table =
          seldomRepeats(key, rows, lease) ? Optional.empty() : KeyTable.of(key, rows, lease);
      if (table.isPresent()) {
        return DirectGroups.of(table.get(), key, rows).keep(lease, table.get().footprint());
      }
    }
    return SortedGroups.of(key, rows);
  }

  /** Returns whether the first of many numbers are nearly all distinct. Sorting is quicker then. */
  private static boolean seldomRepeats(Vector key, int rows, Memory.Lease lease) {
    int first = Tuning.block();
    return rows / 4 > first
        && !Slots.isText(key.type())
        && KeyTable.of(key, first, lease).map(KeyTable::size).orElse(first) > first - first / 16;
  }

  private Groups keep(Memory.Lease lease, long bytes) {
    lease.keep(ids(), bytes);
    return this;
  }
}
