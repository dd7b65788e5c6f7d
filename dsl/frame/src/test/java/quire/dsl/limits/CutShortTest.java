package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.DataType;
import quire.core.QuireException;
import quire.dsl.Frame;
import quire.io.Volume;

class CutShortTest {
  @TempDir Path folder;

  @Test
  void scatteredReadsOfAFileThatWasCutGiveAnErrorEvenOnceTheyAreCompiled() throws IOException {
    Path whole = folder.resolve("whole.isam");
    Frames.numbers(400_000)
        .select(col("k"), col("k").cast(DataType.STRING).as("text"), col("k").lag().as("gaps"))
        .write(whole, Volume.format().blockRows(8192));
    int[] rows = new Random(1).ints(20_000, 0, 400_000).toArray();
    for (int trial = 0; trial < 30; trial++) {
      Path file = Files.copy(whole, folder.resolve(trial + ".isam"));
      Frame scattered = read(file).selectAt(trial % 3).gather(rows);
      assertThat(scattered.digest()).hasSize(64);
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.truncate(channel.size() * trial / 30);
      }
      assertThatThrownBy(scattered::materialize)
          .isInstanceOf(QuireException.class)
          .hasMessageContaining(file + " was cut short");
      Files.delete(file);
    }
  }
}
