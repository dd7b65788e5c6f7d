package quire.examples.bench;

import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import quire.core.Settings;
import quire.core.internal.runtime.Meter;
import quire.dsl.Frame;
import quire.sql.Sql;

/** Runs TPC-H beside DuckDB in one JVM, and checks every answer against DuckDB's. */
@CommandLine.Command(
    name = "benchmark tpch",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
public final class TpchBench implements Callable<Integer> {
  static final List<String> TABLES =
      List.of("customer", "lineitem", "nation", "orders", "part", "partsupp", "region", "supplier");

  @CommandLine.Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "A folder with a Parquet file for each table. Volumes are made beside them.")
  private Path data = Path.of("");

  @CommandLine.Parameters(
      index = "1..*",
      paramLabel = "WORD",
      description = "volumes or parquet (or else both), and queries such as q01 (or else all).")
  private List<String> words = new ArrayList<>();

  @CommandLine.Option(names = "--sql", description = "The folder of q01.sql to q22.sql.")
  private Path sql = Path.of("..", "shared", "bench", "tpc", "h");

  @CommandLine.Option(
      names = "--reworded",
      description = "Runs four queries with their joins and filters in three orders.")
  private boolean reworded;

  @CommandLine.Option(
      names = "--as-sql",
      description = "Gives Quire the SQL, and not the fluent chains.")
  private boolean asSql;

  @CommandLine.Option(
      names = "--polars",
      paramLabel = "PYTHON",
      description = "Also times Polars on Parquet, with a Python that has it.")
  private @Nullable String python;

  @CommandLine.Option(names = "--peer-memory", description = "DuckDB's memory limit, such as 1GB.")
  private @Nullable String peerMemory;

  @CommandLine.Option(
      names = "--alone",
      description =
          "Runs Quire alone, twice, and projects from the second run what more cores would gain.")
  private boolean alone;

  private TpchBench() {}

  /** Runs the benchmark; {@code --help} lists its options. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new TpchBench()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    List<String> stores = List.of("volumes", "parquet");
    List<String> chosen = stores.stream().filter(words::contains).toList();
    List<String> names = words.stream().filter(word -> !stores.contains(word)).toList();
    System.out.printf(
        Locale.ROOT,
        "%s, %d threads, JDK %s, heap %d MB; ms, best of %d%n",
        data,
        Settings.threads(),
        Runtime.version(),
        Runtime.getRuntime().maxMemory() >> 20,
        Stopwatch.REPEATS);
    for (String store : chosen.isEmpty() ? stores : chosen) {
      boolean volumes = store.equals("volumes");
      Function<String, Frame> tables = tables(data, volumes);
      List<BenchQuery> queries =
          choose(queries(tables, sql), names).stream()
              .map(query -> asSql ? inSql(query, tables) : query)
              .toList();
      if (alone) {
        project(queries);
        continue;
      }
      try (Duck duck = peer(data, volumes)) {
        if (peerMemory != null) {
          duck.limit(peerMemory);
        }
        Stopwatch.heading(store, "Quire", "DuckDB");
        Frame times = Race.run(duck, queries, Frame::materialize);
        if (python != null && !volumes) {
          Polars.compare(
              python,
              Path.of(System.getProperty("quire.root", "."), "examples", "tpch-polars.py"),
              data,
              duck,
              queries,
              times);
        }
      }
    }
    return 0;
  }

  static BenchQuery inSql(BenchQuery query, Function<String, Frame> tables) {
    List<String> used =
        TABLES.stream()
            .filter(table -> query.sql().matches("(?s).*\\b" + table + "\\b.*"))
            .toList();
    return new BenchQuery(
        query.name(),
        () -> {
          Sql.Named session = Sql.with(used.get(0), tables.apply(used.get(0)));
          for (String table : used.subList(1, used.size())) {
            session = session.with(table, tables.apply(table));
          }
          return session.query(query.sql());
        },
        query.sql());
  }

  private static void project(List<BenchQuery> queries) throws Exception {
    queries.forEach(query -> query.chain().get().materialize());
    System.out.printf(
        Locale.ROOT,
        "%n%-8s %8s %8s %8s %9s %9s%n",
        "query",
        "ms",
        "work",
        "chain",
        "16 cores",
        "64 cores");
    long work = 0;
    long span = 0;
    double total = 0;
    for (BenchQuery query : queries) {
      List<Meter.Effort> effort = new ArrayList<>();
      double millis =
          Stopwatch.millis(() -> effort.add(Meter.of(() -> query.chain().get().materialize())));
      print(query.name(), millis, effort.get(0));
      work += effort.get(0).work();
      span += effort.get(0).span();
      total += millis;
    }
    print("all", total, new Meter.Effort(work, span));
  }

  private static void print(String name, double millis, Meter.Effort effort) {
    System.out.printf(
        Locale.ROOT,
        "%-8s %8.0f %8d %8d %9.1f %9.1f%n",
        name,
        millis,
        effort.work() / 1_000_000,
        effort.span() / 1_000_000,
        effort.speedUp(16),
        effort.speedUp(64));
  }

  private List<BenchQuery> choose(List<BenchQuery> all, List<String> names) {
    List<String> offered =
        all.stream()
            .filter(query -> query.name().contains(" ") == reworded)
            .map(query -> question(query.name()))
            .distinct()
            .toList();
    if (!offered.containsAll(names)) {
      throw new IllegalArgumentException(names + " are not all among " + offered);
    }
    return all.stream()
        .filter(query -> reworded || !query.name().contains(" "))
        .filter(query -> (names.isEmpty() ? offered : names).contains(question(query.name())))
        .toList();
  }

  /** Returns every query, each followed by its rewordings. */
  static List<BenchQuery> queries(Function<String, Frame> tables, Path sql) throws IOException {
    SortedMap<String, Supplier<Frame>> chains = new TreeMap<>(new TpchRewordings(tables).all());
    List<Supplier<Frame>> plain = new TpchQueries(tables).all();
    for (int i = 0; i < plain.size(); i++) {
      chains.put(String.format(Locale.ROOT, "q%02d", i + 1), plain.get(i));
    }
    List<BenchQuery> queries = new ArrayList<>();
    for (Map.Entry<String, Supplier<Frame>> chain : chains.entrySet()) {
      String text = Files.readString(sql.resolve(question(chain.getKey()) + ".sql"));
      queries.add(new BenchQuery(chain.getKey(), chain.getValue(), text));
    }
    return queries;
  }

  /** Returns the tables. A volume is opened once; a Parquet file anew each time, as DuckDB does. */
  static Function<String, Frame> tables(Path data, boolean volumes) {
    if (!volumes) {
      return table -> read(data.resolve(table + ".parquet"));
    }
    Map<String, Frame> opened = new HashMap<>();
    for (String table : TABLES) {
      Path file = data.resolve(table + ".isam");
      if (!Files.exists(file)) {
        read(data.resolve(table + ".parquet")).write(file);
      }
      opened.put(table, read(file));
    }
    return opened::get;
  }

  static Duck peer(Path data, boolean inMemory) throws SQLException {
    Duck duck = new Duck(data);
    for (String table : TABLES) {
      duck.attach(table, data.resolve(table + ".parquet"), inMemory);
    }
    return duck;
  }

  private static String question(String name) {
    return name.substring(0, 3);
  }
}
