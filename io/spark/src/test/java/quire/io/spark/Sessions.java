package quire.io.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** Small Spark sessions on the loopback address, and ways to look at their results. */
final class Sessions {
  private Sessions() {}

  static SparkSession.Builder builder(String master, Path folder) {
    if (!"127.0.0.1".equals(System.getenv("SPARK_LOCAL_IP"))) {
      throw new IllegalStateException("Set SPARK_LOCAL_IP=127.0.0.1, as the Maven build does");
    }
    return SparkSession.builder()
        .master(master)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.master.rest.enabled", false)
        .config("spark.hadoop.fs.defaultFS", "file:///")
        .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
        .config("spark.sql.adaptive.enabled", false)
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.session.timeZone", "America/Los_Angeles")
        .config("spark.sql.datetime.java8API.enabled", true);
  }

  static Dataset<Row> load(Object path) {
    return SparkSession.active().read().format("quire").load(path.toString());
  }

  /** Returns the rows that the scan handed to a query that has run. */
  static long scanned(Dataset<?> query) {
    return scan(query).metrics().apply("numOutputRows").value();
  }

  static SparkPlan scan(Dataset<?> query) {
    return query.queryExecution().executedPlan().collectLeaves().head();
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
