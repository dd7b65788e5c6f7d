package quire.core.internal.operator.join;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.group.KeyTable;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Keys in a hash table, which holds each once, however many rows have it. Numbers also set a bit in
 * a filter that is a fraction of the table's size, so that most that are absent cost no cache miss.
 */
final class HashedKeys implements KeySet {
  private static final int BITS_PER_ROW = 16;

  private final KeyTable table;
  private final Zone bounds;
  private final long[] filter;
  private final int shift;

  private HashedKeys(Stored keys, long budget) {
    table = new KeyTable(keys.type());
    bounds = keys.summary();
    long bits = Slots.isText(keys.type()) ? 0 : Math.min((long) BITS_PER_ROW * keys.size(), budget);
    shift = Long.numberOfLeadingZeros(Math.max(Long.SIZE, bits)) + 1;
    filter = new long[(int) (1L << (Long.SIZE - shift - 6))];
  }

  /** Returns the set of some keys, unless it would take more bytes than the budget. */
  static Optional<KeySet> of(Stored keys, long budget) {
    HashedKeys set = new HashedKeys(keys, budget);
    for (Scan scan = new Scan().over(0, keys.size()); scan.next(List.of(keys)); ) {
      Batch batch = scan.read(keys);
      for (int i = 0; i < batch.size; i++) {
        if (!batch.isNull(i)) {
          set.table.add(batch, i);
          long place = set.place(batch.values[i]);
          set.filter[(int) (place >> 6)] |= 1L << place;
        }
      }
      if (set.footprint() > budget) {
        return Optional.empty();
      }
    }
    return Optional.of(set);
  }

  private long place(long key) {
    return (key * 0xD6E8FEB86659FD93L) >>> shift;
  }

  @Override
  public int count() {
    return table.size();
  }

  @Override
  public long footprint() {
    return table.footprint() + 8L * filter.length;
  }

  @Override
  public boolean followsRows() {
    return true;
  }

  @Override
  public Vector numbers(Vector keys) {
    return Slots.isText(keys.type())
        ? table.numbers(keys)
        : new Vector(DataType.LONG, keys) {
          @Override
          protected Batch fill(Scan scan, Batch out) {
            Batch in = scan.read(keys);
            long[] slots = scan.state(this, Batch.class, Batch::new).reset(out.size).values;
            int count = 0;
            for (int i = 0; i < out.size; i++) {
              long place = place(in.values[i]);
              slots[count] = i;
              count += (int) (filter[(int) (place >> 6)] >>> place) & 1;
            }
            boolean[] nulls = out.mask();
            Arrays.fill(nulls, 0, out.size, true);
            for (int c = 0; c < count; c++) {
              int i = (int) slots[c];
              out.values[i] = table.find(in, i);
              nulls[i] = out.values[i] < 0;
            }
            return out;
          }
        };
  }

  @Override
  public boolean mayHave(long least, long most) {
    return count() > 0 && least <= bounds.max() && most >= bounds.min();
  }
}
