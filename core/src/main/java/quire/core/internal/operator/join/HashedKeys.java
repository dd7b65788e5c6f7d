package quire.core.internal.operator.join;

import java.util.Arrays;
import java.util.Optional;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.group.KeyTable;
import quire.core.internal.runtime.Memory;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;

/**
 * Keys in a hash table, which holds each once, however many rows have it. Numbers also set a bit in
 * a filter that is a fraction of the table's size, so that most that are absent cost no cache miss.
 */
final class HashedKeys implements KeySet {
  private static final int BITS_PER_KEY = 16;
  // With a word for each shard of the table, no two tasks set bits in the same.
  private static final int LEAST_BITS = 1 << 12;

  private final KeyTable table;
  private final Zone bounds;
  private final boolean unique;
  private final boolean text;
  private final long[] filter;
  private final int shift;

  private HashedKeys(KeyTable table, Stored keys, int present) {
    this.table = table;
    bounds = keys.summary();
    unique = table.size() == present;
    text = Slots.isText(keys.type());
    long bits = text ? 0 : (long) BITS_PER_KEY * table.size();
    shift = Long.numberOfLeadingZeros(Math.max(LEAST_BITS, bits)) + 1;
    filter = new long[(int) (1L << (Long.SIZE - shift - 6))];
    table.forEachHash(hash -> filter[(int) (hash >>> shift >> 6)] |= 1L << (hash >>> shift));
  }

  /**
   * Returns the set of some keys, unless a lease cannot grow to hold it.
   *
   * @param present how many of them are not null
   */
  static Optional<KeySet> of(Stored keys, int present, Memory.Lease lease) {
    return KeyTable.of(keys, keys.size(), lease).map(table -> new HashedKeys(table, keys, present));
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
  public void number(Scan scan, Batch keys, Batch out) {
    if (text) {
      table.find(scan, keys, out.values, unique);
    } else {
      find(
          keys,
          out.values,
          scan.state(this, Batch.class, Batch::new).reset(out.size).values,
          scan.state(table, Batch.class, Batch::new).reset(out.size).values);
    }
    out.nullIfNegative();
  }

  private void find(Batch keys, long[] found, long[] slots, long[] hashes) {
    long[] values = keys.values;
    int count = 0;
    for (int i = 0, size = keys.size; i < size; i++) {
      long hash = Interner.mix(values[i]);
      slots[count] = i;
      hashes[count] = hash;
      count += (int) (filter[(int) (hash >>> shift >> 6)] >>> (hash >>> shift)) & 1;
    }
    table.findHashes(hashes, count, unique);
    Arrays.fill(found, 0, keys.size, -1);
    for (int c = 0; c < count; c++) {
      found[(int) slots[c]] = hashes[c];
    }
  }

  @Override
  public boolean mayHave(long least, long most) {
    return count() > 0 && least <= bounds.max() && most >= bounds.min();
  }
}
