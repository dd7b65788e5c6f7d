package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.ProgressListener;
import quire.core.Series;
import quire.core.Settings;
import quire.dsl.Frame;
import quire.dsl.Quire;

class SettingsTest {
  private final int threads = Settings.threads();
  private final long budget = Settings.memoryBudget();
  private final Path scratch = Settings.scratchFolder();
  private final ProgressListener listener = Settings.progress();
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Settings.threads(threads);
    Settings.memoryBudget(budget);
    Settings.scratchFolder(scratch);
    Settings.progress(listener);
  }

  static void properties(Path folder) {
    assertThat(Settings.scratchFolder()).isEqualTo(folder);
    assertThatThrownBy(Settings::threads).hasMessageContainingAll("quire.memory", "'lots'");
    System.setProperty("quire.memory", "3M");
    assertThat(Settings.memoryBudget()).isEqualTo(3 << 20);
    assertThat(Settings.threads()).isEqualTo(5);
  }

  @Test
  void settingsStartFromProperties() throws Exception {
    Child.run(SettingsTest.class, "properties", folder, "-Dquire.threads=5", "-Dquire.memory=lots");
  }

  @Test
  void aStepRunsOnAsManyThreadsAsWereSet() {
    for (int count : new int[] {1, 3}) {
      Settings.threads(count);
      Set<Thread> seen = ConcurrentHashMap.newKeySet();
      Phaser all = new Phaser(count);
      IntFunction<Integer> values =
          i -> {
            if (seen.add(Thread.currentThread())) {
              all.arriveAndAwaitAdvance();
            }
            return i;
          };
      Frame.ofColumn("n", DataType.INT, Series.of(400_000, values)).materialize();
      assertThat(seen).hasSize(count);
    }
  }

  static void smallGroupBy(Path folder) throws IOException {
    Path own = Files.createDirectory(folder.resolve("scratch"));
    Settings.scratchFolder(own);
    Files.delete(own);
    Frame sums =
        Frame.ofColumn("n", DataType.INT, Series.of(1000, i -> i))
            .groupBy(Quire.col("n").mod(2).as("odd"))
            .agg(Quire.sum("n"));
    assertThat(sums.column("n_sum").toList()).containsExactly(249_500L, 250_000L);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("quire"));
  }

  @Test
  void aSmallGroupByStartsNoThreadAndMakesNoFile() throws Exception {
    Child.run(SettingsTest.class, "smallGroupBy", folder, "-Dquire.threads=4");
  }

  @Test
  void workPastTheBudgetGoesToTheScratchFolder() throws IOException {
    Path own = Files.createDirectory(folder.resolve("scratch"));
    Settings.scratchFolder(own);
    Files.delete(own);
    Frame frame = Frames.numbers(20_000);
    String digest = frame.materialize().digest();
    Settings.memoryBudget(1024);
    assertThatThrownBy(frame::materialize).hasMessageContaining(own.toString());
    Files.createDirectory(own);
    assertThat(frame.materialize().digest()).isEqualTo(digest);
  }

  @Test
  void badSettingsAreRefused() {
    assertThatThrownBy(() -> Settings.threads(0)).hasMessageContaining("at least 1");
    assertThatThrownBy(() -> Settings.memoryBudget(64)).hasMessageContaining("in bytes");
    assertThatThrownBy(() -> Settings.scratchFolder(folder.resolve("no")))
        .hasMessageContaining("does not exist");
  }
}
