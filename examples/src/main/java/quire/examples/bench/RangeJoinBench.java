package quire.examples.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times joins on ranges beside DuckDB, in the same SQL over tables in memory, and checks the
 * answers. The arguments are the rows of each table, and perhaps a pattern for the joins' names.
 */
public final class RangeJoinBench {
  private static final List<Map.Entry<String, String>> JOINS =
      List.of(
          Map.entry("point in range", "a join b on a.lo between b.lo and b.hi"),
          Map.entry("few ranges", "a join c b on a.lo >= b.lo and a.lo < b.hi"),
          Map.entry("overlap", "a join b on a.lo < b.hi and b.lo < a.hi"),
          Map.entry("band", "a join b on a.lo between b.lo - 10 and b.lo + 10"),
          Map.entry("left", "a left join b on a.lo between b.lo and b.hi"),
          Map.entry("with key", "a join b on a.k = b.k and a.lo between b.lo and b.hi + 100000"));

  private RangeJoinBench() {}

  /** Prints the best time of each join, on the clock and on all processors. */
  public static void main(String[] args) throws Exception {
    long rows = args.length > 0 ? Long.parseLong(args[0]) : 2_000_000;
    try (Connection ours = DriverManager.getConnection("jdbc:quire:");
        Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      for (Connection engine : List.of(ours, duck)) {
        create(engine, "a", rows, 7_919_777, 10 * rows, 20);
        create(engine, "b", rows, 104_729_123, 10 * rows, 20);
        create(engine, "c", 1000, 15_485_863, 10 * rows, rows / 50);
      }
      Stopwatch.heading(String.format(Locale.ROOT, "%,d rows", rows), "Quire ms", "DuckDB ms");
      for (Map.Entry<String, String> join : JOINS) {
        if (args.length < 2 || join.getKey().matches(args[1])) {
          race(
              join.getKey(),
              "select count(*), sum(a.id + b.id) from " + join.getValue(),
              ours,
              duck);
        }
      }
    }
  }

  /** Makes ranges in no order, which start within a span and are up to so long. */
  private static void create(
      Connection engine, String name, long rows, long step, long span, long longest)
      throws SQLException {
    try (Statement statement = engine.createStatement()) {
      statement.execute(
          ("create table %s as select id, id %% 10007 as k, lo, lo + id * 31 %% %s as hi from "
                  + "(select range as id, (range * %s %% 2147483647) * 48271 %% 2147483647 %% %s as lo from range(%s))")
              .formatted(name, longest, step, span, rows));
    }
  }

  private static void race(String name, String query, Connection ours, Connection duck)
      throws Exception {
    List<Connection> engines = List.of(ours, duck);
    double[] clock = {Double.MAX_VALUE, Double.MAX_VALUE};
    double[] busy = clock.clone();
    String[] answers = {"", ""};
    for (int turn = 0; turn < 2 * Stopwatch.REPEATS; turn++) {
      int side = turn % 2;
      double before = processorMillis();
      clock[side] =
          Math.min(
              clock[side],
              Stopwatch.millis(() -> answers[side] = answer(engines.get(side), query)));
      busy[side] = Math.min(busy[side], processorMillis() - before);
    }
    if (!answers[0].equals(answers[1])) {
      throw new IllegalStateException(name + " gives " + answers[0] + ", not " + answers[1]);
    }
    Stopwatch.report(name, clock[0], clock[1]);
    Stopwatch.report("  processor", busy[0], busy[1]);
  }

  private static String answer(Connection engine, String query) throws SQLException {
    try (Statement statement = engine.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      return result.next() ? result.getLong(1) + " " + result.getLong(2) : "";
    }
  }

  private static double processorMillis() {
    return (double) ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }
}
