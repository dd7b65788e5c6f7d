package quire.core.internal.operator.group;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Interner;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/**
 * The distinct values of a column of longs or text, each with the first row that has it and a
 * number from 0. The numbers depend on timing, and the rows do not.
 *
 * <p>All threads fill it at once, so there is nothing to merge: the high bits of a hash choose a
 * shard, and a thread takes each shard's lock once for a batch.
 */
public final class KeyTable {
  private static final int SHARD_BITS = 6;
  // A thread remembers this many texts, so that a few frequent ones do not queue for their locks.
  private static final int MOST_REMEMBERED = 1 << 12;

  private final boolean text;
  private final KeyShard[] shards;
  private final int[] firstNumbers;
  private final AtomicLong footprint = new AtomicLong();
  private final AtomicInteger nullRow = new AtomicInteger(Integer.MAX_VALUE);
  private volatile boolean full;

  private KeyTable(DataType type, int rows) {
    text = Slots.isText(type);
    shards = new KeyShard[Layout.blocks(rows).parts() > 1 ? 1 << SHARD_BITS : 1];
    Arrays.setAll(shards, any -> new KeyShard(text));
    firstNumbers = new int[shards.length + 1];
  }

  /** Returns the table of some keys, unless a lease cannot grow to hold it. */
  public static Optional<KeyTable> of(Vector keys, int rows, Memory.Lease lease) {
    KeyTable table = new KeyTable(keys.type(), rows);
    Layout blocks = Layout.blocks(rows);
    Parallel.workers(
        "grouping",
        blocks.parts(),
        () -> {
          Filler filler = table.new Filler(keys);
          return block -> filler.fill(blocks.start(block), blocks.end(block), lease::reach);
        });
    return table.full ? Optional.empty() : Optional.of(table.numbered());
  }

  /** Returns the table of a stretch of rows that is known to fit, made on this thread. */
  public static KeyTable of(Vector keys, int from, int to) {
    KeyTable table = new KeyTable(keys.type(), 0);
    table.new Filler(keys).fill(from, to, any -> true);
    return table.numbered();
  }

  private KeyTable numbered() {
    for (int shard = 0; shard < shards.length; shard++) {
      firstNumbers[shard + 1] = firstNumbers[shard] + shards[shard].size();
    }
    return this;
  }

  /** Returns the number of distinct keys that are not null. */
  public int size() {
    return firstNumbers[shards.length];
  }

  public long footprint() {
    return footprint.get();
  }

  /** Returns the first row of each number, and then that of null, or else the greatest int. */
  int[] firstRows() {
    int[] rows = new int[size() + 1];
    Parallel.forEach(
        "grouping", shards.length, shard -> shards[shard].firstRows(rows, firstNumbers[shard]));
    rows[size()] = nullRow.get();
    return rows;
  }

  /** Returns the number of each key, all of which are here. That of null is the size. */
  Vector numbers(Vector keys) {
    return new Vector(DataType.LONG, keys) {
      @Override
      protected Batch fill(Scan scan, Batch out) {
        Batch in = scan.read(keys);
        find(scan, in, out.values, false);
        for (int i = 0; in.hasNulls && i < out.size; i++) {
          out.values[i] = in.nulls[i] ? size() : out.values[i];
        }
        return out;
      }
    };
  }

  /** Writes each key's first row, or its number; and -1 for one that is null or not here. */
  public void find(Scan scan, Batch keys, long[] out, boolean rows) {
    if (text) {
      scan.state(this, EntryCache.class, EntryCache::new)
          .map(
              keys,
              out,
              i -> {
                long hash = keys.isNull(i) ? 0 : Interner.hash(keys, i, true);
                return keys.isNull(i)
                    ? -1
                    : answer(hash, shards[shard(hash)].find(keys, i, hash), rows);
              });
      return;
    }
    long[] values = keys.values;
    for (int i = 0, count = keys.size; i < count; i++) {
      out[i] = Interner.mix(values[i]);
    }
    findHashes(out, keys.size, rows);
    for (int i = 0; keys.hasNulls && i < keys.size; i++) {
      out[i] = keys.nulls[i] ? -1 : out[i];
    }
  }

  /** Replaces the mixed bits of some numbers by what {@link #find} gives for them. */
  public void findHashes(long[] hashes, int count, boolean rows) {
    for (int from = 0; from < count; from += 64) {
      int to = Math.min(count, from + 64);
      long touched = footprint.get() > 1 << 19 ? touch(hashes, from, to) : 0;
      for (int i = from; i < to; i++) {
        long hash = hashes[i];
        long[] slots = shards[shard(hash)].slots;
        hashes[i] = answer(hash, slots[KeyShard.place(slots, hash) + 1], rows);
      }
      // No entry is negative, but the compiler cannot know that, and so keeps the loads.
      hashes[from] |= touched >> 63;
    }
  }

  /** Brings slots into the cache. With no branch between them, the misses overlap. */
  private long touch(long[] hashes, int from, int to) {
    long all = 0;
    for (int i = from; i < to; i++) {
      long[] slots = shards[shard(hashes[i])].slots;
      all |= slots[((int) hashes[i] & (slots.length - 2)) + 1];
    }
    return all;
  }

  /**
   * Gives the mixed bits of each number to an action, in one task for each value of their high
   * bits.
   */
  public void forEachHash(LongConsumer action) {
    Parallel.forEach(
        "joining",
        shards.length,
        shard -> {
          long[] slots = shards[shard].slots;
          for (int at = 0; at < slots.length; at += 2) {
            if (slots[at + 1] != 0) {
              action.accept(slots[at]);
            }
          }
        });
  }

  private int answer(long hash, long entry, boolean row) {
    int found = row ? (int) entry : firstNumbers[shard(hash)] + (int) (entry >>> 32) - 1;
    return found | (int) ((entry - 1) >> 63);
  }

  private int shard(long hash) {
    return (int) (hash >>> (Long.SIZE - SHARD_BITS)) & (shards.length - 1);
  }

  /** One thread's buffers. Its rows ascend, so a key that it has met before is never a first. */
  private final class Filler {
    private final Vector keys;
    private final Scan scan = new Scan();
    private final Interner remembered = new Interner();
    private final EntryCache entries = new EntryCache();
    private final int[] ends = new int[shards.length + 1];
    private long[] hashes = new long[0];
    private int[] fresh = new int[0];
    private int[] dealt = new int[0];
    private int count;

    Filler(Vector keys) {
      this.keys = keys;
    }

    void fill(int from, int to, LongPredicate affords) {
      for (scan.over(from, to); !full && scan.next(List.of(keys)); ) {
        Batch batch = scan.read(keys);
        if (hashes.length < batch.size) {
          hashes = new long[batch.size];
          fresh = new int[batch.size];
          dealt = new int[batch.size];
        }
        count = 0;
        if (text) {
          chooseTexts(batch);
        } else {
          chooseNumbers(batch);
        }
        for (int i = 0; batch.hasNulls && i < batch.size && scan.row(i) < nullRow.get(); i++) {
          if (batch.nulls[i]) {
            nullRow.accumulateAndGet(scan.row(i), Math::min);
          }
        }
        long more = count == 0 ? 0 : insert(batch);
        if (more > 0 && !affords.test(footprint.addAndGet(more))) {
          full = true;
        }
      }
    }

    /** Looks without a lock. A slot that is half written looks like a gap, or like another key. */
    private void chooseNumbers(Batch batch) {
      long[] values = batch.values;
      int size = batch.size;
      for (int i = 0; i < size; i++) {
        hashes[i] = Interner.mix(values[i]);
      }
      int chosen = footprint.get() > 1 << 19 ? (int) (touch(hashes, 0, size) >>> 63) : 0;
      for (int i = 0, first = scan.from(); i < size; i++) {
        long hash = hashes[i];
        long[] slots = shards[shard(hash)].slots;
        int at = KeyShard.place(slots, hash);
        long entry = slots[at + 1];
        fresh[chosen] = i;
        boolean known = entry != 0 && (int) entry < first + i && slots[at] == hash && hash != 0;
        chosen += known || batch.isNull(i) ? 0 : 1;
      }
      count = chosen;
    }

    private void chooseTexts(Batch batch) {
      entries.map(
          batch,
          hashes,
          i -> {
            if (!batch.isNull(i)) {
              int size = remembered.size();
              boolean small = size < MOST_REMEMBERED && batch.dictionary.length(batch.code(i)) < 64;
              fresh[count] = i;
              count += small && remembered.intern(batch.dictionary, batch.code(i)) < size ? 0 : 1;
            }
            return 0;
          });
      for (int k = 0; k < count; k++) {
        hashes[fresh[k]] = Interner.hash(batch, fresh[k], true);
      }
    }

    /** Adds the chosen keys, and returns by how many bytes the table has grown. */
    private long insert(Batch batch) {
      Arrays.fill(ends, 0);
      for (int k = 0; k < count; k++) {
        ends[shard(hashes[fresh[k]]) + 1]++;
      }
      for (int shard = 1; shard < ends.length; shard++) {
        ends[shard] += ends[shard - 1];
      }
      for (int k = 0; k < count; k++) {
        dealt[ends[shard(hashes[fresh[k]])]++] = fresh[k];
      }
      long grown = 0;
      // Threads start at different shards, so that they do not follow each other from lock to lock.
      int start = shard(hashes[fresh[0]]);
      for (int step = 0; step < shards.length; step++) {
        int shard = (start + step) & (shards.length - 1);
        int from = shard == 0 ? 0 : ends[shard - 1];
        grown += from < ends[shard] ? insert(batch, shards[shard], from, ends[shard]) : 0;
      }
      return grown;
    }

    private long insert(Batch batch, KeyShard shard, int from, int to) {
      synchronized (shard) {
        long before = shard.footprint();
        for (int k = from; k < to; k++) {
          int i = dealt[k];
          if (text) {
            shard.add(batch, i, hashes[i], scan.from() + i);
          } else {
            shard.add(hashes[i], scan.from() + i);
          }
        }
        return shard.footprint() - before;
      }
    }
  }
}
