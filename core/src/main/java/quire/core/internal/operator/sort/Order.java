package quire.core.internal.operator.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/** Sorts rows, stably and on all cores, in a heap that does not grow with them. */
public final class Order {
  private final SortKey key;
  private final List<Vector> columns;
  private final int firstWanted;
  private final Splitters splitters;
  private final Buckets buckets;

  private Order(SortKey key, int rows, long width, List<Vector> columns, int firstWanted) {
    this.key = key;
    this.columns = columns;
    this.firstWanted = firstWanted;
    splitters = new Splitters(key, rows, width);
    buckets = new Buckets(columns, rows, splitters);
  }

  /** Returns the row numbers in the order of the keys. */
  public static Vector of(List<SortKey> keys, int rows) {
    return ofWords(SortKey.reduce(keys, rows), rows);
  }

  /** As {@link #of}, for keys that {@link SortKey#reduce} gives. */
  public static Vector ofWords(List<SortKey> words, int rows) {
    if (words.size() == 1 && Ascending.test(words.get(0).vector(), rows)) {
      return Sequence.ROWS;
    }
    Vector order = Sequence.ROWS;
    for (int i = words.size() - 1; i >= 0; i--) {
      SortKey word = words.get(i);
      SortKey moved = new SortKey(Gather.of(word.vector(), order), word.descending());
      order = arrange(moved, rows, List.of(order)).get(0);
    }
    return order;
  }

  /**
   * Returns columns in the ascending order of a key that is not floating. Carrying values through
   * the sort is quicker than gathering them through its result.
   */
  public static List<Vector> arrange(Vector key, int rows, List<Vector> carried) {
    return arrange(SortKey.ascending(key), rows, carried);
  }

  /** As {@link #arrange(Vector, int, List)}, for a key that {@link SortKey#reduce} gives. */
  public static List<Vector> arrange(SortKey key, int rows, List<Vector> carried) {
    long width = Slots.isText(key.vector().type()) ? LongTexts.width(key.vector(), rows) : 1;
    if (LongTexts.suits(width, rows)) {
      Vector order = LongTexts.order(key, rows);
      return carried.stream().map(vector -> Gather.of(vector, order)).toList();
    }
    // Text without a dictionary has no bound on its size, so its row number travels for it.
    Predicate<Vector> travels =
        vector ->
            vector == key.vector() || !Slots.isText(vector.type()) || vector.dictionary() != null;
    List<Vector> columns =
        Stream.concat(
                Stream.of(key.vector()),
                carried.stream().map(vector -> travels.test(vector) ? vector : Sequence.ROWS))
            .distinct()
            .toList();
    boolean keyWanted = carried.contains(key.vector()) || key.vector() == Sequence.ROWS;
    List<Vector> sorted = new Order(key, rows, width, columns, keyWanted ? 0 : 1).sort();
    return carried.stream()
        .map(
            vector ->
                travels.test(vector)
                    ? sorted.get(columns.indexOf(vector))
                    : Gather.of(vector, sorted.get(columns.indexOf(Sequence.ROWS))))
        .toList();
  }

  /** Returns row numbers, each put at the place that a permutation gives it. */
  public static Vector place(Vector numbers, Vector places, int rows) {
    try (Memory.Lease lease = new Memory.Lease(Caller.budget() / 4)) {
      return lease.grow(4L * rows)
          ? Ints.placed(numbers, places, lease.keep(new int[rows], 4L * rows))
          : arrange(places, rows, List.of(numbers)).get(0);
    }
  }

  private List<Vector> sort() {
    List<List<List<Run>>> parts;
    try (Store store = new Store()) {
      // Without splitters there is little to do, and one task does it on the caller's thread.
      int each = splitters.buckets() == 3 ? 3 : 2;
      Layout tasks = Layout.uniform(splitters.buckets(), each);
      parts =
          Parallel.<List<List<List<Run>>>>collect(
                  "sorting",
                  tasks.parts(),
                  () -> {
                    Sorter sorter = new Sorter(store);
                    return task -> sorter.sort(tasks.start(task), tasks.end(task));
                  })
              .stream()
              .flatMap(List::stream)
              .toList();
    }
    return IntStream.range(0, columns.size())
        .<Vector>mapToObj(
            i ->
                new Stored(
                    columns.get(i).type(),
                    parts.stream().flatMap(part -> part.get(i).stream()).toList(),
                    columns.get(i).dictionary()))
        .toList();
  }

  /** One thread's buffers. */
  private final class Sorter {
    private final Store store;
    private final Radix radix = new Radix();
    private final Batch loaded = new Batch();
    private final Batch moved = new Batch();
    private final List<ColumnBuilder> builders;

    Sorter(Store store) {
      this.store = store;
      builders =
          columns.stream()
              .map(
                  column ->
                      new ColumnBuilder(column.type(), store, column.dictionary(), Tuning.block()))
              .toList();
    }

    /** Returns some buckets in order, as parts that each have runs for each column. */
    List<List<List<Run>>> sort(int from, int to) {
      List<List<List<Run>>> parts = new ArrayList<>();
      for (int bucket = from; bucket < to; bucket++) {
        int[] bounds = buckets.locate(bucket);
        int blocks = Buckets.size(bounds, 0, buckets.pieces()) / Tuning.block();
        if (splitters.isMixed(bucket)) {
          sort(bounds);
        } else if (blocks < 2) {
          copy(bounds, 0, buckets.pieces());
        } else {
          parts.add(finish());
          parts.addAll(
              share(
                  bounds,
                  Layout.uniform(buckets.pieces(), Math.max(1, buckets.pieces() / blocks))));
        }
      }
      parts.add(finish());
      return parts;
    }

    /** Copies the rows of a frequent key, or the nulls, on all cores. */
    private List<List<List<Run>>> share(int[] bounds, Layout pieces) {
      return Parallel.collect(
          "sorting",
          pieces.parts(),
          () -> {
            Sorter own = new Sorter(store);
            return part -> {
              own.copy(bounds, pieces.start(part), pieces.end(part));
              return own.finish();
            };
          });
    }

    private List<List<Run>> finish() {
      return builders.stream().map(ColumnBuilder::finish).toList();
    }

    private void sort(int[] bounds) {
      buckets.read(bounds, 0, 0, buckets.pieces(), loaded);
      int[] order =
          Slots.isText(key.vector().type())
              ? radix.sortText(loaded, key.descending())
              : radix.sort(loaded);
      for (int column = firstWanted; column < columns.size(); column++) {
        if (column > 0) {
          buckets.read(bounds, column, 0, buckets.pieces(), loaded);
        }
        builders.get(column).add(moved.pick(loaded, order, loaded.size));
      }
    }

    private void copy(int[] bounds, int from, int to) {
      for (int piece = from; piece < to; piece++) {
        if (bounds[2 * piece] < bounds[2 * piece + 1]) {
          for (int column = firstWanted; column < columns.size(); column++) {
            builders.get(column).add(buckets.read(bounds, column, piece, piece + 1, loaded));
          }
        }
      }
    }
  }
}
