package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;

/**
 * Writes, opens, filters and groups a volume of 4.6 GB, and sets the time to read one cell against
 * that for a thousandth of the rows. Run it with {@code -Xmx256m} and a folder for the files.
 */
public final class VolumeBench {
  private static final int ROWS = 270_000_000;
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private VolumeBench() {}

  /** Prints the times, and deletes the files. */
  public static void main(String[] arguments) throws IOException {
    Frame rows =
        Frame.of(
            Column.of("key", DataType.INT, Series.of(ROWS, i -> i % 100)),
            Column.of("id", DataType.LONG, Series.of(ROWS, i -> i * SPREAD)),
            Column.of("x", DataType.DOUBLE, Series.of(ROWS, i -> i * (i % 2 - 0.5))));
    Path small = Path.of(arguments[0], "small.isam");
    Path large = Path.of(arguments[0], "large.isam");
    try {
      rows.head(ROWS / 1000).write(small);
      long start = System.nanoTime();
      rows.write(large);
      System.out.printf("wrote %d bytes in %.0f ms%n", Files.size(large), since(start));
      double little = oneCell(small);
      double much = oneCell(large);
      System.out.printf(
          "one cell: %.2f ms, against %.2f ms, ratio %.1f%n", much, little, much / little);
      start = System.nanoTime();
      Frame counts = read(large).filter(col("x").gt(0)).groupBy("key").agg(count());
      require(counts.size() == 50 && counts.filter(col("count").ne(ROWS / 100)).isEmpty());
      System.out.printf("filtered and grouped in %.0f ms%n", since(start));
    } finally {
      Files.deleteIfExists(small);
      Files.deleteIfExists(large);
    }
  }

  /** Returns the median time to open a volume and read its last id. */
  private static double oneCell(Path file) {
    double[] times = new double[21];
    for (int i = 0; i < times.length; i++) {
      long start = System.nanoTime();
      Frame volume = read(file);
      int last = volume.size() - 1;
      require(volume.get(last).getLong("id") == last * SPREAD);
      times[i] = since(start);
    }
    Arrays.sort(times);
    return times[times.length / 2];
  }

  private static double since(long start) {
    return (System.nanoTime() - start) / 1e6;
  }

  private static void require(boolean right) {
    if (!right) {
      throw new IllegalStateException("Wrong answer");
    }
  }
}
