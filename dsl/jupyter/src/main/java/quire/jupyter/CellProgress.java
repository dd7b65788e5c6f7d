package quire.jupyter;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.messages.publish.PublishUpdateDisplayData;
import quire.core.ProgressListener;
import quire.dsl.internal.render.Render;

/** A bar for the oldest running task of a cell that has worked for a while. It goes at the end. */
final class CellProgress implements ProgressListener, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMillis(700);
  private static final Duration PAUSE = Duration.ofMillis(200);

  private record Task(String name, long total) {}

  private final CellOutput output;
  private final String id = UUID.randomUUID().toString();
  private final Map<Task, Long> running = new LinkedHashMap<>();
  private boolean started;
  private long due;
  private boolean shown;
  private boolean closed;

  CellProgress(CellOutput output) {
    this.output = output;
  }

  @Override
  public synchronized void update(String name, long done, long total) {
    long now = System.nanoTime();
    if (!started) {
      started = true;
      due = now + PATIENCE.toNanos();
    }
    if (done == total) {
      running.remove(new Task(name, total));
    } else {
      running.put(new Task(name, total), done);
    }
    if (!closed && !running.isEmpty() && now - due >= 0) {
      due = now + PAUSE.toNanos();
      Map.Entry<Task, Long> oldest = running.entrySet().iterator().next();
      long percent = (long) (100.0 * oldest.getValue() / oldest.getKey().total());
      String label = oldest.getKey().name() + " " + percent + "%";
      draw(
          label,
          "<progress max=\"100\" value=\""
              + percent
              + "\"></progress> "
              + Render.escapeHtml(label));
    }
  }

  private void draw(String text, String html) {
    DisplayData bar = new DisplayData(text);
    bar.putHTML(html);
    bar.setDisplayId(id);
    if (shown) {
      output.publish(new PublishUpdateDisplayData(bar));
    } else {
      output.display(bar);
    }
    shown = true;
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (shown) {
      draw("", "");
    }
  }
}
