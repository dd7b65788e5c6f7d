package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * Columns with each group's rows together and in order. It sweeps them on all cores, and puts the
 * results back in the order of the rows.
 *
 * <p>A task is some small groups, or one block of a large group. The blocks are counted from the
 * group's start, so a result depends neither on the threads nor on the other groups. What a block
 * needs of the rest of its group comes from a {@link #survey}.
 */
final class Lineup {
  /** The positions in each portion of a large group but its last. */
  final int block = Tuning.block();

  private final List<Track> columns;
  private final Track origins;
  // Each task shows some portions to a visitor.
  private final List<Consumer<Consumer<Portion>>> tasks = new ArrayList<>();
  private final List<Portion> portions = new ArrayList<>();

  /** The last column has the numbers of the rows that the positions came from. */
  private Lineup(List<Track> carried) {
    columns = carried.subList(0, carried.size() - 1);
    origins = carried.get(columns.size());
  }

  /** Lines up the groups of a table. */
  static Lineup of(Grouping grouping, List<SortKey> order, List<Vector> columns) {
    List<Vector> carried = Stream.concat(columns.stream(), Stream.of(Sequence.ROWS)).toList();
    Clusters clusters = cluster(grouping, order, carried);
    Track.Spans spans = new Track.Spans(grouping.rows());
    Lineup lineup =
        new Lineup(
            IntStream.range(0, carried.size())
                .mapToObj(column -> new Track(List.of(clusters.column(column)), spans))
                .toList());
    Layout ranges = clusters.ranges();
    for (int range = 0, from = 0; range < ranges.parts(); range++) {
      int first = ranges.start(range);
      int last = ranges.end(range);
      int to = clusters.start(last, from);
      if (last - first > 1 || to - from <= lineup.block) {
        lineup.tasks.add(visitor -> visit(clusters, first, last, visitor));
      } else {
        lineup.cut(from, to);
      }
      from = to;
    }
    return lineup;
  }

  /** Takes columns that are one group and in order. The last has their rows' numbers. */
  static Lineup ofOneGroup(List<Track> carried) {
    Lineup lineup = new Lineup(carried);
    lineup.cut(0, lineup.size());
    return lineup;
  }

  private void cut(long from, long to) {
    for (long first = from; first < to; first += block) {
      Portion portion = new Portion(portions.size(), from, to, first, Math.min(to, first + block));
      portions.add(portion);
      tasks.add(visitor -> visitor.accept(portion));
    }
  }

  private static Clusters cluster(Grouping grouping, List<SortKey> order, List<Vector> carried) {
    int rows = grouping.rows();
    List<SortKey> words = SortKey.reduce(order, rows);
    if (ascend(words, rows)) {
      return new Clusters(grouping, carried);
    }
    List<Vector> columns = new ArrayList<>(carried);
    if (grouping.count() > 1) {
      // The group often packs into one word with the keys, which saves a sort.
      words =
          SortKey.reduce(
              Stream.concat(Stream.of(SortKey.ascending(grouping.key())), order.stream()).toList(),
              rows);
      columns.add(grouping.ids());
    }
    int kept = columns.size();
    words.forEach(word -> columns.add(word.vector()));
    List<Vector> sorted = columns;
    for (int word = words.size() - 1; word >= 0; word--) {
      SortKey key = new SortKey(sorted.get(kept + word), words.get(word).descending());
      sorted = Order.arrange(key, rows, sorted.subList(0, kept + word));
    }
    return new Clusters(
        grouping.count() > 1
            ? new Grouping(sorted.get(kept - 1), rows, grouping.count(), grouping.full())
            : grouping,
        sorted.subList(0, carried.size()));
  }

  /** Returns whether rows are seen at small cost to be in the order of some reduced keys. */
  static boolean ascend(List<SortKey> words, int rows) {
    return words.isEmpty() || (words.size() == 1 && Ascending.test(words.get(0).vector(), rows));
  }

  long size() {
    return origins.spans().size();
  }

  Track column(int input) {
    return columns.get(input);
  }

  List<Track> columns() {
    return columns;
  }

  /** Returns the column of each position's own number. */
  Track positions() {
    Track.Spans spans = origins.spans();
    return new Track(
        IntStream.range(0, origins.parts().size())
            .mapToObj(part -> Sequence.from(spans.base(part)))
            .toList(),
        spans);
  }

  /** Returns the row that a position came from, for a message. */
  long rowAt(long position) {
    return origins.reader().slot(position);
  }

  /** Returns the portions of the large groups, in order. */
  List<Portion> portions() {
    return portions;
  }

  /** Returns something about each of the {@link #portions}. Each thread makes a function. */
  <T> List<T> survey(Supplier<Function<Portion, T>> worker) {
    List<T> results = new ArrayList<>();
    Parallel.<T>ordered(
        "windows",
        portions.size(),
        Integer.MAX_VALUE,
        () -> {
          Function<Portion, T> function = worker.get();
          return index -> function.apply(portions.get(index));
        },
        results::add);
    return results;
  }

  /** Shows every portion, of groups large and small, to one of the threads' visitors. */
  void visit(Supplier<Consumer<Portion>> worker) {
    Parallel.workers(
        "windows",
        tasks.size(),
        () -> {
          Consumer<Portion> visitor = worker.get();
          return task -> tasks.get(task).accept(visitor);
        });
  }

  private static void visit(Clusters clusters, int first, int last, Consumer<Portion> visitor) {
    for (int group = first, from = clusters.start(group, 0); group < last; group++) {
      int to = clusters.start(group + 1, from);
      if (to > from) {
        visitor.accept(new Portion(Portion.WHOLE, from, to, from, to));
      }
      from = to;
    }
  }

  /**
   * Returns the results of a sweep in the order of the positions: one vector, if there is one part.
   */
  List<Stored> sweep(WindowGroups.Request request) {
    DataType type = request.type();
    Dictionary known =
        request.copies() && type.equals(DataType.STRING) ? column(0).dictionary() : null;
    Supplier<Sweep> sweeps = request.sweep().prepare(this);
    List<Run> runs = new ArrayList<>();
    try (Store store = new Store()) {
      Parallel.<List<Run>>ordered(
          "windows",
          tasks.size(),
          Integer.MAX_VALUE,
          () -> {
            Sweep sweep = sweeps.get();
            WindowOutput out = new WindowOutput(type, store, known);
            return task -> {
              tasks.get(task).accept(portion -> sweep.run(portion, out));
              return out.finish();
            };
          },
          runs::addAll);
    }
    return Pieces.pack(
            runs, Run::size, origins.parts().size() > 1 ? Tuning.range() : Integer.MAX_VALUE)
        .stream()
        .map(some -> new Stored(type, some, known))
        .toList();
  }

  /** Returns the results of a sweep of one part, in the order of the rows. */
  Vector restored(WindowGroups.Request request) {
    Vector rows = origins.parts().get(0);
    Stored values = sweep(request).get(0);
    return rows == Sequence.ROWS
        ? values
        : Order.arrange(rows, values.size(), List.of(values)).get(0);
  }
}
