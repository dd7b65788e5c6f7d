package quire.io.json.internal;

import org.jspecify.annotations.Nullable;
import quire.core.DataType;
import quire.core.Field;
import quire.core.internal.data.Batch;
import quire.core.internal.function.text.Reading;
import quire.core.internal.store.Store;
import quire.core.internal.vector.ColumnBuilder;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Gather;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Search;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Vector;

/**
 * A column being filled, whose rows without a value are null. One that few rows have keeps only
 * their numbers, so that the space grows with the values and not with rows times columns.
 */
final class Filling {
  private static final int SPARSE_ONE_IN = 64;

  final Field field;
  final Reading reading;
  private final ColumnBuilder values;
  private final @Nullable ColumnBuilder places;
  private int size;

  Filling(Field field, int present, int rows, Store store, int blockRows) {
    this.field = field;
    reading = Reading.of(field.type());
    values = new ColumnBuilder(field.type(), store, null, blockRows);
    places =
        present < rows / SPARSE_ONE_IN
            ? new ColumnBuilder(DataType.LONG, store, null, blockRows)
            : null;
  }

  /** Returns where the value of a row, later than any before, must now be appended. */
  ColumnBuilder at(int row) {
    if (places == null) {
      padTo(row);
    } else {
      places.add(row);
    }
    size++;
    return values;
  }

  Vector finish(int rows) {
    if (size == 0) {
      return new Constant(field.type(), null);
    }
    if (places != null) {
      return Gather.of(values.build(), new Positions(places.build()));
    }
    padTo(rows);
    return values.build();
  }

  private void padTo(int row) {
    for (; size < row; size++) {
      values.addNull();
    }
  }

  /** The position of each row among some ascending ones, and null for the others. */
  private static final class Positions extends Vector {
    private final Stored rows;

    Positions(Stored rows) {
      super(DataType.LONG);
      this.rows = rows;
    }

    @Override
    protected Batch fill(Scan scan, Batch out) {
      int at = 0;
      long next = -1;
      for (int i = 0; i < out.size; i++) {
        int row = scan.row(i);
        if (row > next || !scan.isRun()) {
          at = Search.firstAbove(rows, row - 1L, 0, rows.size(), at);
          next = at < rows.size() ? rows.slot(at) : Long.MAX_VALUE;
        }
        if (row == next) {
          out.values[i] = at;
        } else {
          out.setNull(i);
        }
      }
      return out;
    }

    @Override
    public boolean isAtHand() {
      return true;
    }
  }
}
