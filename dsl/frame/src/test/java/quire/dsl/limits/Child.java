package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a static method of a test in a process of its own, with a heap of 256 MB. */
final class Child {
  private Child() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Class.forName(arguments[0])
        .getDeclaredMethod(arguments[1], Path.class)
        .invoke(null, Path.of(arguments[2]));
  }

  /** Returns the command that calls a method with a folder, which is also the scratch folder. */
  static List<String> command(Class<?> test, String method, Path folder, String... options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx256m", "-Dquire.threads=2", "-Dquire.scratch=" + folder));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
    command.addAll(List.of(test.getName(), method, folder.toString()));
    return command;
  }

  static Process start(List<String> command) throws IOException {
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /** Asserts that a command succeeds. */
  static void run(List<String> command) throws IOException, InterruptedException {
    Process child = start(command);
    try {
      String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(child.waitFor()).as(output).isZero();
    } finally {
      child.destroyForcibly();
    }
  }

  static void run(Class<?> test, String method, Path folder, String... options)
      throws IOException, InterruptedException {
    run(command(test, method, folder, options));
  }
}
