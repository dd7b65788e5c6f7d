package quire.sql.internal.jdbc;

import java.util.Arrays;
import java.util.List;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.sql.internal.session.Outcome;

/** Walks the rows of a result. It holds one batch of each column, and computes no row far ahead. */
final class ResultPages {
  private final List<Field> fields;
  private final Table table;
  private final Scan scan = new Scan();
  private final Batch[] batches;
  private int from;
  private int count;

  /** Computes the first page, so that a query fails where it is run. */
  ResultPages(Outcome.Rows rows, int most) {
    fields = rows.fields();
    table = Table.of(most == Integer.MAX_VALUE ? rows.frame() : rows.frame().head(most));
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
    count = 0;
    int to =
        table.extent().atMost((int) Math.min(Integer.MAX_VALUE, (long) from + table.pageRows()));
    if (scan.over(from, to).next(table.vectors())) {
      Arrays.setAll(batches, column -> scan.read(table.vector(column)));
      count = scan.count();
    }
    return count;
  }

  /** Returns whether the table has a row with this number, from 0. */
  boolean has(int row) {
    return row < Integer.MAX_VALUE && table.extent().atMost(row + 1) > row;
  }

  int from() {
    return from;
  }

  int count() {
    return count;
  }

  Batch batch(int column) {
    return batches[column];
  }
}
