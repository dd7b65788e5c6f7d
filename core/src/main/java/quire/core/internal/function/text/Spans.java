package quire.core.internal.function.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Some cells of one column, each a stretch of UTF-8 in one array. A cell is a long: {@link #NULL},
 * or its two offsets and whether it was quoted. One thread reuses one instance.
 */
public final class Spans {
  /** A cell with nothing in it. */
  public static final long NULL = 0;

  /** The bit of a cell that was quoted: in a text column it is never null. */
  public static final long QUOTED = 1L << 63;

  /** The bytes that must follow the last cell in {@link #data}, so that it is read by words. */
  public static final int SLACK = 32;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  public byte[] data = new byte[SLACK];
  public long[] cells = new long[0];

  /** Where this column starts in {@link #cells}. */
  public int first;

  public int count;

  /** Returns the cell of these offsets, which is null if they are equal. */
  public static long cell(int from, int to) {
    return from == to ? NULL : ((long) to << 32) | from;
  }

  /** Returns the cell of these offsets, which is the empty string if they are equal. */
  public static long quoted(int from, int to) {
    return QUOTED | ((long) to << 32) | from;
  }

  public static int from(long cell) {
    return (int) cell;
  }

  public static int to(long cell) {
    return (int) (cell >>> 32) & Integer.MAX_VALUE;
  }

  /** Returns the eight bytes at an offset, the first of them lowest. */
  public static long word(byte[] data, int at) {
    return (long) WORDS.get(data, at);
  }

  public static void putWord(byte[] data, int at, long word) {
    WORDS.set(data, at, word);
  }

  /** Returns a word with eight copies of a byte. */
  public static long spread(int value) {
    return (value & 0xFF) * 0x0101010101010101L;
  }

  /** Returns a word whose lowest set bit is in the first byte that is zero, or 0 if none is. */
  public static long zeros(long word) {
    return (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
  }

  /** Returns a cell without the spaces and tabs around it. */
  public static long trim(byte[] data, long cell) {
    int from = from(cell);
    int to = to(cell);
    while (from < to && (data[from] == ' ' || data[from] == '\t')) {
      from++;
    }
    while (from < to && (data[to - 1] == ' ' || data[to - 1] == '\t')) {
      to--;
    }
    return cell(from, to);
  }

  public static String string(byte[] data, long cell) {
    return new String(data, from(cell), to(cell) - from(cell), StandardCharsets.UTF_8);
  }

  public long get(int i) {
    return cells[first + i];
  }

  /** Returns the start of a cell's text, in quotes, for a message. */
  public String show(int i) {
    return show(string(data, get(i)));
  }

  /** Returns the start of some text, in quotes, for a message. */
  public static String show(String text) {
    return "'" + (text.length() > 60 ? text.substring(0, 57) + "..." : text) + "'";
  }

  /** Returns whether every cell is null. */
  public boolean isAllNull() {
    for (int i = 0; i < count; i++) {
      if (get(i) != NULL) {
        return false;
      }
    }
    return true;
  }
}
