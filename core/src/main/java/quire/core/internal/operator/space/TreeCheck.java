package quire.core.internal.operator.space;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Interner;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Vector;

/** Checks that a stored tree is true of its columns. */
public final class TreeCheck {
  private TreeCheck() {}

  /** Returns whether the leaves are the rows, and each other entry is what its node makes it. */
  public static boolean holds(RTree tree, List<Vector> coordinates) {
    TreeShape shape = tree.shape;
    for (int level = 0; level < tree.top; level++) {
      int below = level;
      IntFunction<Boolean> check = page -> tree.guard(() -> hasItsParents(tree, below, page));
      if (Parallel.map("verifying", shape.pages(level), check).contains(false)) {
        return false;
      }
    }
    // The two are in different orders, so sums of hashes are compared.
    IntFunction<Long> difference =
        page -> tree.guard(() -> hashOfLeaves(tree, page)) - hashOfRows(shape, coordinates, page);
    return Parallel.map("verifying", shape.pages(0), difference).stream().reduce(0L, Long::sum)
        == 0;
  }

  private static boolean hasItsParents(RTree tree, int level, int page) {
    int first = page * tree.shape.pageEntries();
    int parent = first / TreeShape.FANOUT;
    ByteBuffer expected =
        TreeBuilder.parents(
            tree.shape, level, tree.page(level, first), tree.shape.entries(level, page));
    return expected.equals(
        tree.page(level + 1, parent).slice(tree.offset(level + 1, parent), expected.limit()));
  }

  private static long hashOfLeaves(RTree tree, int number) {
    TreeShape shape = tree.shape;
    ByteBuffer page = tree.page(0, number * shape.pageEntries());
    long sum = 0;
    for (int i = 0; i < shape.entries(0, number); i++) {
      int at = tree.offset(0, i);
      long hash = Interner.mix(1L + page.getInt(at + shape.dimensions() * Long.BYTES));
      for (int axis = 0; axis < shape.dimensions(); axis++) {
        hash = Interner.mix(hash + page.getLong(at + axis * Long.BYTES));
      }
      sum += hash;
    }
    return sum;
  }

  private static long hashOfRows(TreeShape shape, List<Vector> coordinates, int page) {
    int first = page * shape.pageEntries();
    long sum = 0;
    for (Scan scan = new Scan().over(first, first + shape.entries(0, page));
        scan.next(coordinates); ) {
      List<Batch> axes = coordinates.stream().map(scan::read).toList();
      for (int i = 0; i < scan.count(); i++) {
        long hash = Interner.mix(1L + scan.row(i));
        for (Batch axis : axes) {
          hash = Interner.mix(hash + axis.values[i]);
        }
        sum += hash;
      }
    }
    return sum;
  }
}
