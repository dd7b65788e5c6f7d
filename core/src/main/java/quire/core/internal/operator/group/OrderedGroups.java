package quire.core.internal.operator.group;

import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Groups by a key that ascends already, where each group is a stretch of rows and needs no table.
 */
final class OrderedGroups {
  private final Vector key;
  private volatile boolean unordered;

  private OrderedGroups(Vector key) {
    this.key = key;
  }

  /**
   * Returns the groups, unless the key is not in order. Such a key seldom takes long to find out.
   */
  static Optional<Groups> of(Vector key, int rows) {
    if (Slots.isText(key.type()) || !Ascending.test(key, Math.min(rows, Tuning.batch()))) {
      return Optional.empty();
    }
    OrderedGroups groups = new OrderedGroups(key);
    Layout blocks = Layout.blocks(rows);
    List<List<Run>> runs;
    try (Store store = new Store()) {
      runs =
          Parallel.collect(
              "grouping",
              blocks.parts(),
              () -> {
                Scan scan = new Scan();
                ColumnBuilder firstRows = new ColumnBuilder(DataType.LONG, store);
                return block ->
                    groups.findFirstRows(scan, blocks.start(block), blocks.end(block), firstRows);
              });
    }
    Stored firstRows = Stored.of(DataType.LONG, runs);
    Vector ids = firstRows.size() == rows ? Sequence.ROWS : Search.floor(firstRows);
    return groups.unordered
        ? Optional.empty()
        : Optional.of(
            new Groups(new Grouping(ids, rows, firstRows.size(), true, firstRows), firstRows));
  }

  private List<Run> findFirstRows(Scan scan, int from, int to, ColumnBuilder firstRows) {
    Batch found = scan.state(this, Batch.class, Batch::new);
    long last = 0;
    for (scan.over(Math.max(0, from - 1), to); !unordered && scan.next(List.of(key)); ) {
      Batch keys = scan.read(key);
      if (scan.from() < Math.max(1, from)) {
        // The first row of all starts a group, and the row before a block is not the block's own.
        last = keys.values[0];
        if (from == 0) {
          firstRows.add(0);
        }
      }
      int count = changes(keys, last, scan.from(), found.reset(keys.size + 1).values);
      last = keys.values[keys.size - 1];
      if (count < 0 || keys.anyNull()) {
        unordered = true;
      }
      firstRows.add(found, 0, count);
    }
    return firstRows.finish();
  }

  /** Lists the rows at which a key rises, and returns how many they are, or -1 if it falls. */
  private static int changes(Batch keys, long before, int firstRow, long[] rows) {
    long[] values = keys.values;
    long last = before;
    long descents = 0;
    int count = 0;
    for (int i = 0, size = keys.size; i < size; i++) {
      long change = values[i] ^ last;
      rows[count] = (long) firstRow + i;
      count += (int) ((change | -change) >>> 63);
      descents |= Slots.less(values[i], last);
      last = values[i];
    }
    return descents == 0 ? count : -1;
  }
}
