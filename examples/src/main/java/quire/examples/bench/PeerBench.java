package quire.examples.bench;

import static org.dflib.Exp.$col;
import static org.dflib.Exp.$double;
import static org.dflib.Exp.$int;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.dflib.DataFrame;
import org.dflib.csv.Csv;
import quire.dsl.Frame;
import quire.dsl.Quire;
import tech.tablesaw.aggregate.AggregateFunctions;
import tech.tablesaw.api.Table;

/**
 * Loads groups.csv and runs g1 to g5 and the sort in DFLib and Tablesaw, beside Quire. They take
 * seconds and a heap of about 8 GB, so each runs once, and only the number of rows is checked.
 */
public final class PeerBench {
  private static final List<String> NAMES = List.of("g1", "g2", "g3", "g4", "g5", "sort");

  private PeerBench() {}

  /** Takes the folder of {@link Benchmark}'s data, and the number of rows. */
  public static void main(String[] args) throws Exception {
    int rows = args.length > 1 ? Integer.parseInt(args[1]) : 10_000_000;
    Path folder = Path.of(args.length > 0 ? args[0] : "target/benchmark").resolve("plain-" + rows);
    Shape.PLAIN.write(folder, rows);
    Path csv = folder.resolve("groups.csv");
    List<Frame> loaded = new ArrayList<>();
    double load = Stopwatch.millis(() -> loaded.add(Quire.read(csv)));
    Frame groups = loaded.get(0);
    List<BenchQuery> ours =
        BenchQuery.core(groups, groups, groups).stream()
            .filter(query -> NAMES.contains(query.name()))
            .toList();
    HeapWatch heap = HeapWatch.start();
    race("DFLib", load, ours, () -> dflib(csv));
    System.gc();
    heap.report("DFLib and Quire");
    race("Tablesaw", load, ours, () -> tablesaw(csv));
    heap.report("Tablesaw and Quire");
  }

  private static void race(
      String peer, double load, List<BenchQuery> ours, Supplier<List<IntSupplier>> loader)
      throws Exception {
    Stopwatch.heading("query", "Quire", peer);
    List<IntSupplier> theirs = new ArrayList<>();
    Stopwatch.report("load", load, Stopwatch.millis(() -> theirs.addAll(loader.get())));
    for (int i = 0; i < ours.size(); i++) {
      BenchQuery query = ours.get(i);
      IntSupplier other = theirs.get(i);
      int[] sizes = new int[2];
      double time = Stopwatch.best(() -> sizes[0] = query.chain().get().materialize().size());
      try {
        Stopwatch.report(query.name(), time, Stopwatch.millis(() -> sizes[1] = other.getAsInt()));
      } catch (RuntimeException e) {
        System.out.println(query.name() + " fails in " + peer + ": " + e);
        continue;
      }
      if (sizes[0] != sizes[1]) {
        throw new IllegalStateException(
            query.name() + " gives " + Arrays.toString(sizes) + " rows");
      }
    }
  }

  private static List<IntSupplier> dflib(Path csv) {
    DataFrame groups =
        Csv.loader()
            .compactCol("id1")
            .compactCol("id2")
            .compactCol("id3")
            .intCol("id4", 0)
            .intCol("id5", 0)
            .intCol("id6", 0)
            .intCol("v1", 0)
            .intCol("v2", 0)
            .doubleCol("v3", 0)
            .load(csv);
    return List.of(
        () -> groups.group("id1").agg($col("id1").first(), $int("v1").sum()).height(),
        () ->
            groups
                .group("id1", "id2")
                .agg($col("id1").first(), $col("id2").first(), $int("v1").sum())
                .height(),
        () ->
            groups
                .group("id3")
                .agg($col("id3").first(), $int("v1").sum(), $double("v3").avg())
                .height(),
        () ->
            groups
                .group("id4")
                .agg($col("id4").first(), $int("v1").avg(), $int("v2").avg(), $double("v3").avg())
                .height(),
        () ->
            groups
                .group("id6")
                .agg($col("id6").first(), $int("v1").sum(), $int("v2").sum(), $double("v3").sum())
                .height(),
        () -> groups.cols("id6", "v3").select().sort("v3", true).materialize().height());
  }

  private static List<IntSupplier> tablesaw(Path csv) {
    Table groups = Table.read().csv(csv.toFile());
    return List.of(
        () -> groups.summarize("v1", AggregateFunctions.sum).by("id1").rowCount(),
        () -> groups.summarize("v1", AggregateFunctions.sum).by("id1", "id2").rowCount(),
        () ->
            groups
                .summarize("v1", "v3", AggregateFunctions.sum, AggregateFunctions.mean)
                .by("id3")
                .rowCount(),
        () -> groups.summarize("v1", "v2", "v3", AggregateFunctions.mean).by("id4").rowCount(),
        () -> groups.summarize("v1", "v2", "v3", AggregateFunctions.sum).by("id6").rowCount(),
        () -> groups.selectColumns("id6", "v3").sortAscendingOn("v3").rowCount());
  }
}
