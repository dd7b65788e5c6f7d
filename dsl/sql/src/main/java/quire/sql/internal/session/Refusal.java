package quire.sql.internal.session;

import quire.core.QuireException;

/** A failure that has an SQLState of its own. */
public final class Refusal extends QuireException {
  private static final long serialVersionUID = 1L;

  private final String state;

  public Refusal(String state, String message) {
    super(message);
    this.state = state;
  }

  public String state() {
    return state;
  }
}
