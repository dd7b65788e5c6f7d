package quire.core.internal.operator.join;

import java.util.List;
import java.util.Optional;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Zone;
import quire.core.internal.operator.group.KeyTable;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Keys in a hash table, which holds each once, however many rows have it. */
record HashedKeys(KeyTable table, Zone bounds) implements KeySet {
  /** Returns the set of some keys, unless it would take more bytes than the budget. */
  static Optional<KeySet> of(Stored keys, long budget) {
    KeyTable table = new KeyTable(keys.type());
    for (Scan scan = new Scan().over(0, keys.size()); scan.next(List.of(keys)); ) {
      Batch batch = scan.read(keys);
      for (int i = 0; i < batch.size; i++) {
        if (!batch.isNull(i)) {
          table.add(batch, i);
        }
      }
      if (table.footprint() > budget) {
        return Optional.empty();
      }
    }
    return Optional.of(new HashedKeys(table, keys.summary()));
  }

  @Override
  public int count() {
    return table.size();
  }

  @Override
  public long footprint() {
    return table.footprint();
  }

  @Override
  public boolean followsRows() {
    return true;
  }

  @Override
  public Vector numbers(Vector keys) {
    return table.numbers(keys);
  }

  @Override
  public boolean mayHave(long least, long most) {
    return count() > 0 && least <= bounds.max() && most >= bounds.min();
  }
}
