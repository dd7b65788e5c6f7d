package quire.examples.bench;

import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import quire.dsl.Frame;
import quire.plot.Chart;
import quire.sql.Sql;

/**
 * Draws many points with two spikes among them, and leaves the pictures to be looked at. The
 * arguments are a folder, and the number of points.
 */
public final class ChartBench {
  private ChartBench() {}

  /** Prints the seconds that each chart takes. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    long rows = Long.parseLong(args[1]);
    Path file = folder.resolve("points-" + rows + ".isam");
    if (!Files.exists(file)) {
      Sql.query(
              """
              select range as t, 'sensor ' || (range % 4) as sensor, range * 7919 % 1000003 as u,
                case range when ? then 9e6 when ? then -4e6
                  else 1e6 * (range % 4) + 5e5 * sin(range * 20.0 / ?) + range * 104729 % 300007 end as v
              from range(?)""",
              rows / 3, rows / 2 + 1, rows, rows)
          .write(file);
    }
    Frame points = read(file);
    new TreeMap<>(
            Map.of(
                "line", Chart.line(points, "t", "v"),
                "line-by", Chart.line(points, "t", "v").by("sensor"),
                "scatter", Chart.scatter(points, "u", "v"),
                "scatter-facet", Chart.scatter(points, "u", "v").facet("sensor")))
        .forEach(
            (name, chart) -> {
              long start = System.nanoTime();
              double cpu = cpuSeconds();
              chart.write(folder.resolve(name + ".png"));
              System.out.printf(
                  Locale.ROOT,
                  "%-14s %.1f s, %.1f s of CPU%n",
                  name,
                  (System.nanoTime() - start) / 1e9,
                  cpuSeconds() - cpu);
            });
  }

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }
}
