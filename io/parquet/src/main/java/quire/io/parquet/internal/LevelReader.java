package quire.io.parquet.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.ColumnBuilder;
import quire.io.internal.columnar.Damage;

/**
 * Decodes one chunk of a column that lies in lists or structs. Its levels tell where each of those
 * is null, and how long each list is. The results are, in this order: the values, if they are
 * wanted; and for each branch, a struct's presence, or a list's starts and lengths.
 */
final class LevelReader {
  private final ColumnDescriptor column;
  private final PageDecoder decoder;
  private final Branch scalar;
  private final @Nullable ColumnBuilder values;
  private final List<Around> around = new ArrayList<>();
  private final int[] repetitions = new int[Tuning.batch()];
  private final int[] definitions = new int[repetitions.length];
  private final Batch batch = new Batch();
  private Batch entries = new Batch();
  private FlatPage.@Nullable Unpacked last;
  private long rows;

  LevelReader(
      ColumnDescriptor column,
      Leaf leaf,
      Branch scalar,
      List<Branch> branches,
      List<ColumnBuilder> into) {
    this.column = column;
    this.scalar = scalar;
    decoder = new PageDecoder(column, leaf);
    Iterator<ColumnBuilder> results = into.iterator();
    values = hasValues(scalar) ? results.next() : null;
    for (Branch branch : branches) {
      around.add(
          new Around(
              branch.levels,
              branch.form == Branch.Form.STRUCT ? null : results.next(),
              results.next()));
    }
  }

  /** Returns the types of the results. */
  static List<DataType> types(Leaf leaf, Branch scalar, List<Branch> branches) {
    List<DataType> types = new ArrayList<>(hasValues(scalar) ? List.of(leaf.type()) : List.of());
    for (Branch branch : branches) {
      types.addAll(Collections.nCopies(branch.form == Branch.Form.STRUCT ? 1 : 2, DataType.LONG));
    }
    return types;
  }

  /** Outside lists, the values are a {@link FlatColumn}'s to read. */
  private static boolean hasValues(Branch scalar) {
    return scalar.levels.repetition() > 0;
  }

  void read(List<RawPage> pages, int expectedRows) throws IOException {
    for (RawPage page : pages) {
      if (!page.isDictionary()) {
        read(page);
      } else if (values != null) {
        entries = decoder.entries(page);
      }
    }
    Damage.check(rows == expectedRows, "it has the wrong number of rows");
    around.forEach(Around::close);
  }

  private void read(RawPage page) throws IOException {
    PageBytes in = page.owned();
    int size = page.values();
    Bits repeated = repetitions(page, in);
    Bits defined = decoder.levels(page, in);
    int highest = column.getMaxDefinitionLevel();
    int count = values == null ? 0 : defined.count(highest, size);
    PageValues cells =
        count == 0
            ? null
            : decoder.cells(page.encoding(), in, count, PageBytes::allocate, this::earlier);
    int next = 0;
    for (int from = 0; from < size; from += repetitions.length) {
      Parallel.checkInterrupt();
      int step = Math.min(repetitions.length, size - from);
      int present = unpack(repeated, defined, from, step);
      around.forEach(branch -> branch.add(step));
      if (values != null) {
        batch.reset(step).size = present;
        if (cells != null && present > 0) {
          cells.read(next, entries, batch);
        }
        next += present;
        values.add(spread(step));
      }
    }
    last = cells == null ? last : new FlatPage.Unpacked(cells, null, null);
  }

  private FlatPage.Unpacked earlier() {
    Damage.check(last != null, "a prefix is too long");
    return Objects.requireNonNull(last);
  }

  /** Reads the repetition levels, and leaves the page as a flat column would have it. */
  private Bits repetitions(RawPage page, PageBytes in) {
    int bits = BytesUtils.getWidthFromMaxInt(column.getMaxRepetitionLevel());
    DataPageHeader first = page.header().getData_page_header();
    if (first == null) {
      PageBytes copy = new PageBytes(in.data, in.take(0), in.take(0) + in.remaining());
      int length = page.header().getData_page_header_v2().getRepetition_levels_byte_length();
      return Bits.ofRuns(copy.part(length), bits, page.values());
    }
    return bits > 0 && first.getRepetition_level_encoding() == Encoding.BIT_PACKED
        ? Bits.ofOldLevels(in, bits, page.values())
        : Bits.ofRuns(bits == 0 ? in : in.part(in.number(Integer.BYTES)), bits, page.values());
  }

  /** Fills the arrays of levels, and returns how many of them stand for a value. */
  private int unpack(Bits repeated, Bits defined, int from, int count) {
    int highest = column.getMaxDefinitionLevel();
    int present = 0;
    int begun = 0;
    for (int i = 0; i < count; i++) {
      repetitions[i] = repeated.get(from + i);
      definitions[i] = defined.get(from + i);
      begun += repetitions[i] == 0 ? 1 : 0;
      present += definitions[i] == highest ? 1 : 0;
    }
    Damage.check(rows > 0 || repetitions[0] == 0, "its first value starts no row");
    rows += begun;
    return present;
  }

  /** Moves the values of the batch apart, to make room for the elements that are null. */
  private Batch spread(int count) {
    int placed = scalar.levels.placed();
    int size = 0;
    for (int i = 0; i < count; i++) {
      size += definitions[i] >= placed ? 1 : 0;
    }
    int next = batch.size;
    batch.size = size;
    for (int i = count - 1, to = size - 1; next <= to; i--) {
      if (definitions[i] == scalar.levels.defined()) {
        batch.values[to--] = batch.values[--next];
      } else if (definitions[i] >= placed) {
        batch.setNull(to--);
      }
    }
    return batch;
  }

  /** A list or a struct around the column. A struct has no starts, and counts as an empty list. */
  private final class Around {
    private static final int NULL = -1;
    private static final int NONE = -2;
    private final Branch.Levels levels;
    private final @Nullable ColumnBuilder starts;
    private final ColumnBuilder lengths;
    private long start;
    private long length = NONE;

    Around(Branch.Levels levels, @Nullable ColumnBuilder starts, ColumnBuilder lengths) {
      this.levels = levels;
      this.starts = starts;
      this.lengths = lengths;
    }

    void add(int count) {
      int own = levels.repetition();
      for (int i = 0; i < count; i++) {
        if (repetitions[i] <= own && definitions[i] >= levels.placed()) {
          close();
          int beyond = definitions[i] - levels.defined();
          length = beyond < 0 ? NULL : beyond > 0 && starts != null ? 1 : 0;
        } else if (repetitions[i] == own + 1 && starts != null) {
          Damage.check(length > 0, "a list goes on that has not begun");
          length++;
        }
      }
    }

    void close() {
      if (length == NONE) {
        return;
      }
      if (length == NULL) {
        lengths.addNull();
      } else {
        lengths.add(length);
      }
      if (starts != null) {
        starts.add(start);
        start = Layout.checkRows(start + Math.max(0, length));
      }
    }
  }
}
