package quire.io.internal.outline;

import java.util.stream.IntStream;
import quire.core.internal.function.text.CellKind;

/** Adds up columns, by both decimal marks, to see whether a line holds their totals. */
final class Sums {
  private static final double EXACT = 1e-9;
  // Published totals are often those of the values before they were rounded.
  private static final double ROUNDED = 2e-3;

  private final Line totals;
  private final int[] columns;
  private final int labelColumn;
  private final double[][] sums;
  private long rows;
  private boolean labelUsed;

  /** Starts on some columns of a line, whose label is in another, or nowhere if that is -1. */
  Sums(Line totals, int[] columns, int labelColumn) {
    this.totals = totals;
    this.columns = columns;
    this.labelColumn = labelColumn;
    sums = new double[columns.length][2];
  }

  void add(Line row) {
    rows++;
    labelUsed |= labelColumn >= 0 && row.cell(labelColumn).equals(totals.cell(labelColumn));
    for (int i = 0; i < columns.length; i++) {
      for (int mark = 0; mark < 2; mark++) {
        double value = CellKind.number(row.cell(columns[i]), mark == 0);
        sums[i][mark] += Double.isNaN(value) ? 0 : value;
      }
    }
  }

  /** Returns whether some row has the line's label, which is then a category like others. */
  boolean isLabelUsed() {
    return labelUsed;
  }

  boolean anyAgrees() {
    return IntStream.range(0, columns.length).anyMatch(i -> agrees(i, ROUNDED));
  }

  boolean mostAgree() {
    return rows > 1
        && 2 * IntStream.range(0, columns.length).filter(i -> agrees(i, EXACT)).count()
            >= columns.length;
  }

  private boolean agrees(int i, double tolerance) {
    return IntStream.of(0, 1)
        .anyMatch(
            mark -> {
              double total = CellKind.number(totals.cell(columns[i]), mark == 0);
              return Math.abs(total - sums[i][mark]) < tolerance * Math.abs(total);
            });
  }
}
