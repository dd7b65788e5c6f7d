package quire.shell;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import quire.shell.internal.Assistant;
import quire.shell.internal.Interpreter;
import quire.shell.internal.Session;
import quire.shell.internal.Suggestions;

/** The shell in a terminal. */
final class JavaPrompt extends Prompt {
  private static final String HINT =
      """
      Type Java, such as read("sales.csv").head(3). A frame shows as a table.
      Paste a chain of several lines as it is, or type it with a dot at each line end.
      Tab completes, Shift-Tab explains, Ctrl-C stops a query, /help says more, and Ctrl-D leaves.""";

  private final Session session;
  private final Interpreter interpreter;
  private final Assistant assistant;

  JavaPrompt(Session session, Interpreter interpreter) {
    this.session = session;
    this.interpreter = interpreter;
    assistant = new Assistant(session);
  }

  int converse() throws IOException {
    return converse("quire", ".quire_history", HINT);
  }

  @Override
  boolean isUnfinished(String text) {
    return interpreter.isUnfinished(text);
  }

  @Override
  Suggestions complete(String text, int cursor) {
    return assistant.complete(text, cursor);
  }

  @Override
  Optional<String> help(String text, int cursor) {
    return assistant.help(text, cursor);
  }

  @Override
  OptionalInt run(String text) {
    return interpreter.runTyped(text);
  }

  @Override
  void stop() {
    session.stop();
  }
}
