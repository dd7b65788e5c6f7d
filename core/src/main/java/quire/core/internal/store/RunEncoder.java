package quire.core.internal.store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.core.internal.data.Zone;

/** Turns a batch into the bytes of a run (see {@link RunShape}). One thread reuses one encoder. */
public final class RunEncoder {
  static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[0];
  private long[] offsets = new long[0];
  private int length;
  private long min;
  private long max;

  /** Returns an array that starts with the last run. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns the least slot of the last run that is not null, unless its type is floating. */
  public long min() {
    return min;
  }

  /** Returns the greatest slot of the last run that is not null, unless its type is floating. */
  public long max() {
    return max;
  }

  /** Returns the length of the last run. */
  public int length() {
    return length;
  }

  /**
   * Encodes a batch into a store. Text keeps its codes if {@code dictionary}, the batch's, is
   * given.
   */
  public Run store(DataType type, Batch batch, @Nullable Dictionary dictionary, Store store) {
    boolean plainText = Slots.isText(type) && dictionary == null;
    RunShape shape = encode(type, batch, plainText);
    Zone zone;
    if (shape.encoding() == Encoding.ALL_NULL) {
      zone = Zone.empty(true);
    } else {
      zone =
          Slots.isText(type) || type.isFloating()
              ? Zone.UNKNOWN.withNulls(shape.nulls() > 0)
              : Zone.of(shape.nulls() > 0, min, max);
    }
    return new Run(
        shape,
        store.put(bytes, length),
        0,
        plainText ? null : Objects.requireNonNullElse(dictionary, Dictionary.NONE),
        zone);
  }

  /** Encodes a batch: the bytes of its text if {@code plainText}, and otherwise just its slots. */
  public RunShape encode(DataType type, Batch batch, boolean plainText) {
    int count = batch.size;
    long textBytes = plainText ? placeText(batch) : 0;
    long[] slots = plainText ? offsets : batch.values;
    int nulls = batch.hasNulls ? measure(slots, batch) : measure(slots, count, type.isFloating());
    Encoding encoding = nulls == count ? Encoding.ALL_NULL : Encoding.of(min, max);
    if (TypeKind.of(type) == TypeKind.FLOAT && encoding.width() > 0) {
      encoding = Encoding.FLOAT;
    }
    boolean based =
        encoding != Encoding.ALL_NULL
            && encoding != Encoding.EIGHT_BYTES
            && encoding != Encoding.FLOAT;
    RunShape shape = new RunShape(count, nulls, encoding, based ? min : 0);
    length = Math.toIntExact(shape.fixedBytes() + textBytes);
    if (bytes.length < length) {
      bytes = new byte[length];
    }
    int start = shape.bitmapBytes();
    putSlots(shape, slots, start);
    Arrays.fill(bytes, start + count * encoding.width(), shape.fixedBytes(), (byte) 0);
    if (start > 0) {
      putNulls(batch.nulls, count, start, encoding.width());
    }
    if (plainText) {
      putText(batch, shape.fixedBytes());
    }
    return shape;
  }

  /** Finds the least and greatest slot, and returns the number of nulls. */
  private int measure(long[] slots, Batch batch) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    int nulls = 0;
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        nulls++;
      } else {
        least = Math.min(least, slots[i]);
        greatest = Math.max(greatest, slots[i]);
      }
    }
    min = least;
    max = greatest;
    return nulls;
  }

  /**
   * Measures slots of which none is null, and returns 0.
   *
   * @param widthOnly whether to stop once it is clear that they need eight bytes
   */
  private int measure(long[] slots, int count, boolean widthOnly) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      if (slots[i] < least || slots[i] > greatest) {
        least = Math.min(least, slots[i]);
        greatest = Math.max(greatest, slots[i]);
        if (widthOnly && Encoding.of(least, greatest) == Encoding.EIGHT_BYTES) {
          break;
        }
      }
    }
    min = least;
    max = greatest;
    return 0;
  }

  private void putSlots(RunShape shape, long[] slots, int start) {
    byte[] target = bytes;
    long base = shape.base();
    int count = shape.count();
    switch (shape.encoding()) {
      case ONE_BYTE -> {
        for (int i = 0; i < count; i++) {
          target[start + i] = (byte) (slots[i] - base);
        }
      }
      case TWO_BYTES -> {
        for (int i = 0; i < count; i++) {
          SHORTS.set(target, start + 2 * i, (short) (slots[i] - base));
        }
      }
      case FOUR_BYTES -> {
        for (int i = 0; i < count; i++) {
          INTS.set(target, start + 4 * i, (int) (slots[i] - base));
        }
      }
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          INTS.set(target, start + 4 * i, Float.floatToRawIntBits((float) Slots.real(slots[i])));
        }
      }
      case EIGHT_BYTES ->
          ByteBuffer.wrap(target, start, 8 * count)
              .order(ByteOrder.LITTLE_ENDIAN)
              .asLongBuffer()
              .put(slots, 0, count);
      default -> {}
    }
  }

  /** Writes the bitmap, and zeros the slots of nulls so that equal values give equal bytes. */
  private void putNulls(boolean[] nulls, int count, int start, int width) {
    Arrays.fill(bytes, 0, start, (byte) 0);
    for (int i = 0; i < count; i++) {
      if (nulls[i]) {
        bytes[i >> 3] |= (byte) (1 << (i & 7));
        Arrays.fill(bytes, start + i * width, start + (i + 1) * width, (byte) 0);
      }
    }
  }

  private long placeText(Batch batch) {
    if (offsets.length < batch.size) {
      offsets = new long[batch.size];
    }
    long offset = 0;
    for (int i = 0; i < batch.size; i++) {
      offsets[i] = offset;
      if (!batch.isNull(i)) {
        int size = batch.dictionary.length(batch.code(i));
        offset += size + (38 - Integer.numberOfLeadingZeros(size | 1)) / 7;
      }
    }
    return offset;
  }

  private void putText(Batch batch, int start) {
    Dictionary text = batch.dictionary;
    int at = start;
    for (int i = 0; i < batch.size; i++) {
      if (!batch.isNull(i)) {
        int size = text.length(batch.code(i));
        int rest = size;
        for (; rest >= 0x80; rest >>>= 7) {
          bytes[at++] = (byte) (rest | 0x80);
        }
        bytes[at++] = (byte) rest;
        System.arraycopy(text.bytes(), text.start(batch.code(i)), bytes, at, size);
        at += size;
      }
    }
  }
}
