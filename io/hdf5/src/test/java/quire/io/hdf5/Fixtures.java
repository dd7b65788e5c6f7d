package quire.io.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import quire.core.Cursor;
import quire.core.internal.data.Texts;
import quire.io.Formats;

/** The test files, and h5py where it is installed. */
final class Fixtures {
  private static final Optional<String> PYTHON =
      Stream.of(System.getProperty("quire.python", "python3"), "/usr/bin/python3")
          .filter(Fixtures::hasH5py)
          .findFirst();

  private Fixtures() {}

  static Path file(String name) {
    return Path.of("src/test/resources", name);
  }

  static Cursor read(Path file, String dataset) {
    return Formats.read(file, Hdf5.dataset(dataset));
  }

  /** Returns the values row by row, with bytes as text so that they compare by value. */
  static List<List<Object>> rows(Cursor cursor) {
    return cursor
        .map(
            row ->
                row.values()
                    .map(value -> value instanceof byte[] ? Texts.of(value) : value)
                    .toList())
        .toList();
  }

  /**
   * Runs a script in a folder, with h5py and NumPy imported, and returns what it prints. Skips the
   * test without h5py.
   */
  static String python(Path folder, String script) throws IOException, InterruptedException {
    assumeTrue(PYTHON.isPresent(), "h5py is not installed");
    Path source =
        Files.writeString(folder.resolve("script.py"), "import h5py, numpy as np\n" + script);
    Process process =
        new ProcessBuilder(PYTHON.get(), "-X", "utf8", source.toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.strip();
  }

  private static boolean hasH5py(String python) {
    try {
      return new ProcessBuilder(python, "-c", "import h5py").start().waitFor() == 0;
    } catch (IOException | InterruptedException e) {
      return false;
    }
  }
}
