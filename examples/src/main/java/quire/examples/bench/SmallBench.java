package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.sum;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/** Times queries on 1,000 rows once the JVM is warm, which shows what building a chain costs. */
public final class SmallBench {
  private static final int ROWS = 1_000;
  private static final int STORES = 20;
  private static final int WARMING = 10_000;
  private static final int TIMED = 2_000;

  private SmallBench() {}

  /** Prints the median and the 95th percentile of building each chain and computing every cell. */
  public static void main(String[] args) throws Exception {
    Frame sales =
        Frame.of(
                Column.of("store", DataType.INT, Series.of(ROWS, i -> i * 7 % STORES)),
                Column.of("qty", DataType.LONG, Series.of(ROWS, i -> i * 31L % 13)),
                Column.of("price", DataType.DOUBLE, Series.of(ROWS, i -> i * 17 % 400 / 4.0)))
            .materialize();
    Frame stores =
        Frame.of(
                Column.of("store", DataType.INT, Series.of(STORES, i -> i)),
                Column.of("region", DataType.STRING, Series.of(STORES, i -> "region " + i % 4)))
            .materialize();
    System.out.printf(Locale.ROOT, "%-16s %10s %10s%n", "microseconds", "median", "95%");
    time("filter", () -> sales.filter(col("qty").gt(3)).with(col("qty").times(col("price"))));
    time("group", () -> sales.groupBy("store").agg(sum("qty"), count()));
    time("top", () -> sales.sort(desc("price")).head(10));
    time(
        "join and group",
        () ->
            sales
                .join(stores, "store")
                .filter(col("qty").gt(3))
                .groupBy("region")
                .agg(sum(col("qty").times(col("price"))).as("amount"))
                .sort(desc("amount")));
  }

  private static void time(String name, Supplier<Frame> chain) throws Exception {
    double[] micros = new double[WARMING + TIMED];
    for (int i = 0; i < micros.length; i++) {
      micros[i] = 1e3 * Stopwatch.millis(() -> chain.get().materialize());
    }
    Arrays.sort(micros, WARMING, micros.length);
    System.out.printf(
        Locale.ROOT,
        "%-16s %10.0f %10.0f%n",
        name,
        micros[WARMING + TIMED / 2],
        micros[WARMING + TIMED * 95 / 100]);
  }
}
