package quire.io.internal.outline;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import quire.core.internal.function.text.CellKind;

/** A row that is not blank, as text. One thread uses it. */
public final class Line {
  // The cells that are looked at to tell what a line is.
  private static final int MOST_JUDGED = 200;

  /** Where the line starts and ends, in whatever its reader counts. */
  public final long from;

  public final long to;

  /** The cells, without the spaces around them. */
  public final List<String> cells;

  public final boolean afterBlank;

  /** How many cells are not empty. */
  public final int filled;

  /** How many cells there are up to the last that is not empty. */
  final int extent;

  private final @Nullable CellKind[] kinds;

  public Line(long from, long to, List<String> cells, boolean afterBlank) {
    this.from = from;
    this.to = to;
    this.cells = cells;
    this.afterBlank = afterBlank;
    int count = 0;
    int end = 0;
    for (int i = 0; i < cells.size(); i++) {
      if (!cells.get(i).isEmpty()) {
        count++;
        end = i + 1;
      }
    }
    filled = count;
    extent = end;
    kinds = new CellKind[Math.min(end, MOST_JUDGED)];
  }

  /** Returns a cell, which is empty past the end of the line. */
  public String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  public CellKind kind(int column) {
    if (column >= kinds.length) {
      return CellKind.MISSING;
    }
    CellKind kind = kinds[column];
    if (kind == null) {
      kind = CellKind.of(cells.get(column).strip());
      kinds[column] = kind;
    }
    return kind;
  }

  /** Returns whether a cell holds something other than a value. */
  public boolean hasTextAt(int column) {
    return !cell(column).isEmpty() && !kind(column).isTyped();
  }

  IntStream columns() {
    return IntStream.range(0, kinds.length);
  }

  /** Returns the position of the first cell that is not empty. */
  int first() {
    int column = 0;
    while (column < extent && cells.get(column).isEmpty()) {
      column++;
    }
    return column;
  }

  /** Returns whether some cell is a number, a date or the like. */
  public boolean hasValue() {
    for (int column = 0; column < kinds.length; column++) {
      if (kind(column).isTyped()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether there is text in the first cell alone. */
  boolean isTitle() {
    return filled == 1 && extent == 1;
  }
}
