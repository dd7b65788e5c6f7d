package quire.shell.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import quire.dsl.Quire;
import quire.io.internal.FormatProvider;
import quire.io.internal.Providers;

/**
 * Finds files and their columns for completion, which must neither fail nor keep anyone waiting.
 */
final class Nearby {
  private static final int PATIENCE_SECONDS = 3;

  private Nearby() {}

  /** Returns the paths that start with a text. That of a folder ends with a slash. */
  static List<String> paths(String typed) {
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    String start = typed.substring(folder.length());
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return Suggestions.matching(start, files.map(file -> file.getFileName().toString()))
          .filter(name -> !name.startsWith(".") || start.startsWith("."))
          .sorted()
          .map(name -> folder + name + (Files.isDirectory(Path.of(folder, name)) ? "/" : ""))
          .toList();
    } catch (IOException | UncheckedIOException | InvalidPathException e) {
      return List.of();
    }
  }

  /** Returns the columns of a local file or folder, or none if it is no table. */
  static List<String> columns(String location) {
    return ifQuick(
        () -> {
          Path path = Path.of(location);
          if (!location.isEmpty() && Files.isDirectory(path)) {
            return Quire.read(path).schema().names();
          }
          FormatProvider provider = Providers.find(path).orElse(null);
          if (provider == null || !Files.isRegularFile(path)) {
            return List.of();
          }
          Map<String, String> start =
              provider.options().containsKey("limit") ? Map.of("limit", "100") : Map.of();
          return Quire.read(path, provider.format(start)).schema().names();
        });
  }

  /** Returns some names, or none if finding them fails or takes long. */
  static List<String> ifQuick(Callable<List<String>> names) {
    FutureTask<List<String>> task = new FutureTask<>(names);
    Thread thread = new Thread(task, "completion");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      task.cancel(true);
      return List.of();
    }
  }
}
