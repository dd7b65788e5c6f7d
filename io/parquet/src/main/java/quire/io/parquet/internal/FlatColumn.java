package quire.io.parquet.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Zone;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Chunks;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;
import quire.io.internal.columnar.Damage;
import quire.io.internal.columnar.PartedTable;

/** A column with one value in each row, decoded from its pages straight into batches. */
final class FlatColumn extends Vector {
  private static final int MANY_PAGES = 3;
  private static final long SPIN_NANOS = 300_000;

  /** A column that takes more than this share of the budget is cached only if it is read again. */
  private static final int LARGE_SHARE = 32;

  private final Footer footer;
  private final ColumnDescriptor column;
  private final Leaf leaf;
  private final int position;
  private final String what;
  private final Layout groups;
  private final Store store;
  private final PageDecoder decoder;
  private final ColumnZones zones;
  private final Chunks<ChunkReader> chunks;
  private final Once<Optional<CommonDictionary>> common = new Once<>(this::merge);

  // Whether some read has asked for rows out of order, so that pages will be needed again.
  private volatile boolean scattered;

  /** Creates the column whose chunks have a position in each row group. */
  FlatColumn(
      Footer footer,
      PartedTable table,
      String name,
      ColumnDescriptor column,
      int position,
      Leaf leaf) {
    this(footer, table.layout(), table.store(), table.describe(name), column, position, leaf);
  }

  private FlatColumn(
      Footer footer,
      Layout groups,
      Store store,
      String what,
      ColumnDescriptor column,
      int position,
      Leaf leaf) {
    super(leaf.type());
    this.column = column;
    this.leaf = leaf;
    this.footer = footer;
    this.position = position;
    this.what = what;
    this.groups = groups;
    this.store = store;
    decoder = new PageDecoder(column, leaf);
    zones = new ColumnZones(footer, groups, column, position, leaf);
    chunks =
        new Chunks<>(
            groups.parts(), group -> Damage.guard(footer.region(), what, () -> open(group)));
  }

  private ChunkReader open(int group) throws IOException {
    ColumnMetaData stored = footer.chunk(group, position);
    Damage.check(stored.getNum_values() == groups.size(group), "it has the wrong number of rows");
    return new ChunkReader(
        footer.region(), what, decoder, type(), store, RawPage.list(footer.region(), stored));
  }

  /** Returns how many rows an int can number. The others are read through {@link #ofParts}. */
  private long placed() {
    return Math.min(groups.total(), Integer.MAX_VALUE);
  }

  private Optional<CommonDictionary> merge() {
    try {
      return Slots.isText(type()) ? CommonDictionary.of(groups, chunks, store) : Optional.empty();
    } catch (QuireException e) {
      // A damaged chunk is an error only to those who read its rows.
      Parallel.checkInterrupt();
      return Optional.empty();
    }
  }

  @Override
  protected Batch fill(Scan scan, Batch out) {
    try {
      if (scan.isRun()) {
        return read(scan, null, out);
      }
      Arrangement order = scan.state(footer, Arrangement.class, Arrangement::new);
      if (isInOnePage(scan) || !order.arrange(scan)) {
        return read(scan, scan.rows(), out);
      }
      scattered = true;
      Batch asked = part(scan).pick(read(scan, order.rows(), out), order.places(), out.size);
      out.copy(0, asked, 0, out.size);
      return out;
    } catch (RuntimeException e) {
      throw Damage.explain(what, e);
    }
  }

  /** Tests the entries of a dictionary, and not the rows, where a run has only codes. */
  @Override
  public int selectBetween(Scan scan, long least, long most, int[] slots) {
    int found;
    try {
      found = scan.isRun() && scan.count() > 0 ? selectCodes(scan, least, most, slots) : -1;
    } catch (RuntimeException e) {
      throw Damage.explain(what, e);
    }
    return found >= 0 ? found : super.selectBetween(scan, least, most, slots);
  }

  private int selectCodes(Scan scan, long least, long most, int[] slots) {
    Visit visit = visits(scan, null).get(0);
    if (visit.count < scan.count()) {
      return -1;
    }
    FlatPage page = enter(visit);
    try {
      if (page instanceof FlatPage.Unpacked unpacked
          && unpacked.present() == null
          && unpacked.cells() instanceof PageValues.Codes codes) {
        Verdicts known = scan.state(decoder, Verdicts.class, Verdicts::new);
        byte[] verdicts = known.of(entries(visit.group), least, most, visit.count);
        return verdicts == null
            ? -1
            : codes.select(visit.row - visit.start, visit.count, verdicts, slots);
      }
      return -1;
    } finally {
      page.leave();
    }
  }

  private static Batch part(Scan scan) {
    return scan.state(FlatColumn.class, Batch.class, Batch::new);
  }

  private boolean isInOnePage(Scan scan) {
    int group = groups.partOf(scan.least());
    Layout pages = chunks.apply(group).layout();
    int start = groups.start(group);
    return scan.greatest() < groups.end(group)
        && scan.greatest() - start < pages.end(pages.partOf(scan.least() - start));
  }

  /** Reads the run of a scan, or its rows in some order, a page at a time. */
  private Batch read(Scan scan, int @Nullable [] rows, Batch out) {
    List<Visit> visits = visits(scan, rows);
    if (visits.size() == 1) {
      read(visits.get(0), rows, out);
    } else if (visits.size() >= MANY_PAGES && !visits.stream().allMatch(this::isLoaded)) {
      // A few rows from all over cost a page each, which is work for all cores.
      List<Batch> parts =
          Parallel.map("reading", visits.size(), i -> read(visits.get(i), rows, new Batch()));
      for (int i = 0; i < visits.size(); i++) {
        append(parts.get(i), out, visits.get(i).at);
      }
    } else {
      visits.forEach(visit -> append(read(visit, rows, part(scan)), out, visit.at));
    }
    return Slots.isText(type()) ? withCommonCodes(out) : out;
  }

  /**
   * The rows that a batch takes from one page.
   *
   * @param start the first row of the page
   * @param row the first of the rows, which is in slot {@code at} of the batch
   */
  private record Visit(int group, int page, int start, int row, int at, int count) {}

  private List<Visit> visits(Scan scan, int @Nullable [] rows) {
    List<Visit> visits = new ArrayList<>(2);
    for (int at = 0, step; at < scan.count(); at += step) {
      int row = rows == null ? scan.from() + at : rows[at];
      int group = groups.partOf(row);
      Layout pages = chunks.apply(group).layout();
      int page = pages.partOf(row - groups.start(group));
      int start = groups.start(group) + pages.start(page);
      int size = Math.min(pages.size(page), groups.end(group) - start);
      step =
          rows == null
              ? Math.min(scan.count() - at, size - (row - start))
              : within(scan, rows, at, start, size);
      visits.add(new Visit(group, page, start, row, at, step));
    }
    return visits;
  }

  private boolean isLoaded(Visit visit) {
    return chunks.apply(visit.group).isLoaded(visit.page);
  }

  /** Returns the page of a visit, which the caller must leave. */
  private FlatPage enter(Visit visit) {
    int group = visit.group;
    prepareAhead(group, visit.page);
    return chunks
        .apply(group)
        .page(visit.page, () -> entries(group), dictionary(), () -> lend(group, visit.page));
  }

  private Batch read(Visit visit, int @Nullable [] rows, Batch out) {
    Supplier<Batch> entries = () -> entries(visit.group);
    FlatPage page = enter(visit);
    try {
      if (rows == null) {
        page.read(visit.row - visit.start, visit.count, entries, out);
      } else {
        page.gather(rows, visit.at, visit.start, visit.count, entries, out);
      }
      return out;
    } finally {
      page.leave();
    }
  }

  /** Gives a page the array of one that the threads of a scan have passed, if this is a scan. */
  private @Nullable Loan lend(int group, int page) {
    // One chunk speaks for the column.
    double perRow =
        (double) footer.chunk(group, position).getTotal_uncompressed_size() / groups.size(group);
    if (scattered || perRow * (double) groups.total() < (double) Caller.budget() / LARGE_SHARE) {
      return null;
    }
    Layout own = chunks.apply(group).layout();
    int size = own.size(page);
    long behind = (2L * Caller.threads() + 1) * ((Tuning.block() - 1) / size + 1) * size;
    long row = (long) groups.start(group) + own.start(page) + size / 2 - behind;
    int earlier = row < 0 || row >= placed() ? -1 : groups.partOf((int) row);
    ChunkReader passed = earlier < 0 ? null : chunks.find(earlier);
    return passed == null
        ? new Loan()
        : passed.reclaim(passed.layout().partOf((int) row - groups.start(earlier)));
  }

  /** Returns how many rows, from one on, lie in a stretch. */
  private static int within(Scan scan, int[] rows, int at, int start, int size) {
    int count = scan.count();
    if (scan.least() >= start && scan.greatest() - start < size) {
      return count - at;
    }
    int to = at + 1;
    while (to < count && Integer.compareUnsigned(rows[to] - start, size) < 0) {
      to++;
    }
    return to - at;
  }

  /**
   * Copies part of a batch into the whole, which keeps codes for as long as they are into one
   * dictionary.
   */
  private static void append(Batch part, Batch out, int at) {
    Dictionary before = out.dictionary;
    if (before == Dictionary.NONE && part.dictionary.isShared()) {
      out.dictionary = part.dictionary;
    } else if (before != Dictionary.NONE
        && before.isShared()
        && before != part.dictionary
        && part.dictionary != Dictionary.NONE) {
      Dictionary own = out.ownDictionary();
      for (int i = 0; i < at; i++) {
        out.values[i] = out.isNull(i) ? 0 : own.add(before, out.code(i));
      }
    }
    out.copy(at, part, 0, part.size);
  }

  /** Keeps the promise of {@link #dictionary} for a batch of nulls alone. */
  private Batch withCommonCodes(Batch out) {
    if (out.dictionary == Dictionary.NONE) {
      common.get().ifPresent(all -> out.dictionary = all.dictionary());
    }
    return out;
  }

  private Batch entries(int group) {
    Optional<CommonDictionary> all = common.get();
    return all.isPresent() ? all.get().entries().get(group) : chunks.apply(group).entries();
  }

  /** Decompresses a page after one that another thread is busy with, and does not wait idly. */
  @SuppressWarnings("EmptyCatch")
  private void prepareAhead(int group, int page) {
    ChunkReader awaited = chunks.apply(group);
    long row = (long) groups.start(group) + awaited.layout().end(page);
    try {
      for (int ahead = 1;
          awaited.isPending(page) && ahead <= Caller.threads() && row < placed();
          ahead++) {
        int later = groups.partOf((int) row);
        ChunkReader chunk = chunks.apply(later);
        int next = chunk.layout().partOf((int) row - groups.start(later));
        if (chunk.prepare(next, () -> lend(later, next))) {
          break;
        }
        row = (long) groups.start(later) + chunk.layout().end(next);
      }
    } catch (QuireException e) {
      // Nobody has asked for that page yet. Whoever does will get the error.
    }
    // A page is soon done, and a thread that sleeps may be slow to wake.
    long start = awaited.isPending(page) ? System.nanoTime() : 0;
    while (awaited.isPending(page) && System.nanoTime() - start < SPIN_NANOS) {
      Thread.onSpinWait();
    }
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return common.get().map(CommonDictionary::dictionary).orElse(null);
  }

  @Override
  public Zone zone(int row, boolean open) {
    return zones.at(row, open);
  }

  @Override
  public @Nullable Vector ofParts(Layout all, int first, Layout some) {
    return all == groups
        ? new FlatColumn(footer.skipping(first), some, store, what, column, position, leaf)
        : null;
  }

  @Override
  public long pagedRows() {
    return groups.total();
  }

  @Override
  public Zone summary() {
    return zones.summary();
  }
}
