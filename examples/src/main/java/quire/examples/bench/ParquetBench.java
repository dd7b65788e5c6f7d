package quire.examples.bench;

import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import quire.dsl.Frame;
import quire.io.Jdbc;

/**
 * Turns {@code groups.csv} into Snappy Parquet and then queries that, beside DuckDB. Run it with
 * {@code -Xmx512m}, the CSV file, and a folder for the output.
 */
public final class ParquetBench {
  private ParquetBench() {}

  /** Prints the best of four times, checks the values with DuckDB, and deletes the files. */
  public static void main(String[] arguments) throws Exception {
    Path csv = Path.of(arguments[0]);
    Path ours = Path.of(arguments[1], "quire.parquet");
    Path theirs = Path.of(arguments[1], "duckdb.parquet");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement duck = db.createStatement()) {
      Stopwatch.heading("job", "Quire", "DuckDB");
      Stopwatch.inTurns(
          "CSV to Parquet",
          Stopwatch.REPEATS,
          () -> read(csv).write(ours),
          () ->
              duck.execute(
                  "copy (from "
                      + literal(csv)
                      + ") to "
                      + literal(theirs)
                      + " (compression snappy)"));
      System.out.printf("bytes: Quire %d, DuckDB %d%n", Files.size(ours), Files.size(theirs));
      try (Duck peer = new Duck(Path.of(arguments[1]))) {
        peer.attach("groups", theirs, false);
        BenchQuery g1 =
            new BenchQuery(
                "g1 from Parquet",
                () -> read(theirs).groupBy("id1").agg(sum("v1").as("v1")),
                "select id1, sum(v1) v1 from groups group by id1");
        Race.run(peer, List.of(g1), Frame::materialize);
      }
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

  private static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }
}
