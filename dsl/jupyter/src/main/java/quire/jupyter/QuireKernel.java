package quire.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.dflib.jjava.jupyter.channels.JupyterConnection;
import org.dflib.jjava.jupyter.channels.JupyterInputStream;
import org.dflib.jjava.jupyter.channels.ShellReplyEnvironment;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.JupyterIO;
import org.dflib.jjava.jupyter.kernel.KernelConnectionProperties;
import org.dflib.jjava.jupyter.kernel.LanguageInfo;
import org.dflib.jjava.jupyter.kernel.ReplacementOptions;
import org.dflib.jjava.jupyter.kernel.comm.CommManager;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.util.StringStyler;
import org.dflib.jjava.jupyter.messages.Message;
import org.dflib.jjava.jupyter.messages.MessageType;
import org.dflib.jjava.jupyter.messages.publish.PublishError;
import org.dflib.jjava.jupyter.messages.publish.PublishExecuteInput;
import org.dflib.jjava.jupyter.messages.publish.PublishExecuteResult;
import org.dflib.jjava.jupyter.messages.reply.ErrorReply;
import org.dflib.jjava.jupyter.messages.reply.ExecuteReply;
import org.dflib.jjava.jupyter.messages.reply.HistoryReply;
import org.dflib.jjava.jupyter.messages.reply.ShutdownReply;
import org.dflib.jjava.jupyter.messages.request.ExecuteRequest;
import org.dflib.jjava.jupyter.messages.request.HistoryRequest;
import org.dflib.jjava.jupyter.messages.request.ShutdownRequest;
import org.jspecify.annotations.Nullable;
import org.zeromq.ZMQ;
import quire.core.Limits;
import quire.jupyter.internal.Notebook;
import quire.shell.internal.Failures;
import quire.shell.internal.Session;
import quire.shell.internal.Suggestions;

/** Answers Jupyter's messages from one session of the shell. */
final class QuireKernel extends BaseKernel {
  private static final long SECONDS_TO_STOP = 3;
  private static final Duration BETWEEN_QUEUED = Duration.ofMillis(500);
  private static final Duration LAST_REPLY = Duration.ofMillis(200);

  private final Session session = new Session();
  private final NotebookCells cells = new NotebookCells(session);
  private final CellOutput output = new CellOutput();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private volatile @Nullable ExecuteRequest running;
  private int count;
  private long skipUntil = System.nanoTime();

  QuireKernel() {
    super(
        "Quire",
        requireNonNullElse(Session.class.getPackage().getImplementationVersion(), ""),
        new LanguageInfo.Builder("java")
            .version(Runtime.version().toString())
            .mimetype("text/x-java")
            .fileExtension(".jsh")
            .pygments("java")
            .codemirror("java")
            .build(),
        List.of(),
        null,
        new JupyterIO(UTF_8),
        new CommManager(),
        new Renderer(),
        null,
        null,
        false,
        new StringStyler.Builder().build());
  }

  /** Takes over the standard streams, and serves until Jupyter says to stop, or is gone. */
  void serve(KernelConnectionProperties ports)
      throws IOException, GeneralSecurityException, InterruptedException {
    CompletableFuture<?> jupyterGone =
        Optional.ofNullable(System.getenv("JPY_PARENT_PID"))
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
            .map(ProcessHandle::onExit)
            .orElseGet(CompletableFuture::new);
    JupyterConnection connection = new JupyterConnection(ports);
    becomeHandlerForConnection(connection);
    var log = System.err;
    Notebook.attach(value -> output.display(Displays.of(value)));
    System.setOut(output.stdout());
    System.setErr(output.stderr());
    try {
      connection.connect();
      CompletableFuture.anyOf(ended, jupyterGone).join();
      Thread.sleep(LAST_REPLY.toMillis());
    } finally {
      System.setErr(log);
    }
  }

  @Override
  protected synchronized void handleExecuteRequest(
      ShellReplyEnvironment env, Message<ExecuteRequest> message) {
    ExecuteRequest request = message.getContent();
    env.setBusyDeferIdle();
    if (System.nanoTime() - skipUntil < 0) {
      skipQueued(env);
      env.reply(aborted(env));
      return;
    }
    CellProgress progress = new CellProgress(output);
    session.resume(Limits.none().progress(progress));
    running = request;
    if (!request.isSilent()) {
      count += request.shouldStoreHistory() ? 1 : 0;
      env.publish(new PublishExecuteInput(request.getCode(), count));
    }
    output.start(request.isSilent() ? null : env);
    System.setIn(new JupyterInputStream(UTF_8, env, request.isStdinEnabled()));
    try {
      Optional<DisplayData> value;
      try (progress) {
        value = evalRaw(request.getCode());
      }
      value.ifPresent(result -> output.publish(new PublishExecuteResult(count, result)));
      output.flush();
      env.reply(new ExecuteReply(count, Map.of()));
    } catch (RuntimeException | Error e) {
      String text = Failures.message(e);
      output.publish(new PublishError("Error", text, text.lines().toList()));
      if (request.shouldStopOnError() && !request.isSilent()) {
        skipQueued(env);
      }
      ErrorReply error = new ErrorReply("Error", text, text.lines().toList());
      error.setExecutionCount(count);
      env.replyError(ExecuteReply.MESSAGE_TYPE.error(), error);
    } finally {
      running = null;
    }
  }

  /** "Run all" sends every cell at once, and expects those behind a failure to be skipped. */
  private void skipQueued(ShellReplyEnvironment env) {
    boolean queued = (env.getShell().getEvents() & ZMQ.Poller.POLLIN) != 0;
    skipUntil = System.nanoTime() + (queued ? BETWEEN_QUEUED.toNanos() : 0);
  }

  @SuppressWarnings("unchecked") // The library's reply cannot have this status.
  private Message<?> aborted(ShellReplyEnvironment env) {
    return new Message<>(
        env.getContext(),
        (MessageType<Object>) (MessageType<?>) ExecuteReply.MESSAGE_TYPE,
        Map.of("status", "aborted", "execution_count", count));
  }

  @Override
  public Optional<DisplayData> evalRaw(String text) {
    return cells.run(text);
  }

  /** Interrupts the cell. If it does not end soon, its code is left behind. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public void interrupt() {
    ExecuteRequest cell = running;
    if (cell != null) {
      session.stop();
      CompletableFuture.delayedExecutor(SECONDS_TO_STOP, TimeUnit.SECONDS, Runnable::run)
          .execute(
              () -> {
                if (running == cell) {
                  session.stop();
                }
              });
    }
  }

  @Override
  public ReplacementOptions complete(String text, int point) {
    Suggestions found = answer(() -> cells.complete(text, index(text, point)));
    return new ReplacementOptions(found.texts(), text.codePointCount(0, found.start()), point);
  }

  @Override
  public @Nullable DisplayData inspect(String text, int point, boolean detailed) {
    return answer(() -> cells.help(text, index(text, point)))
        .map(Failures::printable)
        .map(DisplayData::new)
        .orElse(null);
  }

  /** The library replies to an exception, but an error would end its thread, and all replies. */
  private static <T> T answer(Supplier<T> work) {
    try {
      return work.get();
    } catch (Error e) {
      throw new IllegalStateException(e);
    }
  }

  /** Jupyter counts code points. */
  private static int index(String text, int point) {
    return text.offsetByCodePoints(0, Math.min(point, text.codePointCount(0, text.length())));
  }

  @Override
  public String isComplete(String text) {
    return answer(() -> cells.isUnfinished(text)) ? "  " : IS_COMPLETE_YES;
  }

  @Override
  protected void handleHistoryRequest(ShellReplyEnvironment env, Message<HistoryRequest> message) {
    env.setBusyDeferIdle();
    env.reply(new HistoryReply(List.of()));
  }

  // The library would close the sockets under a running cell, and then wait for that cell.
  @Override
  protected void handleShutdownRequest(
      ShellReplyEnvironment env, Message<ShutdownRequest> message) {
    env.setBusyDeferIdle();
    env.reply(
        message.getContent().isRestart()
            ? ShutdownReply.SHUTDOWN_AND_RESTART
            : ShutdownReply.SHUTDOWN);
    interrupt();
    ended.complete(true);
  }
}
