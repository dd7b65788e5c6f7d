package quire.examples.bench;

import static quire.dsl.Quire.argMax;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.rank;
import static quire.dsl.Quire.skew;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.sql.Sql;

/**
 * Times windows and statistics of one large group against DuckDB's, and checks the answers. The
 * arguments are a folder for its files, the number of rows, and perhaps a pattern for the names.
 */
public final class RollingBench {
  private RollingBench() {}

  /** Prints each query's time beside DuckDB's. */
  public static void main(String[] args) throws Exception {
    Path folder = Files.createDirectories(Path.of(args[0]));
    long rows = args.length > 1 ? Long.parseLong(args[1]) : 5_000_000;
    Frame t =
        Sql.query(
                "select i, i * 7919 % 1000 as k, i * i % 1000003 / 8 as x, i * 31 % 977 / 4 as y from range(?) r(i)",
                rows)
            .materialize();
    Expr x = col("x");
    List<BenchQuery> all =
        List.of(
            window(
                "running sum", t, x.cumSum(), "sum(x) over (order by i rows unbounded preceding)"),
            window("lag", t, x.lag(), "lag(x) over (order by i)"),
            window("rank", t, rank(asc("x")), "rank() over (order by x)"),
            window(
                "rank by key",
                t,
                rank(asc("x")).over("k"),
                "rank() over (partition by k order by x)"),
            window(
                "mean of 100",
                t,
                x.rollingMean(100, 1),
                "avg(x) over (order by i rows 99 preceding)"),
            window(
                "covariance of 100",
                t,
                x.rolling(100).minimum(1).covariance(col("y")),
                "covar_samp(x, y) over (order by i rows 99 preceding)"),
            window(
                "median of 100",
                t,
                x.rolling(100).minimum(1).median(),
                "median(x) over (order by i rows 99 preceding)"),
            window(
                "median of 10,000",
                t,
                x.rolling(10_000).minimum(1).median(),
                "median(x) over (order by i rows 9999 preceding)"),
            new BenchQuery("median", () -> t.agg(median("x").as("w")), "select median(x) w from t"),
            new BenchQuery(
                "skew and argMax by key",
                () -> t.groupBy("k").agg(skew("x").as("s"), argMax("x", "i").as("w")),
                "select k, skewness(x) s, arg_max(x, i) w from t group by k"));
    t.write(folder.resolve("t.parquet"));
    try (Duck duck = new Duck(folder)) {
      duck.attach("t", folder.resolve("t.parquet"), true);
      Race.run(
          duck,
          all.stream().filter(query -> args.length < 3 || query.name().matches(args[2])).toList(),
          Frame::materialize);
    }
  }

  private static BenchQuery window(String name, Frame table, Expr window, String sql) {
    return new BenchQuery(
        name, () -> table.select(col("i"), window.as("w")), "select i, " + sql + " w from t");
  }
}
