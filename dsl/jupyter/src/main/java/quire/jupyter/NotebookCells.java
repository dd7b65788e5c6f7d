package quire.jupyter;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import quire.core.QuireException;
import quire.dsl.Frame;
import quire.jupyter.internal.Notebook;
import quire.shell.internal.Assistant;
import quire.shell.internal.Interpreter;
import quire.shell.internal.Session;
import quire.shell.internal.Session.Value;
import quire.shell.internal.Suggestions;

/** What the text of a cell means: Java, {@code %%sql}, or a question such as {@code groupBy?}. */
final class NotebookCells {
  private static final Pattern MAGIC = Pattern.compile("\\s*(%%?\\w*)([^\n]*)");
  private static final Pattern QUESTION = Pattern.compile("\\?+([\\w.()]+)|([\\w.()]+)\\?+");
  private static final String SQL = "%%sql";

  private final Session session;
  private final Interpreter interpreter;
  private final Assistant assistant;

  NotebookCells(Session session) {
    this.session = session;
    session.eval("import static quire.jupyter.internal.Notebook.display;");
    interpreter = new Interpreter(session, value -> Notebook.display(value.object()));
    assistant = new Assistant(session);
  }

  /** Runs a cell, and returns its result if it has one. */
  Optional<DisplayData> run(String text) {
    return value(text).map(value -> session.call(() -> Displays.of(value.object())));
  }

  private Optional<Value> value(String text) {
    Matcher question = QUESTION.matcher(text.strip());
    if (question.matches()) {
      return Optional.of(new Value(interpreter.help(question.group().replace("?", ""))));
    }
    Matcher magic = MAGIC.matcher(text);
    if (!magic.lookingAt()) {
      return interpreter.runCell(text);
    }
    if (!magic.group(1).equals(SQL)) {
      throw new QuireException(
          "There is no "
              + magic.group(1)
              + "; a cell may start with %%sql, and /help lists the commands");
    }
    String words = magic.group(2).strip();
    boolean named =
        SourceVersion.isIdentifier(words)
            && !text.substring(magic.end()).isBlank()
            && !words.matches("(?i)select|from|with|explain|describe|values");
    if (named && SourceVersion.isKeyword(words)) {
      throw new QuireException("'" + words + "' cannot be the name of a variable");
    }
    // With blanks in place of the first words, errors give the cell's own lines and columns.
    int start = named ? magic.end() : magic.start(2);
    Optional<Frame> rows =
        session.sql(text.substring(0, start).replaceAll("[^\n]", " ") + text.substring(start));
    if (named) {
      session.bind(
          "Frame",
          words,
          rows.orElseThrow(
              () -> new QuireException("The last statement gives no rows to keep in " + words)));
    }
    return rows.map(Value::new);
  }

  Suggestions complete(String text, int cursor) {
    Matcher magic = MAGIC.matcher(text);
    if (!magic.lookingAt()) {
      return assistant.complete(text, cursor);
    }
    return cursor > magic.end(1)
        ? assistant.completeSql(text, cursor)
        : new Suggestions(Math.min(cursor, magic.start(1)), List.of(SQL));
  }

  Optional<String> help(String text, int cursor) {
    return MAGIC.matcher(text).lookingAt() ? Optional.empty() : assistant.help(text, cursor);
  }

  boolean isUnfinished(String text) {
    return MAGIC.matcher(text).lookingAt()
        ? !text.stripTrailing().endsWith(";") && !text.endsWith("\n")
        : !QUESTION.matcher(text.strip()).matches() && interpreter.isUnfinished(text);
  }
}
