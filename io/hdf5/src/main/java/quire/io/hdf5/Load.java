package quire.io.hdf5;

import java.util.List;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;
import quire.io.db.Selection;

/** Puts rows into a table of a database in one published step. */
final class Load {
  private Load() {}

  static long into(Database database, String table, Partitioning partitioning, List<Cursor> parts) {
    try (DatabaseWriter writer = database.writer()) {
      if (!database.tables().contains(table)) {
        database.createTable(table, parts.get(0).schema(), partitioning);
      }
      if (!database.status(table).isEmpty()) {
        throw new QuireException(
            "Table '" + table + "' has staged rows; publish or discard them before a load");
      }
      Selection own = Selection.tables(table);
      try {
        long rows = 0;
        for (Cursor part : parts) {
          rows += writer.insert(table, part).rows();
        }
        writer.organize(own);
        writer.publish(own);
        return rows;
      } catch (RuntimeException failure) {
        try {
          writer.discard(own);
        } catch (RuntimeException second) {
          failure.addSuppressed(second);
        }
        throw failure;
      }
    }
  }
}
