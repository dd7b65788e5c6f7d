package quire.examples.bench;

import static quire.dsl.Quire.read;
import static quire.dsl.Quire.readNested;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import quire.dsl.Frame;
import quire.io.Jdbc;

/**
 * Loads JSON lines, beside DuckDB making a table in memory of them. Run it with a folder for the
 * file, and its size in MB.
 */
public final class JsonBench {
  private static final List<String> KINDS = List.of("view", "click", "add to cart", "purchase");
  private static final List<String> CITIES =
      List.of("Oslo", "Zürich", "Lisbon", "São Paulo", "York");

  private JsonBench() {}

  /** Prints the best times for flat rows and for nested ones, and checks a sum with DuckDB. */
  public static void main(String[] arguments) throws Exception {
    Path file = Path.of(arguments[0], "events.jsonl");
    long bytes = Long.parseLong(arguments[1]) << 20;
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:")) {
      Stopwatch.heading("job", "Quire", "DuckDB");
      generate(file, bytes, false);
      race("flat rows", file, db, path -> read(path));
      generate(file, bytes, true);
      race("nested rows, flattened", file, db, path -> read(path));
      race("nested rows", file, db, path -> readNested(path));
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private static void race(String job, Path file, Connection db, Function<Path, Frame> load)
      throws Exception {
    String source = "'" + file.toString().replace("'", "''") + "'";
    try (Statement duck = db.createStatement()) {
      Stopwatch.inTurns(
          job,
          Stopwatch.REPEATS,
          () -> load.apply(file).size(),
          () -> duck.execute("create or replace table t as from read_json(" + source + ")"));
    }
    long ours = load.apply(file).agg(sum("qty").as("qty")).get(0).getLong("qty");
    if (ours != Jdbc.query(db, "select sum(qty)::bigint as qty from t").get(0).getLong("qty")) {
      throw new IllegalStateException("The sums differ");
    }
  }

  private static void generate(Path file, long bytes, boolean nested) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long id = 0, written = 0; written < bytes; id++) {
        StringBuilder row = new StringBuilder("{\"id\":").append(id);
        row.append(",\"at\":\"").append(Instant.ofEpochMilli(1_700_000_000_000L + 37 * id));
        row.append("\",\"kind\":\"").append(KINDS.get(random.nextInt(KINDS.size())));
        row.append("\",\"session\":\"").append(Long.toHexString(random.nextLong()));
        row.append("\",\"qty\":").append(random.nextInt(20));
        row.append(",\"price\":").append(random.nextInt(100_000) / 100.0);
        row.append(",\"paid\":").append(random.nextBoolean());
        row.append(",\"note\":").append(random.nextInt(10) == 0 ? "\"a \\\"gift\\\"\"" : "null");
        row.append(nested ? ",\"user\":{" : ",").append("\"city\":\"");
        row.append(CITIES.get(random.nextInt(CITIES.size())));
        row.append("\",\"age\":").append(18 + random.nextInt(60));
        if (nested) {
          row.append("},\"items\":[");
          for (int item = random.nextInt(4); item > 0; item--) {
            row.append("{\"sku\":\"p").append(random.nextInt(5000)).append("\",\"n\":");
            row.append(random.nextInt(9)).append(item > 1 ? "}," : "}");
          }
          row.append(']');
        }
        out.append(row.append("}\n"));
        written += row.length();
      }
    }
  }
}
