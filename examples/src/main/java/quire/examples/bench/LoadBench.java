package quire.examples.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import quire.dsl.Quire;

/** Loads groups.csv once in this JVM, with Quire or with DuckDB, and prints the milliseconds. */
public final class LoadBench {
  private LoadBench() {}

  /** Takes the engine and the folder. */
  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[1]);
    if (args[0].equals("quire")) {
      System.out.println(Stopwatch.millis(() -> Quire.read(folder.resolve("groups.csv")).size()));
    } else {
      try (Duck duck = new Duck(folder)) {
        System.out.println(Stopwatch.millis(() -> duck.load("groups")));
      }
    }
  }

  /** Returns the best time of some fresh JVMs, each with the heap of this one. */
  static double inFreshJvms(String engine, Path folder) throws IOException, InterruptedException {
    double best = Double.MAX_VALUE;
    for (int i = 0; i < Stopwatch.REPEATS; i++) {
      Process child =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xmx" + Runtime.getRuntime().maxMemory(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  LoadBench.class.getName(),
                  engine,
                  folder.toString())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);
      if (child.waitFor() != 0) {
        throw new IllegalStateException("Loading with " + engine + " failed");
      }
      best = Math.min(best, Double.parseDouble(output.strip()));
    }
    return best;
  }
}
