package quire.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.io.internal.ChildJvm;

class CsvSmallHeapTest {
  /** Reads a file. */
  public static void main(String[] args) {
    Formats.read(args[0]);
  }

  @Test
  void aQuoteLeftOpenForAGigabyteIsRefused(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("open.csv"), "a,b\n1,\"open\n2,x\n");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(1 << 30);
    }
    byte[] said = ChildJvm.start(CsvSmallHeapTest.class, file).getInputStream().readAllBytes();
    assertThat(new String(said, StandardCharsets.UTF_8))
        .contains("QuireException", "line 2", "16 MB", "quote");
  }
}
