package quire.core.internal.operator.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * The built side of a join: a bitmap for dense keys, a hash table otherwise, and past the budget
 * partitions in scratch. Null matches nothing.
 */
public final class JoinTable {
  private final JoinKeys form;
  private final Stored keys;
  private final @Nullable KeySet set;

  /** Reads the keys of the side to build. */
  public JoinTable(List<Vector> columns, int rows) {
    form = new JoinKeys(columns);
    keys = Materializer.stored(form.of(columns), rows);
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 2)) {
      set =
          DenseKeys.of(keys, lease)
              .or(() -> HashedKeys.of(keys, lease))
              .map(built -> lease.keep(built, built.footprint()))
              .orElse(null);
    }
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
    boolean unique = known.count() == keys.size();
    Vector built = known.numbers(keys);
    Grouping grouping = new Grouping(built, keys.size(), known.count(), true);
    List<Vector> carried = List.of(probes, numbers);
    if (!unique || known.followsRows()) {
      return new Matches(found, numbers, grouping, unique, carried);
    }
    Vector rowOfNumber = new Deferred(DataType.LONG, () -> invert(built, keys.size()));
    Vector rowOfKey = Gather.of(rowOfNumber, numbers);
    return new Matches(
        found,
        rowOfKey,
        new Grouping(Sequence.ROWS, keys.size(), keys.size(), true),
        true,
        List.of(probes, numbers, rowOfKey));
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
        return Zone.of(false, 0, possible ? 1 : 0).endingAt(zone.end());
      }
    };
  }

  /** Returns the row at which each number stands in a permutation. */
  private static Vector invert(Vector numbers, int rows) {
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 4)) {
      return lease.grow(4L * rows)
          ? invert(numbers, lease.keep(new int[rows], 4L * rows))
          : Order.arrange(numbers, rows, List.of(Sequence.ROWS)).get(0);
    }
  }

  private static Vector invert(Vector numbers, int[] inverse) {
    int rows = inverse.length;
    Layout blocks = Layout.blocks(rows);
    Parallel.forEach(
        "joining",
        blocks.parts(),
        block -> {
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block)); scan.next(); ) {
            long[] places = scan.read(numbers).values;
            for (int i = 0; i < scan.count(); i++) {
              inverse[(int) places[i]] = scan.from() + i;
            }
          }
        });
    return new Vector(DataType.LONG) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        for (int i = 0; i < out.size; i++) {
          out.values[i] = inverse[scan.row(i)];
        }
        return out;
      }
    };
  }
}
