package quire.core.internal.vector;

import java.util.ArrayList;
import java.util.List;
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

  private Materializer() {}

  /** Returns a table with the same content and nothing left to compute. */
  public static Table table(Table table) {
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
    Layout blocks = Layout.blocks(size);
    int parts = blocks.parts();
    int together =
        Math.max(MOST_TOGETHER, Math.min(64 * MOST_TOGETHER, Tuning.block() / Math.max(1, size)));
    Layout groups = Layout.uniform(vectors.size(), together);
    List<List<List<Run>>> results = new ArrayList<>();
    try (Store store = new Store()) {
      Parallel.ordered(
          "computing",
          Math.multiplyExact(groups.parts(), parts),
          Integer.MAX_VALUE,
          () -> {
            Worker worker = new Worker(store);
            return task -> {
              int group = task / parts;
              worker.prepare(group, vectors.subList(groups.start(group), groups.end(group)));
              return worker.run(blocks.start(task % parts), blocks.end(task % parts));
            };
          },
          results::add);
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
