package quire.io.internal.columnar;

import quire.core.QuireException;

/** A value that does not fit the type declared for its column. */
public final class Misfit extends QuireException {
  private static final long serialVersionUID = 1L;

  private final int row;
  private final String detail;

  Misfit(int row, String detail) {
    super("Row " + row + ", " + detail);
    this.row = row;
    this.detail = detail;
  }

  /** Returns the row, counted from 0. */
  public int row() {
    return row;
  }

  /** Returns the message without the row. */
  public String detail() {
    return detail;
  }
}
