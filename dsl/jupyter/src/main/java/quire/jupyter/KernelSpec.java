package quire.jupyter;

import com.google.gson.GsonBuilder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quire.io.internal.AtomicFile;
import quire.io.internal.FileErrors;
import quire.shell.Main;

/** The file that tells Jupyter how to start the kernel. */
final class KernelSpec {
  private KernelSpec() {}

  /** Returns the user's folder of Jupyter's data, as {@code jupyter --data-dir} gives it. */
  static Path dataFolder(Map<String, String> environment, String system) {
    Path home = path(environment, "HOME").orElse(Path.of(System.getProperty("user.home")));
    Path usual;
    if (system.startsWith("Mac")) {
      usual = home.resolve("Library/Jupyter");
    } else if (system.startsWith("Windows")) {
      usual = path(environment, "APPDATA").orElse(home).resolve("jupyter");
    } else {
      usual =
          path(environment, "XDG_DATA_HOME")
              .orElse(home.resolve(".local/share"))
              .resolve("jupyter");
    }
    return path(environment, "JUPYTER_DATA_DIR").orElse(usual);
  }

  private static Optional<Path> path(Map<String, String> environment, String name) {
    return Optional.ofNullable(environment.get(name)).filter(text -> !text.isEmpty()).map(Path::of);
  }

  /** Writes the file into a folder of Jupyter's data, and returns the kernel's own folder. */
  static Path install(Path data) {
    Map<String, String> environment = new TreeMap<>(System.getenv());
    environment.keySet().retainAll(List.of("JAVA_HOME", "JAVA_OPTS"));
    Map<String, Object> spec =
        Map.of(
            "argv", command(),
            "display_name", "Quire",
            "language", "java",
            "interrupt_mode", "message",
            "env", environment);
    String json =
        new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create()
            .toJson(new TreeMap<>(spec));
    Path folder = data.resolve("kernels").resolve("quire").toAbsolutePath();
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw FileErrors.of("write", folder, e);
    }
    AtomicFile.write(folder.resolve("kernel.json"), file -> Files.writeString(file, json + "\n"));
    return folder;
  }

  /** Returns the script that started this process, or else its JVM and class path. */
  private static List<String> command() {
    String script = System.getProperty("quire.launcher");
    List<String> words = new ArrayList<>();
    if (script != null) {
      words.add(script);
    } else {
      words.addAll(
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-Dfile.encoding=UTF-8",
              "-Djava.awt.headless=true",
              "-Dsun.misc.unsafe.memory.access=allow",
              "--enable-native-access=ALL-UNNAMED",
              "-cp",
              Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                  .map(entry -> Path.of(entry).toAbsolutePath().toString())
                  .collect(Collectors.joining(File.pathSeparator)),
              Main.class.getName()));
    }
    words.addAll(List.of("kernel", "run", "{connection_file}"));
    return words;
  }
}
