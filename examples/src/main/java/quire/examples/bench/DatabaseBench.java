package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.sum;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

/**
 * Opens a table of daily partitions and sums one day, beside DuckDB on a folder of Parquet files
 * with the same partitions. Arguments: a folder, which is filled unless it exists, and optionally
 * the number of days. Run it twice: only then is the first round that of a fresh process.
 */
public final class DatabaseBench {
  private static final int ROWS_A_DAY = 2000;
  private static final LocalDate FIRST = LocalDate.of(2000, 1, 1);

  private DatabaseBench() {}

  /** Prints the time of each round. */
  public static void main(String[] arguments) throws SQLException {
    Path folder = Path.of(arguments[0]);
    int days = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 5000;
    String parquet = folder.resolve("parquet").toString().replace("'", "''");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duck = connection.createStatement()) {
      if (Files.notExists(folder)) {
        load(folder.resolve("db"), days);
        duck.execute(
            """
            COPY (SELECT DATE '%s' + (i // %d)::INT AS date, 's' || i * 7 %% 500 AS sym, i %% 997 AS qty FROM range(%d) t(i))
            TO '%s' (FORMAT parquet, PARTITION_BY date)"""
                .formatted(FIRST, ROWS_A_DAY, days * ROWS_A_DAY, parquet));
      }
      for (int round = 1; round <= 5; round++) {
        LocalDate day = FIRST.plusDays((long) days * round / 6);
        long start = System.nanoTime();
        long ours =
            Quire.read(folder.resolve("db/trade"))
                .filter(col("date").eq(day))
                .agg(sum("qty"))
                .get(0)
                .getLong("qty_sum");
        long middle = System.nanoTime();
        try (ResultSet result =
            duck.executeQuery(
                "SELECT sum(qty) FROM '%s/*/*.parquet' WHERE date = '%s'"
                    .formatted(parquet, day))) {
          if (!result.next() || result.getLong(1) != ours) {
            throw new IllegalStateException("The sums of " + day + " differ");
          }
        }
        double quire = (middle - start) / 1e6;
        double peer = (System.nanoTime() - middle) / 1e6;
        System.out.printf(
            "round %d: Quire %.0f ms, DuckDB %.0f ms, ratio %.2f%n",
            round, quire, peer, quire / peer);
      }
    }
  }

  private static void load(Path folder, int days) {
    int rows = Math.multiplyExact(days, ROWS_A_DAY);
    Frame trades =
        Frame.of(
            Column.of("date", DataType.DATE, Series.of(rows, i -> FIRST.plusDays(i / ROWS_A_DAY))),
            Column.of("sym", DataType.STRING, Series.of(rows, i -> "s" + i * 7L % 500)),
            Column.of("qty", DataType.LONG, Series.of(rows, i -> i % 997)));
    long start = System.nanoTime();
    Database db = Database.open(folder);
    db.createTable("trade", trades.schema(), Partitioning.byValue("date").sortedBy("sym"));
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("trade", trades);
      writer.organize();
      writer.publish();
    }
    System.out.printf("loaded %d partitions in %.1f s%n", days, (System.nanoTime() - start) / 1e9);
  }
}
