package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/** Runs each kind of verb on some rows and on ten times as many, and checks the answers. */
public final class SizeBench {
  // It has no factor in common with a power of ten, so multiplying by it shuffles the rows.
  private static final long SHUFFLE = 982_451_653;

  private SizeBench() {}

  /** Takes a folder with room for 20 GB, the larger number of rows, and a pattern for the jobs. */
  public static void main(String[] args) throws Exception {
    Path folder = Files.createDirectories(Path.of(args.length > 0 ? args[0] : "target/benchmark"));
    int rows = args.length > 1 ? Integer.parseInt(args[1]) : 100_000_000;
    Map<String, Stopwatch.Work> small = jobs(folder, rows / 10);
    Map<String, Stopwatch.Work> large = jobs(folder, rows);
    System.out.printf(Locale.ROOT, "heap %d MB; ms%n", Runtime.getRuntime().maxMemory() >> 20);
    Stopwatch.heading("job", String.valueOf(rows), String.valueOf(rows / 10));
    HeapWatch heap = HeapWatch.start();
    for (String name : small.keySet()) {
      if (args.length < 3 || name.matches(args[2])) {
        Stopwatch.Work lesser = small.getOrDefault(name, () -> {});
        lesser.run();
        double time = Stopwatch.millis(lesser);
        Stopwatch.report(name, Stopwatch.millis(large.getOrDefault(name, () -> {})), time);
      }
    }
    heap.report("the jobs");
  }

  private static Map<String, Stopwatch.Work> jobs(Path folder, int rows) {
    Path csv = folder.resolve("size-" + rows + ".csv");
    Path volume = folder.resolve("size-" + rows + ".isam");
    if (!Files.exists(csv)) {
      Frame.ofColumn("n", DataType.LONG, Series.of(rows, row -> row * SHUFFLE % rows))
          .with(
              col("n").times(SHUFFLE).as("id"),
              col("n").floorDiv(2).times(SHUFFLE).as("pair"),
              col("n").mod(2).times(col("n").floorDiv(100).plus(1)).as("skew"),
              col("n").div(4).as("x"))
          .beside(
              Frame.ofColumn(
                  "text",
                  DataType.STRING,
                  Series.of(rows, row -> "row " + (rows + row * SHUFFLE % rows))))
          .write(csv);
    }
    Supplier<Frame> data = () -> read(volume);
    long all = (long) rows * (rows - 1) / 2;
    Map<String, Stopwatch.Work> jobs = new LinkedHashMap<>();
    jobs.put("CSV to volume", () -> read(csv).write(volume));
    jobs.put("sort", () -> ascends(data.get().sort("x"), rows));
    jobs.put("sort by text", () -> ascends(data.get().sort("text"), rows));
    jobs.put(
        "groups of one", () -> totals(data.get().groupBy("id").agg(sum("n").as("n")), rows, all));
    jobs.put(
        "groups of two",
        () -> totals(data.get().groupBy("pair").agg(sum("n").as("n")), rows / 2, all));
    jobs.put(
        "one heavy key",
        () ->
            totals(
                data.get().groupBy("skew").agg(sum("n").as("n"), median("x")),
                rows / 100 + 1,
                all));
    jobs.put("distinct text", () -> totals(data.get().distinct("text").select("n"), rows, all));
    jobs.put(
        "join",
        () -> {
          Frame right =
              data.get().filter(col("n").mod(2).eq(0)).select(col("pair"), col("n").as("even"));
          totals(data.get().join(right, "pair").select(col("even").as("n")), rows, all - rows / 2);
        });
    jobs.put(
        "median",
        () ->
            totals(data.get().agg(median("x").times(8).cast(DataType.LONG).as("n")), 1, rows - 1));
    jobs.put(
        "windows",
        () -> {
          Frame windows =
              data.get()
                  .select(
                      lit(1).rollingSum(2).over("skew").fillNull(1).as("n"),
                      col("x").lag(1).over("skew"));
          totals(windows, rows, 2L * rows - (rows / 100 + 1));
        });
    return jobs;
  }

  private static void ascends(Frame sorted, int rows) {
    Frame places = Frame.ofColumn("place", DataType.INT, Series.of(rows, row -> row));
    totals(sorted.beside(places).filter(col("n").ne(col("place"))).agg(count().as("n")), 1, 0);
  }

  private static void totals(Frame lazy, int rows, long total) {
    Frame result = lazy.materialize();
    long found = result.agg(sum("n")).get(0).getLong("n_sum");
    if (result.size() != rows || found != total) {
      throw new IllegalStateException(
          result.size() + " rows sum to " + found + ", not " + rows + " to " + total);
    }
  }
}
