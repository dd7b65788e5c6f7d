package quire.examples.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import quire.core.Cursor;
import quire.io.Csv;
import quire.io.Formats;

/**
 * Reads and writes the CSV file that its argument names, beside DuckDB, and checks that both see
 * the same rows. The first round is in a fresh JVM.
 */
public final class CsvBench {
  private static final int ROUNDS = 3;

  private CsvBench() {}

  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 1) {
      System.err.println("Usage: CsvBench FILE.csv");
      System.exit(2);
    }
    Path ours = Files.createTempFile("quire", ".csv");
    Path theirs = Files.createTempFile("duckdb", ".csv");
    try {
      for (int round = 1; round <= ROUNDS; round++) {
        compare(round, Path.of(args[0]), ours, theirs);
      }
    } finally {
      Files.delete(ours);
      Files.delete(theirs);
    }
  }

  private static void compare(int round, Path file, Path ours, Path theirs)
      throws IOException, SQLException {
    long start = System.nanoTime();
    Cursor table = Formats.read(file);
    long read = System.nanoTime() - start;
    // Not through Formats, which would also force the file to disk, as DuckDB does not.
    Csv.format().writeFile(table, ours);
    long written = System.nanoTime() - start - read;

    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      report(
          round, "read", read, time(sql, "CREATE TABLE t AS FROM read_csv(" + quoted(file) + ")"));
      report(round, "write", written, time(sql, "COPY t TO " + quoted(theirs)));
      if (round == 1
          && !checksum(sql, "t").equals(checksum(sql, "read_csv(" + quoted(ours) + ")"))) {
        throw new IllegalStateException("Quire and DuckDB read different rows");
      }
    }
  }

  private static String checksum(Statement sql, String table) throws SQLException {
    try (ResultSet sums = sql.executeQuery("SELECT count(*), sum(hash(r)) FROM " + table + " r")) {
      sums.next();
      return sums.getString(1) + " " + sums.getString(2);
    }
  }

  private static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  private static long time(Statement sql, String command) throws SQLException {
    long start = System.nanoTime();
    sql.execute(command);
    return System.nanoTime() - start;
  }

  private static void report(int round, String task, long quire, long duck) {
    System.out.printf(
        Locale.ROOT,
        "round %d  %-5s  Quire %5d ms  DuckDB %5d ms  ratio %.2f%n",
        round,
        task,
        quire / 1_000_000,
        duck / 1_000_000,
        (double) quire / duck);
  }
}
