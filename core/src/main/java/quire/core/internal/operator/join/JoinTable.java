package quire.core.internal.operator.join;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.function.scalar.NullSafe;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.OrderKeys;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;
import quire.core.internal.vector.Where;

/**
 * The built side of a join: a bitmap for dense keys, a hash table otherwise, and past the budget
 * partitions in scratch. Null matches nothing.
 */
public final class JoinTable {
  private final JoinKeys form;
  private final Stored keys;
  private final int present;
  private final @Nullable KeySet set;

  /** Reads the keys of the side to build. */
  public JoinTable(List<Vector> columns, int rows) {
    form = new JoinKeys(columns);
    keys = Materializer.stored(form.of(columns), rows);
    present = present(keys);
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 2)) {
      set =
          DenseKeys.of(keys, lease)
              .or(() -> HashedKeys.of(keys, present, lease))
              .map(built -> lease.keep(built, built.footprint()))
              .orElse(null);
    }
  }

  /** Returns how many keys are not null. */
  private static int present(Stored keys) {
    return keys.size()
        - (keys.summary().nulls() ? Where.all(Logic.isNull(keys, true), keys.size()).size() : 0);
  }

  /** Returns whether rows can be probed a batch at a time. If not, all are probed at once. */
  public boolean streams() {
    return set != null;
  }

  /** Returns the heap that the table takes. */
  public long footprint() {
    return set == null ? 0 : set.footprint();
  }

  /**
   * Matches rows with the built ones. Keys have the built side's types, or are all integers.
   *
   * @param rows the number of rows, which is asked for only if this table does not stream
   */
  public Matches probe(List<Vector> columns, Extent rows) {
    Vector probes = form.of(columns);
    KeySet known = set;
    if (known == null) {
      return PartitionedJoin.match(keys, probes, rows.size());
    }
    Vector numbers = known.numbers(probes);
    Vector found = bounded(known, known.contains(probes, numbers), probes);
    Vector built = known.numbers(keys);
    if (known.count() < present) {
      Grouping grouping = new Grouping(built, keys.size(), known.count(), true);
      return new Matches(found, numbers, grouping, false, List.of(probes, numbers));
    }
    Grouping each = new Grouping(Sequence.ROWS, keys.size(), keys.size(), true);
    if (known.followsRows()) {
      return new Matches(found, numbers, each, true, List.of(probes, numbers));
    }
    Vector rowOfKey = Gather.of(new Deferred(DataType.LONG, () -> rowsOf(built)), numbers);
    return new Matches(found, rowOfKey, each, true, List.of(probes, numbers, rowOfKey));
  }

  /** Returns the row that has each number, where no two have the same. */
  private Vector rowsOf(Vector numbers) {
    return present == keys.size()
        ? Order.place(Sequence.ROWS, numbers, present)
        : Order.arrange(numbers, keys.size(), List.of(Sequence.ROWS)).get(0);
  }

  /**
   * Returns a cheap test that each row with a match passes, of just one of several keys; if that
   * key has few of the values in its range.
   */
  public static Optional<Vector> hint(Vector built, int rows, Vector probes) {
    if (built instanceof NullSafe || Slots.isText(built.type())) {
      return Optional.empty();
    }
    Stored keys = Materializer.stored(OrderKeys.of(built), rows);
    Vector sought = OrderKeys.of(probes);
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 8)) {
      return DenseKeys.of(keys, lease)
          .or(
              () ->
                  rows <= Tuning.batch()
                      ? HashedKeys.of(keys, present(keys), lease)
                      : Optional.empty())
          .filter(set -> 4L * set.count() < keys.summary().max() - keys.summary().min())
          .map(set -> lease.keep(set, set.footprint()))
          .map(set -> bounded(set, set.contains(sought, set.numbers(sought)), sought));
    }
  }

  /** Returns whether a probe is a look-up in a hash table, or worse. */
  public boolean hashes() {
    return set == null || set instanceof HashedKeys;
  }

  /** Lets a scan skip the zones of the probing side that hold none of the keys. */
  private static Vector bounded(KeySet set, Vector found, Vector probes) {
    return new View(found) {
      @Override
      public int select(Scan scan, int[] slots) {
        return found.select(scan, slots);
      }

      @Override
      public Zone zone(int row, boolean open) {
        Zone zone = probes.zone(row, open);
        boolean possible =
            zone.values() && (Slots.isText(probes.type()) || set.mayHave(zone.min(), zone.max()));
        boolean certain = possible && !zone.nulls() && set.hasAll(zone.min(), zone.max());
        return Zone.of(false, certain ? 1 : 0, possible ? 1 : 0).endingAt(zone.end());
      }
    };
  }
}
