package quire.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import quire.core.Limits;
import quire.core.QuireException;
import quire.core.internal.data.Names;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.OptionTable;
import quire.io.internal.Streams;
import quire.shell.internal.Session.Value;

/** Runs text that holds snippets and /commands: a script, a pipe, or what was typed. */
public final class Interpreter {
  static final List<String> COMMANDS =
      List.of("/exit /help /imports /list /methods /open /save /sql /types /vars".split(" ", -1));

  private static final int MOST_NESTED = 50;
  private static final String HELP =
      """
      Type Java: an expression shows its value, and a frame shows as a table.
        /help NAME                       explain a verb or a type, as in /help groupBy
        /vars /methods /types /imports   what is declared
        /list                            the snippets so far
        /sql QUERY                       run SQL, with the frames as tables
        /open FILE                       run a script
        /save FILE                       write the snippets so far as a new script
        /exit [STATUS]                   leave, as Ctrl-D does
      Tab completes names, and columns and files inside quotes. Shift-Tab explains the call you are in.
      Ctrl-C stops a query. Ctrl-R searches what you typed before.
      To type a chain over several lines, end each line with the dot; pasted lines may start with it.""";

  /** Takes the value of an expression or a query. */
  private interface OnValue {
    void accept(String source, boolean isLast, Value value);
  }

  private final Session session;
  private final Consumer<Value> screen;
  private final List<String> history = new ArrayList<>();
  private OptionalInt exit = OptionalInt.empty();
  private boolean failed;
  private int depth;

  /** Makes one that prints values. */
  public Interpreter(Session session) {
    this(session, value -> System.out.println(Session.text(value.object())));
  }

  public Interpreter(Session session, Consumer<Value> screen) {
    this.session = session;
    this.screen = screen;
  }

  /** Runs a script up to its first failure, and returns the status of an /exit in it. */
  public OptionalInt runScript(String file) {
    if (depth == MOST_NESTED) {
      throw new QuireException("Scripts open each other more than " + MOST_NESTED + " deep");
    }
    String text = load(file).replaceFirst("^#!", "//").replaceAll("\r\n?", "\n");
    depth++;
    try {
      run(
          text,
          (source, isLast, value) -> {
            if (isCommand(source)) {
              show(value);
            }
          },
          (line, message) -> {
            throw new QuireException(
                depth > 1 && message.contains(file + ":")
                    ? message
                    : file + ":" + line + ": " + message);
          });
    } finally {
      depth--;
    }
    if (depth == 0) {
      session.requireResolved();
    }
    return exit;
  }

  /** Returns the text of a script, which may be on standard input. */
  public static String load(String file) {
    try (InputStream in = file.equals("-") ? System.in : Files.newInputStream(Path.of(file))) {
      var marked = Streams.marked(in);
      Charset charset = Streams.charset(marked, null);
      return charset.newDecoder().decode(ByteBuffer.wrap(marked.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw new QuireException("Cannot read " + file + ": it is not UTF-8 text", e);
    } catch (IOException e) {
      throw FileErrors.of("read", file, e);
    }
  }

  /** Runs what was typed, reports each failure, and returns the status of an /exit. */
  public OptionalInt runTyped(String text) {
    session.resume(Limits.none());
    run(
        text,
        (source, isLast, value) -> show(value),
        (line, message) -> {
          failed = true;
          System.err.println("error: " + message);
        });
    return exit;
  }

  /**
   * Runs a notebook's cell up to its first failure, and returns the value of its last snippet. An
   * earlier expression is shown unless it ends with a semicolon.
   */
  public Optional<Value> runCell(String text) {
    List<Value> result = new ArrayList<>();
    run(
        text,
        (source, isLast, value) -> {
          if (isLast) {
            result.add(value);
          } else if (isCommand(source) || !new JavaText(source).endsWithSemicolon()) {
            show(value);
          }
        },
        (line, message) -> {
          throw new QuireException(
              text.strip().contains("\n") ? "Line " + line + ": " + message : message);
        });
    if (exit.isPresent()) {
      exit = OptionalInt.empty();
      throw new QuireException("A notebook has no /exit; shut its kernel down instead");
    }
    return result.stream().findFirst();
  }

  /** Returns whether a text ends in the middle of a snippet. */
  public boolean isUnfinished(String text) {
    return Snippets.isUnfinished(session.shell().sourceCodeAnalysis(), text);
  }

  private void show(Value value) {
    session.call(Executors.callable(() -> screen.accept(value)));
  }

  /** Runs lines as they arrive. Without a status from /exit, it is 1 if a snippet failed. */
  public int runPipe(InputStream in) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    StringBuilder text = new StringBuilder();
    for (String line = lines.readLine();
        line != null;
        line = exit.isPresent() ? null : lines.readLine()) {
      text.append(line).append('\n');
      if (!lines.ready() && !isUnfinished(text.toString())) {
        runTyped(text.toString());
        text.setLength(0);
      }
    }
    return runTyped(text.toString()).orElse(failed ? 1 : 0);
  }

  private void run(String text, OnValue onValue, BiConsumer<Integer, String> onFailure) {
    int at = Snippets.start(text, 0);
    while (at < text.length() && exit.isEmpty()) {
      int end = Snippets.end(session.shell().sourceCodeAnalysis(), text, at);
      try {
        if (end < 0) {
          end = text.length();
          throw new QuireException(
              "The input ends before this is complete: "
                  + text.substring(at).lines().findFirst().orElse(""));
        }
        String source = text.substring(at, end).stripTrailing();
        boolean isLast = Snippets.start(text, end) == text.length();
        execute(source).ifPresent(value -> onValue.accept(source, isLast, value));
      } catch (QuireException e) {
        int within = e instanceof Session.Failure failure ? failure.line : 0;
        onFailure.accept(1 + Snippets.lines(text, 0, at) + within, String.valueOf(e.getMessage()));
      }
      at = Snippets.start(text, end);
    }
  }

  private static boolean isCommand(String source) {
    return source.matches("/[^/*\\s].*");
  }

  private Optional<Value> execute(String source) {
    Optional<Value> value;
    if (isCommand(source)) {
      String[] words = source.split("\\s+", 2);
      String argument = words.length > 1 ? words[1] : "";
      if (!words[0].equals("/sql")) {
        command(words[0], argument);
        return Optional.empty();
      }
      if (argument.isEmpty()) {
        throw new QuireException("/sql needs a query on its line");
      }
      value = session.sql(argument).map(Value::new);
    } else if (source.startsWith(".") && Snippets.continues(source, 0)) {
      throw new QuireException(
          "The line before this one has run already, without it. To continue a chain, end that line with the dot");
    } else {
      value = session.eval(source);
    }
    history.add(source);
    return value;
  }

  private void command(String name, String argument) {
    JShell shell = session.shell();
    switch (name) {
      case "/exit", "/ex" ->
          exit =
              argument.isEmpty()
                  ? OptionalInt.of(0)
                  : OptionalInt.of(OptionTable.number(name, argument));
      case "/help", "/?" -> System.out.println(argument.isEmpty() ? HELP : help(argument));
      case "/vars" ->
          shell.variables().forEach(v -> System.out.println(v.typeName() + " " + v.name()));
      case "/methods" -> shell.methods().forEach(m -> System.out.println(m.name() + m.signature()));
      case "/types" -> shell.types().forEach(type -> System.out.println(type.name()));
      case "/imports" ->
          shell.imports().map(Snippet::source).map(String::strip).forEach(System.out::println);
      case "/list" -> history.forEach(System.out::println);
      case "/open" -> runScript(file(name, argument));
      case "/save" -> save(Path.of(file(name, argument)));
      default -> throw new QuireException("There is no command " + name + "; /help lists them");
    }
  }

  /** Explains a name such as {@code join}, {@code Expr.sum} or {@code sales.groupBy}. */
  public String help(String topic) {
    String name = topic.strip().replaceFirst("\\(\\)?$", "");
    return new Assistant(session)
        .help(name, name.length())
        .map(Failures::printable)
        .orElseThrow(
            () ->
                new QuireException(
                    "There is no help for "
                        + name
                        + Names.nearest(name.replaceFirst(".*\\.", ""), ApiDocs.names().toList())
                            .map(near -> "; the nearest is " + near)
                            .orElse("")));
  }

  private static String file(String command, String argument) {
    if (argument.isEmpty()) {
      throw new QuireException(command + " needs the name of a file");
    }
    return argument;
  }

  private void save(Path file) {
    if (Files.exists(file)) {
      throw new QuireException(file + " exists; choose another name");
    }
    AtomicFile.write(file, temporary -> Files.write(temporary, history));
  }
}
