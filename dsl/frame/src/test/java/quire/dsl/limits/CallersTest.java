package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.concat;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.Limits;
import quire.core.QuireException;
import quire.core.Row;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.core.internal.runtime.Caller;
import quire.core.internal.runtime.Memory;
import quire.core.internal.runtime.Meter;
import quire.core.internal.runtime.Parallel;
import quire.dsl.Frame;

/** Many callers at once, and the limits that each may set. */
@Timeout(120)
class CallersTest {
  private final long budget = Settings.memoryBudget();
  private final int threads = Settings.threads();

  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
    Settings.memoryBudget(budget);
    Settings.threads(threads);
  }

  private static Frame rows(int count) {
    return Frames.numbers(count)
        .select(
            col("k").as("id"),
            col("k").mod(count / 6).as("key"),
            concat("name ", col("k").mod(count / 15).cast(DataType.STRING)).as("name"));
  }

  private static List<Callable<String>> jobs(Path file) {
    return IntStream.range(0, 16)
        .<Callable<String>>mapToObj(
            n ->
                () -> {
                  Frame all = read(file).filter(col("key").ne(n));
                  Frame result =
                      switch (n % 4) {
                        case 0 -> all.sort("name", "id");
                        case 1 ->
                            all.groupBy("key").agg(sum(col("id").div(7)), countDistinct("name"));
                        case 2 -> all.join(all.select(col("id"), col("key").as("other")), "id");
                        default -> all.groupBy("name").agg(median("id"));
                      };
                  return result.digest();
                })
        .toList();
  }

  /** Uses virtual threads where the JDK has them. */
  private static ExecutorService callers() throws ReflectiveOperationException {
    return Runtime.version().feature() < 21
        ? Executors.newCachedThreadPool()
        : (ExecutorService)
            Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  private static void together(Path folder, int count) throws Exception {
    for (String name : List.of("rows.isam", "rows.csv")) {
      rows(count).write(folder.resolve(name));
      List<Callable<String>> jobs = jobs(folder.resolve(name));
      ExecutorService callers = callers();
      List<Future<String>> answers = callers.invokeAll(jobs);
      callers.shutdown();
      for (int n = 0; n < jobs.size(); n++) {
        assertThat(answers.get(n).get()).isEqualTo(jobs.get(n).call());
      }
    }
    assertThat(Memory.leased()).isZero();
  }

  @Test
  void sixteenCallersGetTheAnswersThatEachGetsAlone() throws Exception {
    new Tuning(64, 256).install();
    Settings.memoryBudget(200_000);
    together(folder, 4000);
  }

  static void inASmallHeap(Path folder) throws Exception {
    together(folder, 3_000_000);
  }

  @Test
  @Tag("slow")
  @Timeout(1200)
  void sixteenCallersShareASmallHeap() throws IOException, InterruptedException {
    Child.run(CallersTest.class, "inASmallHeap", folder);
  }

  @Test
  void helpersAreBoundedByTheSettingsAndByACallersOwnLimit() throws Exception {
    Settings.threads(4);
    for (int most : List.of(1, 2, 99)) {
      AtomicInteger working = new AtomicInteger();
      AtomicInteger peak = new AtomicInteger();
      Runnable work =
          () ->
              Parallel.forEach(
                  "outer",
                  8,
                  outer ->
                      Parallel.forEach(
                          "inner",
                          8,
                          inner -> {
                            peak.accumulateAndGet(working.incrementAndGet(), Math::max);
                            LockSupport.parkNanos(200_000);
                            working.decrementAndGet();
                          }));
      Limits.none().threads(most).run(work);
      // A thread that ends a wait goes on at once, and another stops at the end of its task.
      assertThat(peak.get()).isBetween(1, most == 1 ? 1 : 2 * Math.min(most, 4));
    }
  }

  @Test
  void aShortQueryGetsItsTurnBesideEndlessAndBlockedOnes() throws Exception {
    Settings.threads(2);
    Settings.memoryBudget(1 << 20);
    CountDownLatch started = new CountDownLatch(6);
    CountDownLatch finished = new CountDownLatch(1);
    ExecutorService callers = callers();
    List<Future<?>> slow = new ArrayList<>();
    for (int n = 0; n < 6; n++) {
      boolean blocks = n < 2;
      Set<Boolean> seen = ConcurrentHashMap.newKeySet();
      Frame frame =
          Frames.numbers(Integer.MAX_VALUE)
              .filter(
                  row -> {
                    if (seen.add(true)) {
                      started.countDown();
                    }
                    while (blocks && finished.getCount() > 0) {
                      LockSupport.parkNanos(1_000_000);
                    }
                    return false;
                  });
      slow.add(callers.submit(frame::size));
    }
    started.await();
    assertThat(Frames.numbers(50_000).sort("k").distinct("k").size()).isEqualTo(50_000);
    assertThat(slow).noneMatch(Future::isDone);
    finished.countDown();
    callers.shutdownNow();
    for (Future<?> each : slow) {
      assertThatThrownBy(each::get)
          .isInstanceOf(ExecutionException.class)
          .hasMessageContaining("Interrupted");
    }
  }

  @Test
  void aDeadlineStopsOnlyItsOwnWorkAndLeavesTheFrameUsable() {
    Frame sorted = Frames.numbers(200_000).sort("k");
    assertThatThrownBy(() -> Limits.none().deadline(Duration.ZERO).call(sorted::digest))
        .isInstanceOf(QuireException.class)
        .hasMessageContaining("deadline")
        .hasCauseInstanceOf(TimeoutException.class);
    assertThatThrownBy(
            () ->
                Limits.none()
                    .deadline(Duration.ofMillis(50))
                    .run(
                        () ->
                            Limits.none()
                                .deadline(Duration.ofDays(1))
                                .run(() -> Frames.numbers(Integer.MAX_VALUE).digest())))
        .hasMessageContaining("after 50 ms");
    assertThat(sorted.digest()).isEqualTo(Frames.numbers(200_000).sort("k").digest());
  }

  @Test
  void aCallersBudgetAndListenerHoldOnItsHelpersAndNotAfterwards() {
    Set<String> heard = ConcurrentHashMap.newKeySet();
    Set<Long> budgets = ConcurrentHashMap.newKeySet();
    Limits limits =
        Limits.none()
            .memoryBudget(1 << 20)
            .progress(
                (task, done, total) -> {
                  heard.add(task);
                  budgets.add(Caller.budget());
                });
    Frame rows = Frames.numbers(300_000).materialize();
    String within = limits.call(() -> rows.join(rows, "k").digest());
    assertThat(heard).contains("joining", "sorting");
    assertThat(budgets).containsExactly(1L << 20);
    heard.clear();
    assertThat(rows.join(rows, "k").digest()).isEqualTo(within);
    assertThat(heard).isEmpty();
    assertThatThrownBy(() -> Limits.none().threads(0)).hasMessageContaining("at least 1");
  }

  @Test
  void aProfileTellsTheWorkFromItsLongestChain() {
    Row whole = Frames.numbers(2_000_000).filter(col("k").mod(3).eq(0)).profile().get(0);
    assertThat(whole.getDouble("chainMilliseconds"))
        .isPositive()
        .isLessThan(whole.getDouble("workMilliseconds"));
    assertThat(whole.getDouble("projectedGain64"))
        .isGreaterThanOrEqualTo(whole.getDouble("projectedGain16"))
        .isLessThan(64);
    assertThat(new Meter.Effort(1600, 100).speedUp(15)).isEqualTo(8);
  }
}
