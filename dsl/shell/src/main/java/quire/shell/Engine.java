package quire.shell;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.jspecify.annotations.Nullable;
import quire.core.QuireException;

/**
 * Runs snippets in this JVM, and keeps their results as objects. JShell's own engines turn each
 * result into text, which would compute every lazy value that is declared.
 */
final class Engine extends DirectExecutionControl implements ExecutionControlProvider {
  private static final long STACK_BYTES = 16 << 20;

  /** What a snippet returned or threw, and the class that holds the variable it declared. */
  record Outcome(@Nullable Object value, @Nullable Throwable thrown, Class<?> holder) {}

  private static final Outcome NOTHING = new Outcome(null, null, Void.class);

  private Outcome outcome = NOTHING;
  private volatile Runnable onStop = () -> {};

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
      outcome = new Outcome(call(() -> snippet.invoke(null)), null, snippet.getDeclaringClass());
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

  /** Does work on a thread of its own, which {@link #stop} can interrupt or leave behind. */
  <T extends @Nullable Object> T call(Callable<T> work) throws InvocationTargetException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(null, task, "snippet", STACK_BYTES);
    thread.setDaemon(true);
    onStop =
        () -> {
          onStop = () -> task.cancel(true);
          thread.interrupt();
        };
    thread.start();
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof InvocationTargetException thrown
          ? thrown
          : new InvocationTargetException(e.getCause());
    } catch (CancellationException | InterruptedException e) {
      throw new InvocationTargetException(
          new QuireException(
              "That code ignores interrupts, and was left running in the background", e));
    } finally {
      onStop = () -> {};
    }
  }

  /** Interrupts the current work. The second time, it stops waiting for it. */
  @Override
  public void stop() {
    onStop.run();
  }
}
