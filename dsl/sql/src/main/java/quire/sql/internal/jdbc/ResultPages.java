package quire.sql.internal.jdbc;

import java.util.Arrays;
import java.util.List;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.sql.internal.session.Outcome;

/** Walks the rows of a result. It holds one batch of each column, and computes no row far ahead. */
final class ResultPages {
  private final List<Field> fields;
  private final Table table;
  private final long most;
  private final Scan scan = new Scan();
  private final Batch[] batches;
  // The whole table at first. Only a reader that goes very far makes it find its pieces.
  private List<Table> pieces;
  private int piece;
  private int row;
  private long from;
  private int count;

  /** Computes the first page, so that a query fails where it is run. */
  ResultPages(Outcome.Rows rows, long most) {
    fields = rows.fields();
    this.most = most;
    table = Table.of(most < Tuning.piece() ? rows.frame().head((int) most) : rows.frame());
    pieces = List.of(table);
    batches = new Batch[fields.size()];
    advance();
  }

  List<Field> fields() {
    return fields;
  }

  /** Moves to the next page, and returns its number of rows, which is 0 past the end. */
  int advance() {
    Parallel.checkInterrupt();
    from += count;
    row += count;
    count = 0;
    if (from >= Tuning.piece() && pieces.size() == 1 && table.extent().mayBeLarge()) {
      pieces = Pieces.of(table);
    }
    while (piece + 1 < pieces.size() && row >= pieces.get(piece).size()) {
      row -= pieces.get(piece++).size();
    }
    Table rows = pieces.get(piece);
    long wanted = row + Math.min(rows.pageRows(), most - from);
    int to = rows.extent().atMost((int) Math.min(Integer.MAX_VALUE, wanted));
    if (scan.over(row, to).next(rows.vectors())) {
      Arrays.setAll(batches, column -> scan.read(rows.vector(column)));
      count = scan.count();
    }
    return count;
  }

  /** Returns whether the table has a row with this number, from 0. */
  boolean has(long number) {
    return number < most
        && (number < Tuning.piece()
                ? table.extent().atMost((int) number + 1)
                : table.extent().rowCount())
            > number;
  }

  long from() {
    return from;
  }

  int count() {
    return count;
  }

  Batch batch(int column) {
    return batches[column];
  }
}
