package quire.core.internal.operator.group;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Layout;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Groups by hashing. Each thread keeps the keys that it has seen and passes on only new ones, so
 * the merge, which is serial, costs the groups and not the rows.
 */
final class HashedGroups {
  // Beyond this a table is far outside the cache, and sorting is quicker.
  private static final long MOST_BYTES = 1 << 24;

  private record Fresh(Batch keys, IntArrayList rows) {}

  private final Vector key;
  private final long limit = Math.min(MOST_BYTES, Caller.budget() / (2L * (Caller.threads() + 1)));
  private final KeyTable table;
  private final IntArrayList firstRows = new IntArrayList();
  private volatile boolean tooMany;

  private HashedGroups(Vector key) {
    this.key = key;
    table = new KeyTable(key.type());
  }

  /** Returns the groups, unless they are too many. */
  static Optional<Groups> of(Vector key, int rows) {
    HashedGroups groups = new HashedGroups(key);
    Layout blocks = Layout.blocks(rows);
    Parallel.<Fresh>ordered(
        "grouping",
        blocks.parts(),
        4 * Caller.threads(),
        () -> {
          Scan scan = new Scan();
          KeyTable seen = new KeyTable(key.type());
          return block -> groups.collect(scan.over(blocks.start(block), blocks.end(block)), seen);
        },
        groups::merge);
    if (groups.tooMany) {
      return Optional.empty();
    }
    Stored firsts = Stored.ofSlots(DataType.LONG, groups.table.size(), groups.firstRows::getInt);
    return Optional.of(Groups.of(groups.table.numbers(key), rows, firsts.size(), firsts));
  }

  private Fresh collect(Scan scan, KeyTable seen) {
    Fresh fresh = new Fresh(new Batch(), new IntArrayList());
    Batch ids = new Batch();
    while (!tooMany && scan.next(List.of(key))) {
      Batch keys = scan.read(key);
      int next = seen.size();
      scan.state(seen, EntryCache.class, EntryCache::new)
          .map(keys, ids.reset(keys.size).values, i -> seen.add(keys, i));
      for (int i = 0; next < seen.size(); i++) {
        if (ids.values[i] == next) {
          fresh.keys.resize(fresh.keys.size + 1);
          fresh.keys.copy(fresh.keys.size - 1, keys, i);
          fresh.rows.add(scan.row(i));
          next++;
        }
      }
      if (seen.footprint() > limit) {
        tooMany = true;
      }
    }
    return fresh;
  }

  private void merge(Fresh fresh) {
    for (int i = 0; i < fresh.keys.size && !tooMany; i++) {
      if (table.add(fresh.keys, i) == firstRows.size()) {
        firstRows.add(fresh.rows.getInt(i));
      }
    }
    if (table.footprint() > limit) {
      tooMany = true;
    }
  }
}
