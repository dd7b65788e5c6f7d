package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.rank;
import static quire.dsl.Quire.rowNumber;
import static quire.dsl.Quire.when;

import java.util.List;
import java.util.Locale;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;

/**
 * Runs windows over many rows, to be started with a small heap, and checks every row against a
 * formula. The arguments are the number of rows, and perhaps a pattern for the names of the
 * windows.
 */
public final class WindowBench {
  private record Case(String name, Expr window, Expr expected) {}

  private WindowBench() {}

  /** Prints the time of each window, with that of checking it. */
  public static void main(String[] args) throws Exception {
    int rows = args.length > 0 ? Integer.parseInt(args[0]) / 4 * 4 : 100_000_000;
    Expr n = col("n");
    Expr even = n.mod(2).eq(0);
    // The even rows share one key, and each odd row has a key of its own.
    Frame table =
        Frame.ofColumn("none", DataType.BOOL, Series.of(rows, i -> null))
            .select(rowNumber().as("n"))
            .with(when(even).then(0).otherwise(n).as("key"))
            .materialize();
    int half = rows / 2;
    List<Case> cases =
        List.of(
            new Case("mean of 7", n.rollingMean(7), when(n.ge(6)).then(n.minus(3)).otherwise(null)),
            new Case(
                "mean of half",
                n.rollingMean(half + 1),
                when(n.ge(half)).then(n.minus(half / 2)).otherwise(null)),
            new Case(
                "fillBackward",
                when(n.eq(rows - 1)).then(n).otherwise(null).fillBackward(),
                Quire.lit(rows - 1)),
            new Case(
                "skewed lag",
                n.lag().over("key"),
                when(even.and(n.gt(0))).then(n.minus(2)).otherwise(null)),
            new Case(
                "skewed min",
                n.rolling(half / 2).minimum(1).min().over("key"),
                when(even).then(n.minus(half - 2).clip(0, null)).otherwise(n)),
            new Case(
                "skewed rank",
                rank(desc(n.negate())).over("key"),
                when(even).then(n.floorDiv(2).plus(1)).otherwise(1)));
    System.out.printf(
        Locale.ROOT, "%,d rows, heap %d MB; ms%n", rows, Runtime.getRuntime().maxMemory() >> 20);
    for (Case each : cases) {
      if (args.length < 2 || each.name.matches(args[1])) {
        System.out.printf(
            Locale.ROOT, "%-16s %10.0f%n", each.name, Stopwatch.millis(() -> check(table, each)));
      }
    }
  }

  private static void check(Frame table, Case each) {
    long wrong =
        table
            .filter(each.window.fillNull(-1).ne(each.expected.fillNull(-1)))
            .agg(count())
            .get(0)
            .getLong("count");
    if (wrong > 0) {
      throw new IllegalStateException(each.name + " is wrong in " + wrong + " rows");
    }
  }
}
