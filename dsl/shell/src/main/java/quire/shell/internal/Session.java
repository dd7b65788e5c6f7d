package quire.shell.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.UnresolvedReferenceException;
import jdk.jshell.VarSnippet;
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.Limits;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.dsl.internal.render.Render;
import quire.sql.internal.parse.SqlText;
import quire.sql.internal.parse.Word;
import quire.sql.internal.session.Commands;
import quire.sql.internal.session.Outcome;
import quire.sql.internal.session.Reports;
import quire.sql.internal.session.SqlSession;

/** A JShell with Quire's imports, whose snippets fail with one message. */
public final class Session {
  /** A snippet's failure. */
  static final class Failure extends QuireException {
    private static final long serialVersionUID = 1L;

    /** The line within the snippet, from 0. */
    final int line;

    Failure(int line, String message) {
      super(message);
      this.line = line;
    }
  }

  /** The value of an expression, which may be null. */
  public record Value(@Nullable Object object) {}

  private final Worker worker = new Worker();
  private final Engine engine = new Engine(worker);
  private final SqlSession tables = SqlSession.local(null);
  private final JShell shell;

  public Session() {
    if (ModuleLayer.boot().findModule("jdk.jshell").isEmpty()) {
      throw new QuireException("Scripts and the shell need a JDK, and this Java is only a runtime");
    }
    shell =
        JShell.builder().executionEngine(engine, Map.of()).compilerOptions("-proc:none").build();
    // As one snippet they cost one run of the compiler, not one each.
    eval(imports());
  }

  public static String imports() {
    try (InputStream in =
        requireNonNull(Session.class.getResourceAsStream("/quire/shell/imports.jsh"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JShell shell() {
    return shell;
  }

  /** Declares a variable that holds an object. */
  public void bind(String type, String name, Object value) {
    shell.eval(type + " " + name + " = null;");
    try {
      var variable = engine.take().holder().getField(name);
      variable.setAccessible(true);
      variable.set(null, value);
    } catch (ReflectiveOperationException e) {
      throw new QuireException("Cannot declare the variable " + name, e);
    }
  }

  /** Runs one snippet, and returns its value if it is an expression. */
  public Optional<Value> eval(String source) {
    CompletionInfo info = shell.sourceCodeAnalysis().analyzeCompletion(source);
    boolean lacksSemicolon = info.completeness() == Completeness.COMPLETE_WITH_SEMI;
    List<SnippetEvent> events = shell.eval(lacksSemicolon ? info.source() : source);
    Engine.Outcome outcome = engine.take();
    List<SnippetEvent> own = events.stream().filter(event -> event.causeSnippet() == null).toList();
    own.forEach(event -> check(event, outcome, source));
    return own.stream()
        .filter(event -> isExpression(event.snippet()))
        .findFirst()
        .map(event -> new Value(outcome.value()));
  }

  /** Returns the variables that hold frames or cursors, by their names. */
  Map<String, Cursor> frames() {
    Map<String, Cursor> frames = new LinkedHashMap<>();
    for (VarSnippet variable : shell.variables().toList()) {
      if (shell.status(variable) == Snippet.Status.VALID
          && variable.subKind() != Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND
          && engine.read(shell, variable) instanceof Cursor frame) {
        frames.put(variable.name(), frame);
      }
    }
    return frames;
  }

  /**
   * Returns SQL's tables, with the frames among them.
   *
   * @param words those of a statement, which choose between variables that differ only in case
   */
  SqlSession tables(List<String> words) {
    List<Map.Entry<String, Cursor>> frames = new ArrayList<>(frames().entrySet());
    frames.sort(Comparator.comparing(frame -> words.contains(frame.getKey())));
    tables.forgetNames();
    frames.forEach(frame -> tables.name(frame.getKey(), frame.getValue()));
    return tables;
  }

  /** Runs statements of SQL, and returns the lazy rows of the last if it has some. */
  public Optional<Frame> sql(String script) {
    Outcome last = Outcome.NOTHING;
    for (SqlText statement : SqlText.split(script)) {
      SqlSession named = tables(statement.words().stream().map(Word::value).toList());
      last = call(() -> Commands.parse(statement).run(named, List.of()));
    }
    return last instanceof Outcome.Rows rows ? Optional.of(rows.frame()) : Optional.empty();
  }

  private static boolean isExpression(Snippet snippet) {
    return switch (snippet.subKind()) {
      case TEMP_VAR_EXPRESSION_SUBKIND, VAR_VALUE_SUBKIND, OTHER_EXPRESSION_SUBKIND -> true;
      default -> false;
    };
  }

  private void check(SnippetEvent event, Engine.Outcome outcome, String source) {
    Snippet snippet = event.snippet();
    if (event.status() == Snippet.Status.REJECTED) {
      throw shell
          .diagnostics(snippet)
          .filter(Diag::isError)
          .findFirst()
          .map(error -> compileError(error, source))
          .orElseGet(() -> new Failure(0, "Cannot compile " + source.strip()));
    }
    if (event.exception() instanceof UnresolvedReferenceException unresolved) {
      throw new Failure(0, missing(unresolved.getSnippet()));
    }
    if (event.status() == Snippet.Status.RECOVERABLE_NOT_DEFINED
        && snippet.kind() == Snippet.Kind.VAR) {
      // Its initializer has not run, and never will.
      throw new Failure(0, missing((DeclarationSnippet) snippet));
    }
    if (event.exception() != null) {
      int line =
          Stream.of(event.exception().getStackTrace())
              .filter(frame -> ("#" + snippet.id()).equals(frame.getFileName()))
              .mapToInt(frame -> Math.max(0, frame.getLineNumber() - 1))
              .findFirst()
              .orElse(0);
      throw new Failure(
          line, Failures.message(Objects.requireNonNullElse(outcome.thrown(), event.exception())));
    }
  }

  private static Failure compileError(Diag error, String source) {
    int at = (int) Math.max(0, Math.min(error.getPosition(), source.length()));
    int start = source.lastIndexOf('\n', at - 1) + 1;
    String message =
        error
            .getMessage(Locale.ROOT)
            .lines()
            .filter(line -> !line.matches("\\s*location: class\\s*"))
            .collect(Collectors.joining("\n"));
    return new Failure(
        Snippets.lines(source, 0, at),
        message
            + "\n  "
            + source.substring(start).lines().findFirst().orElse("")
            + "\n  "
            + source.substring(start, at).replaceAll("[^\t]", " ")
            + "^");
  }

  /** Throws if a declaration still waits for something that it uses. */
  void requireResolved() {
    for (Snippet snippet : shell.snippets().toList()) {
      if (shell.status(snippet).name().startsWith("RECOVERABLE")) {
        throw new QuireException(missing((DeclarationSnippet) snippet));
      }
    }
  }

  private String missing(DeclarationSnippet snippet) {
    List<String> unknown = shell.unresolvedDependencies(snippet).toList();
    return unknown.isEmpty()
        ? snippet.name()
            + " does not compile: "
            + shell
                .diagnostics(snippet)
                .map(error -> error.getMessage(Locale.ROOT))
                .collect(Collectors.joining("; "))
        : snippet.name() + " uses what is not declared: " + String.join(", ", unknown);
  }

  /** Does work that {@link #stop} can stop, and that fails with one message. */
  public <T extends @Nullable Object> T call(Callable<T> work) {
    try {
      return worker.call(work);
    } catch (InvocationTargetException e) {
      throw new Failure(0, Failures.message(requireNonNull(e.getCause())));
    }
  }

  /** Returns a value as the shell shows it. */
  public static String text(@Nullable Object value) {
    if (value instanceof Cursor cursor) {
      return cursor.schema().equals(Reports.PLAN)
          ? Failures.printable(String.valueOf(cursor.column(1).get(0)).stripTrailing())
          : Render.text(Table.of(cursor));
    }
    if (value instanceof Column column) {
      return text(Cursor.of(column));
    }
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return Failures.printable(inBrackets.substring(1, inBrackets.length() - 1));
  }

  /** Stops the work that is running, or else refuses work until {@link #resume}. */
  public void stop() {
    worker.stop();
  }

  /** Takes work again, and does it within some limits. */
  public void resume(Limits limits) {
    worker.resume(limits);
  }
}
