package quire.dsl.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.collect;
import static quire.dsl.Quire.corr;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.mode;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.rowNumber;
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
  private static final int EACH = 100_000_000;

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
  void aStackPastTheGreatestIntIsCountedAndItsSizeRefused() {
    Frame part = Frames.numbers(2_000_000_000).select(lit(1).as("one"));
    Frame all = part.combine(part, part);
    assertThat(all.head(3).size()).isEqualTo(3);
    assertThatThrownBy(all::size)
        .isInstanceOf(QuireException.class)
        .hasMessageContaining("rowCount()");
    assertThat(all.rowCount()).isEqualTo(6_000_000_000L);
  }

  private static Frame lake(Path folder) throws IOException {
    Path one = folder.resolve("one.isam");
    Frames.numbers(EACH).select(col("n").floorDiv(1 << 24).as("step"), lit(3).as("qty")).write(one);
    for (int day = 0; day < 50; day++) {
      Files.createLink(
          Files.createDirectories(folder.resolve("lake/day=" + day)).resolve("part.isam"), one);
    }
    return read(folder.resolve("lake"));
  }

  static void billions(Path folder) throws IOException {
    Frame all = lake(folder);
    Frame steps = Frames.numbers(4).select(col("n").as("step"), col("n").mod(2).as("odd"));
    assertThat(all.rowCount()).isEqualTo(5_000_000_000L);
    assertThatThrownBy(all::size).hasMessageContaining("rowCount()");
    assertThat(all.toText(4)).contains("5,000,000,000 rows");
    assertThat(all.filter(col("day").ge(1)).rowCount()).isEqualTo(4_900_000_000L);
    assertThat(Frames.total(all, "qty")).isEqualTo(15_000_000_000L);
    Frame days = all.groupBy("day").agg(count(), countDistinct("step").as("steps"));
    assertThat(days.drop("day").distinct().toDoubles()).isEqualTo(new double[][] {{EACH, 6}});
    assertThat(steps.join(all, "step").groupBy("odd").agg(sum("qty")).toDoubles())
        .isEqualTo(new double[][] {{0, 300.0 * (1 << 24)}, {1, 300.0 * (1 << 24)}});
    assertThat(all.sort(desc("day")).head(1).get(0).getLong("day")).isEqualTo(49);
    assertThat(all.agg(median("day")).get(0).getDouble("day_median")).isEqualTo(24.5);
    assertThat(all.agg(mode("step")).get(0).getLong("step_mode")).isZero();
    assertThatThrownBy(() -> all.agg(collect("qty")).get(0).get(0)).hasMessageContaining("collect");
    assertThat(all.with(rowNumber().as("n")).tail(1).get(0).getLong("n")).isEqualTo(4_999_999_999L);
    assertThat(all.groupBy("step").pivot("qty").agg(count()).get(0).getLong("3"))
        .isEqualTo(50L << 24);
    all.select("qty").write(folder.resolve("copy"), Shards.format());
    assertThat(read(folder.resolve("copy")).rowCount()).isEqualTo(5_000_000_000L);
  }

  static void inOrder(Path folder) throws IOException {
    Frame half = lake(folder).filter(col("day").lt(23)).select("day", "qty");
    assertThat(Frames.total(half.groupBy("day").agg(mode("qty").as("qty")), "qty")).isEqualTo(69);
    Frame running = half.select(col("day").cumMax().as("most"), col("day").diff().as("change"));
    // The days come in the order of their names: 0, 1, 10 to 19, 2, 20 to 22, and 3 to 9.
    assertThat(running.agg(sum("most"), sum("change")).toDoubles())
        .isEqualTo(new double[][] {{(1 + 145 + 19 + 63 + 7 * 22.0) * EACH, 9}});
    Frame few = Frames.numbers(3).select(col("n").plus(21).as("from"));
    assertThat(few.antiJoin(half.select("day"), col("from").lt(col("day"))).column(0).toLongArray())
        .containsExactly(22, 23);
    half.sort(desc("day")).write(folder.resolve("sorted"), Shards.format());
    assertThat(read(folder.resolve("sorted")).head(1).get(0).getLong("day")).isEqualTo(22);
    assertThat(read(folder.resolve("sorted")).rowCount()).isEqualTo(2_300_000_000L);
  }

  static void pairs(Path folder) {
    Frame side = Frames.numbers(70_000).select(lit(1).as("key"));
    assertThat(side.join(side, "key").rowCount()).isEqualTo(4_900_000_000L);
    Frame places = Frames.numbers(70_000).select("n");
    assertThat(places.join(places.rename("n", "m"), col("n").lt(col("m"))).rowCount())
        .isEqualTo(70_000L * 69_999 / 2);
  }

  @Test
  @Tag("slow")
  void fiveBillionRowsFitASmallHeap() throws IOException, InterruptedException {
    Child.run(ManyRowsTest.class, "billions", folder);
  }

  @Test
  @Tag("slow")
  void twoBillionRowsAreSortedSweptAndBuiltInASmallHeap() throws IOException, InterruptedException {
    Child.run(ManyRowsTest.class, "inOrder", folder);
  }

  @Test
  @Tag("slow")
  void billionsOfPairsAreCountedInASmallHeap() throws IOException, InterruptedException {
    Child.run(ManyRowsTest.class, "pairs", folder);
  }
}
