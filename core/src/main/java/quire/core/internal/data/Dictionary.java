package quire.core.internal.data;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import quire.core.QuireException;

/**
 * A list of byte strings, addressed by code.
 *
 * <p>A batch's own dictionary is refilled for each batch. A {@linkplain #isShared shared} one never
 * changes, so what is derived from its entries may be cached by its identity.
 */
public final class Dictionary {
  /** The dictionary of a batch that holds no byte strings. */
  public static final Dictionary NONE = new Dictionary().share();

  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] bytes = new byte[0];
  private int[] offsets = new int[8];
  private int size;
  private boolean shared;

  /** Whether this belongs to a scan, which may take fewer rows if their text is too much. */
  boolean scanned;

  /**
   * Returns a shared dictionary in which entry i runs from {@code offsets[i]} to {@code offsets[i +
   * 1]}.
   */
  public static Dictionary wrap(byte[] bytes, int[] offsets) {
    Dictionary dictionary = new Dictionary();
    dictionary.bytes = bytes;
    dictionary.offsets = offsets;
    dictionary.size = offsets.length - 1;
    return dictionary.share();
  }

  /** Promises that this dictionary will not change again. */
  public Dictionary share() {
    shared = true;
    return this;
  }

  public boolean isShared() {
    return shared;
  }

  public int size() {
    return size;
  }

  /** Returns the array behind all entries. Adding an entry may replace it. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int code) {
    return offsets[code];
  }

  public int end(int code) {
    return offsets[code + 1];
  }

  public int length(int code) {
    return offsets[code + 1] - offsets[code];
  }

  /** Returns the length of all entries together. */
  public int byteCount() {
    return offsets[size];
  }

  /** Returns the heap that this dictionary occupies. */
  public long footprint() {
    return bytes.length + 4L * offsets.length;
  }

  public byte[] copy(int code) {
    return Arrays.copyOfRange(bytes, start(code), end(code));
  }

  public String string(int code) {
    return new String(bytes, start(code), length(code), StandardCharsets.UTF_8);
  }

  /** Compares entries by unsigned bytes, which for UTF-8 is the order of code points. */
  public int compare(int code, Dictionary other, int otherCode) {
    return Arrays.compareUnsigned(
        bytes, start(code), end(code), other.bytes, other.start(otherCode), other.end(otherCode));
  }

  /** Appends an entry and returns its code. */
  public int add(byte[] source, int from, int length) {
    int code = allocate(length);
    System.arraycopy(source, from, bytes, offsets[code], length);
    return code;
  }

  /** Appends an entry of another dictionary and returns its code here. */
  public int add(Dictionary source, int code) {
    return add(source.bytes, source.start(code), source.length(code));
  }

  /**
   * Appends consecutive strings, at least one, in one move. What lies between them becomes entries
   * that nothing refers to.
   *
   * @param starts from {@code first} on, where each starts, {@code gap} after the end of the last
   */
  public void addAll(byte[] source, int[] starts, int first, int gap, long[] codes, int count) {
    int length = starts[first + count] - gap - starts[first];
    if (length > BatchTooLarge.BYTES && scanned && count > 1) {
      BatchTooLarge.signal();
    }
    int code = add(source, starts[first], length);
    int shift = offsets[code] - starts[first];
    size = code + 2 * count - 1;
    if (offsets.length <= size + 1) {
      offsets = Arrays.copyOf(offsets, Math.max(size + 2, 2 * offsets.length));
    }
    int[] ends = offsets;
    for (int i = 0; i < count; i++) {
      int next = starts[first + i + 1] + shift;
      ends[code + 2 * i + 1] = next - gap;
      ends[code + 2 * i + 2] = next;
      codes[i] = code + 2L * i;
    }
  }

  /** Appends an entry for the caller to fill in through {@link #bytes}, and returns its code. */
  public int allocate(int length) {
    int start = offsets[size];
    if (length > BatchTooLarge.BYTES - start && scanned && size > 0) {
      BatchTooLarge.signal();
    }
    if (length > bytes.length - start) {
      grow((long) start + length);
    }
    if (size + 2 > offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[size + 1] = start + length;
    return size++;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new QuireException("One batch of text values takes more than 2 GB");
    }
    try {
      bytes =
          Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed + 64, 2L * bytes.length)));
    } catch (OutOfMemoryError e) {
      throw new QuireException(
          "The heap has no room for "
              + (1 + (needed >> 20))
              + " MB of text that this step needs at once; give Java more with -Xmx",
          e);
    }
  }

  void clear() {
    size = 0;
  }
}
