package quire.core.internal.operator.space;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.store.Region;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.View;

/**
 * A packed Hilbert R-tree over some columns of all rows of a table. It knows only points: a box is
 * a point of twice the dimensions. Its pages are opened as they are needed, by any thread.
 */
public final class RTree {
  /** Where the pages are kept. */
  @FunctionalInterface
  public interface Pages {
    /** Returns a page of a level, in little-endian order. */
    ByteBuffer open(int level, int page);

    /** Returns the error for a page that makes no sense. */
    default RuntimeException damaged(String problem) {
      return new IllegalStateException(problem);
    }

    /** Runs reads of pages, and refuses their outcome if the pages have changed. */
    default <T> T guard(Supplier<T> reads) {
      return reads.get();
    }
  }

  /** A vector whose source may have stored a tree over it. */
  public interface Source {
    Optional<Axis> axis();
  }

  /** One of the columns of a tree. */
  public record Axis(RTree tree, int number) {
    /** Returns the axis that a column of a table is, if a tree is stored for all its rows. */
    public static Optional<Axis> of(Table table, String column) {
      return View.behind(table.vector(column)) instanceof Source source && table.extent().isKnown()
          ? source.axis().filter(axis -> axis.tree.shape.rows() == table.size())
          : Optional.empty();
    }
  }

  final TreeShape shape;
  final int top;
  private final Pages pages;
  private final int pageBits;
  private final int[] firstPages;
  private final AtomicReferenceArray<@Nullable ByteBuffer> opened;

  public RTree(TreeShape shape, Pages pages) {
    this.shape = shape;
    this.pages = pages;
    top = shape.levels() - 1;
    pageBits = Integer.numberOfTrailingZeros(shape.pageEntries());
    firstPages = IntStream.rangeClosed(0, top + 1).map(shape::pagesBelow).toArray();
    opened = new AtomicReferenceArray<>(firstPages[top + 1]);
  }

  /** Builds a tree over coordinates, in the heap while the budget allows and then in scratch. */
  static RTree build(List<Vector> coordinates, int rows) {
    Map<Integer, Region> kept = new HashMap<>();
    TreeShape shape;
    try (Store store = new Store()) {
      shape =
          TreeBuilder.build(
              coordinates, rows, (page, bytes) -> kept.put(page, store.put(bytes, bytes.length)));
    }
    return new RTree(
        shape,
        (level, page) ->
            requireNonNull(kept.get(shape.pagesBelow(level) + page))
                .view(0, shape.entries(level, page) * shape.entryBytes(level)));
  }

  public TreeShape shape() {
    return shape;
  }

  <T> T guard(Supplier<T> reads) {
    return pages.guard(reads);
  }

  /** Returns the page that holds an entry. Call it under {@link #guard}. */
  ByteBuffer page(int level, int entry) {
    int number = firstPages[level] + (entry >> pageBits);
    ByteBuffer page = opened.get(number);
    if (page == null) {
      page = pages.open(level, entry >> pageBits);
      opened.set(number, page);
    }
    return page;
  }

  /** Returns where an entry starts in its page. */
  int offset(int level, int entry) {
    return (entry & (shape.pageEntries() - 1)) * shape.entryBytes(level);
  }

  /** Returns the number of a row, which is stored at some byte of a page. */
  int row(ByteBuffer page, int at) {
    int row = page.getInt(at);
    if (row < 0 || row >= shape.rows()) {
      throw pages.damaged("its R-tree names a row that is not there");
    }
    return row;
  }

  /** Returns the number, among all pages, of a level's first. */
  public int firstPage(int level) {
    return firstPages[level];
  }
}
