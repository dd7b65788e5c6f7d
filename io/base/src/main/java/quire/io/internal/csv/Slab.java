package quire.io.internal.csv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Zone;
import quire.core.internal.function.text.Codes;
import quire.core.internal.function.text.Reading;
import quire.core.internal.function.text.Spans;
import quire.core.internal.function.text.TextBuffer;
import quire.core.internal.store.Encoding;
import quire.core.internal.store.Region;
import quire.core.internal.store.Run;
import quire.core.internal.store.RunEncoder;
import quire.core.internal.store.RunShape;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Blocks;

/**
 * The values of a {@link Block}: a directory, then a run for each column, all in one stored region.
 * So the heap that a file needs does not grow with its rows times its columns.
 *
 * @param input the number of the input that the rows are from
 * @param from the offset there of the first of them
 */
record Slab(int input, long from, long to, int rows, Region region) {
  // An entry is the run's offset and null count, its encoding and reading, base, min and max, and
  // the offset of the entry of the cells as they were written.
  private static final int ENTRY = 48;
  private static final Encoding[] ENCODINGS = Encoding.values();

  /** Returns the number of the reading that a column was read with. */
  int reading(int column) {
    return (int) (word(entry(column, false), 1) >> 32);
  }

  /** Returns the offset of the entry of a column's values, or of their text. */
  private long entry(int column, boolean text) {
    long own = (long) ENTRY * column;
    return text ? word(own, 5) : own;
  }

  private int nulls(long entry) {
    return (int) (word(entry, 0) >> 32);
  }

  private Zone zone(long entry, DataType type) {
    boolean nulls = nulls(entry) > 0;
    if (nulls(entry) == rows) {
      return Zone.empty(true);
    }
    return Slots.isText(type) || type.isFloating()
        ? Zone.UNKNOWN.withNulls(nulls)
        : Zone.of(nulls, word(entry, 3), word(entry, 4));
  }

  private Run run(long entry, DataType type, @Nullable Dictionary dictionary) {
    RunShape shape =
        new RunShape(rows, nulls(entry), ENCODINGS[(int) word(entry, 1)], word(entry, 2));
    return new Run(shape, region, (int) word(entry, 0), dictionary, zone(entry, type));
  }

  private long word(long entry, int index) {
    return region.getLong(entry + 8L * index);
  }

  /** Lays out the bytes of one slab after another. */
  static final class Builder {
    private final RunEncoder encoder = new RunEncoder();
    private final TextBuffer out = new TextBuffer();

    void start(int columns) {
      out.size = 0;
      out.reserve(ENTRY * columns);
      out.size = ENTRY * columns;
    }

    void add(int column, Reading reading, int number, Batch values) {
      put(ENTRY * column, reading, number, values);
    }

    /** Adds the cells of a column as they were written, after its values. */
    void addText(int column, Batch text) {
      int entry = out.size;
      out.reserve(ENTRY);
      out.size += ENTRY;
      Spans.putWord(out.bytes, ENTRY * (column + 1) - Long.BYTES, entry);
      put(entry, Reading.TEXT, 0, text);
    }

    private void put(int entry, Reading reading, int number, Batch values) {
      boolean plainText = Slots.isText(reading.type()) && !(reading instanceof Codes);
      RunShape shape = encoder.encode(reading.type(), values, plainText);
      ByteBuffer.wrap(out.bytes, entry, ENTRY)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(out.size)
          .putInt(shape.nulls())
          .putInt(shape.encoding().ordinal())
          .putInt(number)
          .putLong(shape.base())
          .putLong(encoder.min())
          .putLong(encoder.max())
          .putLong(entry);
      out.add(encoder.bytes(), 0, encoder.length());
      out.reserve(8);
      out.size = (out.size + 7) & -8;
    }

    Region finish(Store store) {
      return store.put(out.bytes, out.size);
    }
  }

  /** One column of consecutive slabs. */
  static final class Column extends Blocks {
    private final List<Slab> slabs;
    private final int position;
    private final boolean text;
    private final @Nullable Dictionary dictionary;
    private final Run[] runs;

    /** Creates a column of values, or of their text. It keeps the runs it opens if {@code keep}. */
    Column(
        Reading reading,
        Layout layout,
        List<Slab> slabs,
        int position,
        boolean text,
        boolean keep) {
      super(reading.type(), layout);
      this.slabs = slabs;
      this.position = position;
      this.text = text;
      dictionary = reading instanceof Codes codes ? codes.dictionary() : null;
      runs = new Run[keep ? slabs.size() : 0];
    }

    @Override
    protected Run run(int block) {
      // A race opens a run twice, which does no harm: its fields are final.
      Run run = block < runs.length ? runs[block] : null;
      if (run == null) {
        Dictionary codes = Slots.isText(type()) ? dictionary : Dictionary.NONE;
        Slab slab = slabs.get(block);
        run = slab.run(slab.entry(position, text), type(), codes);
        if (block < runs.length) {
          runs[block] = run;
        }
      }
      return run;
    }

    @Override
    protected Zone blockZone(int block) {
      Slab slab = slabs.get(block);
      return slab.zone(slab.entry(position, text), type());
    }

    @Override
    public @Nullable Dictionary dictionary() {
      return dictionary;
    }
  }
}
