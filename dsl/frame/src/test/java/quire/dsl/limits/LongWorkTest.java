package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.DataType;
import quire.core.ProgressListener;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.Settings;
import quire.dsl.Frame;

@Timeout(120)
class LongWorkTest {
  private static final int ROWS = 400_000;
  private static final Frame SOURCE = Frames.numbers(ROWS);
  @TempDir static Path folder;
  private final ProgressListener listener = Settings.progress();

  @BeforeAll
  static void writeCsv() {
    SOURCE.write(folder.resolve("in.csv"));
  }

  @AfterEach
  void restore() {
    Settings.progress(listener);
    Thread.interrupted();
  }

  /** Returns some long work, which can be repeated on the same frames and gives a digest. */
  private static Supplier<String> work(String step) {
    return switch (step) {
      case "csv" -> () -> read(folder.resolve("in.csv")).digest();
      case "out.csv", "out.isam" ->
          () -> {
            SOURCE.write(folder.resolve(step));
            return read(folder.resolve(step)).digest();
          };
      case "sort" -> SOURCE.sort("k")::digest;
      case "group" -> SOURCE.groupBy("k").agg(sum("n"))::digest;
      case "join" -> SOURCE.join(SOURCE.reverse(), "k")::digest;
      case "filter" -> SOURCE.filter(col("k").mod(3).eq(0))::digest;
      case "window" -> SOURCE.with(col("k").cumSum())::digest;
      default -> SOURCE::digest;
    };
  }

  private static void assertInterrupted(Supplier<?> work) {
    assertThatThrownBy(work::get).isInstanceOf(QuireException.class).hasMessage("Interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"csv", "out.csv", "out.isam", "sort", "group", "join", "filter", "window", "hash"})
  void reportsProgressStopsWhenInterruptedAndCanBeDoneAgain(String step) throws IOException {
    List<Long> left = Collections.synchronizedList(new ArrayList<>());
    Settings.progress((task, done, total) -> left.add(total - done));
    String expected = work(step).get();
    assertThat(left).hasSizeGreaterThan(2).endsWith(0L).allMatch(parts -> parts >= 0);
    Thread caller = Thread.currentThread();
    for (int at : new int[] {1, left.size() / 2}) {
      Supplier<String> work = work(step);
      AtomicInteger reports = new AtomicInteger();
      Settings.progress(
          (task, done, total) -> {
            if (reports.incrementAndGet() == at) {
              caller.interrupt();
            }
          });
      assertInterrupted(work);
      // Each thread may finish the part it was at the end of, and then the task is closed.
      assertThat(reports.get() - at).isLessThanOrEqualTo(Settings.threads() + 1);
      assertThat(Frames.names(folder)).noneMatch(name -> name.startsWith("."));
      assertThat(work.get()).isEqualTo(expected);
    }
  }

  @Test
  void workThatStopsBeforeItsFirstPartReportsNothing() {
    List<String> reports = Collections.synchronizedList(new ArrayList<>());
    Settings.progress((task, done, total) -> reports.add(task));
    Supplier<String> work = work("sort");
    Thread.currentThread().interrupt();
    assertInterrupted(work);
    assertThat(reports).isEmpty();
  }

  @Test
  void ofThreadsThatShareAFrameOnlyTheInterruptedOneStops() throws Exception {
    List<UnaryOperator<Frame>> verbs =
        List.of(frame -> frame.sort("n"), frame -> frame.filter(col("n").ge(0)));
    for (UnaryOperator<Frame> verb : verbs) {
      CountDownLatch entered = new CountDownLatch(1);
      CompletableFuture<Integer> released = new CompletableFuture<>();
      IntFunction<Integer> held =
          i -> {
            entered.countDown();
            return i + released.join();
          };
      Frame shared = verb.apply(Frame.ofColumn("n", DataType.INT, Series.of(ROWS, held)));
      Supplier<Object> last = () -> shared.column("n").get(ROWS - 1);
      FutureTask<Object> computing = new FutureTask<>(() -> assertInterrupted(last), "stopped");
      FutureTask<Object> waiting = new FutureTask<>(() -> assertInterrupted(last), "stopped");
      FutureTask<Object> patient = new FutureTask<>(last::get);
      Thread first = start(computing);
      entered.await();
      start(patient);
      Thread second = start(waiting);
      while (second.getState() == Thread.State.RUNNABLE) {
        Thread.sleep(1);
      }
      second.interrupt();
      assertThat(waiting.get()).isEqualTo("stopped");
      first.interrupt();
      released.complete(0);
      assertThat(computing.get()).isEqualTo("stopped");
      assertThat(patient.get()).isEqualTo(ROWS - 1);
    }
  }

  private static Thread start(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
