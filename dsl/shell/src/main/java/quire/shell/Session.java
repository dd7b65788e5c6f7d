package quire.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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
import org.jspecify.annotations.Nullable;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.QuireException;
import quire.core.internal.vector.Table;
import quire.dsl.internal.render.Render;

/** A JShell with Quire's imports, whose snippets fail with one message. */
final class Session {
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

  private final Engine engine = new Engine();
  private final JShell shell;

  Session() {
    if (ModuleLayer.boot().findModule("jdk.jshell").isEmpty()) {
      throw new QuireException("Scripts and the shell need a JDK, and this Java is only a runtime");
    }
    shell =
        JShell.builder().executionEngine(engine, Map.of()).compilerOptions("-proc:none").build();
    // As one snippet they cost one run of the compiler, not one each.
    eval(imports(), false);
  }

  static String imports() {
    try (InputStream in = requireNonNull(Session.class.getResourceAsStream("imports.jsh"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JShell shell() {
    return shell;
  }

  /** Declares a variable that holds an object. */
  void bind(String type, String name, Object value) {
    shell.eval(type + " " + name + " = null;");
    try {
      var variable = engine.take().holder().getField(name);
      variable.setAccessible(true);
      variable.set(null, value);
    } catch (ReflectiveOperationException e) {
      throw new QuireException("Cannot declare the variable " + name, e);
    }
  }

  /** Runs one snippet, and prints its value if it is an expression and that is asked for. */
  void eval(String source, boolean print) {
    CompletionInfo info = shell.sourceCodeAnalysis().analyzeCompletion(source);
    boolean lacksSemicolon = info.completeness() == Completeness.COMPLETE_WITH_SEMI;
    List<SnippetEvent> events = shell.eval(lacksSemicolon ? info.source() : source);
    Engine.Outcome outcome = engine.take();
    for (SnippetEvent event : events) {
      if (event.causeSnippet() == null) {
        check(event, outcome, source);
        if (print && isExpression(event.snippet())) {
          print(outcome.value());
        }
      }
    }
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

  private void print(@Nullable Object value) {
    try {
      System.out.println(engine.call(() -> text(value)));
    } catch (InvocationTargetException e) {
      throw new Failure(0, Failures.message(requireNonNull(e.getCause())));
    }
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Cursor cursor) {
      return Render.text(Table.of(cursor));
    }
    if (value instanceof Column column) {
      return text(Cursor.of(column));
    }
    String inBrackets = Arrays.deepToString(new Object[] {value});
    return Failures.printable(inBrackets.substring(1, inBrackets.length() - 1));
  }

  /** Stops the snippet that is running, if any. */
  void stop() {
    engine.stop();
  }
}
