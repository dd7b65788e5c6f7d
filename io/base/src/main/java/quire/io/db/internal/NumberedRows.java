package quire.io.db.internal;

import java.util.ArrayList;
import java.util.List;
import quire.core.DataType;
import quire.core.internal.vector.Kernel;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Sequence;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/**
 * Rows that name others by number, in their last column. The numbers ascend, so they are handed out
 * for one stretch of the other table after another.
 */
public final class NumberedRows {
  private final List<Table> pieces;
  private final int last;
  private int piece;
  private int row;

  public NumberedRows(Table rows) {
    pieces = Pieces.of(rows);
    last = rows.schema().size() - 1;
  }

  /** Returns a table of any size with one more column, which counts its rows from 0. */
  public static Table number(Table rows, String name) {
    List<Table> numbered = new ArrayList<>();
    long first = 0;
    for (Table piece : Pieces.of(rows)) {
      List<Named> columns = new ArrayList<>(Named.all(piece));
      columns.add(Named.of(name, Sequence.from(first)));
      numbered.add(Named.table(columns, piece.extent()));
      first += piece.size();
    }
    return Pieces.join(numbered);
  }

  /** Returns whether each number of a table is greater than the one before. */
  public static boolean ascend(Table rows) {
    long before = -1;
    for (Table piece : Pieces.of(rows)) {
      Vector numbers = piece.vector(rows.schema().size() - 1);
      for (Scan scan = new Scan().over(0, piece.size()); scan.next(); ) {
        long[] values = scan.read(numbers).values;
        for (int i = 0; i < scan.count(); before = values[i++]) {
          if (values[i] <= before) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** Returns whether a row is left whose number is below this. */
  boolean hasBefore(long end) {
    while (piece < pieces.size() && row == pieces.get(piece).size()) {
      piece++;
      row = 0;
    }
    return piece < pieces.size() && numbers().at(row)[0].slot() < end;
  }

  /** Returns the rows for the next stretch, with numbers that count from its first row. */
  public Table take(long first, int size) {
    List<Table> taken = new ArrayList<>(List.of(pieces.get(0).head(0)));
    while (hasBefore(first + size)) {
      Table rows = pieces.get(piece);
      int end = numbers().firstAbove(new Key[] {Key.of(first + size - 1)}, row, rows.size());
      taken.add(rows.slice(row, end));
      row = end;
    }
    Table rows = Pieces.concat(taken);
    List<Vector> vectors = new ArrayList<>(rows.vectors());
    vectors.set(last, Kernel.ofLongs(DataType.LONG, rows.vector(last), number -> number - first));
    return new Table(rows.schema(), vectors, rows.size());
  }

  private RowKeys numbers() {
    return new RowKeys(List.of(pieces.get(piece).vector(last)));
  }
}
