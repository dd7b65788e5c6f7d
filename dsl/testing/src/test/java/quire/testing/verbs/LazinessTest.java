package quire.testing.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.corr;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.mode;
import static quire.dsl.Quire.reduce;
import static quire.dsl.Quire.std;
import static quire.dsl.Quire.sum;

import java.time.LocalDate;
import java.time.Period;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import quire.core.DataType;
import quire.core.ProgressListener;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.Settings;
import quire.core.internal.store.Mappings;
import quire.dsl.Expr;
import quire.dsl.Frame;

/** What a verb reads, and when. */
class LazinessTest {
  private final AtomicLong reads = new AtomicLong();

  private Frame counted(int rows) {
    return Frame.ofColumn(
        "n", DataType.LONG, Series.of(rows, i -> reads.incrementAndGet() * 0 + i));
  }

  @Test
  void verbsReadNothingWhenCalled() {
    Frame frame = counted(1000).with(lit(LocalDate.EPOCH).as("day"));
    Frame few = frame.filter(col("n").gt(3));
    List<Frame> results =
        List.of(
            few.sort("n").tail(3).slice(0, 2),
            few.combine(few).distinct(),
            few.beside(few.select(col("n").as("m"))),
            few.groupBy("n").agg(median("n"), mode("day"), reduce("n", Long.class, Long::sum)),
            few.groupBy("day").top(1, desc("n")),
            few.fullJoin(few, "n").asOfJoin(few.select("n"), "n"),
            few.fillGaps("day", Period.ofDays(1)),
            few.groupBy("n").resample("day", Period.ofMonths(1)).agg(count()));
    assertThat(results).allSatisfy(result -> assertThat(result.toString()).contains("show()"));
    assertThat(reads).hasValue(0);
  }

  @Test
  void headAndIterationStopAFilterEarly() {
    Frame odd = counted(Integer.MAX_VALUE).filter(col("n").mod(2).eq(1)).filter(col("n").gt(4));
    assertThat(odd.head(3).column("n").toList()).containsExactly(5L, 7L, 9L);
    assertThat(odd.iterator().next().getLong("n")).isEqualTo(5);
    assertThat(reads.get()).isLessThan(50_000);
  }

  @Test
  void aColumnThatIsUsedTwiceIsComputedOnce() {
    Frame frame = counted(100);
    Expr doubled = col("n");
    for (int step = 0; step < 20; step++) {
      frame = frame.with(col("n").plus(col("n")));
      doubled = doubled.plus(doubled);
    }
    assertThat(frame.select(doubled).column(0).toLongArray()[3]).isEqualTo(3L << 40);
    assertThat(reads).hasValue(100);
    assertThat(frame.select(doubled).explain()).hasSizeLessThan(20_000);
  }

  @Test
  void aResultIsBuiltOnceForAllThreads() {
    Frame sums = counted(200_000).agg(sum("n"));
    assertThat(IntStream.range(0, 8).parallel().mapToLong(i -> sums.get(0).getLong("n_sum")))
        .containsOnly(19_999_900_000L);
    assertThat(reads).hasValue(200_000);
  }

  @Test
  void anInterruptStopsTheWorkAndLeavesTheFrameUsable() {
    Thread caller = Thread.currentThread();
    AtomicBoolean armed = new AtomicBoolean(true);
    Series<Long> values =
        Series.of(
            400_000,
            i -> {
              if (reads.incrementAndGet() > 1000 && armed.getAndSet(false)) {
                caller.interrupt();
              }
              return (long) -i;
            });
    Frame sorted = Frame.ofColumn("n", DataType.LONG, values).sort("n");
    assertThatThrownBy(() -> sorted.get(0).getLong("n"))
        .isInstanceOf(QuireException.class)
        .hasMessage("Interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(reads.get()).isLessThan(400_000);
    assertThat(sorted.get(0).getLong("n")).isEqualTo(-399_999);
  }

  @Test
  void smallFramesStayOnOneThreadAndMakeNoFile() {
    Frame frame =
        counted(1000).with(col("n").mod(7).as("k"), col("n").div(3).as("x")).materialize();
    List<String> parallel = new CopyOnWriteArrayList<>();
    ProgressListener old = Settings.progress();
    long scratch = Mappings.scratchBytes();
    Settings.progress((task, done, total) -> parallel.add(task));
    try {
      assertThat(frame.groupBy("k").agg(sum("n"), median("x")).sort("x_median").materialize())
          .hasSize(7);
      assertThat(frame.groupBy("x").agg(count()).materialize()).hasSize(1000);
    } finally {
      Settings.progress(old);
    }
    assertThat(parallel).isEmpty();
    assertThat(Mappings.scratchBytes()).isLessThanOrEqualTo(scratch);
  }

  @Test
  void noSumDependsOnTheThreadCount() {
    Frame frame =
        counted(600_000)
            .with(col("n").mod(7).as("k"), lit(1e9).div(col("n").plus(1)).as("x"))
            .materialize();
    int threads = Settings.threads();
    Set<String> digests = new HashSet<>();
    try {
      for (int count : List.of(1, 2, 5)) {
        Settings.threads(count);
        digests.add(frame.groupBy("k").agg(sum("x"), std("x"), corr("x", "n")).digest());
      }
    } finally {
      Settings.threads(threads);
    }
    assertThat(digests).hasSize(1);
  }

  @Test
  void combiningInALoopAddsNoDepth() {
    Frame all = counted(1);
    for (int i = 0; i < 1500; i++) {
      all = all.combine(counted(2));
    }
    assertThat(all.agg(sum("n")).get(0).getLong("n_sum")).isEqualTo(1500);
  }
}
