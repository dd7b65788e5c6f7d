package quire.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import quire.core.Limits;
import quire.dsl.internal.render.Render;
import quire.shell.internal.Failures;
import quire.shell.internal.SqlCompletion;
import quire.shell.internal.Suggestions;
import quire.shell.internal.Worker;
import quire.sql.internal.parse.SqlError;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.session.Outcome;
import quire.sql.internal.session.SqlSession;

/** SQL in a terminal. */
final class SqlPrompt extends Prompt {
  private static final String HINT =
      """
      Type SQL, and end each statement with a semicolon, as in: from 'sales.csv' limit 3;
      show tables; and describe NAME; tell what there is. copy (QUERY) to 'FILE'; writes a result.
      Tab completes, Ctrl-C stops a query, Ctrl-R searches what you typed before, and Ctrl-D leaves.""";
  // As they are spelled at the prompts of other databases.
  private static final Pattern EXIT = Pattern.compile("(?i)\\s*([./]?(exit|quit)|\\\\q)[;\\s]*");
  private static final Pattern HELP = Pattern.compile("(?i)\\s*([./]?help|\\\\?\\?)[;\\s]*");
  private static final Pattern TABLES = Pattern.compile("\\s*(\\.tables|\\\\dt?)[;\\s]*");

  private final SqlSession session;
  private final Worker worker = new Worker();

  SqlPrompt(SqlSession session) {
    this.session = session;
  }

  int converse() throws IOException {
    int status = converse("sql", ".quire_sql_history", HINT);
    if (session.inTransaction()) {
      System.err.println("The open transaction was rolled back");
    }
    return status;
  }

  /** Text is finished if one more word would start another statement. */
  @Override
  boolean isUnfinished(String text) {
    if (EXIT.matcher(text).matches()
        || HELP.matcher(text).matches()
        || TABLES.matcher(text).matches()) {
      return false;
    }
    try {
      return SqlText.split(text + "\nnext").size() == SqlText.split(text).size();
    } catch (SqlError open) {
      return open.kind() == SqlError.Kind.SYNTAX;
    }
  }

  @Override
  Suggestions complete(String text, int cursor) {
    return SqlCompletion.at(session, text, cursor);
  }

  @Override
  Optional<String> help(String text, int cursor) {
    return Optional.of(HINT);
  }

  @Override
  OptionalInt run(String text) {
    if (EXIT.matcher(text).matches()) {
      return OptionalInt.of(0);
    }
    if (HELP.matcher(text).matches()) {
      System.err.println(HINT);
      return OptionalInt.empty();
    }
    String script = TABLES.matcher(text).matches() ? "show tables" : text;
    worker.resume(Limits.none());
    try {
      worker.call(Executors.callable(() -> SqlText.split(script).forEach(this::timed)));
    } catch (InvocationTargetException e) {
      System.err.println("error: " + Failures.message(requireNonNull(e.getCause())));
    }
    return OptionalInt.empty();
  }

  private void timed(SqlText statement) {
    long start = System.nanoTime();
    Outcome outcome = SqlCommand.run(session, statement);
    String rows =
        outcome instanceof Outcome.Count count && !count.equals(Outcome.NOTHING)
            ? Render.count(count.rows(), "row") + " in "
            : "";
    System.err.printf(Locale.ROOT, "(%s%.3f s)%n", rows, (System.nanoTime() - start) / 1e9);
  }

  @Override
  void stop() {
    worker.stop();
  }
}
