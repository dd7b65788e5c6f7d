package quire.shell;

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
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.VarSnippet;
import quire.core.QuireException;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.io.internal.OptionTable;
import quire.io.internal.Streams;
import quire.sql.internal.parse.SqlText;

/** Runs text that holds snippets and /commands: a script, a pipe, or what was typed. */
final class Interpreter {
  private static final int MOST_NESTED = 50;
  private static final String HELP =
      """
      Type Java: an expression shows its value, and a frame shows as a table.
        /vars /methods /types /imports   what is declared
        /list                            the snippets so far
        /sql QUERY                       run SQL, with the frames as tables
        /open FILE                       run a script
        /save FILE                       write the snippets so far as a new script
        /exit [STATUS]                   leave, as Ctrl-D does
      Tab completes. Ctrl-C stops a query. Ctrl-R searches what you typed before.
      To type a chain over several lines, end each line with the dot; pasted lines may start with it.""";

  private final Session session;
  private final List<String> history = new ArrayList<>();
  private OptionalInt exit = OptionalInt.empty();
  private boolean failed;
  private int depth;

  Interpreter(Session session) {
    this.session = session;
  }

  /** Runs a script up to its first failure, and returns the status of an /exit in it. */
  OptionalInt runScript(String file) {
    if (depth == MOST_NESTED) {
      throw new QuireException("Scripts open each other more than " + MOST_NESTED + " deep");
    }
    String text = load(file).replaceFirst("^#!", "//").replaceAll("\r\n?", "\n");
    depth++;
    try {
      run(
          text,
          false,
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
  static String load(String file) {
    try (InputStream in =
        file.equals(CommandInput.STANDARD) ? System.in : Files.newInputStream(Path.of(file))) {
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
  OptionalInt runTyped(String text) {
    run(
        text,
        true,
        (line, message) -> {
          failed = true;
          System.err.println("error: " + message);
        });
    return exit;
  }

  /** Runs lines as they arrive. Without a status from /exit, it is 1 if a snippet failed. */
  int runPipe(InputStream in) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    StringBuilder text = new StringBuilder();
    for (String line = lines.readLine();
        line != null;
        line = exit.isPresent() ? null : lines.readLine()) {
      text.append(line).append('\n');
      if (!lines.ready()
          && !Snippets.isUnfinished(session.shell().sourceCodeAnalysis(), text.toString())) {
        runTyped(text.toString());
        text.setLength(0);
      }
    }
    return runTyped(text.toString()).orElse(failed ? 1 : 0);
  }

  private void run(String text, boolean print, BiConsumer<Integer, String> onFailure) {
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
        execute(text.substring(at, end).stripTrailing(), print);
      } catch (QuireException e) {
        int within = e instanceof Session.Failure failure ? failure.line : 0;
        onFailure.accept(1 + Snippets.lines(text, 0, at) + within, String.valueOf(e.getMessage()));
      }
      at = Snippets.start(text, end);
    }
  }

  private void execute(String source, boolean print) {
    if (source.matches("/[^/*\\s].*")) {
      String[] words = source.split("\\s+", 2);
      command(words[0], words.length > 1 ? words[1] : "");
    } else if (source.startsWith(".") && Snippets.continues(source, 0)) {
      throw new QuireException(
          "The line before this one has run already, without it. To continue a chain, end that line with the dot");
    } else {
      session.eval(source, print);
      history.add(source);
    }
  }

  private void command(String name, String argument) {
    JShell shell = session.shell();
    switch (name) {
      case "/exit", "/ex" ->
          exit =
              argument.isEmpty()
                  ? OptionalInt.of(0)
                  : OptionalInt.of(OptionTable.number(name, argument));
      case "/help", "/?" -> System.out.println(HELP);
      case "/vars" ->
          shell.variables().forEach(v -> System.out.println(v.typeName() + " " + v.name()));
      case "/methods" -> shell.methods().forEach(m -> System.out.println(m.name() + m.signature()));
      case "/types" -> shell.types().forEach(type -> System.out.println(type.name()));
      case "/imports" ->
          shell.imports().map(Snippet::source).map(String::strip).forEach(System.out::println);
      case "/list" -> history.forEach(System.out::println);
      case "/sql" -> execute(sql(argument), true);
      case "/open" -> runScript(file(name, argument));
      case "/save" -> save(Path.of(file(name, argument)));
      default -> throw new QuireException("There is no command " + name + "; /help lists them");
    }
  }

  /** Returns the Java that runs a query over the variables that it names. */
  private String sql(String query) {
    if (query.isEmpty()) {
      throw new QuireException("/sql needs a query on its line");
    }
    Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    SqlText.of(query).words().forEach(word -> words.add(word.value()));
    String frames =
        session
            .shell()
            .variables()
            .filter(variable -> variable.typeName().matches("(quire\\.\\w+\\.)?(Frame|Cursor)"))
            .map(VarSnippet::name)
            .filter(words::contains)
            .map(name -> ".with(\"%s\", %1$s)".formatted(name))
            .collect(Collectors.joining());
    return "Sql" + frames + ".query(\"" + query.replaceAll("[\\\\\"]", "\\\\$0") + "\")";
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
