package quire.shell;

import quire.core.Cursor;
import quire.core.internal.vector.Table;
import quire.dsl.internal.render.Render;
import quire.dsl.internal.render.Terminal;

/** Prints the tables of commands: fitted to a terminal, and with all columns anywhere else. */
final class Tables {
  private Tables() {}

  static void print(Cursor cursor) {
    print(cursor, cursor.size());
  }

  static void print(Cursor cursor, int rows) {
    System.out.println(Render.head(Table.of(cursor), rows, Terminal.widthOr(1_000_000)));
  }
}
