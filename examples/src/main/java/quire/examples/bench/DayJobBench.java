package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/**
 * Columnar's DayJob workload on data of its shape: 2.5 million sales, with the missing days filled
 * in, pivoted by area and product to about 18,000 columns, and summed by date.
 */
public final class DayJobBench {
  private static final int ROWS = 2_500_000;

  private DayJobBench() {}

  /** Takes the folder for the volume. The first run in a folder writes it. */
  public static void main(String[] args) throws Exception {
    Path file =
        Files.createDirectories(Path.of(args.length > 0 ? args[0] : "target/benchmark"))
            .resolve("dayjob.isam");
    if (!Files.exists(file)) {
      LocalDate start = LocalDate.of(2019, 1, 1);
      Frame.of(
              column("date", DataType.DATE, 1, 226, day -> start.plusDays(day + day / 6)),
              column("area", DataType.STRING, 2, 70, area -> "A" + area),
              column("plu", DataType.STRING, 3, 260, plu -> "P" + plu),
              column("quantity", DataType.FLOAT, 4, 68, quantity -> quantity / 2f))
          .write(file);
    }
    for (int run = 1; run <= 3; run++) {
      long start = System.nanoTime();
      Frame wide =
          read(file)
              .fillGaps("date", Period.ofDays(1))
              .groupBy("date")
              .pivot("area", "plu")
              .agg(sum("quantity"))
              .materialize();
      long millis = (System.nanoTime() - start) / 1_000_000;
      Frame totals =
          wide.agg(
              wide.drop("date").schema().names().stream()
                  .map(name -> sum(col(name).fillNull(0)))
                  .toList());
      double total = totals.get(0).values().stream().mapToDouble(Double.class::cast).sum();
      if (total != read(file).agg(sum("quantity")).get(0).getDouble("quantity_sum")) {
        throw new IllegalStateException("The cells do not add up to the input: " + total);
      }
      System.out.printf(
          Locale.ROOT,
          "run %d: %,d rows x %,d columns in %,d ms, heap %d MB%n",
          run,
          wide.size(),
          wide.schema().size(),
          millis,
          Runtime.getRuntime().maxMemory() >> 20);
    }
  }

  private static Column column(
      String name, DataType type, long seed, int values, IntFunction<Object> value) {
    return Column.of(
        name,
        type,
        Series.of(
            ROWS, row -> value.apply(new SplittableRandom(seed << 32 | row).nextInt(values))));
  }
}
