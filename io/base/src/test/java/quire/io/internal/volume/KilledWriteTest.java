package quire.io.internal.volume;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.Settings;
import quire.core.internal.vector.Table;
import quire.io.Format;
import quire.io.Formats;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.internal.ChildJvm;

class KilledWriteTest {
  @TempDir Path folder;

  /** Writes most of a table, says so, and waits to be killed. */
  public static void main(String[] arguments) {
    Settings.threads(1);
    Table stalling =
        Samples.of(
            "n",
            DataType.INT,
            300_000,
            i -> {
              if (i == 290_000) {
                System.out.println("writing");
                new Semaphore(0).acquireUninterruptibly();
              }
              return i;
            });
    Formats.write(stalling, Path.of(arguments[0]), format(Boolean.parseBoolean(arguments[1])));
  }

  private static Format format(boolean shards) {
    return shards ? Shards.format().rows(100_000) : Volume.format();
  }

  private static void writeAndKill(Path target, boolean shards) throws Exception {
    Process child = ChildJvm.start(KilledWriteTest.class, target, shards);
    try (BufferedReader out = child.inputReader()) {
      assertThat(out.lines().anyMatch("writing"::equals)).isTrue();
    } finally {
      child.destroyForcibly().waitFor();
    }
  }

  @Test
  void aKillLeavesNothingOrTheOldTableUnderTheName() throws Exception {
    for (boolean shards : new boolean[] {false, true}) {
      Path target = folder.resolve(shards + ".isam");
      writeAndKill(target, shards);
      assertThat(target).doesNotExist();
      Formats.write(Fixture.table(), target, format(shards));
      writeAndKill(target, shards);
      assertThat(Samples.cells(Formats.read(target))).isEqualTo(Samples.cells(Fixture.table()));
    }
  }
}
