package quire.core.internal.function.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.runtime.Memory;

/**
 * Reads the text of one column as codes into one dictionary, which all threads fill. Look-ups take
 * no lock. Once the dictionary would outgrow its room, this reading fits nothing more.
 */
public final class Codes extends Reading {
  private static final int MOST_ENTRIES = 1 << 20;
  // Such values seldom repeat, and doubling their array takes much of a small heap at once.
  private static final int LONGEST = 1 << 16;
  private static final int INLINE = 12;
  private static final int CODE_BITS = 28;
  private static final long CODE_MASK = (1L << CODE_BITS) - 1;
  private static final long HASHED = 15L << CODE_BITS;
  private static final int GROUP = 128;
  private static final int CACHED_LONGS = 1 << 14;
  private static final long[] FULL = new long[2];
  private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(long[].class);

  // For each length, the bytes that count of the words that start at the first byte and the fifth.
  private static final long[] HEADS = new long[16];
  private static final long[] TAILS = new long[16];

  static {
    for (int length = 0; length <= INLINE; length++) {
      HEADS[length] = lowBytes(Math.min(8, length));
      TAILS[length] = lowBytes(Math.max(0, length - 8)) << 32;
    }
  }

  private final Memory.Lease room;
  // A slot is two longs. For text of up to 12 bytes they hold those bytes, its length and its code
  // plus one, so a look-up touches nothing else. For longer text, a hash stands for the bytes.
  private volatile long[] slots = new long[16];
  private volatile byte[] bytes = new byte[0];
  private volatile int[] offsets = new int[4];
  private int size;
  private long taken;

  /** Creates an empty dictionary, which takes its bytes of heap from a lease shared with others. */
  public Codes(Memory.Lease room) {
    super(DataType.STRING);
    this.room = room;
  }

  /** Returns the entries, once all cells are read. */
  public synchronized Dictionary dictionary() {
    Dictionary entries =
        Dictionary.wrap(Arrays.copyOf(bytes, offsets[size]), Arrays.copyOf(offsets, size + 1));
    return room.keep(entries, entries.footprint());
  }

  @Override
  public boolean parse(byte[] data, int from, int to, Batch out, int i) {
    return TEXT.parse(data, from, to, out, i);
  }

  @Override
  public int read(Spans spans, NullWords nulls, Batch out) {
    out.reset(spans.count);
    boolean complete = findAll(spans, out.values);
    if (!complete || nulls.isGiven()) {
      for (int i = 0; i < spans.count; i++) {
        if (nulls.isNullText(spans.data, spans.get(i))) {
          out.setNull(i);
          out.values[i] = 0;
        }
      }
    }
    return complete ? spans.count : addMissing(spans, out.values);
  }

  /** Looks cells up, leaving -1 for those that are new. Returns whether none is new or null. */
  private boolean findAll(Spans spans, long[] values) {
    long[] table = slots;
    int group = Math.min(GROUP, spans.count);
    long[] keys = new long[2 * group];
    int[] missed = new int[group];
    int all = 0;
    for (int start = 0; start < spans.count; start += GROUP) {
      int count = Math.min(GROUP, spans.count - start);
      makeKeys(spans, start, count, keys, values);
      if (table.length >= CACHED_LONGS) {
        fetch(table, start, count, values);
      }
      int misses = findAtHome(table, start, count, keys, values, missed);
      all |= findMissed(table, spans, start, misses, keys, values, missed);
    }
    return all >= 0;
  }

  /** Computes the keys of a group of cells, and puts their hashes in {@code values}. */
  private static void makeKeys(Spans spans, int start, int count, long[] keys, long[] values) {
    byte[] data = spans.data;
    long[] cells = spans.cells;
    int first = spans.first + start;
    for (int i = 0; i < count; i++) {
      long cell = cells[first + i];
      long head = head(data, Spans.from(cell), Spans.to(cell));
      long tail = tail(data, Spans.from(cell), Spans.to(cell));
      keys[2 * i] = head;
      keys[2 * i + 1] = tail;
      values[start + i] = home(head, tail);
    }
  }

  /** Brings slots into the cache. With no branch between them, the misses overlap. */
  private static void fetch(long[] table, int start, int count, long[] hashes) {
    int mask = table.length - 2;
    for (int i = start; i < start + count; i++) {
      hashes[i] |= table[(int) hashes[i] & mask] << 32;
    }
  }

  /**
   * Finds the short texts that lie in their first slot, with no branch to mispredict. Lists the
   * others, and returns how many they are.
   */
  private static int findAtHome(
      long[] table, int start, int count, long[] keys, long[] values, int[] missed) {
    int mask = table.length - 2;
    int misses = 0;
    for (int i = 0; i < count; i++) {
      int slot = (int) values[start + i] & mask;
      long head = keys[2 * i];
      long tail = keys[2 * i + 1];
      long code = table[slot + 1] ^ tail;
      long isHashed = ((tail & HASHED) + (1L << CODE_BITS)) >>> 32;
      // These reads may see a slot half written, so a head of 0 proves nothing.
      long isBlank = ((head - 1) & ~head) >>> 63;
      long wrong = (table[slot] ^ head) | (code >>> CODE_BITS) | isHashed | isBlank;
      values[start + i] = code - 1;
      missed[misses] = i;
      misses += (int) ((wrong | -wrong) >>> 63);
    }
    return misses;
  }

  private int findMissed(
      long[] table, Spans spans, int start, int misses, long[] keys, long[] values, int[] missed) {
    int all = 0;
    for (int miss = 0; miss < misses; miss++) {
      int i = missed[miss];
      long cell = spans.get(start + i);
      long head = keys[2 * i];
      long tail = keys[2 * i + 1];
      int code = find(table, home(head, tail), head, tail, spans.data, cell);
      values[start + i] = code;
      all |= code | (int) (((cell - 1) & ~cell) >> 63);
    }
    return all;
  }

  private int find(long[] table, int hash, long head, long tail, byte[] data, long cell) {
    int mask = table.length - 2;
    for (int slot = hash & mask; ; slot = (slot + 2) & mask) {
      long found = (long) SLOTS.getAcquire(table, slot + 1);
      int code = (int) (found & CODE_MASK) - 1;
      if (found == 0
          || ((((found & ~CODE_MASK) ^ tail) | (table[slot] ^ head)) == 0
              && (tail != HASHED || isEntry(code, data, Spans.from(cell), Spans.to(cell))))) {
        return code;
      }
    }
  }

  private boolean isEntry(int code, byte[] data, int from, int to) {
    int[] starts = offsets;
    return Arrays.equals(data, from, to, bytes, starts[code], starts[code + 1]);
  }

  private static long head(byte[] data, int from, int to) {
    return to - from > INLINE
        ? Interner.hash(data, from, to)
        : Spans.word(data, from) & HEADS[(to - from) & 15];
  }

  private static long tail(byte[] data, int from, int to) {
    int length = to - from;
    return length > INLINE
        ? HASHED
        : (Spans.word(data, from + 4) & TAILS[length & 15]) | ((long) length << CODE_BITS);
  }

  private static long lowBytes(int count) {
    return ((1L << (4 * count)) << (4 * count)) - 1;
  }

  private static int home(long head, long tail) {
    long mixed = (head ^ Long.rotateLeft(tail * 0xD6E8FEB86659FD93L, 29)) * 0x9E3779B97F4A7C15L;
    return (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 40);
  }

  private synchronized int addMissing(Spans spans, long[] values) {
    for (int i = 0; i < spans.count; i++) {
      if (values[i] < 0) {
        int from = Spans.from(spans.get(i));
        int to = Spans.to(spans.get(i));
        long head = head(spans.data, from, to);
        long tail = tail(spans.data, from, to);
        values[i] = find(slots, home(head, tail), head, tail, spans.data, spans.get(i));
        if (values[i] < 0) {
          if (!makeRoom(to - from)) {
            return i;
          }
          System.arraycopy(spans.data, from, bytes, offsets[size], to - from);
          int[] starts = offsets;
          starts[size + 1] = starts[size] + to - from;
          values[i] = size++;
          put(slots, head, tail | size);
        }
      }
    }
    return spans.count;
  }

  private static void put(long[] table, long head, long tailAndCode) {
    int mask = table.length - 2;
    int slot = home(head, tailAndCode & ~CODE_MASK) & mask;
    while (table[slot + 1] != 0) {
      slot = (slot + 2) & mask;
    }
    table[slot] = head;
    SLOTS.setRelease(table, slot + 1, tailAndCode);
  }

  private boolean makeRoom(int length) {
    if (slots == FULL) {
      return false;
    }
    // A small table is kept sparse, since a probe that goes on is a branch that is mispredicted.
    boolean crowded = size >= slots.length / (slots.length < 1 << 12 ? 16 : 4);
    long needed = (long) offsets[size] + length;
    long moreBytes = needed > bytes.length ? Math.max(needed, 2L * bytes.length) - bytes.length : 0;
    long more = moreBytes + (crowded ? 9L * slots.length : 0);
    // One column leaves some of the room, so that those with few values keep their codes.
    if (size == MOST_ENTRIES
        || length > LONGEST
        || needed > 1 << 29
        || (more > 0 && more > room.roomFor(taken + more) * 3 / 4)) {
      slots = FULL;
      room.force(-taken);
      return false;
    }
    if (more > 0) {
      room.force(more);
      taken += more;
    }
    if (moreBytes > 0) {
      bytes = Arrays.copyOf(bytes, (int) (bytes.length + moreBytes));
    }
    if (size + 2 > offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    if (crowded) {
      long[] old = slots;
      long[] larger = new long[2 * old.length];
      for (int slot = 0; slot < old.length; slot += 2) {
        if (old[slot + 1] != 0) {
          put(larger, old[slot], old[slot + 1]);
        }
      }
      slots = larger;
    }
    return true;
  }
}
