package quire.sql.internal.jdbc;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import quire.core.QuireException;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.session.Refusal;

/** Gives each failure its SQLState, and the class of exception that goes with that. */
final class Errors {
  static final String NO_CONNECTION = "08003";
  static final String NO_ROW = "24000";
  static final String CANCELLED = "57014";
  static final String OUT_OF_TURN = "HY010";
  static final String BAD_ARGUMENT = "HY024";

  private Errors() {}

  static SQLException of(String state, String message) {
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state);
      case "0A" -> new SQLFeatureNotSupportedException(message, state);
      case "22" -> new SQLDataException(message, state);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state);
      case "42" -> new SQLSyntaxErrorException(message, state);
      default -> new SQLException(message, state);
    };
  }

  static SQLException of(RuntimeException failure) {
    SQLException error =
        failure instanceof QuireException
            ? of(state(failure), String.valueOf(failure.getMessage()))
            : of("XX000", failure.toString());
    error.initCause(failure);
    return error;
  }

  /** The innermost cause that has a state says most, since the binder wraps what it meets. */
  private static String state(Throwable failure) {
    String state = String.valueOf(failure.getMessage()).contains("overflow") ? "22003" : "22000";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal refusal) {
        state = refusal.state();
      } else if (cause instanceof SqlError error) {
        state = state(error.kind());
      } else if (cause instanceof InterruptedException
          || cause instanceof ClosedByInterruptException) {
        state = CANCELLED;
      } else if (cause instanceof IOException) {
        state = "58030";
      }
    }
    return state;
  }

  private static String state(SqlError.Kind kind) {
    return switch (kind) {
      case SYNTAX -> "42601";
      case UNKNOWN_TABLE -> "42P01";
      case UNKNOWN_COLUMN -> "42703";
      case UNKNOWN_FUNCTION -> "42883";
      case UNSUPPORTED -> "0A000";
      case LIMIT -> "54000";
      default -> "42000";
    };
  }

  static SQLFeatureNotSupportedException unsupported(String what) {
    return new SQLFeatureNotSupportedException("Quire does not support " + what, "0A000");
  }

  /** Returns the position from 0 of a column or a parameter that JDBC counts from 1. */
  static int position(String what, int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw of(
          "07009", "There is no %s %s: there are %s, counted from 1".formatted(what, index, count));
    }
    return index - 1;
  }
}
