package quire.examples.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import quire.core.Settings;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.plot.Chart;

/** Runs the queries beside DuckDB in one JVM, and checks every answer against DuckDB's. */
@CommandLine.Command(name = "benchmark", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
  // Short jobs need many runs to be compiled, and to meet a quiet moment.
  private static final int TURNS = 30;

  private enum Part {
    LOAD,
    QUERIES,
    FORECAST,
    FUNCTIONS,
    SPARSE,
    SUM,
    THREADS
  }

  @CommandLine.Option(names = "--rows", description = "Rows in the large tables.")
  private int rows = 10_000_000;

  @CommandLine.Option(names = "--shape", description = "${COMPLETION-CANDIDATES}")
  private Shape shape = Shape.PLAIN;

  @CommandLine.Option(names = "--parts", split = ",", description = "${COMPLETION-CANDIDATES}")
  private Set<Part> parts = EnumSet.allOf(Part.class);

  @CommandLine.Option(names = "--only", description = "A pattern for the names of the queries.")
  private String only = ".*";

  @CommandLine.Option(names = "--data", description = "Where the generated data is kept.")
  private Path data = Path.of("target", "benchmark");

  @CommandLine.Option(names = "--chart", description = "A .png or .svg of the queries' ratios.")
  private @Nullable Path chart;

  private Benchmark() {}

  /** Runs the benchmark; {@code --help} lists its options. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Path folder = data.resolve(shape.name().toLowerCase(Locale.ROOT) + "-" + rows);
    shape.write(folder, rows);
    System.out.printf(
        Locale.ROOT,
        "%s, %,d rows, %d threads, JDK %s, heap %d MB; ms, best of %d%n",
        shape,
        rows,
        Settings.threads(),
        Runtime.version(),
        Runtime.getRuntime().maxMemory() >> 20,
        Stopwatch.REPEATS);
    if (parts.contains(Part.LOAD)) {
      Stopwatch.heading("fresh JVM", "Quire", "DuckDB");
      Stopwatch.report(
          "load", LoadBench.inFreshJvms("quire", folder), LoadBench.inFreshJvms("duckdb", folder));
    }
    Frame groups = volume(folder, "groups");
    Frame sales = volume(folder, "sales");
    List<BenchQuery> core = BenchQuery.core(groups, volume(folder, "lookup"), sales);
    if (!Collections.disjoint(parts, Set.of(Part.QUERIES, Part.FORECAST, Part.FUNCTIONS))) {
      besideDuckDb(folder, core, BenchQuery.forecast(sales));
    }
    if (parts.contains(Part.SPARSE)) {
      sparse(folder, groups);
    }
    if (parts.contains(Part.SUM)) {
      sum(groups);
    }
    if (parts.contains(Part.THREADS)) {
      threads(core.subList(0, 5));
    }
    return 0;
  }

  private static Frame volume(Path folder, String name) {
    Path file = folder.resolve(name + ".isam");
    if (!Files.exists(file)) {
      Quire.read(folder.resolve(name + ".csv")).write(file);
    }
    return Quire.read(file);
  }

  private void besideDuckDb(Path folder, List<BenchQuery> core, List<BenchQuery> forecast)
      throws Exception {
    try (Duck duck = new Duck(folder)) {
      for (String table : List.of("groups", "lookup", "sales")) {
        duck.load(table);
      }
      for (String column : List.of("id1", "id2", "id3")) {
        duck.encode("groups", column);
      }
      if (parts.contains(Part.QUERIES)) {
        Stopwatch.heading("query", "Quire", "DuckDB");
        HeapWatch heap = HeapWatch.start();
        Frame ratios = race(duck, core, Frame::materialize);
        heap.report("the queries");
        if (chart != null) {
          Chart.bar(ratios, "query", "ratio")
              .title("Quire's time over DuckDB's (under 1 is faster)")
              .write(chart.toString());
        }
      }
      if (parts.contains(Part.FUNCTIONS)) {
        Stopwatch.heading("function", "Quire", "DuckDB");
        race(duck, FunctionQueries.of(volume(folder, "sales")), Frame::materialize);
      }
      if (parts.contains(Part.FORECAST)) {
        Stopwatch.heading("to a volume", "Quire", "DuckDB");
        Path file = folder.resolve("answer.isam");
        race(
            duck,
            forecast,
            frame -> {
              frame.write(file);
              return Quire.read(file);
            });
        Files.deleteIfExists(file);
      }
    }
  }

  private void sparse(Path folder, Frame groups) throws Exception {
    Expr drawn = Quire.rowNumber().times(2_654_435_761L).mod(rows / 4);
    Map<String, Frame> tables =
        Map.of(
            "facts", groups.select(scattered(drawn), Quire.col("id4")),
            "keyed",
                groups
                    .head(rows / 5)
                    .select(scattered(Quire.rowNumber()), Quire.col("v3").as("weight")));
    try (Duck duck = new Duck(folder)) {
      for (Map.Entry<String, Frame> table : tables.entrySet()) {
        Path file = folder.resolve(table.getKey() + ".csv");
        if (!Files.exists(file)) {
          table.getValue().write(file);
        }
        duck.load(table.getKey());
      }
      Stopwatch.heading("query", "Quire", "DuckDB");
      race(
          duck,
          List.of(BenchQuery.sparseJoin(volume(folder, "facts"), volume(folder, "keyed"))),
          Frame::materialize);
    }
  }

  private static Expr scattered(Expr number) {
    return number.times(48_271).mod(2_147_483_647).times(4_000_000_007L).as("code");
  }

  /** Prints the times, and returns each query with its ratio. */
  private Frame race(Duck duck, List<BenchQuery> all, UnaryOperator<Frame> compute)
      throws Exception {
    return Race.run(
        duck, all.stream().filter(query -> query.name().matches(only)).toList(), compute);
  }

  private static void sum(Frame groups) throws Exception {
    double[] values = groups.select(Quire.col("v3").fillNull(0)).column(0).toDoubleArray();
    int threads = Settings.threads();
    double[] sums = new double[2];
    Stopwatch.Work loop =
        () ->
            sums[0] =
                IntStream.range(0, threads)
                    .parallel()
                    .mapToDouble(
                        part ->
                            sum(
                                values,
                                (int) ((long) values.length * part / threads),
                                (int) (values.length * (part + 1L) / threads)))
                    .sum();
    Stopwatch.Work ours = () -> sums[1] = groups.agg(Quire.sum("v3")).get(0).getDouble("v3_sum");
    Stopwatch.heading("one column", "Quire", "a loop");
    Stopwatch.inTurns("sum", TURNS, ours, loop);
    if (Math.abs(sums[0] - sums[1]) > 1e-9 * sums[0]) {
      throw new IllegalStateException("The sums differ: " + Arrays.toString(sums));
    }
  }

  private static double sum(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
    }
    return sum;
  }

  private static void threads(List<BenchQuery> queries) throws Exception {
    int all = Settings.threads();
    Stopwatch.heading("threads", "1", String.valueOf(all));
    for (BenchQuery query : queries) {
      Stopwatch.inTurns(
          query.name(), TURNS, () -> onThreads(1, query), () -> onThreads(all, query));
    }
  }

  private static void onThreads(int threads, BenchQuery query) {
    Settings.threads(threads);
    query.chain().get().materialize();
  }
}
