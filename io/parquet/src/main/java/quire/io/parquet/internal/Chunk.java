package quire.io.parquet.internal;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.EntryCache;
import quire.core.internal.data.Interner;

/**
 * The values that one column has in one row group, with the nulls set apart. A number is held as
 * its stored bits. While a dictionary pays, every value is a code into it.
 */
final class Chunk {
  // Among so many values, a column that suits a dictionary repeats a good few.
  private static final int SAMPLE = 1 << 13;
  private static final int SMALL = 1 << 17;
  private static final int MOST_DICTIONARY_BYTES = 1 << 23;

  final PrimitiveTypeName physical;
  final BitSet nulls = new BitSet();
  long[] values;
  int size;
  int rows;

  /** Whether the values are codes of distinct entries: of {@link #numbers}, or of {@link #text}. */
  boolean coded;

  final LongArrayList numbers = new LongArrayList();
  private final Long2IntOpenHashMap numberCodes = new Long2IntOpenHashMap(64, 0.4f);

  /** For each small number, which is quicker than hashing it, its code plus one. */
  private final int[] smallCodes;

  private final Interner interner = new Interner();
  final Dictionary text = interner.entries();
  private final EntryCache codes = new EntryCache();

  Chunk(PrimitiveTypeName physical, int capacity, boolean dictionary) {
    this.physical = physical;
    values = new long[capacity];
    coded = dictionary && physical != PrimitiveTypeName.BOOLEAN;
    smallCodes = new int[coded && !isText() ? Math.min(capacity, SMALL) : 0];
    numberCodes.defaultReturnValue(-1);
  }

  boolean isText() {
    return physical == PrimitiveTypeName.BINARY
        || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
        || physical == PrimitiveTypeName.INT96;
  }

  /** Returns the number of entries in the dictionary. */
  int entries() {
    return isText() ? text.size() : numbers.size();
  }

  /** Appends values of the type that {@link Message#of} chose this column's for. */
  void add(Batch batch) {
    switch (physical) {
      case BINARY -> addText(batch);
      case FIXED_LEN_BYTE_ARRAY -> addDecimals(batch);
      default -> addNumbers(batch);
    }
  }

  void addNull() {
    nulls.set(rows++);
  }

  /** Appends the number that has these bits. A 32-bit one has them in the lower half. */
  void addBits(long bits) {
    long value = bits;
    if (coded) {
      value = isSmall(bits) ? smallCodes[(int) bits] - 1 : numberCodes.get(bits);
      if (value < 0) {
        value = addEntry(bits);
      }
    }
    append(value);
  }

  void add(byte[] bytes) {
    append(textCode(bytes, 0, bytes.length));
  }

  private void addNumbers(Batch batch) {
    boolean single = physical == PrimitiveTypeName.FLOAT;
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        addNull();
      } else {
        addBits(single ? Float.floatToRawIntBits((float) batch.real(i)) : batch.values[i]);
      }
    }
  }

  private void addDecimals(Batch batch) {
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        addNull();
      } else {
        byte[] decimal = batch.dictionary.copy(batch.code(i));
        decimal[0] ^= Byte.MIN_VALUE;
        add(decimal);
      }
    }
  }

  /** Each entry of a shared dictionary is looked up once. */
  private void addText(Batch batch) {
    Dictionary source = batch.dictionary;
    long[] own = new long[batch.size];
    codes.map(
        batch,
        own,
        i ->
            batch.isNull(i)
                ? 0
                : textCode(source.bytes(), source.start(batch.code(i)), source.end(batch.code(i))));
    for (int i = 0; i < batch.size; i++) {
      if (batch.isNull(i)) {
        addNull();
      } else {
        append(own[i]);
      }
    }
  }

  private int textCode(byte[] bytes, int from, int to) {
    if (!coded) {
      return text.add(bytes, from, to - from);
    }
    coded = pays() && text.byteCount() <= MOST_DICTIONARY_BYTES;
    return interner.intern(bytes, from, to);
  }

  /** Returns the code of a new number, or the number itself if the dictionary is given up. */
  private long addEntry(long bits) {
    coded = pays();
    if (!coded) {
      for (int i = 0; i < size; i++) {
        values[i] = numbers.getLong((int) values[i]);
      }
      return bits;
    }
    if (isSmall(bits)) {
      smallCodes[(int) bits] = numbers.size() + 1;
    } else {
      numberCodes.put(bits, numbers.size());
    }
    numbers.add(bits);
    return numbers.size() - 1L;
  }

  private boolean isSmall(long bits) {
    return bits >= 0 && bits < smallCodes.length;
  }

  private boolean pays() {
    int entries = entries();
    return entries <= Math.min(MOST_DICTIONARY_BYTES / Long.BYTES, 16 + values.length / 2)
        && (size < SAMPLE || entries < size - size / 128);
  }

  private void append(long value) {
    // The elements of lists are not counted beforehand.
    if (size == values.length) {
      values = Arrays.copyOf(values, Math.max(16, size + size / 2));
    }
    values[size++] = value;
    rows++;
  }
}
