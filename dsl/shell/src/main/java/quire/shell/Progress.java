package quire.shell;

import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import quire.core.ProgressListener;
import quire.dsl.internal.render.Terminal;

/** Draws a bar for a task that has taken a while, and erases it when the task ends. */
final class Progress implements ProgressListener {
  private record Task(String name, long total) {}

  private final PrintStream terminal;
  private final Duration patience;
  private final Map<Task, Long> started = new HashMap<>();
  private @Nullable Task shown;
  private @Nullable ProgressBar bar;

  Progress(PrintStream terminal, Duration patience) {
    this.terminal = terminal;
    this.patience = patience;
  }

  @Override
  public synchronized void update(String name, long done, long total) {
    Task task = new Task(name, total);
    long now = System.nanoTime();
    Duration elapsed = Duration.ofNanos(now - started.computeIfAbsent(task, first -> now));
    if (done == total) {
      started.remove(task);
    } else if (bar == null && elapsed.compareTo(patience) >= 0) {
      shown = task;
      bar =
          new ProgressBarBuilder()
              .setTaskName(name)
              .setInitialMax(total)
              .startsFrom(done, elapsed)
              .hideEta()
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(100)
              .setConsumer(
                  new DelegatingProgressBarConsumer(this::draw, Math.min(80, Terminal.width() - 1)))
              .build();
    }
    if (bar != null && task.equals(shown)) {
      bar.stepTo(done);
      if (done == total) {
        // On an interrupted thread the bar would not wait for its last line, but draw it later.
        boolean interrupted = Thread.interrupted();
        bar.close();
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
        bar = null;
        draw("");
      }
    }
  }

  private void draw(String line) {
    terminal.print("\r" + line + "\033[K");
    terminal.flush();
  }
}
