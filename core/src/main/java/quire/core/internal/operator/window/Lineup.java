package quire.core.internal.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.internal.data.Dictionary;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.operator.group.Clusters;
import quire.core.internal.operator.group.Grouping;
import quire.core.internal.operator.sort.Order;
import quire.core.internal.operator.sort.SortKey;
import quire.core.internal.runtime.Once;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;
import quire.core.internal.vector.Ascending;
import quire.core.internal.vector.Scan;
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
  /** Whole groups from one up to another, unless it is one portion. */
  private record Task(int from, int to, @Nullable Portion portion) {}

  /** The positions in each portion of a large group but its last. */
  final int block = Tuning.block();

  private final int rows;
  private final int inputs;
  private final Clusters clusters;
  private final List<Task> tasks = new ArrayList<>();
  private final List<Portion> portions = new ArrayList<>();

  private Lineup(Grouping grouping, List<SortKey> order, List<Vector> columns) {
    rows = grouping.rows();
    inputs = columns.size();
    clusters =
        cluster(
            grouping, order, Stream.concat(columns.stream(), Stream.of(Sequence.ROWS)).toList());
    Layout ranges = clusters.ranges();
    for (int range = 0, from = 0; range < ranges.parts(); range++) {
      int to = clusters.start(ranges.end(range), from);
      if (ranges.size(range) > 1 || to - from <= block) {
        tasks.add(new Task(ranges.start(range), ranges.end(range), null));
      } else {
        for (long first = from; first < to; first += block) {
          Portion portion =
              new Portion(
                  portions.size(), from, to, (int) first, (int) Math.min(to, first + block));
          portions.add(portion);
          tasks.add(new Task(0, 0, portion));
        }
      }
      from = to;
    }
  }

  static Once<Lineup> lazy(Supplier<Grouping> groups, List<SortKey> order, List<Vector> columns) {
    return new Once<>(() -> new Lineup(groups.get(), order, columns));
  }

  private static Clusters cluster(Grouping grouping, List<SortKey> order, List<Vector> carried) {
    int rows = grouping.rows();
    List<SortKey> words = SortKey.reduce(order, rows);
    if (words.isEmpty() || (words.size() == 1 && Ascending.test(words.get(0).vector(), rows))) {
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

  int size() {
    return rows;
  }

  Vector column(int input) {
    return clusters.column(input);
  }

  List<Vector> columns() {
    return IntStream.range(0, inputs).mapToObj(this::column).toList();
  }

  ColumnReader reader(int input) {
    return reader(column(input));
  }

  /** Returns a reader of something that is computed from the columns. */
  ColumnReader reader(Vector values) {
    return new ColumnReader(List.of(values), rows);
  }

  /** Returns the row that a position came from, for a message. */
  long rowAt(int position) {
    return new Scan().seek(position, 1).read(column(inputs)).values[0];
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
          return task -> visit(tasks.get(task), visitor);
        });
  }

  private void visit(Task task, Consumer<Portion> visitor) {
    if (task.portion != null) {
      visitor.accept(task.portion);
    }
    for (int group = task.from, from = clusters.start(group, 0); group < task.to; group++) {
      int to = clusters.start(group + 1, from);
      if (to > from) {
        visitor.accept(new Portion(Portion.WHOLE, from, to, from, to));
      }
      from = to;
    }
  }

  /**
   * Returns the results of a sweep.
   *
   * @param known the dictionary that all results will have codes into, if there is one
   */
  Vector sweep(DataType type, @Nullable Dictionary known, Sweep.Factory factory) {
    Supplier<Sweep> sweeps = factory.prepare(this);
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
              visit(tasks.get(task), portion -> sweep.run(portion, out));
              return out.finish();
            };
          },
          runs::addAll);
    }
    return clusters.restore(column(inputs), new Stored(type, runs, known));
  }
}
