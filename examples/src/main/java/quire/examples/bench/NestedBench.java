package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.collect;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.element;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.readNested;
import static quire.dsl.Quire.sum;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import quire.dsl.Frame;

/**
 * Explodes lists and groups their elements, beside DuckDB: from a volume against its table in
 * memory, and from the same Parquet file. The arguments are a folder for the files, and perhaps the
 * number of elements in each column.
 */
public final class NestedBench {
  private static final int MEAN_LENGTH = 5;

  private NestedBench() {}

  /** Prints the best times, having checked each answer against DuckDB's, and deletes the files. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    long elements = arguments.length > 1 ? Long.parseLong(arguments[1]) : 10_000_000;
    Path parquet = folder.resolve("orders.parquet");
    Path volume = folder.resolve("orders.isam");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = db.createStatement();
        Duck duck = new Duck(folder)) {
      sql.execute(
          """
          copy (select id, (hash(id) %% 100)::int store,
                  [(hash(id, i) %% 1000)::bigint for i in places] codes,
                  ['tag' || hash(i, id) %% 1000 for i in places] tags,
                  [{sku: (hash(id, i, 1) %% 50000)::bigint, qty: (1 + i)::int, note: 'n' || i} for i in places] items
                from (select id, range((hash(id, 7) %% %d)::bigint) places from range(%d) t(id))) to '%s'
          """
              .formatted(
                  2 * MEAN_LENGTH + 1,
                  elements / MEAN_LENGTH,
                  parquet.toString().replace("'", "''")));
      duck.attach("orders", parquet, true);
      duck.attach("file", parquet, false);
      readNested(parquet).write(volume);
      Frame orders = read(volume);
      Stopwatch.heading("query", "Quire", "DuckDB");
      Race.run(
          duck,
          Stream.of(
                  exploding("", () -> orders, "orders"),
                  exploding(", Parquet", () -> readNested(parquet), "file"),
                  others(orders))
              .flatMap(List::stream)
              .toList(),
          Frame::materialize);
    } finally {
      Files.deleteIfExists(parquet);
      Files.deleteIfExists(volume);
    }
  }

  private static List<BenchQuery> exploding(String suffix, Supplier<Frame> orders, String table) {
    return List.of(
        new BenchQuery(
            "explode numbers" + suffix,
            () -> orders.get().explode("codes").groupBy("codes").agg(count()),
            "select codes, count(*) count from (select unnest(codes) codes from "
                + table
                + ") group by codes"),
        new BenchQuery(
            "explode text" + suffix,
            () -> orders.get().explode("tags").groupBy("tags").agg(sum("store").as("total")),
            "select tags, sum(store) total from (select store, unnest(tags) tags from "
                + table
                + ") group by tags"),
        new BenchQuery(
            "explode structs" + suffix,
            () ->
                orders
                    .get()
                    .explode("items")
                    .unnest("items")
                    .groupBy("sku")
                    .agg(sum("qty").as("qty")),
            "select item.sku, sum(item.qty) qty from (select unnest(items) item from "
                + table
                + ") group by all"),
        new BenchQuery(
            "filter, explode" + suffix,
            () ->
                orders
                    .get()
                    .filter(col("store").lt(50))
                    .explode("codes")
                    .groupBy("store")
                    .agg(sum("codes").as("total")),
            "select store, sum(code) total from (select store, unnest(codes) code from "
                + table
                + " where store < 50) group by store"));
  }

  private static List<BenchQuery> others(Frame orders) {
    return List.of(
        new BenchQuery(
            "sum of each list",
            () -> orders.groupBy("store").agg(sum(col("codes").list().sum()).as("total")),
            "select store, sum(list_sum(codes)) total from orders group by store"),
        new BenchQuery(
            "contains",
            () -> orders.filter(col("tags").list().contains("tag7")).agg(count()),
            "select count(*) count from orders where list_contains(tags, 'tag7')"),
        new BenchQuery(
            "filter each list",
            () ->
                orders.agg(
                    sum(col("codes").list().filter(element().gt(500)).list().length()).as("n")),
            "select sum(len(list_filter(codes, lambda x: x > 500))) n from orders"),
        new BenchQuery(
            "collect",
            () ->
                orders
                    .groupBy(col("id").mod(100_000).as("k"))
                    .agg(collect("store").list().max().as("most")),
            "select id % 100000 k, list_max(list(store)) most from orders group by k"));
  }
}
