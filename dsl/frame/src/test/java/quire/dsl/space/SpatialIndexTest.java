package quire.dsl.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.greatCircle;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.read;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Row;
import quire.core.Series;
import quire.core.Settings;
import quire.core.internal.data.Tuning;
import quire.core.internal.data.TypeKind;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.SpatialIndex;
import quire.io.Shards;
import quire.io.Volume;

/** Holds every query of a tree, stored or built, to a scan of all rows. */
class SpatialIndexTest {
  private static final int TRIALS = 42 * Integer.getInteger("quire.trials", 1);
  private static final double[] ODD = {
    Double.NaN, -0.0, 0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e100
  };

  private final long budget = Settings.memoryBudget();

  @TempDir Path folder;

  @AfterEach
  void restore() {
    Tuning.DEFAULT.install();
    Settings.memoryBudget(budget);
  }

  /** Rows with an id, and the same as arrays in which null is NaN. */
  private record Shapes(
      Frame frame, List<String> low, List<String> high, double[][] from, double[][] to) {
    static Shapes of(Random random, int rows, int axes, boolean boxes) {
      double[][] from = new double[rows][];
      double[][] to = new double[rows][];
      int style = random.nextInt(4);
      for (int i = 0; i < rows; i++) {
        from[i] = point(random, axes, style);
        to[i] =
            boxes
                ? DoubleStream.of(from[i]).map(v -> v + Math.abs(value(random, style))).toArray()
                : from[i];
      }
      List<String> low = IntStream.range(0, axes).mapToObj(j -> "a" + j).toList();
      List<String> high = boxes ? low.stream().map(name -> name + "z").toList() : low;
      List<Column> columns = new ArrayList<>();
      columns.add(Column.of("id", DataType.INT, Series.of(rows, i -> i)));
      for (int j = 0; j < axes; j++) {
        columns.add(column(low.get(j), from, j));
        if (boxes) {
          columns.add(column(high.get(j), to, j));
        }
      }
      return new Shapes(Frame.of(Cursor.of(columns)), low, high, from, to);
    }

    private static Column column(String name, double[][] rows, int axis) {
      return Column.of(
          name,
          DataType.DOUBLE,
          Series.of(
              rows.length, i -> Double.isNaN(rows[i][axis]) && i % 2 == 0 ? null : rows[i][axis]));
    }

    List<Integer> inBox(double[] least, double[] most, boolean wholly) {
      return IntStream.range(0, from.length)
          .filter(
              i ->
                  IntStream.range(0, least.length)
                      .allMatch(
                          j ->
                              wholly
                                  ? from[i][j] >= least[j] && to[i][j] <= most[j]
                                  : to[i][j] >= least[j] && from[i][j] <= most[j]))
          .boxed()
          .toList();
    }

    double distance(int row, double[] point) {
      double sum = 0;
      for (int j = 0; j < point.length; j++) {
        if (Double.isNaN(point[j]) || Double.isNaN(from[row][j]) || Double.isNaN(to[row][j])) {
          return Double.NaN;
        }
        double gap =
            point[j] < from[row][j]
                ? from[row][j] - point[j]
                : point[j] > to[row][j] ? point[j] - to[row][j] : 0;
        sum += gap * gap;
      }
      return Math.sqrt(sum);
    }

    List<Integer> nearest(int count, double[] point) {
      return byDistance(
          IntStream.range(0, from.length).mapToDouble(i -> distance(i, point)).toArray(), count);
    }
  }

  private static List<Integer> byDistance(double[] distances, int count) {
    return IntStream.range(0, distances.length)
        .filter(i -> !Double.isNaN(distances[i]))
        .boxed()
        .sorted(Comparator.comparingDouble(i -> distances[i]))
        .limit(count)
        .toList();
  }

  private static double value(Random random, int style) {
    return switch (style) {
      case 0 -> random.nextInt(9) - 4;
      case 1 -> random.nextGaussian() * 4;
      case 2 -> Math.exp(random.nextGaussian() * 3);
      default ->
          random.nextInt(12) == 0 ? ODD[random.nextInt(ODD.length)] : random.nextInt(99) / 8.0;
    };
  }

  private static double[] point(Random random, int axes, int style) {
    return DoubleStream.generate(() -> value(random, style)).limit(axes).toArray();
  }

  private static List<Object> ids(Frame frame) {
    return frame.column("id").toList();
  }

  private void shrink(Random random) {
    boolean small = random.nextInt(3) > 0;
    (small ? new Tuning(16 << random.nextInt(3), 128) : Tuning.DEFAULT).install();
    Settings.memoryBudget(small && random.nextBoolean() ? 1024 : budget);
  }

  /** Returns an index, half of the time on a tree that is stored with its axes in some order. */
  private SpatialIndex index(Random random, Shapes shapes) {
    Frame frame = shapes.frame;
    if (random.nextBoolean()) {
      List<String> names = new ArrayList<>(frame.drop("id").schema().names());
      Collections.shuffle(names, random);
      frame = stored(frame, names.toArray(String[]::new));
    }
    return frame.spatialIndex(shapes.low, shapes.high);
  }

  private Frame stored(Frame frame, String... tree) {
    frame.write(folder.resolve("t.isam"), Volume.format().rtree(tree));
    return read(folder.resolve("t.isam"));
  }

  @Test
  void queriesFindWhatAScanDoes() {
    for (int seed = 0; seed < TRIALS; seed++) {
      Random random = new Random(seed * 7919L);
      shrink(random);
      int axes = seed % 10 == 9 ? 9 : 1 + random.nextInt(3);
      int rows = seed < 6 ? new int[] {0, 1, 16, 17, 256, 257}[seed] : random.nextInt(900);
      Shapes shapes = Shapes.of(random, rows, axes, random.nextBoolean());
      SpatialIndex index = index(random, shapes);
      for (int query = 0; query < 8; query++) {
        double[] low = point(random, axes, query % 4);
        double[] high = DoubleStream.of(low).map(v -> v + random.nextInt(12) - 1).toArray();
        int count = random.nextInt(4) == 0 ? Integer.MAX_VALUE : random.nextInt(20);
        assertThat(ids(index.within(low, high)))
            .as("seed %d", seed)
            .isEqualTo(shapes.inBox(low, high, true));
        assertThat(ids(index.intersecting(low, high)))
            .as("seed %d", seed)
            .isEqualTo(shapes.inBox(low, high, false));
        assertThat(ids(index.nearest(count, low)))
            .as("seed %d", seed)
            .isEqualTo(shapes.nearest(count, low));
      }
    }
  }

  @Test
  void joinsFindWhatNestedLoopsDo() {
    for (int seed = 0; seed < TRIALS / 2; seed++) {
      Random random = new Random(seed * 7919L);
      shrink(random);
      int axes = 1 + random.nextInt(3);
      Shapes left = Shapes.of(random, random.nextInt(90), axes, random.nextBoolean());
      Shapes right = Shapes.of(random, random.nextInt(300), axes, random.nextBoolean());
      SpatialIndex index = index(random, right);
      int count = random.nextInt(4);
      List<List<Object>> touching = new ArrayList<>();
      List<List<Object>> nearest = new ArrayList<>();
      for (int i = 0; i < left.from.length; i++) {
        for (int found : right.inBox(left.from[i], left.to[i], false)) {
          touching.add(List.of(i, found));
        }
        for (int found : right.nearest(count, left.from[i])) {
          nearest.add(List.of(i, found, right.distance(found, left.from[i])));
        }
      }
      assertThat(rows(left.frame.spatialJoin(index, left.low, left.high).select("id", "id_right")))
          .as("seed %d", seed)
          .isEqualTo(touching);
      assertThat(
              rows(
                  left.frame
                      .nearestJoin(index, count, left.low.toArray(String[]::new))
                      .select("id", "id_right", "distance")))
          .as("seed %d", seed)
          .isEqualTo(nearest);
    }
  }

  private static List<List<Object>> rows(Frame frame) {
    return frame.stream().map(row -> row.values().toList()).toList();
  }

  @Test
  void aFilterGivesTheSameRowsWithATreeAsWithout() {
    List<DataType> types =
        Stream.of(
                "DOUBLE",
                "FLOAT",
                "INT",
                "LONG",
                "DECIMAL(9,1)",
                "DECIMAL(30,1)",
                "DATE",
                "INSTANT(ns)")
            .map(DataType::parse)
            .toList();
    List<BiFunction<Expr, Object, Expr>> tests =
        List.of(
            Expr::lt,
            Expr::le,
            Expr::gt,
            Expr::ge,
            Expr::eq,
            (x, v) -> lit(v).lt(x),
            (x, v) -> lit(v).ge(x));
    for (int seed = 0; seed < TRIALS / 3; seed++) {
      Random random = new Random(seed * 7919L);
      List<Column> columns = new ArrayList<>();
      columns.add(Column.of("id", DataType.INT, Series.of(3000, i -> i)));
      for (String name : List.of("x", "y")) {
        DataType type = types.get(random.nextInt(types.size()));
        columns.add(
            Column.of(
                name,
                type,
                Stream.generate(
                        () -> random.nextInt(300) == 0 ? null : typed(type, random.nextInt(1000)))
                    .limit(3000)
                    .toList()));
      }
      Frame plain = Frame.of(Cursor.of(columns)).materialize();
      Frame indexed = stored(plain, "y", "x");
      for (int query = 0; query < 40; query++) {
        Expr condition = col("id").ne(7);
        for (int more = random.nextInt(3); more >= 0; more--) {
          String name = random.nextBoolean() ? "x" : "y";
          DataType type = plain.schema().field(name).type();
          // Only near the ends are there so few rows that the search is not given up.
          Object value = typed(type, Math.floorMod(random.nextInt(20) - 10, 1000));
          if (value instanceof Number number && random.nextBoolean()) {
            value = Double.valueOf(number.toString());
          }
          condition =
              condition.and(tests.get(random.nextInt(tests.size())).apply(col(name), value));
        }
        assertThat(ids(indexed.filter(condition)))
            .as("seed %d: %s", seed, condition)
            .isEqualTo(ids(plain.filter(condition)));
      }
    }
  }

  /** The longs and the instants are so close that many are one double. */
  private static Object typed(DataType type, int number) {
    return switch (TypeKind.of(type)) {
      case DOUBLE -> number == 999 ? Double.NaN : (number - 3) / 10.0;
      case FLOAT -> number == 999 ? Float.NaN : number / 10f;
      case INT -> number - 5;
      case LONG -> (1L << 55) + number;
      case DECIMAL -> BigDecimal.valueOf(number, 1);
      case DATE -> LocalDate.ofEpochDay(number);
      default -> Instant.ofEpochSecond(1_700_000_000, 70L * number);
    };
  }

  @Test
  void theTreeOfAVolumeIsUsedOnlyForAllItsRows() {
    Shapes shapes = Shapes.of(new Random(4096), 2000, 2, false);
    Frame volume = stored(shapes.frame, "a0", "a1");
    double[] point = {1, 1};
    assertThat(volume.rename("a0", "x").filter(col("x").between(1, 2)).plan())
        .contains("with R-tree");
    for (Frame part : List.of(volume.head(900), volume.reverse(), volume.filter(col("id").gt(5)))) {
      assertThat(ids(part.spatialIndex("a0", "a1").nearest(9, point)))
          .isEqualTo(ids(part.materialize().spatialIndex("a0", "a1").nearest(9, point)));
      Expr few = col("a0").between(1, 1.01);
      assertThat(ids(part.filter(few))).isEqualTo(ids(part.materialize().filter(few)));
    }
    shapes.frame.write(
        folder.resolve("s.isam"),
        Shards.format().columns(2).volumes(Volume.format().rtree("a0", "a1")));
    assertThat(ids(read(folder.resolve("s.isam")).spatialIndex("a0", "a1").nearest(9, point)))
        .isEqualTo(shapes.nearest(9, point));
  }

  @Test
  void nearestByGreatCircleFindsWhatAScanDoes() {
    for (int seed = 0; seed < TRIALS / 2; seed++) {
      Random random = new Random(seed * 7919L);
      shrink(random);
      double[][] places =
          Stream.generate(() -> place(random)).limit(random.nextInt(1200)).toArray(double[][]::new);
      Frame frame =
          Frame.ofDoubles(places, "lat", "lon")
              .beside(Frame.ofColumn("id", DataType.INT, Series.of(places.length, i -> i)));
      SpatialIndex index =
          (random.nextBoolean() ? frame : stored(frame, "lon", "lat"))
              .spatialIndex("lat", "lon")
              .greatCircle();
      for (int query = 0; query < 10; query++) {
        double[] from = place(random);
        double[] all =
            frame
                .select(greatCircle(from[0], from[1], col("lat"), col("lon")))
                .column(0)
                .toDoubleArray();
        int count = 1 + random.nextInt(query == 0 ? 1000 : 9);
        List<Integer> expected = byDistance(all, count);
        assertThat(ids(index.nearest(count, from))).as("seed %d", seed).isEqualTo(expected);
        assertThat(
                Frame.ofDoubles(new double[][] {from})
                    .nearestJoin(index, count, "x0", "x1")
                    .column("distance")
                    .toList())
            .isEqualTo(expected.stream().map(i -> all[i]).toList());
      }
    }
  }

  /** Returns a place, often at or near a pole or the date line. */
  private static double[] place(Random random) {
    double sign = random.nextBoolean() ? 1 : -1;
    double[] latitudes = {
      90 * random.nextDouble(), 90 - random.nextDouble(), 90, random.nextInt(4)
    };
    double[] longitudes = {
      720 * random.nextDouble() - 360,
      179 + random.nextDouble(),
      -179 - random.nextDouble(),
      180 * (random.nextInt(4) - 1.0)
    };
    return new double[] {
      random.nextInt(50) == 0 ? Double.NaN : sign * latitudes[random.nextInt(4)],
      random.nextInt(50) == 0 ? Double.NaN : longitudes[random.nextInt(4)]
    };
  }

  @Test
  void greatCirclesAreRightAtThePolesAndAcrossTheDateLine() {
    double degree = 6_371_008.8 * Math.PI / 180;
    double[][] cases = {
      {0, 179.5, 0, -179.5, 1}, {90, 10, 90, -120, 0}, {89, 0, 89, 180, 2}, {-90, 0, 90, 77, 180},
      {10, 20, -10, -160, 180}, {0, 0, 1e-9, 0, 1e-9}, {45, 0, 45, 90, 60}, {5, -180, 5, 180, 0},
      {0, 0, 1e-6, 180, 180 - 1e-6}
    };
    Frame all =
        Frame.ofDoubles(cases)
            .with(greatCircle(col("x0"), col("x1"), col("x2"), col("x3")).as("m"));
    for (Row row : all) {
      double expected = row.getDouble("x4") * degree;
      assertThat(row.getDouble("m")).isCloseTo(expected, within(expected * 1e-14));
    }
  }

  @Test
  void distancesWhoseSquaresAreOutOfRangeKeepTheirOrder() {
    for (double unit : new double[] {1e200, 1e-200}) {
      Frame points = Frame.ofDoubles(new double[][] {{3 * unit, 0}, {0, unit}, {2 * unit, 0}});
      assertThat(points.spatialIndex("x0", "x1").nearest(3, 0, 0).column(0).toList())
          .containsExactly(0.0, 2 * unit, 3 * unit);
    }
  }

  @Test
  void mistakesAreNamedAndEachQueryHasItsOwnText() {
    Frame t =
        Frame.of(
            Column.ofDoubles("x", 1, 120),
            Column.ofInts("y", 1, 2),
            Column.ofStrings("s", "a", "b"),
            Column.of("d", DataType.DATE, List.of(LocalDate.EPOCH, LocalDate.EPOCH)));
    SpatialIndex index = t.spatialIndex("x", "y");
    double[] one = {1, 1};
    double[] two = {2, 2};
    assertThatThrownBy(() -> t.spatialIndex("x", "s"))
        .hasMessageContainingAll("'s'", "a number or a time");
    assertThatThrownBy(() -> t.spatialIndex("x", "x")).hasMessageContaining("different columns");
    assertThatThrownBy(() -> t.hilbertOrder()).hasMessageContaining("one or more");
    assertThatThrownBy(() -> stored(t, "x", "z")).hasMessageContaining("'z'");
    assertThatThrownBy(() -> index.nearest(1, 2)).hasMessageContaining("takes 2 coordinates");
    assertThatThrownBy(() -> t.spatialJoin(index, "x", "d"))
        .hasMessageContaining("DATE column 'd'");
    assertThatThrownBy(() -> index.greatCircle().nearest(1, 0, 0).size())
        .hasMessageContaining("'x' has 120");
    assertThatThrownBy(() -> index.greatCircle().within(two, one))
        .hasMessageContaining("date line");
    assertThatThrownBy(() -> t.select(greatCircle(col("x"), 0, 0, 0)).materialize())
        .hasMessageContaining("'x' has 120");
    assertThat(
            Stream.of(
                    index.within(one, one),
                    index.within(one, two),
                    index.intersecting(one, two),
                    index.nearest(1, one),
                    index.nearest(2, one),
                    index.nearest(1, two),
                    index.greatCircle().nearest(1, one),
                    t.spatialIndex("y", "x").nearest(1, one),
                    t.spatialJoin(index, "x", "y"),
                    t.spatialJoin(index, "y", "x"),
                    t.nearestJoin(index, 1, "x", "y"),
                    t.nearestJoin(index, 2, "x", "y"),
                    t.nearestJoin(index.greatCircle(), 1, "x", "y"),
                    t.hilbertOrder("x", "y"),
                    t.hilbertOrder("y", "x"))
                .map(Frame::explain))
        .doesNotHaveDuplicates();
  }
}
