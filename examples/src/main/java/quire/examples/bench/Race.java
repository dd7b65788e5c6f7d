package quire.examples.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import quire.core.Column;
import quire.core.DataType;
import quire.dsl.Frame;

/** Times queries in turns with DuckDB, and checks each answer against DuckDB's. */
final class Race {
  private Race() {}

  /** Prints the best times and the first, and returns each query with its best time and ratio. */
  static Frame run(Duck duck, List<BenchQuery> queries, UnaryOperator<Frame> compute)
      throws Exception {
    double[] ours = new double[queries.size()];
    double[] theirs = new double[queries.size()];
    List<double[]> firsts = new ArrayList<>();
    Arrays.fill(ours, Double.MAX_VALUE);
    Arrays.fill(theirs, Double.MAX_VALUE);
    // Each round runs every query, so no code is timed before it has seen every kind of column.
    for (int round = 1; round <= Stopwatch.REPEATS; round++) {
      for (int i = 0; i < queries.size(); i++) {
        BenchQuery query = queries.get(i);
        List<Frame> answer = new ArrayList<>();
        ours[i] =
            Math.min(
                ours[i], Stopwatch.millis(() -> answer.add(compute.apply(query.chain().get()))));
        theirs[i] = Math.min(theirs[i], Stopwatch.millis(() -> duck.answer(query)));
        if (round == 1) {
          firsts.add(new double[] {ours[i], theirs[i]});
          duck.check(query, answer.get(0));
        }
        duck.forget();
      }
    }
    List<Double> ratios = new ArrayList<>();
    for (int i = 0; i < queries.size(); i++) {
      System.out.printf(
          Locale.ROOT,
          "%-16s %10.0f %10.0f %7.2f   first run: %6.0f %6.0f%n",
          queries.get(i).name(),
          ours[i],
          theirs[i],
          ours[i] / theirs[i],
          firsts.get(i)[0],
          firsts.get(i)[1]);
      ratios.add(ours[i] / theirs[i]);
    }
    summarise("", queries, ratios);
    summarise("first run: ", queries, firsts.stream().map(pair -> pair[0] / pair[1]).toList());
    return Frame.of(
        Column.of("query", DataType.STRING, queries.stream().map(BenchQuery::name).toList()),
        Column.ofDoubles("milliseconds", ours),
        Column.of("ratio", DataType.DOUBLE, ratios));
  }

  /** Prints the geometric mean of some ratios, and the worst. */
  static void summarise(String label, List<BenchQuery> queries, List<Double> ratios) {
    double mean = Math.exp(ratios.stream().mapToDouble(Math::log).sum() / ratios.size());
    System.out.printf(Locale.ROOT, "%-38s %7.2f%n", label + "geometric mean", mean);
    ratios.stream()
        .max(Double::compare)
        .ifPresent(
            worst ->
                System.out.printf(
                    Locale.ROOT,
                    "%-38s %7.2f%n",
                    label + "worst, " + queries.get(ratios.indexOf(worst)).name(),
                    worst));
  }
}
