package quire.sql.internal.session;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement, which any session can run any number of times.
 *
 * @param parameters how many values it takes
 */
public record Command(Kind kind, int parameters, Action action) {
  /** What running a command does. */
  public enum Kind {
    /** It gives rows, and changes nothing. */
    QUERY,
    /** It changes tables or files. */
    CHANGE,
    /** It begins or ends a transaction, or is a script that gives no rows. */
    CONTROL,
    /** It is a script that ends in a query. */
    SCRIPT
  }

  /** The work of a command. */
  public interface Action {
    Outcome run(SqlSession session, List<@Nullable Object> values);
  }

  public boolean givesRows() {
    return kind == Kind.QUERY || kind == Kind.SCRIPT;
  }

  /** Runs this with a boxed value, or null, for each parameter. */
  public Outcome run(SqlSession session, List<@Nullable Object> values) {
    if (values.size() != parameters) {
      throw new Refusal(
          "07001",
          "The statement has %s parameters, but %s values are given"
              .formatted(parameters, values.size()));
    }
    if (kind == Kind.CHANGE && session.isReadOnly()) {
      throw new Refusal("25006", "The connection is read-only");
    }
    return action.run(session, values);
  }

  /** Returns the lazy result, if it can be had without changing anything. */
  public Optional<Outcome.Rows> describe(SqlSession session, List<@Nullable Object> values) {
    return kind == Kind.QUERY ? Optional.of((Outcome.Rows) run(session, values)) : Optional.empty();
  }
}
