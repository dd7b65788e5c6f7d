package quire.core.internal.operator.join;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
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
import quire.core.internal.vector.Gather;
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
    Layout blocks = Layout.blocks(Slots.isText(keys.type()) ? keys.size() : 0);
    LongAdder text = new LongAdder();
    Parallel.forEach(
        "joining",
        blocks.parts(),
        block -> {
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
              scan.next(List.of(keys)); ) {
            Batch batch = scan.read(keys);
            long bytes = 0;
            for (int i = 0; i < batch.size; i++) {
              bytes += batch.isNull(i) ? 0 : batch.dictionary.length(batch.code(i));
            }
            text.add(bytes);
          }
        });
    return (long) BYTES_PER_KEY * keys.size() + 2 * text.sum();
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
    int from = built.start(part, 0);
    int to = built.start(part + 1, from);
    KeyTable table = KeyTable.of(built.column(0), from, to);
    int first = probing.start(part, 0);
    return new Part(
        find(table, built, from, to, store),
        find(table, probing, first, probing.start(part + 1, first), store),
        table.size() == to - from);
  }

  /** Returns the first built row that has each key in a stretch of one side. */
  private List<Run> find(KeyTable table, Clusters side, int from, int to, Store store) {
    Vector keys = side.column(0);
    Vector places =
        new Vector(DataType.LONG, keys) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            table.find(scan, scan.read(keys), out.values, true);
            return out.nullIfNegative();
          }
        };
    Vector rows = Gather.of(built.column(1), places);
    ColumnBuilder out = new ColumnBuilder(DataType.LONG, store);
    for (Scan scan = new Scan().over(from, to); scan.next(List.of(rows)); ) {
      out.add(scan.read(rows));
    }
    return out.finish();
  }
}
