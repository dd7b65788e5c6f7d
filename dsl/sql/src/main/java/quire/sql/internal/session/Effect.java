package quire.sql.internal.session;

import java.util.stream.Stream;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.io.db.internal.Editor;

/**
 * What a statement does to a table. The deleted and the updated rows end with their ascending
 * numbers, and none is among both.
 *
 * @param updated the whole new rows
 */
record Effect(Table deleted, Table updated, Table inserted) {
  long rows() {
    return Stream.of(deleted, updated, inserted).mapToLong(rows -> rows.extent().rowCount()).sum();
  }

  private boolean onlyInserts() {
    return deleted.isEmpty() && updated.isEmpty();
  }

  void applyTo(Editor editor, String table) {
    if (!onlyInserts()) {
      editor.change(table, deleted, updated);
    }
    if (!inserted.isEmpty()) {
      editor.insert(table, inserted);
    }
  }

  MemoryTable applyTo(MemoryTable table) {
    if (onlyInserts()) {
      return table.plus(inserted);
    }
    Frame rows = ChangedTable.numbered(table.frame());
    rows = deleted.isEmpty() ? rows : rows.antiJoin(deleted, ChangedTable.ROW);
    rows = updated.isEmpty() ? rows : rows.upsert(updated, ChangedTable.ROW);
    return new MemoryTable(table.name(), table.definition())
        .plus(Table.of(rows.drop(ChangedTable.ROW).materialize()))
        .plus(inserted);
  }
}
