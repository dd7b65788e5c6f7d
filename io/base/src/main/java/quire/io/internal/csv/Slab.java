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
  // An entry is the run's offset and null count, its encoding and reading, base, min and max.
  private static final int ENTRY = 40;
  private static final Encoding[] ENCODINGS = Encoding.values();

  /** Returns the number of the reading that a column was read with. */
  int reading(int column) {
    return (int) (word(column, 1) >> 32);
  }

  int nulls(int column) {
    return (int) (word(column, 0) >> 32);
  }

  Zone zone(int column, DataType type) {
    boolean nulls = nulls(column) > 0;
    if (nulls(column) == rows) {
      return Zone.empty(true);
    }
    return Slots.isText(type) || type.isFloating()
        ? Zone.UNKNOWN.withNulls(nulls)
        : Zone.of(nulls, word(column, 3), word(column, 4));
  }

  Run run(int column, DataType type, @Nullable Dictionary dictionary) {
    RunShape shape =
        new RunShape(rows, nulls(column), ENCODINGS[(int) word(column, 1)], word(column, 2));
    return new Run(shape, region, (int) word(column, 0), dictionary, zone(column, type));
  }

  private long word(int column, int index) {
    return region.getLong((long) ENTRY * column + 8L * index);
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
      boolean plainText = Slots.isText(reading.type()) && !(reading instanceof Codes);
      RunShape shape = encoder.encode(reading.type(), values, plainText);
      ByteBuffer.wrap(out.bytes, ENTRY * column, ENTRY)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(out.size)
          .putInt(shape.nulls())
          .putInt(shape.encoding().ordinal())
          .putInt(number)
          .putLong(shape.base())
          .putLong(encoder.min())
          .putLong(encoder.max());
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
    private final @Nullable Dictionary dictionary;
    private final Run[] runs;

    /** Creates a column, which keeps the runs that it opens if {@code keep}. */
    Column(Reading reading, Layout layout, List<Slab> slabs, int position, boolean keep) {
      super(reading.type(), layout);
      this.slabs = slabs;
      this.position = position;
      dictionary = reading instanceof Codes codes ? codes.dictionary() : null;
      runs = new Run[keep ? slabs.size() : 0];
    }

    @Override
    protected Run run(int block) {
      // A race opens a run twice, which does no harm: its fields are final.
      Run run = block < runs.length ? runs[block] : null;
      if (run == null) {
        Dictionary codes = Slots.isText(type()) ? dictionary : Dictionary.NONE;
        run = slabs.get(block).run(position, type(), codes);
        if (block < runs.length) {
          runs[block] = run;
        }
      }
      return run;
    }

    @Override
    protected Zone blockZone(int block) {
      return slabs.get(block).zone(position, type());
    }

    @Override
    public @Nullable Dictionary dictionary() {
      return dictionary;
    }
  }
}
