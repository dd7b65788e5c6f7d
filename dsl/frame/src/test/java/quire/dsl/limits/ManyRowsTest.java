package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.corr;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.mode;
import static quire.dsl.Quire.quantile;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.std;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.QuireException;
import quire.core.internal.data.Tuning;
import quire.core.internal.vector.Pieces;
import quire.core.internal.vector.Table;
import quire.dsl.Frame;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

/** More rows than an int can number: few of them with a low limit, and then five billion. */
class ManyRowsTest {
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  @Test
  void piecesAreAggregatedShownAndWrittenAsOneTableIs() throws IOException {
    Frame rows =
        Frames.numbers(500)
            .with(
                col("n").floorDiv(70).as("day"),
                col("k").mod(3).as("g"),
                col("k").div(1e3).plus(1e15).as("x"));
    rows.writePartitioned(folder.resolve("lake"), Volume.format(), "day");
    Function<Frame, Frame> spread =
        all -> all.groupBy("g").agg(std("x"), corr("x", "n"), mean("k"));
    double[][] expected = spread.apply(rows).toDoubles();
    String shown = read(folder.resolve("lake")).toText(6);

    new Tuning(8, 32, 300).install();
    Frame large = read(folder.resolve("lake"));
    assertThat(Pieces.of(Table.of(large))).hasSizeGreaterThan(10);
    assertThat(large.toText(6)).isEqualTo(shown);
    assertThat(large.filter(col("g").ne(1)).rowCount())
        .isEqualTo(rows.filter(col("g").ne(1)).size());
    double[][] found = spread.apply(large).toDoubles();
    for (int i = 0; i < expected.length; i++) {
      for (int j = 0; j < expected[i].length; j++) {
        assertThat(found[i][j]).isCloseTo(expected[i][j], within(1e-6 * Math.abs(expected[i][j])));
      }
    }
    Frame changed = large.filter(col("n").ge(9)).select(col("n").times(2), col("g"), col("day"));
    changed.write(folder.resolve("shards"), Shards.format());
    changed.writePartitioned(folder.resolve("by"), Volume.format(), "g");
    changed.write(folder.resolve("all.csv"));
    Database db = Database.open(folder.resolve("db"));
    db.createTable("t", changed.schema(), Partitioning.byValue("day"));
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("t", changed);
      writer.organize();
      writer.publish();
    }
    List<Long> all = LongStream.range(9, 500).map(n -> 2 * n).boxed().toList();
    for (Frame back :
        List.of(
            read(folder.resolve("shards")),
            read(folder.resolve("all.csv")),
            Frame.of(db.table("t")))) {
      assertThat(back.stream().map(row -> row.getLong("n"))).containsExactlyElementsOf(all);
    }
    assertThat(read(folder.resolve("by")).filter(col("g").eq(1)).column("n").toList())
        .isEqualTo(changed.filter(col("g").eq(1)).column("n").toList());
  }

  @Test
  void stepsThatNeedAllRowsTakeARangeOfKeysAtATime() {
    Frame part =
        Frames.numbers(150).with(col("k").mod(37).as("g"), col("k").mod(11).div(4).as("x"));
    List<Function<Frame, Frame>> chains =
        List.of(
            all -> all.sort(desc("x"), asc("g")),
            all -> all.groupBy("g").agg(mode("x"), first("n"), countDistinct("x").as("xs")),
            all -> all.groupBy("n", "g").agg(quantile("x", 0.3), median("k"), count()),
            all ->
                all.with(col("x").lag().over("g").as("before"), sum("n").over("g", "x").as("sum")),
            all -> all.select("n", "g").leftJoin(all.filter(col("g").gt(4)).select("g", "x"), "g"),
            all -> all.filter(col("k").gt(median("k"))).with(col("n").div(sum("n")).as("share")),
            all -> all.filter(row -> row.getLong("g") > 3),
            all -> all.antiJoin(all.select(col("k").plus(1).as("k")), "k"),
            all -> all.select("g", "n").asOfJoin(all.select("g", "n", "x"), "g", "n"),
            all -> part.head(60).select("g").join(all, "g"));
    for (Function<Frame, Frame> chain : chains) {
      Tuning.DEFAULT.install();
      List<String> whole = rows(chain.apply(part.combine(part.reverse(), part)));
      new Tuning(8, 32, 140).install();
      Frame pieces = chain.apply(part.combine(part.reverse(), part));
      assertThat(rows(pieces)).as(pieces.explain()).isEqualTo(whole);
    }
  }

  private static List<String> rows(Frame frame) {
    return frame.stream().map(String::valueOf).toList();
  }

  @Test
  void aStackPastTheGreatestIntIsCountedAndItsSizeRefused() {
    Frame part = Frames.numbers(2_000_000_000).select(lit(1).as("one"));
    Frame all = part.combine(part, part);
    assertThat(all.head(3).size()).isEqualTo(3);
    assertThatThrownBy(all::size)
        .isInstanceOf(QuireException.class)
        .hasMessageContaining("rowCount()");
    assertThat(all.rowCount()).isEqualTo(6_000_000_000L);
  }

  static void billions(Path folder) throws IOException {
    int each = 100_000_000;
    Path one = folder.resolve("one.isam");
    Frames.numbers(each).select(col("n").floorDiv(1 << 24).as("step"), lit(3).as("qty")).write(one);
    for (int day = 0; day < 50; day++) {
      Files.createLink(
          Files.createDirectories(folder.resolve("lake/day=" + day)).resolve("part.isam"), one);
    }
    Frame all = read(folder.resolve("lake"));
    Frame steps = Frames.numbers(4).select(col("n").as("step"), col("n").mod(2).as("odd"));
    assertThat(all.rowCount()).isEqualTo(5_000_000_000L);
    assertThatThrownBy(all::size).hasMessageContaining("rowCount()");
    assertThat(all.toText(4)).contains("5,000,000,000 rows");
    assertThat(all.filter(col("day").ge(1)).rowCount()).isEqualTo(4_900_000_000L);
    assertThat(Frames.total(all, "qty")).isEqualTo(15_000_000_000L);
    Frame days = all.groupBy("day").agg(count(), countDistinct("step").as("steps"));
    assertThat(days.drop("day").distinct().toDoubles()).isEqualTo(new double[][] {{each, 6}});
    assertThat(steps.join(all, "step").groupBy("odd").agg(sum("qty")).toDoubles())
        .isEqualTo(new double[][] {{0, 300.0 * (1 << 24)}, {1, 300.0 * (1 << 24)}});
    assertThat(all.sort(desc("day")).head(1).get(0).getLong("day")).isEqualTo(49);
    assertThat(all.agg(median("day")).get(0).getDouble("day_median")).isEqualTo(24.5);
    assertThatThrownBy(() -> all.agg(mode("qty")).get(0).get(0)).hasMessageContaining("mode");
    all.select("qty").write(folder.resolve("copy"), Shards.format());
    assertThat(read(folder.resolve("copy")).rowCount()).isEqualTo(5_000_000_000L);
    Frame half = all.filter(col("day").lt(23)).select("day", "qty");
    assertThat(Frames.total(half.groupBy("day").agg(mode("qty").as("qty")), "qty")).isEqualTo(69);
    half.sort(desc("day")).write(folder.resolve("sorted"), Shards.format());
    assertThat(read(folder.resolve("sorted")).head(1).get(0).getLong("day")).isEqualTo(22);
    assertThat(read(folder.resolve("sorted")).rowCount()).isEqualTo(2_300_000_000L);
    Frame side = Frames.numbers(70_000).select(lit(1).as("key"));
    assertThat(side.join(side, "key").rowCount()).isEqualTo(4_900_000_000L);
  }

  @Test
  @Tag("slow")
  void fiveBillionRowsFitASmallHeap() throws IOException, InterruptedException {
    Child.run(ManyRowsTest.class, "billions", folder);
  }
}
