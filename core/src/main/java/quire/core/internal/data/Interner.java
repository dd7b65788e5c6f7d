package quire.core.internal.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Gives each distinct byte string a code, counting from 0 in order of first appearance. */
public final class Interner {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Dictionary entries = new Dictionary();
  // Each slot is 0, or a hash in the high half and a code plus one in the low half.
  private long[] slots = new long[16];

  /** Returns the entries so far. It grows with this interner. */
  public Dictionary entries() {
    return entries;
  }

  public int size() {
    return entries.size();
  }

  /** Returns the heap that this interner occupies. */
  public long footprint() {
    return entries.footprint() + 8L * slots.length;
  }

  /** Returns the code of an entry of another dictionary, adding it if it is new. */
  public int intern(Dictionary source, int code) {
    return intern(source.bytes(), source.start(code), source.end(code));
  }

  /** As {@link #intern(Dictionary, int)}, for an entry whose hash is known. */
  public int intern(Dictionary source, int code, long hash) {
    return intern(source.bytes(), source.start(code), source.end(code), (int) hash);
  }

  /** Returns the code of the bytes, adding them if they are new. */
  public int intern(byte[] source, int from, int to) {
    return intern(source, from, to, (int) hash(source, from, to));
  }

  private int intern(byte[] source, int from, int to, int hash) {
    int slot = slotOf(hash, source, from, to);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    int code = entries.add(source, from, to - from);
    slots[slot] = ((long) hash << 32) | (code + 1);
    if (2 * entries.size() > slots.length) {
      grow();
    }
    return code;
  }

  /**
   * Returns the code of an entry of another dictionary, or -1. Any number of threads may look up.
   */
  public int find(Dictionary source, int code) {
    return find(source, code, hash(source.bytes(), source.start(code), source.end(code)));
  }

  /** As {@link #find(Dictionary, int)}, for an entry whose hash is known. */
  public int find(Dictionary source, int code, long hash) {
    return (int) slots[slotOf((int) hash, source.bytes(), source.start(code), source.end(code))]
        - 1;
  }

  /** Hashes bytes. The hash may change between releases, so it must not be stored. */
  public static long hash(byte[] source, int from, int to) {
    long hash = (long) to - from;
    if (to - from < 8) {
      for (int i = from; i < to; i++) {
        hash = (hash << 8) | (source[i] & 0xFF);
      }
      return mix(hash);
    }
    for (int i = from; i < to - 8; i += 8) {
      hash = mix(hash ^ (long) LONGS.get(source, i));
    }
    return mix(hash ^ (long) LONGS.get(source, to - 8));
  }

  /** Hashes a value of a batch, which must not be null. */
  public static long hash(Batch batch, int i, boolean text) {
    Dictionary entries = batch.dictionary;
    return text
        ? hash(entries.bytes(), entries.start(batch.code(i)), entries.end(batch.code(i)))
        : mix(batch.values[i]);
  }

  /** Spreads the bits of a long, one to one. */
  public static long mix(long value) {
    long mixed = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 29)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }

  private int slotOf(int hash, byte[] source, int from, int to) {
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long found = slots[slot];
      int code = (int) found - 1;
      if (found == 0
          || ((int) (found >>> 32) == hash
              && Arrays.equals(
                  source, from, to, entries.bytes(), entries.start(code), entries.end(code)))) {
        return slot;
      }
    }
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
