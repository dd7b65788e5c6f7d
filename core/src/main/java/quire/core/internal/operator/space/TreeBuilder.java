package quire.core.internal.operator.space;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.internal.data.Layout;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Vector;

/**
 * Packs a tree: sorts the rows along the Hilbert curve, and hands on each page as it fills. Besides
 * what the sort needs, it holds a page for each level and a few for each thread.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is allocated here.
public final class TreeBuilder {
  private static final int PAGES_IN_TASK = 8;

  /** Takes the pages, one at a time and in an order that depends only on their number. */
  @FunctionalInterface
  public interface Target {
    void put(int page, byte[] bytes);
  }

  /** A page, and the entries of the level above that stand for it. */
  private record Summed(ByteBuffer page, ByteBuffer parents) {}

  private final TreeShape shape;
  private final Target target;
  private final int[] done;
  private final List<ByteBuffer> filling = new ArrayList<>();

  private TreeBuilder(TreeShape shape, Target target) {
    this.shape = shape;
    this.target = target;
    done = new int[shape.levels()];
    for (int level = 0; level < done.length; level++) {
      filling.add(buffer(shape, level, shape.entries(level, 0)));
    }
  }

  /** Builds the tree over the first rows of some {@link Coordinates}, and returns its shape. */
  public static TreeShape build(List<Vector> coordinates, int rows, Target target) {
    TreeShape shape = TreeShape.of(rows, coordinates.size());
    List<Vector> words = HilbertOrder.words(coordinates, rows);
    List<Vector> columns = new ArrayList<>(coordinates);
    columns.add(Sequence.ROWS);
    if (words.size() == 1) {
      columns = Order.arrange(words.get(0), rows, columns);
    } else {
      Vector order = Order.of(words.stream().map(SortKey::ascending).toList(), rows);
      columns.replaceAll(column -> Gather.of(column, order));
    }
    new TreeBuilder(shape, target).pack(columns);
    return shape;
  }

  private void pack(List<Vector> sorted) {
    Layout tasks = Layout.uniform(shape.pages(0), PAGES_IN_TASK);
    Parallel.<List<Summed>>ordered(
        "indexing",
        tasks.parts(),
        2 * Caller.threads(),
        () -> {
          Scan scan = new Scan();
          return task ->
              IntStream.range(tasks.start(task), tasks.end(task))
                  .mapToObj(page -> leaves(sorted, scan, page))
                  .toList();
        },
        pages -> pages.forEach(page -> add(0, page)));
  }

  private Summed leaves(List<Vector> sorted, Scan scan, int number) {
    int first = number * shape.pageEntries();
    int count = shape.entries(0, number);
    int size = shape.entryBytes(0);
    ByteBuffer page = buffer(shape, 0, count);
    for (scan.over(first, first + count); scan.next(sorted); ) {
      for (int column = 0; column < sorted.size(); column++) {
        long[] values = scan.read(sorted.get(column)).values;
        int at = (scan.from() - first) * size + column * Long.BYTES;
        for (int i = 0; i < scan.count(); i++) {
          if (column < shape.dimensions()) {
            page.putLong(at + i * size, values[i]);
          } else {
            page.putInt(at + i * size, (int) values[i]);
          }
        }
      }
    }
    return new Summed(page, parents(shape, 0, page, count));
  }

  private void add(int level, Summed summed) {
    target.put(shape.pagesBelow(level) + done[level]++, summed.page.array());
    int above = level + 1;
    if (above < done.length && !filling.get(above).put(summed.parents).hasRemaining()) {
      ByteBuffer full = filling.get(above);
      add(above, new Summed(full, parents(shape, above, full, shape.entries(above, done[above]))));
      if (done[above] < shape.pages(above)) {
        filling.set(above, buffer(shape, above, shape.entries(above, done[above])));
      }
    }
  }

  /** Returns the entries that stand for the nodes of a page. */
  static ByteBuffer parents(TreeShape shape, int level, ByteBuffer page, int count) {
    int size = shape.entryBytes(level);
    int stride = TreeShape.stride(level);
    int node = TreeShape.FANOUT * size;
    ByteBuffer out = buffer(shape, level + 1, (count - 1) / TreeShape.FANOUT + 1);
    for (int from = 0; from < count * size; from += node) {
      int to = Math.min(count * size, from + node);
      for (int axis = 0; axis < shape.dimensions(); axis++) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int at = from + axis * stride; at < to; at += size) {
          least = Math.min(least, page.getLong(at));
          most = Math.max(most, page.getLong(at + stride - Long.BYTES));
        }
        out.putLong(least).putLong(most);
      }
      int row = Integer.MAX_VALUE;
      for (int at = from + size - Integer.BYTES; at < to; at += size) {
        row = Math.min(row, page.getInt(at));
      }
      out.putInt(row);
    }
    return out.flip();
  }

  private static ByteBuffer buffer(TreeShape shape, int level, int entries) {
    return ByteBuffer.allocate(entries * shape.entryBytes(level)).order(ByteOrder.LITTLE_ENDIAN);
  }
}
