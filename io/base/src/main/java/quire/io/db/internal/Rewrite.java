package quire.io.db.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import quire.core.internal.function.scalar.Logic;
import quire.core.internal.operator.sort.Sort;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.core.internal.vector.Where;

/**
 * One edit of a table's rows, partition by partition. It holds nothing for each row in the heap.
 */
final class Rewrite {
  private final Committer committer;
  private final NextVersion.Sheet sheet;
  private final TableDef table;
  private final Map<Key, Splice> splices = new TreeMap<>();

  Rewrite(Committer committer, NextVersion.Sheet sheet) {
    this.committer = committer;
    this.sheet = sheet;
    table = sheet.table;
  }

  /** Adds rows that the table {@linkplain TableDef#hold holds}. */
  void insert(Table rows) {
    Splitter.split(table, rows, sheet.partitions).forEach((key, some) -> splice(key).insert(some));
  }

  /** Takes out some rows and overwrites others. Counted rows never leave their partition. */
  void change(NumberedRows deleted, NumberedRows updated) {
    List<Table> moving = new ArrayList<>();
    long first = 0;
    for (Part part : sheet.live()) {
      long end = first + part.rows();
      if (deleted.hasBefore(end) || updated.hasBefore(end)) {
        Splice splice = splice(part.key());
        long kept = 0;
        for (Table old : Pieces.of(committer.home().table(table, List.of(part)))) {
          Table leaving = overwrite(splice, kept, old, updated.take(first, old.size()), moving);
          Table gone = union(deleted.take(first, old.size()), leaving);
          splice.replace(kept, gone.vector(0), gone.size(), null);
          kept += old.size() - gone.size();
          first += old.size();
        }
        if (isCounted() && !moving.isEmpty()) {
          splice.insert(Splitter.sorted(table, Pieces.join(moving)));
          moving = new ArrayList<>();
        }
      }
      first = end;
    }
    if (!moving.isEmpty()) {
      insert(Pieces.join(moving));
    }
  }

  /**
   * Overwrites those rows of a stretch that keep their places, adds the new values of the others to
   * a list, and returns the numbers of these.
   */
  private Table overwrite(Splice splice, long first, Table old, Table changes, List<Table> moving) {
    int count = changes.size();
    Table numbers = changes.selectAt(changes.schema().size() - 1);
    if (count == 0) {
      return numbers;
    }
    Table rows = table.hold(changes.drop(numbers.schema().names()));
    Stored moves =
        RowKeys.differ(places(old.take(numbers.vector(0), numbers.extent())), places(rows), count);
    Stored leaving = Where.all(moves, count);
    if (leaving.size() == 0) {
      splice.replace(first, numbers.vector(0), count, rows);
    } else {
      Stored staying = Where.all(Logic.not(moves), count);
      splice.replace(first, take(numbers, staying).vector(0), staying.size(), take(rows, staying));
      moving.add(take(rows, leaving));
    }
    return take(numbers, leaving);
  }

  private static Table take(Table rows, Stored index) {
    return rows.take(index, Extent.of(index.size()));
  }

  /** Merges the last columns of two tables, which each ascend. */
  private static Table union(Table deleted, Table leaving) {
    Vector numbers = deleted.vector(deleted.schema().size() - 1);
    Table some = new Table(leaving.schema(), List.of(numbers), deleted.size());
    Table all = Pieces.concat(List.of(some, leaving));
    return some.isEmpty() || leaving.isEmpty() ? all : Sort.ascending(all, all.schema().names());
  }

  private List<Vector> places(Table rows) {
    List<Vector> vectors = new ArrayList<>(rows.vectors(table.sort()));
    if (!isCounted()) {
      vectors.add(table.scheme().labels(rows.vector(table.scheme().column())));
    }
    return vectors;
  }

  private boolean isCounted() {
    return table.scheme().kind() == Scheme.Kind.ROWS;
  }

  private Splice splice(Key key) {
    return splices.computeIfAbsent(
        key, any -> new Splice(committer, table, key, sheet.partition(key).live()));
  }

  /** Writes what is new, and gives the sheet its partitions. */
  void finish(boolean mayCompact) {
    splices.forEach(
        (key, splice) ->
            sheet.set(
                key,
                splice.finish(mayCompact),
                sheet.partition(key).live().stream()
                    .flatMap(part -> part.chunks().stream())
                    .toList()));
  }
}
