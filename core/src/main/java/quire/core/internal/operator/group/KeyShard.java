package quire.core.internal.operator.group;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;

/**
 * Some of the keys of a {@link KeyTable}, each with a code from 0 and the first row that has it.
 * The two make an entry, with the code plus one in the high half, so that no entry is 0.
 */
final class KeyShard {
  // For numbers, each slot is a key's hash, which is one to one, and then its entry. So a look-up
  // misses the cache once, where a map with an array for each does twice.
  long[] slots;
  private final @Nullable Interner texts;
  private final IntArrayList textRows = new IntArrayList(0);
  private int size;

  KeyShard(boolean text) {
    texts = text ? new Interner() : null;
    slots = new long[text ? 0 : 16];
  }

  static long entry(int code, int row) {
    return ((code + 1L) << 32) | row;
  }

  int size() {
    return size;
  }

  long footprint() {
    return texts == null ? 8L * slots.length : texts.footprint() + 4L * size;
  }

  /** Returns the place of a hash in some slots, or of the gap where it would go. */
  static int place(long[] slots, long hash) {
    int mask = slots.length - 2;
    int at = (int) hash & mask;
    while (slots[at] != hash && slots[at + 1] != 0) {
      at = (at + 2) & mask;
    }
    return at;
  }

  void add(long hash, int row) {
    int at = place(slots, hash);
    long known = slots[at + 1];
    if (known == 0) {
      slots[at] = hash;
      slots[at + 1] = entry(size++, row);
      if (4 * size > slots.length) {
        grow();
      }
    } else if (row < (int) known) {
      slots[at + 1] = known - (int) known + row;
    }
  }

  void add(Batch keys, int i, long hash, int row) {
    int code = requireNonNull(texts).intern(keys.dictionary, keys.code(i), hash);
    if (code == size) {
      size++;
      textRows.add(row);
    } else if (row < textRows.getInt(code)) {
      textRows.set(code, row);
    }
  }

  /** Returns the entry of a text, or 0. */
  long find(Batch keys, int i, long hash) {
    int code = requireNonNull(texts).find(keys.dictionary, keys.code(i), hash);
    return code < 0 ? 0 : entry(code, textRows.getInt(code));
  }

  private void grow() {
    long[] old = slots;
    long[] larger = new long[2 * old.length];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int at = place(larger, old[from]);
        larger[at] = old[from];
        larger[at + 1] = old[from + 1];
      }
    }
    slots = larger;
  }

  /** Writes the first row of each code into an array, from some place on. */
  void firstRows(int[] out, int first) {
    textRows.getElements(0, out, first, textRows.size());
    for (int at = 1; at < slots.length; at += 2) {
      if (slots[at] != 0) {
        out[first + (int) (slots[at] >>> 32) - 1] = (int) slots[at];
      }
    }
  }
}
