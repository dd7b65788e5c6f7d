package quire.core;

import org.jspecify.annotations.Nullable;

/** A failure with a message meant for people: what went wrong, where, and what settles it. */
public class QuireException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message. */
  public QuireException(String message) {
    super(message);
  }

  /** Creates an exception with a message and the failure behind it. */
  public QuireException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
