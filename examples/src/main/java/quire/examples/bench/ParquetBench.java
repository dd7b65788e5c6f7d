package quire.examples.bench;

import static java.util.Objects.requireNonNull;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import quire.io.Jdbc;

/**
 * Turns {@code groups.csv} into Snappy Parquet and then queries that, beside DuckDB. Run it with
 * {@code -Xmx512m}, the CSV file, and a folder for the output.
 */
public final class ParquetBench {
  private static final int REPEATS = 4;

  @FunctionalInterface
  private interface Job {
    void run() throws SQLException;
  }

  private ParquetBench() {}

  /** Prints the best of four times, checks the values with DuckDB, and deletes the files. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Path csv = Path.of(arguments[0]);
    Path ours = Path.of(arguments[1], "quire.parquet");
    Path theirs = Path.of(arguments[1], "duckdb.parquet");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement duck = db.createStatement()) {
      compare(
          "CSV to Parquet",
          () -> read(csv).write(ours),
          () ->
              duck.execute(
                  "copy (from "
                      + literal(csv)
                      + ") to "
                      + literal(theirs)
                      + " (compression snappy)"));
      System.out.printf("bytes: Quire %d, DuckDB %d%n", Files.size(ours), Files.size(theirs));
      compare(
          "sum of v1 by id1 from Parquet",
          () -> requireNonNull(read(ours).groupBy("id1").agg(sum("v1")).materialize()),
          () ->
              duck.execute(
                  "create or replace temp table r as select id1, sum(v1) from "
                      + literal(theirs)
                      + " group by id1"));
      String summary = "select count(*), sum(hash(t)) from %s t";
      if (!Jdbc.query(db, summary.formatted(literal(ours)))
          .get(0)
          .equals(Jdbc.query(db, summary.formatted(literal(theirs))).get(0))) {
        throw new IllegalStateException("The two files differ");
      }
    } finally {
      Files.deleteIfExists(ours);
      Files.deleteIfExists(theirs);
    }
  }

  private static void compare(String name, Job quire, Job duck) throws SQLException {
    double ours = Double.MAX_VALUE;
    double theirs = Double.MAX_VALUE;
    for (int i = 0; i < REPEATS; i++) {
      ours = Math.min(ours, time(quire));
      theirs = Math.min(theirs, time(duck));
    }
    System.out.printf(
        "%s: Quire %.0f ms, DuckDB %.0f ms, ratio %.2f%n", name, ours, theirs, ours / theirs);
  }

  private static double time(Job job) throws SQLException {
    long start = System.nanoTime();
    job.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }
}
