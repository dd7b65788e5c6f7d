package quire.dsl.internal;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.internal.data.Batch;
import quire.core.internal.data.Layout;
import quire.core.internal.data.Slots;
import quire.core.internal.data.Texts;
import quire.core.internal.function.scalar.Casts;
import quire.core.internal.runtime.Parallel;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Named;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Stored;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;

/** Copies a table of numbers into arrays, row by row, without boxing. */
public final class NumberGrid {
  private static final int MOST_CELLS = Integer.MAX_VALUE - 8;
  private static final int MOST_TOGETHER = 32;

  private interface Target {
    void put(int firstRow, int column, Batch reals);
  }

  private final Table table;
  private final List<Vector> reals;
  private final int width;

  /** Checks that every column is a number or BOOL. */
  public NumberGrid(Table table) {
    this.table = table;
    reals =
        Named.all(table).stream()
            .map(
                column ->
                    column.require(
                        type -> type.isNumeric() || type.equals(DataType.BOOL),
                        "a number (drop it, or use oneHot)"))
            .map(column -> Casts.toDouble(column.vector()))
            .toList();
    width = reals.size();
  }

  /**
   * Returns the table of DOUBLE columns with a copy of a matrix. Unnamed columns are x0, x1 and so
   * on.
   */
  public static Table table(
      int rows, int width, List<String> names, IntFunction<IntToDoubleFunction> columns) {
    if (!names.isEmpty() && names.size() != width) {
      throw new QuireException(
          "The matrix has " + width + " columns, but there are " + names.size() + " names");
    }
    return Named.table(
        IntStream.range(0, width)
            .mapToObj(
                j -> {
                  IntToDoubleFunction column = columns.apply(j);
                  return Named.of(
                      names.isEmpty() ? "x" + j : names.get(j),
                      Stored.ofSlots(
                          DataType.DOUBLE, rows, i -> Slots.bits(column.applyAsDouble(i))));
                })
            .toList(),
        Extent.of(rows));
  }

  public double[][] rows() {
    checkSize(Double.BYTES, Long.MAX_VALUE);
    double[][] rows = new double[table.size()][width];
    copy(
        (first, column, batch) -> {
          for (int i = 0; i < batch.size; i++) {
            rows[first + i][column] = batch.real(i);
          }
        });
    return rows;
  }

  public double[] doubles() {
    double[] cells = new double[(int) checkSize(Double.BYTES, MOST_CELLS)];
    copy(
        (first, column, batch) -> {
          for (int i = 0; i < batch.size; i++) {
            cells[(first + i) * width + column] = batch.real(i);
          }
        });
    return cells;
  }

  public float[] floats() {
    float[] cells = new float[(int) checkSize(Float.BYTES, MOST_CELLS)];
    copy(
        (first, column, batch) -> {
          for (int i = 0; i < batch.size; i++) {
            float value = (float) batch.real(i);
            if (Float.isInfinite(value) && Double.isFinite(batch.real(i))) {
              throw new QuireException(
                  "The value "
                      + Texts.ofDouble(batch.real(i))
                      + " of '"
                      + table.schema().get(column).name()
                      + "' would overflow a float");
            }
            cells[(first + i) * width + column] = value;
          }
        });
    return cells;
  }

  private long checkSize(int bytes, long mostCells) {
    long cells = (long) table.size() * width;
    if (cells > Math.min(mostCells, Runtime.getRuntime().maxMemory() / bytes)) {
      throw new QuireException(
          table.size()
              + " rows of "
              + width
              + " numbers do not fit in one array on this heap; take them in batches(rows)");
    }
    return cells;
  }

  private void copy(Target target) {
    Layout blocks = Layout.blocks(table.size());
    Parallel.forEach(
        "copying",
        blocks.parts(),
        block -> {
          for (int from = 0; from < width; from += MOST_TOGETHER) {
            for (Scan scan = new Scan().over(blocks.start(block), blocks.end(block));
                scan.next(); ) {
              for (int column = from; column < Math.min(width, from + MOST_TOGETHER); column++) {
                target.put(scan.from(), column, complete(scan, column));
              }
            }
          }
        });
  }

  private Batch complete(Scan scan, int column) {
    Batch batch = scan.read(reals.get(column));
    for (int i = 0; batch.hasNulls && i < batch.size; i++) {
      if (batch.nulls[i]) {
        throw new QuireException(
            "Column '"
                + table.schema().get(column).name()
                + "' is null in row "
                + scan.row(i)
                + ", which an array cannot hold; use fillNull or dropNulls first");
      }
    }
    return batch;
  }
}
