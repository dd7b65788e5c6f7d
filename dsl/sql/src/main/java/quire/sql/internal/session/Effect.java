package quire.sql.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import quire.core.DataType;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Materializer;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.io.db.internal.Editor;
import quire.io.db.internal.NumberedRows;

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
    NumberedRows gone = new NumberedRows(deleted);
    NumberedRows changed = new NumberedRows(updated);

    List<Table> kept = new ArrayList<>();
    long first = 0;
    for (Table old : table.pieces()) {
      kept.add(after(old, gone.take(first, old.size()), changed.take(first, old.size())));
      first += old.size();
    }
    return new MemoryTable(table.name(), table.definition()).plus(kept).plus(inserted);
  }

  /** Returns a stretch of a table without some of its rows, and with new values for others. */
  private static Table after(Table old, Table gone, Table changed) {
    if (gone.isEmpty() && changed.isEmpty()) {
      return old;
    }
    Stored out = Materializer.stored(gone.vector(ChangedTable.ROW), gone.size());
    Stored in = Materializer.stored(changed.vector(ChangedTable.ROW), changed.size());
    try (Store store = new Store()) {
      ColumnBuilder sources = new ColumnBuilder(DataType.LONG, store);
      for (int row = 0, rows = old.size(), skipped = 0, taken = 0; row < rows; row++) {
        if (skipped < out.size() && out.slot(skipped) == row) {
          skipped++;
        } else {
          sources.add(taken < in.size() && in.slot(taken) == row ? rows + taken++ : row);
        }
      }
      return Materializer.table(
          Pieces.concat(List.of(old, changed.drop(ChangedTable.ROW)))
              .take(sources.build(), Extent.of(old.size() - gone.size())));
    }
  }
}
