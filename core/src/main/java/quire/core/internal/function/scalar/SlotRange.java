package quire.core.internal.function.scalar;

import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** What a comparison with constants asks of a vector: slots from one to another, both included. */
record SlotRange(Vector slots, long least, long most) {
  /** A condition that may be such a test, which lists its rows in one loop. */
  interface Test {
    @Nullable SlotRange interval();
  }

  static @Nullable SlotRange of(Vector condition) {
    return condition instanceof Test test ? test.interval() : null;
  }

  /** Returns what both of two ask, if they ask it of one vector. */
  static @Nullable SlotRange both(@Nullable SlotRange a, @Nullable SlotRange b) {
    return a == null || b == null || a.slots != b.slots
        ? null
        : new SlotRange(a.slots, Math.max(a.least, b.least), Math.min(a.most, b.most));
  }

  int select(Scan scan, int[] out) {
    int count = slots.selectBetween(scan, Math.min(least, most), most, out);
    return least > most ? 0 : count;
  }
}
