package quire.jupyter;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives the kernel with Jupyter's own programs, from the Python that QUIRE_JUPYTER names. */
class KernelTest {
  private static final String PYTHON =
      requireNonNullElse(System.getenv("QUIRE_JUPYTER"), "python3");
  private static final Path ROOT = Path.of(System.getProperty("quire.root"));

  @TempDir Path folder;

  @Test
  void jupytersVariablesSayWhereItGoes() {
    assertThat(KernelSpec.dataFolder(Map.of("HOME", "/h", "XDG_DATA_HOME", ""), "Linux"))
        .hasToString("/h/.local/share/jupyter");
    assertThat(KernelSpec.dataFolder(Map.of("XDG_DATA_HOME", "/x"), "Linux"))
        .hasToString("/x/jupyter");
    assertThat(KernelSpec.dataFolder(Map.of("HOME", "/h"), "Mac OS X"))
        .hasToString("/h/Library/Jupyter");
    assertThat(
            KernelSpec.dataFolder(Map.of("XDG_DATA_HOME", "/x", "JUPYTER_DATA_DIR", "/j"), "Linux"))
        .hasToString("/j");
  }

  @Test
  void theClientIsAnswered() throws Exception {
    assertThat(jupyter(Path.of(getClass().getResource("client.py").toURI()).toString()))
        .containsPattern("Ran [1-9]\\d* tests");
  }

  @Test
  void theExampleNotebookRuns() throws Exception {
    Files.copy(ROOT.resolve("examples/tour.ipynb"), folder.resolve("tour.ipynb"));
    jupyter("-m", "nbconvert", "--execute", "--to", "html", "tour.ipynb");
    assertThat(Files.readString(folder.resolve("tour.html")))
        .contains("<caption>The first 20 of ", "data:image/png;base64,", "Frame.groupBy(");
  }

  private String jupyter(String... args) throws Exception {
    assumeTrue(hasJupyter(), "needs jupyter_client and nbconvert");
    // A user's kernel has no JUnit, which some public types of quire-testing need.
    String classPath = System.getProperty("java.class.path");
    System.setProperty("java.class.path", classPath.replaceAll(":[^:]*junit[^:]*", ""));
    try {
      KernelSpec.install(folder.resolve("data"));
    } finally {
      System.setProperty("java.class.path", classPath);
    }
    assertThat(python(args)).withFailMessage(this::log).isZero();
    return log();
  }

  private boolean hasJupyter() throws InterruptedException {
    try {
      return python("-c", "import jupyter_client, nbconvert") == 0;
    } catch (IOException noPython) {
      return false;
    }
  }

  private int python(String... args) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(PYTHON));
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    builder.environment().put("QUIRE_ROOT", ROOT.toString());
    builder.environment().put("JUPYTER_DATA_DIR", folder.resolve("data").toString());
    builder.environment().put("JUPYTER_PATH", folder.resolve("data").toString());
    builder
        .environment()
        .put("JAVA_TOOL_OPTIONS", "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    Process process = builder.start();
    try {
      return process.waitFor(5, TimeUnit.MINUTES) ? process.exitValue() : -1;
    } finally {
      process.destroy();
    }
  }

  private String log() {
    return contentOf(folder.resolve("log").toFile());
  }
}
