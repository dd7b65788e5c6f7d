package quire.shell.internal;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import jdk.jshell.JShell;
import jdk.jshell.VarSnippet;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.jspecify.annotations.Nullable;

/**
 * Runs snippets in this JVM, and keeps their results as objects. JShell's own engines turn each
 * result into text, which would compute every lazy value that is declared.
 */
final class Engine extends DirectExecutionControl implements ExecutionControlProvider {
  /** What a snippet returned or threw, and the class that holds the variable it declared. */
  record Outcome(@Nullable Object value, @Nullable Throwable thrown, Class<?> holder) {}

  private static final Outcome NOTHING = new Outcome(null, null, Void.class);

  private Outcome outcome = NOTHING;
  private @Nullable Object lastRead;
  private final Worker worker;

  Engine(Worker worker) {
    this.worker = worker;
  }

  @Override
  public String name() {
    return "quire";
  }

  @Override
  public ExecutionControl generate(ExecutionEnv env, Map<String, String> parameters) {
    return this;
  }

  @Override
  protected String invoke(Method snippet) throws Exception {
    try {
      outcome =
          new Outcome(worker.call(() -> snippet.invoke(null)), null, snippet.getDeclaringClass());
      return "";
    } catch (InvocationTargetException e) {
      outcome = new Outcome(null, e.getCause(), snippet.getDeclaringClass());
      throw e;
    }
  }

  /** Returns the outcome of the last snippet, and forgets it. */
  Outcome take() {
    Outcome last = outcome;
    outcome = NOTHING;
    return last;
  }

  /** Returns a variable's value. JShell would give only its text. */
  @Nullable Object read(JShell shell, VarSnippet variable) {
    shell.varValue(variable);
    Object value = lastRead;
    lastRead = null;
    return value;
  }

  @Override
  public String varValue(String holder, String name) throws InternalException {
    try {
      Field field = findClass(holder).getField(name);
      field.setAccessible(true);
      lastRead = field.get(null);
      return "";
    } catch (ReflectiveOperationException e) {
      throw new InternalException(e.toString());
    }
  }

  @Override
  public void stop() {
    worker.stop();
  }
}
