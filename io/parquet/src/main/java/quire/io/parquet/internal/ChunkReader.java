package quire.io.parquet.internal;

import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Cache;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.io.internal.columnar.Damage;

/**
 * The pages that a flat column has in one row group. Each is decompressed when one of its rows is
 * first read, into the cache. One that the cache keeps losing, as in a gather from a large column,
 * moves to the store, so no order of reads decompresses a page more than a few times.
 */
final class ChunkReader {
  private static final int MOST_LOADS = 3;

  private final Region file;
  private final String what;
  private final PageDecoder decoder;
  private final DataType type;
  private final Store store;
  private final @Nullable RawPage dictionary;
  private final List<RawPage> pages;
  private final Layout layout;
  private final Cache<Batch> entries = new Cache<>();
  private final Cache<FlatPage.Unpacked> cache = new Cache<>();
  private final AtomicIntegerArray loads;
  private final AtomicReferenceArray<FlatPage> kept;

  /** Creates the reader of some pages, of which the first may be a dictionary. */
  ChunkReader(
      Region file,
      String what,
      PageDecoder decoder,
      DataType type,
      Store store,
      List<RawPage> all) {
    this.file = file;
    this.what = what;
    this.decoder = decoder;
    this.type = type;
    this.store = store;
    dictionary = !all.isEmpty() && all.get(0).isDictionary() ? all.get(0) : null;
    pages = all.subList(dictionary == null ? 0 : 1, all.size());
    layout = Layout.of(pages.size(), page -> pages.get(page).values());
    loads = new AtomicIntegerArray(pages.size());
    kept = new AtomicReferenceArray<>(pages.size());
  }

  /** Returns the rows of each page. */
  Layout layout() {
    return layout;
  }

  /** Returns the plain size of the dictionary if all pages hold codes into it, and otherwise -1. */
  int dictionaryBytes() {
    return dictionary != null && pages.stream().allMatch(RawPage::isCoded)
        ? dictionary.header().getUncompressed_page_size()
        : -1;
  }

  /** Returns the entries of the dictionary. */
  Batch entries() {
    Batch found = entries.find(0);
    return found != null
        ? found
        : entries.get(0, this::loadEntries, all -> 8L * all.size + all.dictionary.footprint());
  }

  private Batch loadEntries() {
    RawPage page = dictionary;
    return page == null ? new Batch() : Damage.guard(file, what, () -> decoder.entries(page));
  }

  /** Returns whether a page can be read without decompressing it. */
  boolean isLoaded(int page) {
    return kept.get(page) != null || cache.find(page) != null;
  }

  /** Returns whether another thread is decompressing a page. */
  boolean isPending(int page) {
    return cache.isPending(page);
  }

  /** Decompresses a page, unless that has been done or begun, and returns whether it did. */
  boolean prepare(int page, Supplier<@Nullable Loan> lender) {
    boolean fresh = loads.get(page) == 0;
    if (fresh) {
      unpacked(page, lender);
    }
    return fresh;
  }

  /** Drops a page if it is on loan, and returns the loan of a later one. */
  Loan reclaim(int page) {
    FlatPage.Unpacked found = cache.find(page);
    Loan loan = found == null ? null : found.loan();
    if (loan == null) {
      return new Loan();
    }
    cache.drop(page);
    return loan.handOn();
  }

  /**
   * Returns a page, which the caller must {@linkplain FlatPage#leave leave}.
   *
   * @param meanings gives what its codes stand for
   * @param common the dictionary that those point into, if the whole column has one
   * @param lender gives the loan of a page that is read for the first time, if it is to have one
   */
  FlatPage page(
      int page,
      Supplier<Batch> meanings,
      @Nullable Dictionary common,
      Supplier<@Nullable Loan> lender) {
    FlatPage found = kept.get(page);
    if (found != null) {
      return found;
    }
    FlatPage.Unpacked unpacked = unpacked(page, lender);
    while (!unpacked.enter()) {
      unpacked = unpacked(page, lender);
    }
    if (loads.get(page) < MOST_LOADS) {
      return unpacked;
    }
    try {
      FlatPage stored = keep(unpacked, layout.size(page), new Once<>(meanings), common);
      kept.set(page, stored);
      return stored;
    } finally {
      unpacked.leave();
    }
  }

  private FlatPage.Unpacked unpacked(int page, Supplier<@Nullable Loan> lender) {
    FlatPage.Unpacked found = cache.find(page);
    return found != null
        ? found
        : cache.get(page, () -> load(page, lender), FlatPage.Unpacked::footprint);
  }

  private FlatPage.Unpacked load(int page, Supplier<@Nullable Loan> lender) {
    Parallel.checkInterrupt();
    Loan loan = loads.incrementAndGet(page) == 1 && !isBuiltOn(page) ? lender.get() : null;
    Supplier<FlatPage.Unpacked> earlier =
        () -> {
          Damage.check(page > 0, "a prefix is too long");
          return unpacked(page - 1, lender);
        };
    return Damage.guard(file, what, () -> decoder.open(pages.get(page), loan, earlier));
  }

  /** Returns whether the next page may take a prefix from the last value of this one. */
  private boolean isBuiltOn(int page) {
    return page + 1 < pages.size() && pages.get(page + 1).encoding() == Encoding.DELTA_BYTE_ARRAY;
  }

  private FlatPage keep(
      FlatPage.Unpacked page, int rows, Supplier<Batch> meanings, @Nullable Dictionary common) {
    ColumnBuilder builder = new ColumnBuilder(type, store, common, Tuning.block());
    Batch batch = new Batch();
    for (int row = 0; row < rows; row += batch.size) {
      page.read(row, Math.min(Tuning.batch(), rows - row), meanings, batch);
      builder.add(batch);
    }
    return new FlatPage.Kept(builder.build());
  }
}
