package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.core.Settings;
import quire.dsl.Frame;
import quire.io.Csv;
import quire.io.Formats;

@EnabledOnOs(OS.LINUX)
class ScratchTest {
  @TempDir Path folder;

  private static List<String> scratchMappings(Object process, Path folder) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process + "/maps")).stream()
        .filter(line -> line.contains(folder.toString()))
        .toList();
  }

  private static long length(String mapping) {
    String[] range = mapping.split("[- ]");
    return Long.parseUnsignedLong(range[1], 16) - Long.parseUnsignedLong(range[0], 16);
  }

  private static List<String> scratchDescriptors() throws IOException {
    List<String> files = new ArrayList<>();
    try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path link : links) {
        try {
          files.add(Files.readSymbolicLink(link).toString());
        } catch (NoSuchFileException closedMeanwhile) {
          continue;
        }
      }
    }
    return files.stream().filter(file -> file.startsWith(Settings.scratchFolder() + "/")).toList();
  }

  static void loop(Path folder) throws IOException {
    Frame source = Frames.numbers(3_000_000).select(col("k").div(3)).materialize();

    long mostBytes = 0;
    for (int i = 0; i < 300; i++) {
      assertThat(source.with(col("k").plus(i)).materialize().column("k").get(0)).isEqualTo(0.0 + i);
      List<String> mappings = scratchMappings("self", folder);
      mostBytes = Math.max(mostBytes, mappings.stream().mapToLong(ScratchTest::length).sum());
      assertThat(mappings).hasSizeLessThan(600);
      assertThat(scratchDescriptors()).isEmpty();
    }
    assertThat(mostBytes).isBetween(24_000_000L, 1_500_000_000L);
  }

  @Test
  @Tag("slow")
  void hundredsOfLargeResultsExhaustNothingEvenIfTheHeapIsIdle() throws Exception {
    Child.run(ScratchTest.class, "loop", folder, "-Xms2g", "-Xmx2g", "-Dquire.memory=1m");
  }

  @Test
  @Tag("slow")
  void periodicCollectionsStandInForExplicitOnes() throws Exception {
    Child.run(
        ScratchTest.class,
        "loop",
        folder,
        "-Xms2g",
        "-Xmx2g",
        "-Dquire.memory=1m",
        "-XX:+UseG1GC",
        "-XX:+DisableExplicitGC",
        "-XX:G1PeriodicGCInterval=500");
  }

  /** Holds scratch, writes most of a file, says so, and waits to be killed. */
  static void stall(Path folder) {
    Frame sorted = Frames.numbers(200_000).sort("k").materialize();
    IntFunction<Integer> stalling =
        i -> {
          if (i == sorted.size() - 1) {
            System.out.println("stalled");
            new Semaphore(0).acquireUninterruptibly();
          }
          return i;
        };
    sorted
        .beside(Frame.ofColumn("s", DataType.INT, Series.of(sorted.size(), stalling)))
        .write(folder.resolve("out/killed.isam"));
  }

  static void write(Path folder) {
    Frames.numbers(3).write(folder.resolve("out/next.csv"));
  }

  @Test
  void aKillLeavesNoScratchAndTheNextWriterRemovesTheUnfinishedFile() throws Exception {
    Path out = folder.resolve("out");
    Process child =
        Child.start(Child.command(ScratchTest.class, "stall", folder, "-Dquire.memory=64k"));
    try (BufferedReader lines = child.inputReader()) {
      assertThat(lines.lines().anyMatch("stalled"::equals)).isTrue();
      assertThat(scratchMappings(child.pid(), folder))
          .isNotEmpty()
          .allMatch(line -> line.endsWith("(deleted)"));
      write(folder);
      assertThat(Frames.names(out)).as("a write that is under way is left alone").hasSize(2);
    } finally {
      child.destroyForcibly().waitFor();
    }
    assertThat(Frames.names(folder)).containsExactly("out");
    assertThat(Frames.names(out)).hasSize(2);
    Child.run(ScratchTest.class, "write", folder);
    assertThat(Frames.names(out)).containsExactly("next.csv");
  }

  private static void assertNoScratch(Runnable work, String reason) {
    assertThatThrownBy(work::run)
        .isInstanceOf(QuireException.class)
        .hasMessageContainingAll(
            "scratch file in " + Settings.scratchFolder(), reason, "quire.scratch");
  }

  /** Asserts that every user of scratch says what is wrong, and can go on without. */
  private static void failEverywhere(String reason) throws IOException {
    Frame sorted = Frames.numbers(300_000).sort("k");
    byte[] csv = ("a,b\n" + "1,2\n".repeat(500_000)).getBytes(StandardCharsets.UTF_8);
    assertNoScratch(() -> sorted.get(0).get("n"), reason);

    for (int i = 0; i < 5; i++) {
      assertNoScratch(sorted::materialize, reason);
    }
    assertThat(scratchDescriptors()).isEmpty();
    assertNoScratch(() -> Formats.read(new ByteArrayInputStream(csv), Csv.format()), reason);
    Settings.memoryBudget(128 << 20);
    assertThat(sorted.get(0).getLong("k")).isZero();
  }

  static void missing(Path folder) throws IOException {
    failEverywhere("no such folder");
  }

  static void full(Path folder) throws IOException {
    failEverywhere("too large");
  }

  @Test
  @Tag("slow")
  void aMissingOrFullScratchFolderIsAClearError() throws Exception {
    Child.run(ScratchTest.class, "missing", folder.resolve("gone"), "-Dquire.memory=64k");
    // A limit on the size of files stands in for a full disk, which only root could make.
    List<String> limited =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f 1000; LC_ALL=C exec \"$@\"", "sh"));
    limited.addAll(Child.command(ScratchTest.class, "full", folder, "-Dquire.memory=64k"));
    Child.run(limited);
  }
}
