package quire.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static quire.io.TextFiles.csv;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Cursor;

@EnabledOnOs(OS.LINUX)
class ReplacingTest {
  private static final String TEXT = "a\n1\n";
  private final Cursor table = TextFiles.read(TEXT);
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.isam", "t.bin"})
  void theOwnerAndThePermissionsStay(String name) throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give files away");
    Path file = Files.writeString(folder.resolve(name), "old");
    Files.setAttribute(file, "unix:uid", 4321);
    Files.setAttribute(file, "unix:gid", 1234);
    Files.setAttribute(file, "unix:mode", 0640);
    Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
    Formats.write(table, file);
    assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {".csv", ".isam", ".bin"})
  void aDanglingLinkIsFollowed(String ending) throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("now" + ending), Path.of("next"));
    Files.createSymbolicLink(folder.resolve("next"), Path.of("2024/t" + ending));
    Formats.write(table, link);
    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("2024/t" + ending)).isRegularFile();
    assertThat(csv(Formats.read(link))).isEqualTo(TEXT);
  }

  @Test
  void aCircleOfLinksIsRefused() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("t.csv"), Path.of("t.csv"));
    assertThatThrownBy(() -> Formats.write(table, link)).hasMessageContaining("circle");
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aNamedPipeIsWrittenInto() throws Exception {
    Path pipe = folder.resolve("t.csv");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();
    try {
      Formats.write(table, pipe);
      assertThat(reader.getInputStream()).hasContent(TEXT);
    } finally {
      reader.destroy();
    }
    assertThat(Files.isRegularFile(pipe)).isFalse();
    assertThatThrownBy(() -> Formats.write(table, pipe, ClassicVolume.format()))
        .hasMessageContaining("pipe");
  }

  @Test
  void aFileThatIsOpenAsOutputIsAddedTo() throws IOException {
    Path log = folder.toRealPath().resolve("log");
    try (OutputStream out = Files.newOutputStream(log);
        Stream<Path> open = Files.list(Path.of("/dev/fd"))) {
      out.write('#');
      for (Path descriptor : open.toList()) {
        if (descriptor.toFile().getCanonicalPath().equals(log.toString())) {
          Formats.write(table, descriptor, Csv.format());
        }
      }
    }
    assertThat(log).hasContent("#" + TEXT);
  }
}
