package quire.examples.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.ItemDistance;
import org.locationtech.jts.index.strtree.STRtree;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.dsl.SpatialIndex;
import quire.io.Volume;

/**
 * Builds and queries an R-tree beside JTS's STRtree, each in a process of its own: ours with 256 MB
 * of heap, and JTS with 4 GB. The arguments are a folder for the files, the number of points, and
 * the number of queries of each kind. Both sides add up the ids that they find, and must agree.
 */
public final class SpaceBench {
  private static final int ROUNDS = 10;
  private static final int IN_A_BOX = 100;
  private static final int NEAREST = 10;
  private static final List<String> STEPS =
      List.of(
          "build",
          "build and save",
          "boxes, first round",
          "nearest, first round",
          "boxes, best round",
          "nearest, best round");

  /** A tree, whose queries give the sum of the ids found. */
  private interface Tree {
    long box(double x, double y, double side);

    long nearest(double x, double y);
  }

  /** Milliseconds on the clock and of the process, and what was found. */
  private record Timing(double clock, double processor, long answer) {
    static Timing of(LongSupplier work) {
      long before = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
      long start = System.nanoTime();
      long answer = work.getAsLong();
      double clock = (System.nanoTime() - start) / 1e6;
      long after = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
      return new Timing(clock, (double) (after - before), answer);
    }

    Timing best(Timing other) {
      return new Timing(
          Math.min(clock, other.clock),
          Math.min(processor, other.processor),
          answer + other.answer);
    }

    static Timing parse(String line) {
      String[] cells = line.split(" ", -1);
      return new Timing(
          Double.parseDouble(cells[0]), Double.parseDouble(cells[1]), Long.parseLong(cells[2]));
    }

    void print() {
      System.out.println(clock + " " + processor + " " + answer);
    }
  }

  private SpaceBench() {}

  /** Prints the times and their ratios, and deletes the files. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    int points = Integer.parseInt(arguments[1]);
    if (arguments.length > 3) {
      Tree tree =
          arguments[3].equals("quire") ? ours(Path.of(arguments[0]), points) : theirs(points);
      query(tree, points, Integer.parseInt(arguments[2]));
      return;
    }
    List<Timing> ours = side(arguments, "quire", "-Xmx256m");
    List<Timing> theirs = side(arguments, "jts", "-Xmx4g");
    System.out.printf(
        "%-22s %9s %9s %7s %18s%n", "ms", "Quire", "JTS", "ratio", "ratio of CPU time");
    for (int i = 0; i < STEPS.size(); i++) {
      Timing a = ours.get(i);
      Timing b = theirs.get(i);
      if (a.answer != b.answer) {
        throw new IllegalStateException("The answers differ in " + STEPS.get(i));
      }
      System.out.printf(
          Locale.ROOT,
          "%-22s %9.0f %9.0f %7.2f %18.2f%n",
          STEPS.get(i),
          a.clock,
          b.clock,
          a.clock / b.clock,
          a.processor / b.processor);
    }
  }

  private static List<Timing> side(String[] arguments, String name, String heap)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                heap,
                "-cp",
                System.getProperty("java.class.path"),
                SpaceBench.class.getName(),
                arguments[0],
                arguments[1],
                arguments[2],
                name)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String lines = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException("The side of " + name + " has failed");
    }
    return lines.lines().map(Timing::parse).toList();
  }

  /** Half of the points lie evenly in the unit square, and half in 1,000 towns of many sizes. */
  private static double coordinate(long point, int axis) {
    SplittableRandom own = new SplittableRandom(2 * point + axis);
    long town = point / 2 % 1000;
    return point % 2 == 0
        ? own.nextDouble()
        : new SplittableRandom(-1 - 2 * town - axis).nextDouble()
            + own.nextGaussian() * (0.005 + town * 0.00002);
  }

  private static void query(Tree tree, int points, int queries) {
    double side = Math.sqrt((double) IN_A_BOX / points);
    List<Timing> boxes = new ArrayList<>();
    List<Timing> nearest = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      double[] at = new SplittableRandom(round).doubles(4L * queries).toArray();
      boxes.add(
          Timing.of(
              () ->
                  IntStream.range(0, queries)
                      .mapToLong(i -> tree.box(at[4 * i], at[4 * i + 1], side))
                      .sum()));
      nearest.add(
          Timing.of(
              () ->
                  IntStream.range(0, queries)
                      .mapToLong(i -> tree.nearest(at[4 * i + 2], at[4 * i + 3]))
                      .sum()));
    }
    boxes.get(0).print();
    nearest.get(0).print();
    boxes.stream().reduce(Timing::best).orElseThrow().print();
    nearest.stream().reduce(Timing::best).orElseThrow().print();
  }

  private static Tree ours(Path folder, int points) {
    Path plain = folder.resolve("points.isam");
    Path indexed = folder.resolve("indexed.isam");
    plain.toFile().deleteOnExit();
    indexed.toFile().deleteOnExit();
    Frame.of(
            Column.of("id", DataType.INT, Series.of(points, i -> i)),
            Column.of("x", DataType.DOUBLE, Series.of(points, i -> coordinate(i, 0))),
            Column.of("y", DataType.DOUBLE, Series.of(points, i -> coordinate(i, 1))))
        .write(plain);
    Timing.of(() -> Quire.read(plain).spatialIndex("x", "y").nearest(1, 0, 0).size()).print();
    Timing.of(
            () -> {
              Quire.read(plain).write(indexed, Volume.format().rtree("x", "y"));
              return 1;
            })
        .print();
    SpatialIndex index = Quire.read(indexed).spatialIndex("x", "y");
    return new Tree() {
      @Override
      public long box(double x, double y, double side) {
        return sum(index.within(new double[] {x, y}, new double[] {x + side, y + side}));
      }

      @Override
      public long nearest(double x, double y) {
        return sum(index.nearest(NEAREST, x, y));
      }
    };
  }

  private static long sum(Frame found) {
    long sum = 0;
    for (long id : found.column("id").toLongArray()) {
      sum += id;
    }
    return sum;
  }

  private static Tree theirs(int points) {
    double[] xs = IntStream.range(0, points).mapToDouble(i -> coordinate(i, 0)).toArray();
    double[] ys = IntStream.range(0, points).mapToDouble(i -> coordinate(i, 1)).toArray();
    STRtree tree = new STRtree();
    Timing build =
        Timing.of(
            () -> {
              for (int i = 0; i < points; i++) {
                tree.insert(new Envelope(xs[i], xs[i], ys[i], ys[i]), i);
              }
              tree.build();
              return 1;
            });
    // JTS has nothing to save.
    build.print();
    build.print();
    ItemDistance distance = (a, b) -> ((Envelope) a.getBounds()).distance((Envelope) b.getBounds());
    return new Tree() {
      @Override
      public long box(double x, double y, double side) {
        long[] sum = {0};
        tree.query(new Envelope(x, x + side, y, y + side), id -> sum[0] += (Integer) id);
        return sum[0];
      }

      @Override
      public long nearest(double x, double y) {
        long sum = 0;
        for (Object id : tree.nearestNeighbour(new Envelope(x, x, y, y), -1, distance, NEAREST)) {
          sum += (Integer) id;
        }
        return sum;
      }
    };
  }
}
