package quire.core.internal;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Row;
import quire.core.Schema;

/** One batch of a table's rows. Each column is read when one of the rows first asks for it. */
public final class Page {
  /** Makes something of one row of a page. */
  interface Reader<T extends @Nullable Object> {
    T read(Page page, int i);
  }

  final Schema schema;
  private final List<Vector> vectors;
  private final Scan scan = new Scan();
  private final AtomicReferenceArray<Batch> batches;

  private Page(Table table) {
    schema = table.schema();
    vectors = table.vectors();
    batches = new AtomicReferenceArray<>(vectors.size());
  }

  Page(Table table, int from, int count) {
    this(table);
    scan.seek(from, count);
  }

  /** Returns the page of the rows that a scan is on. It stays valid when the scan moves. */
  public static Page at(Table table, Scan place) {
    if (place.isRun()) {
      return new Page(table, place.from(), place.count());
    }
    Page page = new Page(table);
    page.scan.seek(Arrays.copyOf(place.rows(), place.count()), place.count());
    return page;
  }

  public Row row(int i) {
    return new PageRow(this, i);
  }

  /** Returns the values of a column. If their text is too much for a batch, it has size 0. */
  Batch batch(int column) {
    Batch batch = batches.get(column);
    if (batch == null) {
      synchronized (this) {
        Vector vector = vectors.get(column);
        batch = scan.fits(List.of(vector)) ? scan.read(vector) : new Batch();
        batches.set(column, batch);
      }
    }
    return batch;
  }

  /** Returns a batch of just one value, for a column that is too long to read as a whole. */
  Batch single(int column, int i) {
    boolean before = Overfull.expect(false);
    try {
      return new Scan().seek(scan.row(i), 1).read(vectors.get(column));
    } finally {
      Overfull.expect(before);
    }
  }

  @Nullable Object value(int column, int i) {
    DataType type = vectors.get(column).type();
    Batch batch = batch(column);
    return batch.size > 0 ? Values.get(type, batch, i) : Values.get(type, single(column, i), 0);
  }

  /** Iterates over a table page by page, asking for no more of its size than has been reached. */
  static <T extends @Nullable Object> Iterator<T> iterate(Table table, Reader<T> reader) {
    return new Iterator<>() {
      private Page page = new Page(table, 0, 0);
      private int next;

      @Override
      public boolean hasNext() {
        if (next == page.scan.count()) {
          Parallel.checkInterrupt();
          int from = page.scan.from() + next;
          int to =
              table
                  .extent()
                  .atMost((int) Math.min(Integer.MAX_VALUE, (long) from + table.pageRows()));
          page = new Page(table, from, to - from);
          next = 0;
        }
        return next < page.scan.count();
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return reader.read(page, next++);
      }
    };
  }
}
