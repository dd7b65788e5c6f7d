package quire.sql.internal.session;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import quire.core.internal.operator.combine.Combine;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Editor;

/**
 * What a statement does to a table. Rows are named by their ascending numbers, and none is both
 * deleted and updated.
 */
final class Effect {
  private final int[] deleted;
  private final int[] updated;
  private final Table values;
  private final Table inserted;

  /** Takes the updated and the inserted rows whole, and computed. */
  Effect(int[] deleted, int[] updated, Table values, Table inserted) {
    this.deleted = deleted;
    this.updated = updated;
    this.values = values;
    this.inserted = inserted;
  }

  static Effect inserting(Table rows) {
    return new Effect(new int[0], new int[0], rows.head(0), rows);
  }

  long rows() {
    return (long) deleted.length + updated.length + inserted.size();
  }

  void applyTo(Editor editor, String table) {
    editor.delete(table, deleted);
    if (updated.length > 0) {
      // Each row has moved up by the deleted rows before it.
      editor.update(
          table,
          IntStream.of(updated).map(row -> row + Arrays.binarySearch(deleted, row) + 1).toArray(),
          values);
    }
    if (!inserted.isEmpty()) {
      editor.insert(table, inserted);
    }
  }

  MemoryTable applyTo(MemoryTable table) {
    if (deleted.length + updated.length == 0) {
      return table.plus(inserted);
    }
    Table old = Table.of(table.frame());
    int[] sources = IntStream.range(0, old.size()).toArray();
    for (int i = 0; i < updated.length; i++) {
      sources[updated[i]] = old.size() + i;
    }
    for (int row : deleted) {
      sources[row] = -1;
    }
    Table kept =
        Combine.of(List.of(old, values), false)
            .gather(IntStream.of(sources).filter(row -> row >= 0).toArray());
    return new MemoryTable(table.name(), table.definition())
        .plus(Materializer.table(kept))
        .plus(inserted);
  }
}
