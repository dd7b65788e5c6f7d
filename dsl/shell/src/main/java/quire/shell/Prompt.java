package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.CompletionMatcher;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import quire.shell.internal.Failures;
import quire.shell.internal.Suggestions;

/** A language in a terminal: line editing, history, completion, help and Ctrl-C. */
abstract class Prompt {
  private static final String SHIFT_TAB = "\033[Z";

  abstract boolean isUnfinished(String text);

  abstract Suggestions complete(String text, int cursor);

  abstract Optional<String> help(String text, int cursor);

  /** Runs what was typed, and returns a status if it asks to leave. */
  abstract OptionalInt run(String text);

  /** Stops what is running. It is called from another thread. */
  abstract void stop();

  /**
   * Reads and runs lines, and returns the exit status. The history is a file of the home folder.
   */
  final int converse(String name, String history, String hint) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder().system(true).dumb(true).encoding(UTF_8).build()) {
      terminal.handle(Terminal.Signal.INT, signal -> stop());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(this::parse)
              .completer(
                  (unused, line, candidates) ->
                      ((Typed) line)
                          .suggestions
                          .texts()
                          .forEach(text -> candidates.add(candidate(text))))
              .completionMatcher(new EveryMatch())
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .option(LineReader.Option.INSERT_TAB, true)
              .option(LineReader.Option.CASE_INSENSITIVE, true)
              .variable(
                  LineReader.SECONDARY_PROMPT_PATTERN, " ".repeat(name.length() - 3) + "...> ")
              .variable(LineReader.HISTORY_FILE, Path.of(System.getProperty("user.home"), history))
              .build();
      Widget help =
          () -> {
            safely(
                    () ->
                        help(
                            reader.getBuffer().toString(),
                            reader.getBuffer().upToCursor().length()),
                    Optional.<String>empty())
                .ifPresent(text -> reader.printAbove(Failures.printable(text) + "\n\n"));
            return true;
          };
      reader.getKeyMaps().getOrDefault(LineReader.MAIN, reader.getKeys()).bind(help, SHIFT_TAB);
      System.err.println(hint);
      OptionalInt exit = OptionalInt.empty();
      while (exit.isEmpty()) {
        try {
          String text = reader.readLine(name + "> ");
          System.setProperty(
              quire.dsl.internal.render.Terminal.WIDTH, String.valueOf(terminal.getWidth()));
          exit = run(text);
        } catch (UserInterruptException e) {
          terminal.flush();
        } catch (EndOfFileException e) {
          exit = OptionalInt.of(0);
        }
      }
      return exit.getAsInt();
    }
  }

  private static Candidate candidate(String text) {
    // A file's names reach the terminal, so they may bring no control characters.
    String safe = Failures.printable(text);
    return new Candidate(safe, safe, null, null, null, null, false);
  }

  private Typed parse(String text, int points, Parser.ParseContext context) {
    if (context == Parser.ParseContext.ACCEPT_LINE && isUnfinished(text)) {
      throw new EOFError(-1, -1, "unfinished");
    }
    if (context != Parser.ParseContext.COMPLETE) {
      return new Typed(text, 0, new Suggestions(0, List.of()));
    }
    int cursor = text.offsetByCodePoints(0, points);
    return new Typed(
        text, cursor, safely(() -> complete(text, cursor), new Suggestions(cursor, List.of())));
  }

  /** The compiler may fail on half-typed code, which is not worth a session's variables. */
  private static <T> T safely(Supplier<T> answer, T otherwise) {
    try {
      return answer.get();
    } catch (RuntimeException | Error e) {
      return otherwise;
    }
  }

  /** Keeps all suggestions. JLine would drop one that adds a quote in front of what was typed. */
  private static final class EveryMatch implements CompletionMatcher {
    private String typed = "";
    private List<Candidate> all = List.of();

    @Override
    public void compile(
        Map<LineReader.Option, Boolean> options,
        boolean prefix,
        CompletingParsedLine line,
        boolean anyCase,
        int errors,
        String group) {
      typed = line.word();
    }

    @Override
    public List<Candidate> matches(List<Candidate> candidates) {
      all = candidates;
      return new ArrayList<>(candidates);
    }

    @Override
    public @Nullable Candidate exactMatch() {
      return null;
    }

    @Override
    public String getCommonPrefix() {
      String common = all.isEmpty() ? "" : all.get(0).value();
      for (Candidate other : all) {
        while (!other.value().startsWith(common)) {
          common = common.substring(0, common.offsetByCodePoints(common.length(), -1));
        }
      }
      return common.length() > typed.length() ? common : typed;
    }
  }

  /** A line whose one word is the text that the suggestions would replace. */
  private record Typed(String line, int cursor, Suggestions suggestions)
      implements CompletingParsedLine {
    @Override
    public String word() {
      return line.substring(suggestions.start(), cursor);
    }

    @Override
    public int wordCursor() {
      return word().length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word());
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return line.codePointCount(suggestions.start(), cursor);
    }

    @Override
    public int rawWordLength() {
      return rawWordCursor();
    }
  }
}
