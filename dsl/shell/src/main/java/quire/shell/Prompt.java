package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import jdk.jshell.SourceCodeAnalysis;
import org.jline.reader.Candidate;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The shell in a terminal: line editing, history, completion and Ctrl-C. */
final class Prompt {
  private static final String HINT =
      """
      Type Java, such as read("sales.csv").head(3). A frame shows as a table.
      Paste a chain of several lines as it is, or type it with a dot at each line end.
      Tab completes, Ctrl-C stops a query, /help says more, and Ctrl-D leaves.""";

  private Prompt() {}

  static int run(Session session, Interpreter interpreter) throws IOException {
    SourceCodeAnalysis analysis = session.shell().sourceCodeAnalysis();
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).dumb(true).encoding(UTF_8).build()) {
      terminal.handle(Terminal.Signal.INT, signal -> session.stop());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(parser(analysis))
              .completer((unused, line, candidates) -> complete(analysis, line, candidates))
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .option(LineReader.Option.INSERT_TAB, true)
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
              .variable(
                  LineReader.HISTORY_FILE,
                  Path.of(System.getProperty("user.home"), ".quire_history"))
              .build();
      System.err.println(HINT);
      OptionalInt exit = OptionalInt.empty();
      while (exit.isEmpty()) {
        try {
          String text = reader.readLine("quire> ");
          System.setProperty(
              quire.dsl.internal.render.Terminal.WIDTH, String.valueOf(terminal.getWidth()));
          exit = interpreter.runTyped(text);
        } catch (UserInterruptException e) {
          terminal.flush();
        } catch (EndOfFileException e) {
          exit = OptionalInt.of(0);
        }
      }
      return exit.getAsInt();
    }
  }

  private static Parser parser(SourceCodeAnalysis analysis) {
    DefaultParser words =
        new DefaultParser() {
          @Override
          public boolean isDelimiterChar(CharSequence text, int at) {
            return !Character.isJavaIdentifierPart(text.charAt(at));
          }
        };
    words.escapeChars(new char[0]).quoteChars(new char[0]);
    return (text, cursor, context) -> {
      if (context == Parser.ParseContext.ACCEPT_LINE && Snippets.isUnfinished(analysis, text)) {
        throw new EOFError(-1, -1, "unfinished");
      }
      return words.parse(text, cursor, context);
    };
  }

  private static void complete(
      SourceCodeAnalysis analysis, ParsedLine line, List<Candidate> candidates) {
    analysis.completionSuggestions(line.line(), line.cursor(), new int[1]).stream()
        .map(SourceCodeAnalysis.Suggestion::continuation)
        .distinct()
        .forEach(text -> candidates.add(new Candidate(text, text, null, null, null, null, false)));
  }
}
