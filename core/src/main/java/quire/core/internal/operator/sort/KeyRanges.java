package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Divides tables that have too many rows between them into ranges of some keys, each of which one
 * table holds. Every table is sorted by itself, and cut at keys that are chosen among evenly spaced
 * rows of all of them.
 */
public final class KeyRanges {
  /** A table, and the keys of its rows. Keys have the same types in all tables. */
  public record Part(Table rows, List<SortKey> keys) {
    private Part take(Vector index, int size) {
      return new Part(
          rows.take(index, Extent.of(size)),
          keys.stream()
              .map(key -> new SortKey(Gather.of(key.vector(), index), key.descending()))
              .toList());
    }
  }

  private final List<Part> sorted;
  private final int step;
  private final Layout samples;
  private final List<SortKey> sampled = new ArrayList<>();

  private KeyRanges(List<Part> parts) {
    sorted =
        parts.stream()
            .map(part -> part.take(Order.of(part.keys, part.rows.size()), part.rows.size()))
            .toList();
    // A range then misses its size by at most half.
    step = Math.max(1, Tuning.range() / 2 / parts.size());
    samples = Layout.of(parts.size(), part -> sorted.get(part).rows.size() / step);
    Vector spaced = Kernel.ofLongs(DataType.LONG, Sequence.ROWS, i -> (i + 1) * step - 1);
    for (SortKey key : parts.get(0).keys) {
      int k = sampled.size();
      List<Vector> values =
          sorted.stream().map(part -> Gather.of(part.keys.get(k).vector(), spaced)).toList();
      Vector all = new Concat(key.vector().type(), () -> samples, values::get);
      sampled.add(new SortKey(Materializer.vector(all, samples.rows()), key.descending()));
    }
  }

  /**
   * Returns the ranges in order, each as a stretch of every table, sorted stably.
   *
   * @param whole whether rows with equal keys must stay in one range, however many they are
   */
  public static List<List<Table>> of(List<Part> parts, boolean whole) {
    return new KeyRanges(parts).ranges(whole);
  }

  private List<List<Table>> ranges(boolean whole) {
    Vector order = Order.of(sampled, samples.rows());
    int each = Math.max(1, Tuning.range() / step);
    List<List<Table>> ranges = new ArrayList<>();
    int[] from = new int[sorted.size()];
    for (long place = each - 1L; place < (long) samples.rows() + each; place += each) {
      int sample =
          place < samples.rows() ? new Scan().seek((int) place, 1).read(order).code(0) : -1;
      List<Table> range = new ArrayList<>();
      for (int part = 0; part < from.length; part++) {
        Table rows = sorted.get(part).rows;
        int to = sample < 0 ? rows.size() : cut(part, from[part], sample, whole);
        range.add(rows.slice(from[part], to));
        from[part] = to;
      }
      if (!range.stream().allMatch(Table::isEmpty)) {
        ranges.add(range);
      }
    }
    return ranges;
  }

  /** Returns the first row of a table, from some row on, that comes after a sampled one. */
  private int cut(int part, int from, int sample, boolean whole) {
    int owner = samples.partOf(sample);
    if (part == owner && !whole) {
      return (sample - samples.start(owner) + 1) * step;
    }
    Vector ifEqual = new Constant(DataType.BOOL, whole || part < owner);
    Vector early = Sort.notAfter(sorted.get(part).keys, sampled, sample, ifEqual);
    Scan scan = new Scan();
    int low = from;
    for (int high = sorted.get(part).rows.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (scan.seek(middle, 1).read(early).isTrue(0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
