package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Grouped;
import quire.dsl.Quire;

/** The most rows, many columns and long values, each in a heap of 256 MB. */
@Tag("slow")
class LargestTest {
  private static final int MOST = Integer.MAX_VALUE;
  private static final int WIDTH = 20_000;
  private static final int TEXTS = 120;
  private static final List<String> FAILURES = new ArrayList<>();
  @TempDir Path folder;

  /** Notes a wrong outcome and goes on, so that one run shows them all. */
  private static void check(String what, Supplier<Object> actual, Object expected) {
    long start = System.nanoTime();
    try {
      assertThat(actual.get()).isEqualTo(expected);
    } catch (RuntimeException | Error e) {
      FAILURES.add(what);
      e.printStackTrace(System.out);
    }
    System.out.println(what + ": " + (System.nanoTime() - start) / 1_000_000 + " ms");
  }

  static void rows(Path folder) {
    Frame all = Frames.numbers(MOST).select("n");
    long last = MOST - 1L;
    Frame two = Frames.numbers(2).select("n");
    check("get", () -> all.get(MOST - 1).get("n"), last);
    check("tail", () -> all.tail(2).column("n").toList(), List.of(last - 1, last));
    check("slice", () -> Frames.total(all.slice(MOST - 1, MOST), "n"), last);
    check("reverse", () -> all.reverse().get(0).get("n"), last);
    check("combine", () -> all.head(MOST - 2).combine(two).tail(1).get(0).get("n"), 1L);
    check("batches", () -> all.batches(1 << 30).get(1).size(), (1 << 30) - 1);
    check("sample", () -> all.sample(1000, 1).distinct().size(), 1000);
    check("sum", () -> Frames.total(all, "n"), last * MOST / 2);
    check("filter", () -> all.filter(col("n").ge(last)).column("n").toList(), List.of(last));
    Grouped halves = all.groupBy(col("n").ge(1 << 30));
    check("group", () -> halves.agg(count()).get(1).getLong("count"), (1L << 30) - 1);
    check(
        "join",
        () ->
            all.head(MOST - 2)
                .reverse()
                .leftJoin(two.with(lit(7).as("v")), "n")
                .get(MOST - 3)
                .getLong("v"),
        7L);
    check(
        "volume",
        () -> written(all.select(lit(7L).as("n")), folder, "a.isam").get(MOST - 1).get("n"),
        7L);
    check("both sides", () -> all.join(two, "n").size(), 2);
    List<Supplier<Object>> tooLarge =
        List.of(
            () -> all.combine(two).size(),
            () -> all.combine(two).index("n").get(1L).size(),
            () -> all.with(col("n").as("m")).unpivot("n", "m").size(),
            () -> all.column("n").toLongArray(),
            () -> all.column("n").toDoubleArray(),
            all::toDoubles,
            all::toFloats);
    for (Supplier<Object> work : tooLarge) {
      check(
          "refusal " + tooLarge.indexOf(work),
          () -> catchThrowable(work::get) instanceof QuireException,
          true);
    }
    assertThat(FAILURES).isEmpty();
  }

  private static Frame written(Frame frame, Path folder, String name) {
    frame.write(folder.resolve(name));
    return read(folder.resolve(name));
  }

  static void columns(Path folder) {
    int rows = 2500;
    Frame lazy =
        Frames.numbers(rows)
            .select(
                Stream.concat(
                        Stream.of(col("n"), col("n").mod(2).as("g")),
                        IntStream.range(0, WIDTH).mapToObj(i -> col("n").plus(i).as("c" + i)))
                    .toArray(Expr[]::new));
    Frame wide = written(lazy, folder, "wide.isam");
    String[] values = wide.drop("n", "g").schema().names().toArray(String[]::new);
    Expr[] sums = Stream.of(values).map(Quire::sum).toArray(Expr[]::new);
    Frame keys = wide.select("n");
    Map<String, Supplier<Frame>> same = new LinkedHashMap<>();
    same.put("materialize", lazy::materialize);
    same.put("csv", () -> written(wide, folder, "wide.csv"));
    same.put("filter", () -> wide.filter(col("c7").ge(0)));
    same.put("lambda", () -> wide.filter(row -> row.values().stream().allMatch(Objects::nonNull)));
    same.put("sort", () -> wide.shuffle(1).sort("c7"));
    same.put("sort by all", () -> wide.reverse().sort(values));
    same.put("distinct", () -> wide.combine(wide.head(9)).distinct());
    same.put("dropNulls", wide::dropNulls);
    same.put("join", () -> keys.join(wide, "n"));
    same.put("fullJoin", () -> wide.fullJoin(keys, "n"));
    same.put("asOfJoin", () -> keys.asOfJoin(wide, "n"));
    same.put("top", () -> wide.groupBy("n").top(1, asc("g")));
    same.put("with", () -> wide.with(Stream.of(values).map(c -> col(c).cumMax()).toList()));
    String digest = wide.digest();
    same.forEach((verb, frame) -> check(verb, () -> frame.get().digest(), digest));
    check("equals", () -> wide.contentEquals(lazy), true);
    check(
        "agg", () -> wide.agg(sums).materialize().get(0).getLong("c1_sum"), rows * (rows + 1L) / 2);
    check("groupBy", () -> wide.groupBy("n").agg(sums).materialize().get(5).getLong("c9_sum"), 14L);
    check("pivot", () -> wide.groupBy("n").pivot("g").agg(sums).materialize().size(), rows);
    check("unpivot", () -> wide.head(100).unpivot(values).materialize().size(), 100 * WIDTH);
    check("describe", () -> wide.describe().materialize().isEmpty(), false);
    check("minMax", () -> wide.minMax(values).materialize().get(rows - 1).getDouble("c9"), 1.0);
    check("standardize", () -> wide.standardize(values).materialize().size(), rows);
    check("oneHot", () -> Frames.numbers(WIDTH).oneHot("n").head(rows).materialize().size(), rows);
    check("show", () -> wide.toText(5).contains("c0"), true);
    assertThat(FAILURES).isEmpty();
  }

  /** Returns 3 MB that differ only at the end, where each of 60 numbers comes twice. */
  private static String text(int row) {
    return "x".repeat(3 << 20) + (100 + row * 7 % (TEXTS / 2));
  }

  static void texts(Path folder) {
    Frame lazy =
        Frames.numbers(TEXTS)
            .select("n")
            .beside(Frame.ofColumn("t", DataType.STRING, Series.of(TEXTS, LargestTest::text)));
    Frame all = written(lazy, folder, "long.isam");
    List<Long> order =
        LongStream.range(0, TEXTS)
            .boxed()
            .sorted(Comparator.comparing(n -> -(n * 7 % 60)))
            .toList();
    check("sort", () -> all.sort(desc("t")).materialize().column("n").toList(), order);
    check("sort by two", () -> all.sort(desc("t"), asc("n")).column("n").toList(), order);
    check("carry", () -> all.shuffle(1).sort("n").digest(), all.digest());
    check(
        "groupBy", () -> all.groupBy("t").agg(sum("n")).materialize().get(1).getLong("n_sum"), 62L);
    check("distinct", () -> all.distinct("t").digest(), all.head(60).digest());
    check("countDistinct", () -> all.agg(countDistinct("t").as("d")).get(0).getLong("d"), 60L);
    check("max", () -> all.agg(max("t").as("t")).get(0).get("t").equals(text(17)), true);
    check("first", () -> all.groupBy("n").agg(first("t").as("t")).digest(), all.digest());
    check("join", () -> all.join(all, "t").materialize().size(), 2 * TEXTS);
    check("filter", () -> all.filter(col("t").eq(text(1))).size(), 2);
    check("lambda", () -> all.filter(row -> row.get("t").equals(text(1))).size(), 2);
    check("rows", () -> all.stream().filter(row -> row.get("t").equals(text(1))).count(), 2L);
    check("csv", () -> written(all, folder, "long.csv").digest(), all.digest());
    check("equals", () -> all.contentEquals(lazy), true);
    check(
        "lag", () -> all.with(col("t").lag()).materialize().get(2).get("t").equals(text(1)), true);
    check("describe", () -> all.describe().materialize().isEmpty(), false);
    check("show", () -> all.toText(10).contains("xxx"), true);
    assertThat(FAILURES).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows", "columns", "texts"})
  void worksOrIsRefused(String size) throws Exception {
    Child.run(LargestTest.class, size, folder);
  }
}
