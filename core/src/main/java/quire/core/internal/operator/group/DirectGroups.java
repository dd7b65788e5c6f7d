package quire.core.internal.operator.group;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Bounded;
import quire.core.internal.vector.Packed;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/** Groups by a key of a small range, used as an index into an array. */
final class DirectGroups {
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int ABSENT = Integer.MAX_VALUE;
  private final Vector key;
  // For each key its first row at first, and then its id.
  private final int[] table;
  private int found;
  private int lastFinder;

  private DirectGroups(Vector key, int[] table) {
    this.key = key;
    this.table = table;
  }

  /**
   * Returns the groups of some keys by their numbers in a hash table, which knows their first rows.
   */
  static Groups of(KeyTable keys, Vector key, int rows) {
    DirectGroups groups = new DirectGroups(keys.numbers(key), keys.firstRows());
    groups.found = keys.size() + (groups.table[keys.size()] == ABSENT ? 0 : 1);
    return groups.number(rows);
  }

  static Groups of(Packed key, int rows) {
    DirectGroups groups = new DirectGroups(key, new int[(int) key.range()]);
    Arrays.fill(groups.table, ABSENT);
    Layout blocks = Layout.blocks(rows);
    Parallel.workers(
        "grouping",
        blocks.parts(),
        () -> {
          Scan scan = new Scan();
          return block -> groups.findFirstRows(scan, blocks, block);
        });
    return groups.number(rows);
  }

  private void findFirstRows(Scan scan, Layout blocks, int block) {
    if (allFoundBefore(block)) {
      return;
    }
    int fresh = 0;
    for (scan.over(blocks.start(block), blocks.end(block)); scan.next(List.of(key)); ) {
      fresh += lower(scan.read(key).values, scan.count(), scan.from());
    }
    record(block, fresh);
  }

  private int lower(long[] keys, int count, int firstRow) {
    int fresh = 0;
    for (int i = 0; i < count; i++) {
      int slot = (int) keys[i];
      int row = firstRow + i;
      for (int known = table[slot]; row < known; known = (int) INTS.getVolatile(table, slot)) {
        if (INTS.compareAndSet(table, slot, known, row)) {
          fresh += known == ABSENT ? 1 : 0;
        }
      }
    }
    return fresh;
  }

  private synchronized boolean allFoundBefore(int block) {
    return found == table.length && lastFinder < block;
  }

  private synchronized void record(int block, int fresh) {
    found += fresh;
    lastFinder = fresh > 0 ? Math.max(lastFinder, block) : lastFinder;
  }

  private Groups number(int rows) {
    Vector firsts = lookUp(table, Sequence.ROWS);
    List<Vector> sorted = Order.arrange(firsts, table.length, List.of(firsts, Sequence.ROWS));
    Layout blocks = Layout.blocks(found);
    Parallel.forEach(
        "grouping",
        blocks.parts(),
        block -> {
          for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block)); scan.next(); ) {
            long[] slots = scan.read(sorted.get(1)).values;
            for (int i = 0; i < scan.count(); i++) {
              table[(int) slots[i]] = scan.from() + i;
            }
          }
        });
    return Groups.of(lookUp(table, key), rows, found, new Bounded(sorted.get(0), rows, false));
  }

  private static Vector lookUp(int[] table, Vector keys) {
    return new Vector(DataType.LONG, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        long[] slots = scan.read(keys).values;
        long[] values = out.values;
        int count = out.size;
        // Only ABSENT overflows when one is added, which finds it without a branch.
        int overflow = 0;
        for (int i = 0; i < count; i++) {
          int id = table[(int) slots[i]];
          values[i] = id;
          overflow |= id + 1;
        }
        if (overflow < 0) {
          boolean[] nulls = out.mask();
          for (int i = 0; i < count; i++) {
            nulls[i] = ((int) values[i] + 1) >>> 31 != 0;
          }
        }
        return out;
      }
    };
  }
}
