package quire.core.internal.operator.space;

import java.util.Objects;

/**
 * The cells of a rectangle in the order of the Hilbert curve through the least square around it
 * whose side is a power of two. The rows are the curve's first axis.
 */
public record HilbertGrid(int rows, int columns) {
  /** A cell. */
  public record Place(int row, int column) {
    private Place plus(Place direction, int steps) {
      return new Place(row + steps * direction.row, column + steps * direction.column);
    }

    private Place opposite() {
      return new Place(-row, -column);
    }
  }

  /** A square that the curve enters at a corner, and leaves at the next one along a side. */
  private record Square(Place start, Place along, Place across) {
    Square quarter(int number, int half) {
      return switch (number) {
        case 0 -> new Square(start, across, along);
        case 1 -> new Square(start.plus(across, half), along, across);
        case 2 -> new Square(start.plus(across, half).plus(along, half), along, across);
        default ->
            new Square(
                start.plus(across, half - 1).plus(along, half - 1 + half),
                across.opposite(),
                along.opposite());
      };
    }
  }

  /** Returns the cell with so many before it, in a step for each doubling of the longer side. */
  public Place get(long index) {
    Square square = new Square(new Place(0, 0), new Place(1, 0), new Place(0, 1));
    long left = Objects.checkIndex(index, (long) rows * columns);
    for (int half = Integer.highestOneBit(Math.max(rows, columns) - 1); half > 0; half /= 2) {
      int number = 0;
      for (long cells; (cells = cells(square.quarter(number, half), half)) <= left; number++) {
        left -= cells;
      }
      square = square.quarter(number, half);
    }
    return square.start;
  }

  /** Returns how many cells of a square lie in the rectangle. */
  private long cells(Square square, int side) {
    Place start = square.start;
    Place end = start.plus(square.along, side - 1).plus(square.across, side - 1);
    long high = Math.max(0, Math.min(side, rows - Math.min(start.row, end.row)));
    return high * Math.max(0, Math.min(side, columns - Math.min(start.column, end.column)));
  }
}
