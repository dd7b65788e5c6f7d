package quire.dsl;

import java.util.List;
import org.ejml.data.DMatrix;
import org.ejml.data.DMatrixRMaj;
import quire.core.Cursor;
import quire.dsl.internal.NumberGrid;

/**
 * Copies frames to and from EJML matrices. It needs the optional dependency {@code
 * org.ejml:ejml-core}.
 */
public final class Matrices {
  private Matrices() {}

  /** Copies a table of numbers and BOOLs, with no nulls, into a dense matrix. */
  public static DMatrixRMaj toMatrix(Cursor table) {
    double[] cells = new NumberGrid(Frame.of(table).table()).doubles();
    return DMatrixRMaj.wrap(table.size(), table.schema().size(), cells);
  }

  /** Copies a matrix into DOUBLE columns, which are x0, x1 and so on unless named. */
  public static Frame toFrame(DMatrix matrix, String... names) {
    return Frame.of(
        NumberGrid.table(
            matrix.getNumRows(), matrix.getNumCols(), List.of(names), j -> i -> matrix.get(i, j)));
  }
}
