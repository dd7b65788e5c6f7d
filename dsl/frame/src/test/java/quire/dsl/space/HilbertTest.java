package quire.dsl.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.hilbertCoordinate;
import static quire.dsl.Quire.hilbertIndex;
import static quire.dsl.Quire.lit;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.core.internal.data.Tuning;
import quire.dsl.Edits;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.FrameCell;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

class HilbertTest {
  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
  }

  /** Returns the points of some indexes, as the columns a0, a1 and so on. */
  private static Frame points(Series<Long> indexes, int bits, int axes) {
    return Frame.ofColumn("h", DataType.LONG, indexes)
        .with(
            IntStream.range(0, axes)
                .mapToObj(j -> hilbertCoordinate(bits, col("h"), axes, j).as("a" + j))
                .toList());
  }

  private static String[] names(int axes) {
    return IntStream.range(0, axes).mapToObj(j -> "a" + j).toArray(String[]::new);
  }

  @Test
  void theCurveOfTwoAxesIsTheUsualOne() {
    Frame curve = points(Series.of(16, i -> (long) i), 2, 2);
    assertThat(curve.column("a0").toLongArray())
        .containsExactly(0, 1, 1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 2, 2, 3);
    assertThat(curve.column("a1").toLongArray())
        .containsExactly(0, 0, 1, 1, 2, 3, 3, 2, 2, 3, 3, 2, 1, 1, 0, 0);
  }

  @Test
  void eachStepGoesToANeighbourAndTheIndexUndoesThePoint() {
    Random random = new Random(1);
    for (int axes : new int[] {1, 2, 3, 4, 7, 21, 63}) {
      for (int bits : new int[] {1, (63 / axes + 1) / 2, 63 / axes}) {
        long last = (1L << (axes * bits)) - 1;
        long[] starts = random.longs(100, 0, last).toArray();
        starts[0] = last - 1;
        Frame curve = points(Series.of(200, i -> starts[i / 2] + i % 2), bits, axes).materialize();
        long[] steps = new long[100];
        for (String name : names(axes)) {
          long[] axis = curve.column(name).toLongArray();
          Arrays.setAll(steps, i -> steps[i] + Math.abs(axis[2 * i] - axis[2 * i + 1]));
        }
        assertThat(steps).containsOnly(1);
        Expr index =
            hilbertIndex(bits, Stream.of(names(axes)).map(name -> col(name)).toArray(Expr[]::new));
        assertThat(curve.select(index).column(0).toList()).isEqualTo(curve.column("h").toList());
      }
    }
  }

  @Test
  void aFullGridIsPutInTheOrderOfTheCurveWhateverItsUnits() {
    for (int[] cube :
        new int[][] {{1, 5}, {2, 1}, {2, 2}, {2, 3}, {2, 7}, {3, 3}, {5, 2}, {10, 1}}) {
      Frame curve = points(Series.of(1 << (cube[0] * cube[1]), i -> (long) i), cube[1], cube[0]);
      Frame grid = curve.with(col("a0").times(0.001).minus(7)).shuffle(1);
      assertThat(grid.hilbertOrder(names(cube[0])).column("h").toList())
          .as("%s axes of %s bits", cube[0], cube[1])
          .isEqualTo(curve.column("h").toList());
    }
  }

  @Test
  void missingCoordinatesComeLastAndEqualOnesKeepTheirOrder() {
    Frame t =
        Frame.of(
            Column.ofInts("id", 0, 1, 2, 3, 4, 5),
            Column.of(
                "x",
                DataType.DOUBLE,
                Arrays.asList(null, 9.0, Double.NaN, 0.0, 9.0, Double.NEGATIVE_INFINITY)),
            Column.of("day", DataType.DATE, Series.of(6, i -> LocalDate.EPOCH)));
    assertThat(t.hilbertOrder("x", "day").column("id").toList()).containsExactly(3, 5, 1, 4, 0, 2);
    assertThat(t.head(0).hilbertOrder("x", "day").size()).isZero();
  }

  @Test
  void cellsComeInTheOrderOfTheirIndexes() {
    for (int[] size : new int[][] {{0, 2}, {1, 1}, {1, 9}, {8, 8}, {37, 3}, {5, 21}}) {
      double[][] values = new double[size[0]][size[1]];
      List<long[]> places = new ArrayList<>();
      for (int row = 0; row < size[0]; row++) {
        for (int column = 0; column < size[1]; column++) {
          values[row][column] = 100 * row + column;
          places.add(new long[] {row, column});
        }
      }
      int bits = Math.max(1, 32 - Integer.numberOfLeadingZeros(Math.max(size[0], size[1]) - 1));
      List<FrameCell> expected =
          Frame.of(
                  Column.of(
                      "r", DataType.INT, Series.of(places.size(), i -> (int) places.get(i)[0])),
                  Column.of(
                      "c", DataType.INT, Series.of(places.size(), i -> (int) places.get(i)[1])))
              .with(hilbertIndex(bits, col("r"), col("c")).as("h"))
              .sort("h")
              .stream()
              .map(
                  at ->
                      new FrameCell(
                          at.getInt("r"), at.getInt("c"), values[at.getInt("r")][at.getInt("c")]))
              .toList();
      assertThat(Frame.ofDoubles(values).hilbertCells().toList()).isEqualTo(expected);
    }
    Series<FrameCell> tall =
        Frame.ofColumn("n", DataType.INT, Series.of(Integer.MAX_VALUE, i -> i)).hilbertCells();
    assertThat(tall.get(tall.size() - 1).row()).isGreaterThan(1 << 30);
  }

  @Test
  void whatIsNotOnTheCurveIsRefused() {
    Frame t =
        Frame.of(
            Column.of("x", DataType.INT, Arrays.asList(null, 4, -1)),
            Column.ofDoubles("y", 1, 2, 3));
    assertThat(t.select(hilbertIndex(2, col("x"), lit(1))).column(0).get(0)).isNull();
    assertThatThrownBy(() -> t.select(hilbertIndex(2, col("x"), lit(1))).column(0).get(1))
        .hasMessageContaining("'x' must lie from 0 to 3, but it has 4");
    assertThatThrownBy(() -> t.select(hilbertCoordinate(9, col("x"), 2, 0)).column(0).get(2))
        .hasMessageContaining("-1");
    assertThatThrownBy(() -> t.select(hilbertIndex(32, col("x"), col("x"))))
        .hasMessageContaining("63 bits");
    assertThatThrownBy(() -> t.select(hilbertIndex(2, col("y")))).hasMessageContaining("integer");
    assertThatThrownBy(() -> t.select(hilbertCoordinate(2, col("x"), 2, 2)))
        .hasMessageContaining("0 to 1");
  }

  @Test
  void aFilterOnAnyColumnOfAClusteredTableSkipsMostBlocks() {
    new Tuning(32, 64).install();
    Random random = new Random(1);
    double[][] values = new double[32_768][];
    Arrays.setAll(
        values,
        i ->
            new double[] {
              i == 5 ? 1e300 : random.nextDouble(),
              Math.exp(5 * random.nextGaussian()),
              random.nextInt(1000)
            });
    Frame rows = Frame.ofDoubles(values, "x", "y", "z").with(lit(1).as("part"));
    Database.open(folder)
        .createTable("t", rows.schema(), Partitioning.byValue("part").clusteredBy("x", "y", "z"));
    Database db = Database.openExisting(folder);
    Edits.on(db).renameColumn("t", "z", "w").commit();
    Frame renamed = rows.rename("z", "w");
    for (Frame half : renamed.batches(16_384)) {
      try (DatabaseWriter writer = Database.openExisting(folder).writer()) {
        writer.insert("t", half);
        writer.organize();
        writer.publish();
      }
    }
    Edits.on(db).insert("t", renamed.head(3)).delete("t", col("w").eq(900)).commit();
    Frame table = Frame.of(db.table("t"));
    Frame expected = renamed.combine(renamed.head(3)).filter(col("w").ne(900));
    for (Expr few :
        List.of(col("x").between(0.6, 0.61), col("y").between(0.01, 0.012), col("w").eq(300))) {
      assertThat(table.filter(few).sort("y").digest())
          .isEqualTo(expected.filter(few).sort("y").digest());
      long skipped =
          table.filter(few).profile().stream()
              .map(row -> row.get("blocksSkipped"))
              .filter(Objects::nonNull)
              .mapToLong(n -> ((Number) n).longValue())
              .sum();
      assertThat(skipped).as("%s", few).isGreaterThan(512 * 7 / 10);
    }
    assertThatThrownBy(() -> Edits.on(db).dropColumn("t", "w").commit())
        .hasMessageContaining("Cannot drop");
  }
}
