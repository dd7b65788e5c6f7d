package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.DataType;
import quire.core.ProgressListener;
import quire.core.Series;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.dsl.Frame;
import quire.io.FixedWidth;

/** An error in any task of a reader, a writer or a verb reaches the caller as it was thrown. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailureTest {
  private final Error failure = new OutOfMemoryError("injected");
  private final ProgressListener listener = Settings.progress();
  private final int threads = Settings.threads();

  @TempDir Path folder;

  @BeforeEach
  void makeManyTasks() {
    new Tuning(8, 32).install();
    Settings.threads(4);
  }

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
    Settings.threads(threads);
    Settings.progress(listener);
  }

  private Frame rows(int failing) {
    return Frame.ofColumn(
        "n",
        DataType.LONG,
        Series.of(
            600,
            i -> {
              if (i == failing) {
                throw failure;
              }
              return i * 7919L % 1009;
            }));
  }

  /** Fails tasks spread over all the work, by way of the listener that each reports to. */
  private void failsAtEveryStage(Runnable work) {
    for (int point = 0; ; point += 1 + point / 3) {
      AtomicInteger left = new AtomicInteger(point);
      Settings.progress(
          (task, done, total) -> {
            if (left.getAndDecrement() == 0) {
              throw failure;
            }
          });
      Throwable thrown = catchThrowable(work::run);
      assertThat(thrown).isSameAs(left.get() < 0 ? failure : null);
      if (thrown == null) {
        assertThat(point).isPositive();
        return;
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "csv.gz", "isam", "parquet", "orc", "arrow", "jsonl", "cbor"})
  void writersAndReaders(String extension) {
    Path file = folder.resolve("rows." + extension);
    rows(-1).write(file);
    for (int row : new int[] {0, 300, 599}) {
      assertThatThrownBy(() -> rows(row).write(file)).isSameAs(failure);
    }
    assertThat(read(file).contentEquals(rows(-1))).isTrue();
    failsAtEveryStage(
        () -> {
          rows(-1).write(file);
          read(file).materialize();
        });
  }

  @Test
  void fixedWidthText() {
    Path file = folder.resolve("rows.fwf");
    FixedWidth layout = FixedWidth.format().next("n", 6);
    failsAtEveryStage(
        () -> {
          rows(-1).write(file, layout);
          read(file, layout).materialize();
        });
  }

  @Test
  void verbs() {
    failsAtEveryStage(
        () -> {
          Frame keyed = rows(-1).with(col("n").mod(50).as("k")).filter(col("n").gt(3)).sort("n");
          keyed
              .join(keyed.groupBy("k").agg(sum("n"), median("n")), "k")
              .with(col("n").cumSum().over("k"))
              .digest();
        });
  }
}
