package quire.core.internal.data;

import quire.core.QuireException;

/** Says that some step needs all its rows at once, and has more than an int can number. */
public final class TooManyRows extends QuireException {
  private static final long serialVersionUID = 1L;

  private final long rows;

  /** Creates the error for at least so many rows. */
  public TooManyRows(long rows, String message) {
    super(message);
    this.rows = rows;
  }

  public long rows() {
    return rows;
  }
}
