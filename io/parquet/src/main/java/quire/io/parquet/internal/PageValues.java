package quire.io.parquet.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Slots;
import quire.core.internal.data.TypeKind;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.Meaning;

/** The values of a page that are not null, in a form from which any of them can be read. */
sealed interface PageValues {
  /**
   * Fills a batch with consecutive values.
   *
   * @param entries the dictionary of the page's chunk
   */
  void read(int from, Batch entries, Batch out);

  /** Fills a batch with the values at {@code listed[at + i] - base}. Its nulls stay as they are. */
  void gather(int[] listed, int at, int base, Batch entries, Batch out);

  long footprint();

  /** Codes into a dictionary. Text keeps them. */
  record Codes(Bits codes) implements PageValues {
    @Override
    public void read(int from, Batch entries, Batch out) {
      out.dictionary = entries.dictionary;
      try {
        codes.lookUp(from, out.size, entries.values, out.values);
      } catch (ArrayIndexOutOfBoundsException e) {
        Damage.check(false, "a code lies outside the dictionary");
      }
    }

    @Override
    public void gather(int[] listed, int at, int base, Batch entries, Batch out) {
      out.dictionary = entries.dictionary;
      try {
        codes.lookUp(listed, at, base, out.size, entries.values, out.values);
      } catch (ArrayIndexOutOfBoundsException e) {
        Damage.check(false, "a code lies outside the dictionary");
      }
    }

    /** Lists which of some consecutive codes have the verdict 1, and returns how many do. */
    int select(int from, int count, byte[] verdicts, int[] slots) {
      try {
        return codes.select(from, count, verdicts, slots);
      } catch (ArrayIndexOutOfBoundsException e) {
        Damage.check(false, "a code lies outside the dictionary");
        return 0;
      }
    }

    @Override
    public long footprint() {
      return codes.footprint();
    }
  }

  /** Booleans. */
  record Flags(Bits flags) implements PageValues {
    private static final long[] TRUTHS = {0, 1};

    @Override
    public void read(int from, Batch entries, Batch out) {
      flags.lookUp(from, out.size, TRUTHS, out.values);
    }

    @Override
    public void gather(int[] listed, int at, int base, Batch entries, Batch out) {
      for (int i = 0; i < out.size; i++) {
        out.values[i] = flags.get(listed[at + i] - base);
      }
    }

    @Override
    public long footprint() {
      return flags.footprint();
    }
  }

  /**
   * Numbers of up to eight bytes each, from an offset on. Only those of decimals are big-endian.
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Numbers(byte[] data, int start, int width, boolean bigEndian, Meaning meaning)
      implements PageValues {
    @Override
    public void read(int from, Batch entries, Batch out) {
      long[] values = out.values;
      int count = out.size;
      int first = start + from * width;
      if (bigEndian) {
        for (int i = 0; i < count; i++) {
          values[i] = big(first + i * width);
        }
      } else if (width == Long.BYTES) {
        ByteBuffer.wrap(data, first, count * Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer()
            .get(values, 0, count);
      } else {
        for (int i = 0; i < count; i++) {
          values[i] = PageBytes.half(data, first + i * Integer.BYTES);
        }
      }
      finish(out);
    }

    @Override
    public void gather(int[] listed, int at, int base, Batch entries, Batch out) {
      long[] values = out.values;
      int count = out.size;
      if (bigEndian) {
        for (int i = 0; i < count; i++) {
          values[i] = big(start + (listed[at + i] - base) * width);
        }
      } else {
        int spare = Long.SIZE - 8 * width;
        for (int i = 0; i < count; i++) {
          values[i] =
              PageBytes.word(data, start + (listed[at + i] - base) * width) << spare >> spare;
        }
      }
      finish(out);
    }

    private long big(int offset) {
      return Long.reverseBytes(PageBytes.word(data, offset)) >> (Long.SIZE - 8 * width);
    }

    private void finish(Batch out) {
      if (TypeKind.of(meaning.type()) == TypeKind.FLOAT) {
        long[] values = out.values;
        for (int i = 0, count = out.size; i < count; i++) {
          values[i] = Slots.bits(Float.intBitsToFloat((int) values[i]));
        }
      }
      meaning.apply(out);
    }

    @Override
    public long footprint() {
      return data.length;
    }
  }

  /** Byte strings, each of which ends {@code gap} bytes before the start of the next. */
  @SuppressWarnings("ArrayRecordComponent")
  record Strings(byte[] data, int[] starts, int gap, Leaf.Bytes setter) implements PageValues {
    @Override
    public void read(int from, Batch entries, Batch out) {
      if (setter == Leaf.VERBATIM && out.scanned) {
        out.ownDictionary().addAll(data, starts, from, gap, out.values, out.size);
        return;
      }
      for (int i = 0; i < out.size; i++) {
        set(from + i, out, i);
      }
    }

    @Override
    public void gather(int[] listed, int at, int base, Batch entries, Batch out) {
      for (int i = 0; i < out.size; i++) {
        if (!out.isNull(i)) {
          set(listed[at + i] - base, out, i);
        }
      }
    }

    private void set(int index, Batch out, int i) {
      setter.set(out, i, data, starts[index], starts[index + 1] - starts[index] - gap);
    }

    byte[] last() {
      int count = starts.length - 1;
      return count == 0
          ? new byte[0]
          : Arrays.copyOfRange(data, starts[count - 1], starts[count] - gap);
    }

    @Override
    public long footprint() {
      return data.length + 4L * starts.length;
    }
  }
}
