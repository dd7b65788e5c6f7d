package quire.sql.internal.parse;

import org.jspecify.annotations.Nullable;
import quire.core.QuireException;

/** A fault in a statement, whose message shows where it lies. */
public final class SqlError extends QuireException {
  private static final long serialVersionUID = 1L;

  /** What is wrong. */
  public enum Kind {
    SYNTAX,
    UNKNOWN_TABLE,
    UNKNOWN_COLUMN,
    UNKNOWN_FUNCTION,
    /** Its types or its clauses do not go together. */
    INVALID,
    UNSUPPORTED,
    /** It is too long, or nested too deeply. */
    LIMIT
  }

  private final Kind kind;

  public SqlError(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
