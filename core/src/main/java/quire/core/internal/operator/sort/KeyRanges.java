package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Concat;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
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

  /**
   * A stretch of every table, sorted stably.
   *
   * @param heavy whether it is just one key, which has too many rows for one table
   */
  public record Range(List<Table> parts, boolean heavy) {}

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

  /** Returns the ranges in order. Rows with equal keys are in one range, however many they are. */
  public static List<Range> of(List<Part> parts) {
    return new KeyRanges(parts).ranges(true);
  }

  /** Sorts tables of the same columns together, and returns the rows in order as such tables. */
  public static List<Table> sort(List<Table> pieces, Function<Table, List<SortKey>> keys) {
    List<Table> tables = Pieces.fewer(pieces);
    List<Table> ranges =
        tables.size() == 1
            ? tables
            : new KeyRanges(tables.stream().map(rows -> new Part(rows, keys.apply(rows))).toList())
                .ranges(false).stream().map(range -> Pieces.concat(range.parts)).toList();
    return ranges.stream().map(rows -> Sort.of(rows, keys.apply(rows))).toList();
  }

  private List<Range> ranges(boolean whole) {
    Vector order = Order.of(sampled, samples.rows());
    int each = Math.max(1, Tuning.range() / step);
    List<Range> ranges = new ArrayList<>();
    int[] from = new int[sorted.size()];
    for (long place = each - 1L; place < samples.rows(); place += each) {
      int sample = new Scan().seek((int) place, 1).read(order).code(0);
      int owner = samples.partOf(sample);
      int[] to = cuts(from, sample, part -> whole || part < owner);
      if (!whole) {
        to[owner] = (sample - samples.start(owner) + 1) * step;
      } else if (isLarge(from, to)) {
        int[] below = cuts(from, sample, part -> false);
        ranges.add(range(from, below, false));
        from = below;
      }
      ranges.add(range(from, to, whole && isLarge(from, to)));
      from = to;
    }
    ranges.add(range(from, sorted.stream().mapToInt(part -> part.rows.size()).toArray(), false));
    return ranges.stream().filter(range -> Pieces.rows(range.parts) > 0).toList();
  }

  private static boolean isLarge(int[] from, int[] to) {
    return Tuning.isLarge(IntStream.range(0, to.length).mapToLong(i -> to[i] - from[i]).sum());
  }

  private Range range(int[] from, int[] to, boolean heavy) {
    return new Range(
        IntStream.range(0, to.length)
            .mapToObj(i -> sorted.get(i).rows.slice(from[i], to[i]))
            .toList(),
        heavy);
  }

  /**
   * Returns the first row of each table, from some row on, that comes after a sampled one.
   *
   * @param equalsFirst tells for a table whether its rows with the same keys come before
   */
  private int[] cuts(int[] from, int sample, IntPredicate equalsFirst) {
    int[] cuts = from.clone();
    Scan scan = new Scan();
    for (int part = 0; part < cuts.length; part++) {
      Vector ifEqual = new Constant(DataType.BOOL, equalsFirst.test(part));
      Vector early = Sort.notAfter(sorted.get(part).keys, sampled, sample, ifEqual);
      for (int high = sorted.get(part).rows.size(); cuts[part] < high; ) {
        int middle = (cuts[part] + high) >>> 1;
        if (scan.seek(middle, 1).read(early).isTrue(0)) {
          cuts[part] = middle + 1;
        } else {
          high = middle;
        }
      }
    }
    return cuts;
  }
}
