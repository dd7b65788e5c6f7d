package quire.core.internal.data;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.internal.vector.Scan;

/**
 * Some values of one column, a {@code long} each (see {@link Slots}).
 *
 * <p>Only the vector that fills a batch may change it, and it stays valid until its {@link Scan}
 * moves. The slot of a null holds anything, so it must never be used as a code or cause an error.
 */
public final class Batch {
  private static final boolean[] NO_NULLS = new boolean[1 << 16];

  public int size;
  public long[] values = new long[0];

  /** Whether {@link #nulls} is in force. If false, no value is null. */
  public boolean hasNulls;

  public boolean[] nulls = new boolean[0];

  /** What the codes of a text column point into. */
  public Dictionary dictionary = Dictionary.NONE;

  private @Nullable Dictionary own;

  /** Whether a scan owns this batch. */
  public boolean scanned;

  /**
   * Makes this a batch of {@code count} slots, with no nulls and no text. The slots keep their
   * values.
   */
  public Batch reset(int count) {
    if (values.length < count) {
      values = new long[Math.max(count, Math.min(2 * values.length, Tuning.batch()))];
    }
    size = count;
    hasNulls = false;
    dictionary = Dictionary.NONE;
    return this;
  }

  /** Changes the size and keeps the values. New slots are not null. */
  public void resize(int count) {
    if (values.length < count) {
      values = Arrays.copyOf(values, Math.max(count, 2 * values.length));
    }
    if (hasNulls && count > size) {
      if (nulls.length < count) {
        nulls = Arrays.copyOf(nulls, values.length);
      }
      Arrays.fill(nulls, size, count, false);
    }
    size = count;
  }

  public boolean isNull(int i) {
    return hasNulls && nulls[i];
  }

  /** Returns whether some value is null, which {@link #hasNulls} only allows. */
  public boolean anyNull() {
    for (int i = 0; hasNulls && i < size; i++) {
      if (nulls[i]) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a BOOL is true, not false or null. */
  public boolean isTrue(int i) {
    return values[i] != 0 && !isNull(i);
  }

  public double real(int i) {
    return Slots.real(values[i]);
  }

  public int code(int i) {
    return (int) values[i];
  }

  public String string(int i) {
    return dictionary.string(code(i));
  }

  /** Puts the null mask in force and returns it. */
  public boolean[] mask() {
    if (!hasNulls) {
      if (nulls.length < size || size > NO_NULLS.length) {
        nulls = new boolean[values.length];
      } else {
        // A copy is a call, where a fill is a loop that the JIT compiles again into each caller.
        System.arraycopy(NO_NULLS, 0, nulls, 0, size);
      }
      hasNulls = true;
    }
    return nulls;
  }

  public void setNull(int i) {
    mask()[i] = true;
  }

  /** Makes null every value that is null in another batch of the same size. */
  public void addNulls(Batch other) {
    if (other.hasNulls) {
      boolean[] mine = mask();
      boolean[] theirs = other.nulls;
      for (int i = 0; i < size; i++) {
        mine[i] |= theirs[i];
      }
    }
  }

  /** Makes null every value that is below 0, as a look-up leaves those that it does not find. */
  public Batch nullIfNegative() {
    long all = 0;
    for (int i = 0; i < size; i++) {
      all |= values[i];
    }
    if (all < 0) {
      boolean[] mine = mask();
      for (int i = 0; i < size; i++) {
        mine[i] |= values[i] >>> 63 != 0;
      }
    }
    return this;
  }

  /** Returns this batch's own dictionary and puts it in force. Codes into any other become void. */
  public Dictionary ownDictionary() {
    if (dictionary != own) {
      if (own == null) {
        own = new Dictionary();
        own.scanned = scanned;
      }
      own.clear();
      dictionary = own;
    }
    return dictionary;
  }

  public void setText(int i, byte[] source, int from, int length) {
    values[i] = ownDictionary().add(source, from, length);
  }

  public void setText(int i, byte[] bytes) {
    setText(i, bytes, 0, bytes.length);
  }

  public void setString(int i, String text) {
    setText(i, text.getBytes(StandardCharsets.UTF_8));
  }

  /**
   * Sets slot {@code i}, which must not be null yet, to value {@code j} of another batch. Text is
   * copied, unless this batch was given the other's dictionary beforehand.
   */
  public void copy(int i, Batch source, int j) {
    if (source.isNull(j)) {
      setNull(i);
    } else if (source.dictionary == dictionary) {
      values[i] = source.values[j];
    } else {
      values[i] = ownDictionary().add(source.dictionary, source.code(j));
    }
  }

  /** Makes this the values at the first {@code count} of some slots of another batch. */
  public Batch pick(Batch source, int[] slots, int count) {
    reset(count).dictionary = source.dictionary;
    long[] from = source.values;
    long[] to = values;
    for (int i = 0; i < count; i++) {
      to[i] = from[slots[i]];
    }
    if (source.hasNulls) {
      boolean[] mine = mask();
      for (int i = 0; i < count; i++) {
        mine[i] = source.nulls[slots[i]];
      }
    }
    return this;
  }

  /** Keeps only the values at the first {@code count} of some ascending slots. */
  public void keep(int[] slots, int count) {
    long[] all = values;
    for (int i = 0; i < count; i++) {
      all[i] = all[slots[i]];
    }
    for (int i = 0; hasNulls && i < count; i++) {
      nulls[i] = nulls[slots[i]];
    }
    size = count;
  }

  /** Lists the slots of a BOOL that are true, and returns how many they are. */
  public int select(int[] slots) {
    long[] truth = values;
    int count = 0;
    if (hasNulls) {
      for (int i = 0; i < size; i++) {
        slots[count] = i;
        count += nulls[i] ? 0 : (int) truth[i];
      }
    } else {
      for (int i = 0, all = size; i < all; i++) {
        slots[count] = i;
        count += (int) truth[i];
      }
    }
    return count;
  }

  /** Lists the slots that hold {@code least} to {@code most}, of which there must be some. */
  public int selectBetween(long least, long most, int[] slots) {
    long[] all = values;
    // Shifted so that one signed comparison tests both ends.
    long origin = least + Long.MIN_VALUE;
    long limit = most - origin;
    int count = 0;
    for (int i = 0, end = size; i < end; i++) {
      slots[count] = i;
      count += 1 - (int) Slots.less(limit, all[i] - origin);
    }
    return withoutNulls(slots, count);
  }

  /** Takes the slots of nulls out of a list, and returns how many are left. */
  public int withoutNulls(int[] slots, int count) {
    if (!hasNulls) {
      return count;
    }
    int left = 0;
    for (int i = 0; i < count; i++) {
      slots[left] = slots[i];
      left += nulls[slots[i]] ? 0 : 1;
    }
    return left;
  }

  /** Sets slot {@code i} to a wide decimal. */
  public void setWide(int i, long high, long low) {
    Dictionary target = ownDictionary();
    int code = target.allocate(2 * Long.BYTES);
    Slots.putWide(target.bytes(), target.start(code), high, low);
    values[i] = code;
  }

  /** Does {@link #copy(int, Batch, int)} for {@code count} consecutive values. */
  public void copy(int at, Batch source, int from, int count) {
    if (source.dictionary == dictionary) {
      System.arraycopy(source.values, from, values, at, count);
      if (source.hasNulls) {
        System.arraycopy(source.nulls, from, mask(), at, count);
      }
    } else {
      for (int i = 0; i < count; i++) {
        copy(at + i, source, from + i);
      }
    }
  }
}
