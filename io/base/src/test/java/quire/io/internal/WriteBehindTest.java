package quire.io.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteBehindTest {
  @Test
  void aFileThatIsSyncedOnTheWayIsWhole(@TempDir Path folder) throws IOException {
    byte[] bytes = new byte[20 << 20];
    new Random(1).nextBytes(bytes);
    Path file = folder.resolve("large");
    try (OutputStream out = new WriteBehind(file)) {
      for (int at = 0; at < bytes.length; at += 1 << 20) {
        out.write(bytes, at, 1 << 20);
      }
    }
    assertThat(Arrays.mismatch(Files.readAllBytes(file), bytes)).isEqualTo(-1);
  }
}
