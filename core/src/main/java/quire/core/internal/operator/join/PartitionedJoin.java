package quire.core.internal.operator.join;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.group.KeyTable;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Deferred;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Matches keys that are too many for the heap. Both sides are divided by a hash of the key, and
 * each part has a table of its own. A table holds each key once, so a key that most rows have costs
 * no more than another. The number of a key is the first built row that has it.
 */
final class PartitionedJoin {
  private static final int BYTES_PER_KEY = 64;
  // A table of this many bytes stays in the processor's cache.
  private static final int MOST_BYTES = 1 << 21;

  private record Part(List<Run> built, List<Run> probing, boolean unique) {}

  private final Clusters built;
  private final Clusters probing;

  private PartitionedJoin(Clusters built, Clusters probing) {
    this.built = built;
    this.probing = probing;
  }

  static Matches match(Stored keys, Vector probes, int rows) {
    long room = Math.min(MOST_BYTES, Caller.budget() / 2 / Caller.threads());
    int parts = (int) Math.min(keys.size(), 1 + bytes(keys) / Math.max(1, room));
    PartitionedJoin join =
        new PartitionedJoin(divide(keys, keys.size(), parts), divide(probes, rows, parts));
    List<Part> done;
    try (Store store = new Store()) {
      done = Parallel.map("joining", parts, part -> join.match(part, store));
    }
    Vector numbers = restore(join.probing, done.stream().map(Part::probing).toList());
    Vector own =
        new Deferred(
            DataType.LONG, () -> restore(join.built, done.stream().map(Part::built).toList()));
    return new Matches(
        Logic.isNull(numbers, false),
        numbers,
        new Grouping(own, keys.size(), keys.size(), false),
        done.stream().allMatch(Part::unique),
        List.of(numbers));
  }

  /** Returns the most that a table of all the keys could take. */
  private static long bytes(Stored keys) {
    long bytes = (long) BYTES_PER_KEY * keys.size();
    for (Scan scan = new Scan().over(0, keys.size());
        Slots.isText(keys.type()) && scan.next(List.of(keys)); ) {
      Batch batch = scan.read(keys);
      for (int i = 0; i < batch.size; i++) {
        bytes += batch.isNull(i) ? 0 : 2L * batch.dictionary.length(batch.code(i));
      }
    }
    return bytes;
  }

  private static Clusters divide(Vector keys, int rows, int parts) {
    boolean text = Slots.isText(keys.type());
    Vector part =
        new Vector(DataType.LONG, keys) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            Batch in = scan.read(keys);
            for (int i = 0; i < out.size; i++) {
              // The upper bits, since a part's own table uses the lower.
              out.values[i] =
                  in.isNull(i) ? 0 : ((Interner.hash(in, i, text) >>> 32) * parts) >>> 32;
            }
            return out;
          }
        };
    return new Clusters(new Grouping(part, rows, parts, false), List.of(keys, Sequence.ROWS));
  }

  private static Vector restore(Clusters side, List<List<Run>> numbers) {
    return side.restore(side.column(1), Stored.of(DataType.LONG, numbers));
  }

  private Part match(int part, Store store) {
    KeyTable table = new KeyTable(built.column(0).type());
    IntArrayList firstRows = new IntArrayList();
    ColumnBuilder out = new ColumnBuilder(DataType.LONG, store);
    boolean unique = true;
    for (Scan scan = over(built, part); scan.next(List.of(built.column(0))); ) {
      Batch keys = scan.read(built.column(0));
      Batch rows = scan.read(built.column(1));
      for (int i = 0; i < keys.size; i++) {
        int number = keys.isNull(i) ? -1 : table.add(keys, i);
        if (number == firstRows.size()) {
          firstRows.add(rows.code(i));
        } else {
          unique &= number < 0;
        }
        add(number, firstRows, out);
      }
    }
    List<Run> own = out.finish();
    for (Scan scan = over(probing, part); scan.next(List.of(probing.column(0))); ) {
      Batch keys = scan.read(probing.column(0));
      for (int i = 0; i < keys.size; i++) {
        add(table.find(keys, i), firstRows, out);
      }
    }
    return new Part(own, out.finish(), unique);
  }

  private static Scan over(Clusters side, int part) {
    int from = side.start(part, 0);
    return new Scan().over(from, side.start(part + 1, from));
  }

  private static void add(int number, IntArrayList firstRows, ColumnBuilder out) {
    if (number < 0) {
      out.addNull();
    } else {
      out.add(firstRows.getInt(number));
    }
  }
}
