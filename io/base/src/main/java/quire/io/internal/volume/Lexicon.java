package quire.io.internal.volume;

import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Interner;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.vector.Vector;

/**
 * The dictionary of a text column while it is written. Blocks are offered in order. Once one is
 * refused, so are all that follow, and they carry their own text.
 */
final class Lexicon {
  private static final int MOST_ENTRIES = 1 << 20;
  // This many values without a repeat are taken for a column that has none.
  private static final int TRIAL_ENTRIES = 1 << 18;
  private static final int HEAP_PER_ENTRY = 24;
  private static final int SMALL = 1 << 16;
  private static final int LEASE_STEP = 1 << 18;

  /** The heap that the dictionaries of one volume may take, a quarter of it in equal shares. */
  static final class Allowance {
    private final long share;
    private final Memory.Lease lease;
    private long common;

    Allowance(long textColumns, Memory.Lease lease) {
      this.lease = lease;
      long total = Math.min(48 << 20, Caller.budget() / 2);
      share = total / 4 / Math.max(1, textColumns);
      common = total - total / 4;
    }
  }

  private final Allowance allowance;
  private final @Nullable Dictionary known;
  private final int[] knownCodes;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private volatile Interner interner = new Interner();
  private Dictionary entries = interner.entries();
  private long credit;
  private long leased;
  private int size;
  private long values;
  private volatile boolean closed;

  /** Creates the dictionary of a vector, which gets only those of its entries that are used. */
  Lexicon(Vector vector, Allowance allowance) {
    this.allowance = allowance;
    credit = allowance.share;
    Dictionary own = vector.dictionary();
    known = own != null && 4L * own.size() <= credit && spend(4L * own.size()) ? own : null;
    knownCodes = new int[known == null ? 0 : known.size()];
  }

  /** Returns the vector's own dictionary, if codes into it can be offered as they are. */
  @Nullable Dictionary known() {
    return known;
  }

  boolean isClosed() {
    return closed;
  }

  /**
   * Looks up the entries that a block uses, on any thread and ahead of its turn. Returns for each
   * entry its code here plus one, or 0 if it is not here yet.
   */
  int[] lookUp(Dictionary source, BitSet used) {
    if (source == known) {
      return knownCodes;
    }
    int[] translation = new int[source.size()];
    lock.readLock().lock();
    try {
      used.stream().forEach(code -> translation[code] = 1 + interner.find(source, code));
    } finally {
      lock.readLock().unlock();
    }
    return translation;
  }

  /** Adds the entries that a block's look-up has missed, or returns false. Blocks come in order. */
  boolean admit(Dictionary source, IntList missed, int[] translation, int count) {
    lock.writeLock().lock();
    try {
      for (int i = 0; i < missed.size() && !closed; i++) {
        int code = missed.getInt(i);
        translation[code] = translation[code] == 0 ? 1 + intern(source, code) : translation[code];
      }
      if (closed) {
        return false;
      }
      values += count;
      size = entries.size();
      if (known == null && size >= TRIAL_ENTRIES && size > values - values / 100) {
        close();
      }
      return true;
    } finally {
      lock.writeLock().unlock();
    }
  }

  void close() {
    if (!closed) {
      closed = true;
      interner = new Interner();
      entries = size == 0 ? Dictionary.NONE : entries;
    }
  }

  /** Returns the number of entries that blocks refer to. */
  int size() {
    return size;
  }

  Span write(Sink sink) {
    ByteBuffer ends = ByteBuffer.allocate(4 * size);
    ends.order(ByteOrder.LITTLE_ENDIAN);
    for (int code = 0; code < size; code++) {
      ends.putInt(entries.end(code));
    }
    return sink.put(ends.array()).put(entries.bytes(), entries.start(size)).end();
  }

  private int intern(Dictionary source, int code) {
    int found = source == known ? -1 : interner.find(source, code);
    if (found >= 0) {
      return found;
    }
    if (entries.size() == MOST_ENTRIES || !spend((long) source.length(code) + HEAP_PER_ENTRY)) {
      close();
      return -1;
    }
    return source == known ? entries.add(source, code) : interner.intern(source, code);
  }

  private boolean spend(long bytes) {
    long borrowed = Math.max(0, bytes - credit);
    if (borrowed > allowance.common) {
      return false;
    }
    if (bytes > leased) {
      long step = Math.max(bytes, Math.min(entries.footprint() / 4, LEASE_STEP));
      // A small dictionary is never refused, so that it does not depend on what others are doing.
      if (entries.footprint() + bytes <= SMALL) {
        allowance.lease.force(step);
      } else if (!allowance.lease.grow(step)) {
        return false;
      }
      leased += step;
    }
    leased -= bytes;
    allowance.common -= borrowed;
    credit -= bytes - borrowed;
    return true;
  }
}
