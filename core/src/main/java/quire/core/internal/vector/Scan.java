package quire.core.internal.vector;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import quire.core.internal.data.Batch;
import quire.core.internal.data.BatchTooLarge;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;

/**
 * One thread's place in a table: a run of rows, or any list of them.
 *
 * <pre>{@code
 * Scan scan = new Scan();
 * for (scan.over(from, to); scan.next(); ) {
 *   Batch prices = scan.read(price);
 * }
 * }</pre>
 *
 * <p>A scan owns all buffers, so vectors stay immutable, and computes each vector once per place,
 * however many others are built on it.
 */
public final class Scan {
  private static final class Slot {
    final Batch own = new Batch();
    Batch result = own;
    long stamp = -1;

    Slot() {
      own.scanned = true;
    }
  }

  private final IdentityHashMap<Vector, Slot> slots = new IdentityHashMap<>(4);
  private final IdentityHashMap<Object, Object> states = new IdentityHashMap<>(2);
  private long stamp;
  private int from;
  private int count;
  private int end;
  private int reached;
  private int step;
  private int[] rows = new int[0];
  private int[] shifted = rows;
  private int[] narrowed = rows;
  private boolean run = true;
  private long measured = -1;
  private int least;
  private int greatest;

  /** Moves to {@code size} consecutive rows. */
  public Scan seek(int first, int size) {
    from = first;
    count = size;
    run = true;
    stamp++;
    return this;
  }

  /**
   * Moves to the first {@code size} of these rows. The array must not change until the next move.
   */
  public Scan seek(int[] positions, int size) {
    rows = positions;
    count = size;
    run = false;
    stamp++;
    return this;
  }

  /** Moves to the rows of another scan, each plus an offset. */
  public Scan follow(Scan other, int offset) {
    if (other.run) {
      return seek(other.from + offset, other.count);
    }
    if (shifted.length < other.count) {
      shifted = new int[other.rows.length];
    }
    int[] source = other.rows;
    int[] target = shifted;
    for (int i = 0, size = other.count; i < size; i++) {
      target[i] = source[i] + offset;
    }
    seek(target, other.count);
    return other.measured == other.stamp
        ? within(other.least + offset, other.greatest + offset)
        : this;
  }

  /**
   * Moves to some of these rows, which must ascend. The rows that are left need not be read again
   * from the carried vectors.
   *
   * @param kept the slots of the rows to stay on, ascending, and at least one
   */
  public void narrow(int[] kept, int size, List<Vector> carried) {
    // A batch that is shared by two vectors is picked from before its owner compacts it.
    for (int pass = 0; pass < 2; pass++) {
      for (int v = 0; v < carried.size(); v++) {
        Slot slot = slots.get(carried.get(v));
        if (slot != null && slot.stamp == stamp && slot.result.dictionary.isShared()) {
          if (slot.result != slot.own) {
            slot.result = slot.own.pick(slot.result, kept, size);
            slot.stamp++;
          } else if (pass == 1) {
            slot.own.keep(kept, size);
            slot.stamp++;
          }
        }
      }
    }
    if (narrowed.length < size) {
      narrowed = new int[count];
    }
    int[] target = narrowed;
    if (run) {
      for (int i = 0, first = from; i < size; i++) {
        target[i] = first + kept[i];
      }
    } else {
      int[] source = rows;
      for (int i = 0; i < size; i++) {
        target[i] = source[kept[i]];
      }
    }
    seek(target, size).within(target[0], target[size - 1]);
  }

  /** Returns a new scan on the rows in the first {@code size} of some slots of this one. */
  public Scan at(int[] chosen, int size) {
    int[] positions = new int[size];
    Arrays.setAll(positions, i -> row(chosen[i]));
    return new Scan().seek(positions, size);
  }

  /** Tells the least and the greatest of the listed rows, which saves looking for them. */
  public Scan within(int low, int high) {
    least = low;
    greatest = high;
    measured = stamp;
    return this;
  }

  /**
   * Prepares for {@link #next} to step through the rows {@code first} to {@code last} (exclusive).
   */
  public Scan over(int first, int last) {
    end = last;
    step = Tuning.batch();
    reached = first;
    return seek(first, 0);
  }

  /** Moves to the next batch of rows, if there is one. Throws if the work was interrupted. */
  public boolean next() {
    if (reached >= end) {
      return false;
    }
    Parallel.checkInterrupt();
    seek(reached, Math.min(step, end - reached));
    reached += count;
    return true;
  }

  /**
   * Does {@link #next()} and reads some vectors, taking fewer rows where their text is long or they
   * are computed from very many others, so that the buffers stay small.
   */
  public boolean next(List<? extends Vector> wanted) {
    return next(() -> wanted.forEach(this::read));
  }

  /** As {@link #next(List)}, with reads that may narrow the scan, and may be begun again. */
  public boolean next(Runnable reads) {
    int first = reached;
    if (!next()) {
      return false;
    }
    step = Math.min(Tuning.batch(), 2 * step);
    while (!fits(reads)) {
      step = Math.max(1, (reached - first) / 4);
      seek(first, step);
      reached = first + step;
    }
    return true;
  }

  /** Does some reads, unless these rows are too many for that. */
  boolean fits(Runnable reads) {
    boolean before = BatchTooLarge.expect(count > 1);
    try {
      reads.run();
      return true;
    } catch (BatchTooLarge e) {
      // What was being updated may be half done.
      states.clear();
      return false;
    } finally {
      BatchTooLarge.expect(before);
    }
  }

  /**
   * Returns whether the rows are consecutive, from {@link #from}, and not listed in {@link #rows}.
   */
  public boolean isRun() {
    return run;
  }

  public int from() {
    return from;
  }

  public int[] rows() {
    return rows;
  }

  public int count() {
    return count;
  }

  /** Returns the number of the row in slot {@code i}. */
  public int row(int i) {
    return run ? from + i : rows[i];
  }

  /** Writes the numbers of the rows into an array, from some place on. */
  public void list(long[] out, int at) {
    if (run) {
      for (int i = 0, size = count, first = from; i < size; i++) {
        out[at + i] = (long) first + i;
      }
    } else {
      int[] all = rows;
      for (int i = 0, size = count; i < size; i++) {
        out[at + i] = all[i];
      }
    }
  }

  /** Returns the least of the rows, if there are any. */
  public int least() {
    return run ? from : measure().least;
  }

  /** Returns the greatest of the rows, if there are any. */
  public int greatest() {
    return run ? from + count - 1 : measure().greatest;
  }

  private Scan measure() {
    if (measured != stamp) {
      int[] all = rows;
      int low = Integer.MAX_VALUE;
      int high = 0;
      for (int i = 0, size = count; i < size; i++) {
        low = Math.min(low, all[i]);
        high = Math.max(high, all[i]);
      }
      within(low, high);
    }
    return this;
  }

  /** Returns a number that changes whenever this scan moves. */
  public long stamp() {
    return stamp;
  }

  /** Returns the values of a vector at these rows. The batch must not be changed. */
  public Batch read(Vector vector) {
    Slot slot = slots.get(vector);
    if (slot == null) {
      slot = new Slot();
      slots.put(vector, slot);
    }
    if (slot.stamp != stamp) {
      if ((long) slots.size() * count > BatchTooLarge.VALUES) {
        BatchTooLarge.signal();
      }
      slot.own.reset(count);
      slot.result = count == 0 ? slot.own : vector.fill(this, slot.own);
      slot.stamp = stamp;
    }
    return slot.result;
  }

  /**
   * Returns what is kept in this scan under {@code key}, such as a cache, making it on first use.
   */
  public <T> T state(Object key, Class<T> type, Supplier<T> create) {
    Object state = states.get(key);
    if (state == null) {
      state = create.get();
      states.put(key, state);
    }
    return type.cast(state);
  }
}
