package quire.core.internal.vector;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Row;
import quire.core.Schema;
import quire.core.internal.data.Batch;
import quire.core.internal.data.BatchTooLarge;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.Values;
import quire.core.internal.runtime.Parallel;

/** One batch of a table's rows. Each column is read when one of the rows first asks for it. */
public final class Page {
  /** Makes something of one row of a page. */
  interface Reader<T extends @Nullable Object> {
    T read(Page page, int i);
  }

  final Schema schema;
  private final List<Vector> vectors;
  private final Scan scan = new Scan();
  private final AtomicInteger columnsRead = new AtomicInteger();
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

  /**
   * Visits the rows that a scan is on, each with its slot. They stay valid when the scan moves. The
   * more columns the visitor turns out to read, the fewer rows a page has.
   */
  public static void visit(Table table, Scan place, ObjIntConsumer<Row> visitor) {
    int most = table.pageRows();
    for (int from = 0; from < place.count(); ) {
      int count = Math.min(most, place.count() - from);
      Page page = new Page(table);
      if (place.isRun()) {
        page.scan.seek(place.from() + from, count);
      } else {
        page.scan.seek(Arrays.copyOfRange(place.rows(), from, from + count), count);
      }
      for (int i = 0; i < count; i++) {
        visitor.accept(page.row(i), from++);
      }
      most = rowsFor(page.columnsRead.get());
    }
  }

  /** Returns how many rows to take at a time when reading so many columns side by side. */
  static int rowsFor(int columns) {
    return Math.max(1, Math.min(Tuning.batch(), 128 * Tuning.batch() / Math.max(1, columns)));
  }

  public Row row(int i) {
    return new PageRow(this, i);
  }

  /** Returns the values of a column. If they are too much to hold at once, it has size 0. */
  Batch batch(int column) {
    Batch batch = batches.get(column);
    if (batch == null) {
      synchronized (this) {
        Vector vector = vectors.get(column);
        batch = scan.fits(() -> scan.read(vector)) ? scan.read(vector) : new Batch();
        batches.set(column, batch);
        columnsRead.incrementAndGet();
      }
    }
    return batch;
  }

  /** Returns a batch of just one value, for a column that is too long to read as a whole. */
  Batch single(int column, int i) {
    boolean before = BatchTooLarge.expect(false);
    try {
      return new Scan().seek(scan.row(i), 1).read(vectors.get(column));
    } finally {
      BatchTooLarge.expect(before);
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
