package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import quire.core.Field;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.WrittenFields;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.store.Run;
import quire.core.internal.store.Store;

/** Computes every value of some vectors, on all cores, and stores them. */
public final class Materializer {
  // Columns read together share their scan, and each needs a block of buffer per thread.
  private static final int MOST_TOGETHER = 8;
  private static final int ROWS_PER_SPARSE_ROW = 32;

  private Materializer() {}

  /** Returns a table with the same content and nothing left to compute. */
  public static Table table(Table table) {
    return Pieces.join(Pieces.of(table).stream().map(Materializer::piece).toList());
  }

  private static Table piece(Table table) {
    List<Vector> all = Nesting.stored(Written.withTexts(table).vectors(), table.size());
    List<Vector> columns = new ArrayList<>();
    int text = table.schema().size();
    for (Field field : table.schema()) {
      Vector values = all.get(columns.size());
      columns.add(WrittenFields.isMarked(field) ? new Written(values, all.get(text++)) : values);
    }
    return new Table(table.schema(), columns, table.size());
  }

  /** Returns the first {@code size} values as a stored column, which they may be already. */
  public static Stored stored(Vector vector, int size) {
    return vector instanceof Stored stored && stored.size() == size ? stored : vector(vector, size);
  }

  public static Stored vector(Vector vector, int size) {
    return vectors(List.of(vector), size).get(0);
  }

  /** Returns the first {@code size} values of each vector. */
  public static List<Stored> vectors(List<Vector> vectors, int size) {
    Set<Vector> sparse = new LinkedHashSet<>(vectors);
    sparse.removeIf(vector -> !isSparse(vector, size));
    if (sparse.isEmpty()) {
      return together(vectors, Layout.blocks(size));
    }
    List<List<Vector>> sets = new ArrayList<>(sparse.stream().map(List::of).toList());
    sets.add(vectors.stream().filter(vector -> !sparse.contains(vector)).toList());
    Layout batches = Layout.uniform(size, Tuning.batch());
    Map<Vector, Stored> stored = new ConcurrentHashMap<>();
    Parallel.forEach(
        "computing",
        sets.size(),
        set -> {
          List<Stored> own =
              together(sets.get(set), set < sparse.size() ? batches : Layout.blocks(size));
          IntStream.range(0, own.size()).forEach(i -> stored.put(sets.get(set).get(i), own.get(i)));
        });
    return vectors.stream().map(stored::get).toList();
  }

  /** Few rows of a large file cost a page each, so each batch of such a column is worth a task. */
  private static boolean isSparse(Vector vector, int size) {
    return size > 0
        && size <= 16L * Tuning.block()
        && !vector.mayFail()
        && vector.pagedRows() > Math.max(Tuning.block(), (long) ROWS_PER_SPARSE_ROW * size);
  }

  private static List<Stored> together(List<Vector> vectors, Layout blocks) {
    int size = blocks.rows();
    int parts = blocks.parts();
    int together =
        Math.max(MOST_TOGETHER, Math.min(64 * MOST_TOGETHER, Tuning.block() / Math.max(1, size)));
    Layout groups = Layout.uniform(vectors.size(), together);
    List<List<List<Run>>> results;
    try (Store store = new Store()) {
      results =
          Parallel.collect(
              "computing",
              Math.multiplyExact(groups.parts(), parts),
              () -> {
                Worker worker = new Worker(store);
                return task -> {
                  int group = task / parts;
                  worker.prepare(group, vectors.subList(groups.start(group), groups.end(group)));
                  return worker.run(blocks.start(task % parts), blocks.end(task % parts));
                };
              });
    }
    List<Stored> stored = new ArrayList<>();
    for (int column = 0; column < vectors.size(); column++) {
      List<Run> runs = new ArrayList<>();
      for (int part = 0; part < parts; part++) {
        runs.addAll(results.get(column / together * parts + part).get(column % together));
      }
      stored.add(new Stored(vectors.get(column).type(), runs, vectors.get(column).dictionary()));
    }
    return stored;
  }

  /** One thread's buffers, kept while it works on the same group of columns. */
  private static final class Worker {
    private final Store store;
    private int group = -1;
    private Scan scan = new Scan();
    private List<Vector> vectors = List.of();
    private List<ColumnBuilder> builders = List.of();

    Worker(Store store) {
      this.store = store;
    }

    void prepare(int nextGroup, List<Vector> columns) {
      if (group != nextGroup) {
        group = nextGroup;
        scan = new Scan();
        vectors = columns;
        builders =
            columns.stream()
                .map(
                    vector ->
                        new ColumnBuilder(
                            vector.type(), store, vector.dictionary(), Tuning.block()))
                .toList();
      }
    }

    List<List<Run>> run(int from, int to) {
      for (scan.over(from, to); scan.next(vectors); ) {
        for (int i = 0; i < vectors.size(); i++) {
          builders.get(i).add(scan.read(vectors.get(i)));
        }
      }
      return builders.stream().map(ColumnBuilder::finish).toList();
    }
  }
}
