package quire.io.parquet.internal;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import quire.core.internal.data.Batch;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** The rows of one page of a flat column. Any number of threads may read any of them. */
sealed interface FlatPage {
  /**
   * Makes a batch the values of consecutive rows.
   *
   * @param entries gives the dictionary of the page's chunk
   */
  void read(int from, int count, Supplier<Batch> entries, Batch out);

  /** Makes a batch the values of the rows {@code listed[at + i] - base}. */
  void gather(int[] listed, int at, int base, int count, Supplier<Batch> entries, Batch out);

  /** Ends the reads that {@link ChunkReader#page} has allowed. */
  default void leave() {}

  /**
   * A page that is decompressed, and whose values are decoded as they are read.
   *
   * @param present null if every row has a value
   * @param loan null if the page keeps its array for good
   */
  record Unpacked(PageValues cells, @Nullable Presence present, @Nullable Loan loan)
      implements FlatPage {
    private static final Batch NO_ENTRIES = new Batch();

    long footprint() {
      return cells.footprint() + (present == null ? 0 : present.footprint());
    }

    /** Allows reads until {@link #leave}, unless a later page has taken the array. */
    boolean enter() {
      return loan == null || loan.enter();
    }

    @Override
    public void leave() {
      if (loan != null) {
        loan.leave();
      }
    }

    @Override
    public void read(int from, int count, Supplier<Batch> entries, Batch out) {
      if (present == null) {
        cells.read(from, needed(entries), out.reset(count));
        return;
      }
      int first = present.rank(from);
      int next = present.rank(from + count) - first;
      out.reset(count).size = next;
      if (next > 0) {
        cells.read(first, needed(entries), out);
      }
      if (next < count) {
        present.spread(from, count, out);
      }
    }

    @Override
    public void gather(
        int[] listed, int at, int base, int count, Supplier<Batch> entries, Batch out) {
      if (present == null) {
        cells.gather(listed, at, base, needed(entries), out.reset(count));
        return;
      }
      if (present.values() == 0) {
        Arrays.fill(out.reset(count).mask(), 0, count, true);
      } else {
        cells.gather(
            present.locate(listed, at, base, out.reset(count)), 0, 0, needed(entries), out);
      }
    }

    private Batch needed(Supplier<Batch> entries) {
      return cells instanceof PageValues.Codes ? entries.get() : NO_ENTRIES;
    }
  }

  /** A page whose values have moved to a store, since the cache could not hold on to it. */
  record Kept(Vector stored) implements FlatPage {
    @Override
    public void read(int from, int count, Supplier<Batch> entries, Batch out) {
      copy(new Scan().seek(from, count), out);
    }

    @Override
    public void gather(
        int[] listed, int at, int base, int count, Supplier<Batch> entries, Batch out) {
      int[] rows = new int[count];
      Arrays.setAll(rows, i -> listed[at + i] - base);
      copy(new Scan().seek(rows, count), out);
    }

    private void copy(Scan scan, Batch out) {
      Batch found = scan.read(stored);
      out.reset(found.size);
      if (found.dictionary.isShared()) {
        out.dictionary = found.dictionary;
      }
      out.copy(0, found, 0, found.size);
    }
  }
}
