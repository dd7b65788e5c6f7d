package quire.core.internal.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Apart;

/** The values of one column in one block, in fixed-width slots (see {@link RunShape}). */
public final class Run {
  // Narrow slots are copied out in bulk first: loops over an array are several times faster.
  private static final int STEP = 2048;
  private static final int NEAR = 16;
  // Where a row is wanted in every so many bytes, copying all is quicker than reading each.
  private static final int DENSE_BYTES = 64;
  private static final ThreadLocal<byte[]> BUFFER =
      ThreadLocal.withInitial(() -> new byte[8 * STEP + 8]);

  private final RunShape shape;
  private final ByteBuffer data;
  private final int start;
  private final int width;
  private final long mask;
  private final long base;
  private final boolean simple;
  private final Region region;
  private final long textOffset;
  private final @Nullable Dictionary dictionary;
  private final Zone zone;

  /**
   * Opens the run at an offset of a region.
   *
   * @param dictionary what text codes point into, {@link Dictionary#NONE} if the type is not text,
   *     or null if the text follows the slots
   */
  public Run(
      RunShape shape, Region region, long offset, @Nullable Dictionary dictionary, Zone zone) {
    this.shape = shape;
    this.region = region;
    this.dictionary = dictionary;
    this.zone = zone;
    data = region.view(offset, shape.fixedBytes());
    start = shape.bitmapBytes();
    width = shape.encoding().width();
    mask = width == 8 ? -1 : (1L << (8 * width)) - 1;
    base = shape.base();
    simple = shape.nulls() == 0 && shape.encoding() != Encoding.FLOAT;
    textOffset = offset + shape.fixedBytes();
  }

  public int size() {
    return shape.count();
  }

  public Zone zone() {
    return zone;
  }

  /** Returns the dictionary of the codes, or null if the text follows the slots. */
  public @Nullable Dictionary dictionary() {
    return dictionary;
  }

  /** Returns one slot, which must not be null, FLOAT or text. */
  public long slot(int index) {
    return decode(load(offset(index)));
  }

  public int offset(int index) {
    return start + index * width;
  }

  public long load(int offset) {
    return data.getLong(offset);
  }

  public long decode(long loaded) {
    return base + (loaded & mask);
  }

  /** Returns whether slots need no {@link #complete} to be values of a batch. */
  public boolean isPlain(Batch out) {
    return simple && dictionary == out.dictionary;
  }

  /**
   * Reads {@code count} values from {@code from} into a batch at {@code at}, as {@link Batch#copy}
   * would.
   */
  public void read(int from, int count, Batch out, int at) {
    long[] values = out.values;
    if (width == 8) {
      data.slice(start + 8 * from, 8 * count)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(0, values, at, count);
    } else if (width == 0) {
      Arrays.fill(values, at, at + count, base);
    } else {
      byte[] buffer = BUFFER.get();
      for (int done = 0; done < count; done += STEP) {
        int step = Math.min(STEP, count - done);
        data.get(start + (from + done) * width, buffer, 0, step * width);
        widen(buffer, step, values, at + done);
      }
    }
    if (shape.nulls() > 0) {
      readNulls(from, count, out.mask(), at);
    }
    if (!isPlain(out)) {
      Apart.run(() -> finish(out, at, at + count));
    }
  }

  /**
   * Lists which of {@code count} slots from {@code from} hold {@code least} to {@code most},
   * without widening them. Returns how many they are, or -1 if this run must be read to tell.
   */
  public int selectBetween(int from, int count, long least, long most, int[] out) {
    if (!simple || width == 0 || width > 2 || count > STEP || base > Long.MAX_VALUE - mask) {
      return -1;
    }
    long low = Math.max(least, base);
    long high = Math.min(most, base + mask);
    if (low > high) {
      return 0;
    }
    byte[] buffer = BUFFER.get();
    data.get(start + from * width, buffer, 0, count * width);
    return NarrowSlots.select(buffer, width, count, low - base, high - low, out);
  }

  /**
   * Reads row {@code rows[i] - first} into slot i of a batch, for i from {@code from} to {@code
   * to}.
   */
  public void gather(int[] rows, int from, int to, int first, Batch out) {
    load(rows, from, to, first, out.values);
    if (!isPlain(out)) {
      Apart.run(() -> complete(rows, from, to, first, out));
    }
  }

  private void load(int[] rows, int from, int to, int first, long[] values) {
    // The compiler reads a field again after each read of a mapping.
    ByteBuffer slots = data;
    int origin = start;
    int step = width;
    long bits = mask;
    long offset = base;
    for (int i = from; i < to; i++) {
      values[i] = offset + (slots.getLong(origin + (rows[i] - first) * step) & bits);
    }
  }

  /** Gathers a whole batch, whose rows lie from {@code least} to {@code greatest}. */
  public void gatherWithin(int[] rows, int least, int greatest, int first, Batch out) {
    int count = out.size;
    int step = width;
    int bytes = (greatest - least + 1) * step;
    if (bytes > 8 * STEP || bytes > DENSE_BYTES * count) {
      gather(rows, 0, count, first, out);
      return;
    }
    byte[] buffer = BUFFER.get();
    data.get(offset(least - first), buffer, 0, bytes);
    pick(buffer, rows, count, least, out.values);
    if (!isPlain(out)) {
      Apart.run(() -> complete(rows, 0, count, first, out));
    }
  }

  private void pick(byte[] buffer, int[] rows, int count, int least, long[] values) {
    int step = width;
    long bits = mask;
    long offset = base;
    for (int i = 0; i < count; i++) {
      values[i] = offset + ((long) RunEncoder.LONGS.get(buffer, (rows[i] - least) * step) & bits);
    }
  }

  /** Adds the nulls and the text to slots that were gathered. */
  public void complete(int[] rows, int from, int to, int first, Batch out) {
    if (shape.nulls() > 0) {
      boolean[] nulls = out.mask();
      for (int i = from; i < to; i++) {
        int index = rows[i] - first;
        nulls[i] = start == 0 || ((data.get(index >> 3) >> (index & 7)) & 1) != 0;
      }
    }
    finish(out, from, to);
  }

  private void widen(byte[] buffer, int count, long[] values, int at) {
    long offset = base;
    if (width == 1) {
      for (int i = 0; i < count; i++) {
        values[at + i] = offset + (buffer[i] & 0xFF);
      }
    } else if (width == 2) {
      for (int i = 0; i < count; i++) {
        values[at + i] = offset + ((short) RunEncoder.SHORTS.get(buffer, 2 * i) & 0xFFFF);
      }
    } else {
      for (int i = 0; i < count; i++) {
        values[at + i] = offset + ((int) RunEncoder.INTS.get(buffer, 4 * i) & 0xFFFFFFFFL);
      }
    }
  }

  /** Sets the nulls in a stretch of a mask that has none yet. */
  private void readNulls(int from, int count, boolean[] nulls, int at) {
    if (start == 0) {
      Arrays.fill(nulls, at, at + count, true);
      return;
    }
    for (int word = from >> 6; word << 6 < from + count; word++) {
      for (long bits = data.getLong(8 * word); bits != 0; bits &= bits - 1) {
        int index = (word << 6) + Long.numberOfTrailingZeros(bits) - from;
        if (index >= 0 && index < count) {
          nulls[at + index] = true;
        }
      }
    }
  }

  /** Turns what was stored into slots of the batch, where the two differ. */
  private void finish(Batch out, int from, int to) {
    long[] values = out.values;
    if (shape.encoding() == Encoding.FLOAT) {
      for (int i = from; i < to; i++) {
        values[i] = Slots.bits(Float.intBitsToFloat((int) values[i]));
      }
    } else if (dictionary == null) {
      readTexts(out, from, to);
    } else if (dictionary != out.dictionary) {
      for (int i = from; i < to; i++) {
        if (!out.isNull(i)) {
          values[i] = out.ownDictionary().add(dictionary, (int) values[i]);
        }
      }
    }
  }

  /**
   * Short texts that lie near each other are copied out together, which is several times quicker.
   */
  private void readTexts(Batch out, int from, int to) {
    long[] values = out.values;
    byte[] buffer = BUFFER.get();
    long first = 0;
    int length = 0;
    for (int i = from; i < to; i++) {
      if (out.isNull(i)) {
        continue;
      }
      long offset = textOffset + values[i];
      long next = i + NEAR < to ? values[i + NEAR] - values[i] : -1;
      if ((offset < first || offset >= first + length)
          && next >= 0
          && next < buffer.length / 4
          && offset >= 0
          && offset < region.size()) {
        first = offset;
        length =
            (int)
                Math.min(
                    Math.min(buffer.length, next * (to - i) / NEAR + 128), region.size() - first);
        region.get(first, buffer, 0, length);
      }
      long at = offset - first;
      int size = at >= 0 && at < length ? buffer[(int) at] : -1;
      Dictionary target = out.ownDictionary();
      values[i] =
          size >= 0 && at + size < length
              ? target.add(buffer, (int) at + 1, size)
              : readText(offset, target);
    }
  }

  private int readText(long offset, Dictionary target) {
    long at = offset;
    long length = 0;
    int next = 0x80;
    for (int shift = 0; next >= 0x80 && shift < 35; shift += 7) {
      next = region.get(at++) & 0xFF;
      length |= (long) (next & 0x7F) << shift;
    }
    if (length > Math.min(Integer.MAX_VALUE, region.size() - at)) {
      throw new QuireException(region.name() + " is damaged: a text value runs past its end");
    }
    int code = target.allocate((int) length);
    region.get(at, target.bytes(), target.start(code), (int) length);
    return code;
  }
}
