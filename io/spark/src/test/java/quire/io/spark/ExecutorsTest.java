package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.io.spark.Sessions.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Edits;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.examples.bench.TpchData;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;
import quire.io.hdfs.MiniCluster;
import quire.spark.Datasets;

/** Spark with two executors in processes of their own, on HDFS. */
class ExecutorsTest {
  @TempDir static Path folder;
  private static MiniDFSCluster cluster;
  private static SparkSession spark;
  private static String root;

  @BeforeAll
  static void start() throws IOException {
    cluster = MiniCluster.start(folder.resolve("cluster"));
    root = MiniCluster.url(cluster);
    // A worker wants a Spark home, but its executors get all their classes from the path below.
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    spark =
        Sessions.builder("local-cluster[2,1,512]", folder)
            .config("spark.executor.memory", "512m")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", "-XX:+UseSerialGC -XX:TieredStopAtLevel=1")
            .config("spark.sql.files.maxPartitionBytes", "1m")
            .config("spark.sql.adaptive.enabled", true)
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
    cluster.close();
  }

  @Test
  void aVolumeOfManyBlocksIsReadInPieces() {
    Frame sales =
        Frame.of(
            Cursor.of(
                Column.of("id", DataType.LONG, Series.of(400_000, i -> i * 1_000_003L)),
                Column.of("store", DataType.STRING, Series.of(400_000, i -> "s" + i % 3)),
                Column.of("note", DataType.STRING, Series.of(400_000, i -> "note " + i))));
    sales.write(root + "/sales.isam");
    Dataset<Row> table = load(root + "/sales.isam");
    assertThat(table.rdd().getNumPartitions()).isGreaterThan(2);
    assertThat(
            table
                .select("store")
                .map((MapFunction<Row, Long>) row -> ProcessHandle.current().pid(), Encoders.LONG())
                .distinct()
                .collectAsList())
        .isNotEmpty()
        .doesNotContain(ProcessHandle.current().pid());
    Dataset<Row> late = table.where("id > 399990000000").select("note");
    assertThat(late.collectAsList())
        .hasSize(sales.filter(Quire.col("id").gt(399_990_000_000L)).size());
    assertThat(Sessions.scanned(late)).isEqualTo(400_000 % 65_536);
    table.write().format("quire").save(root + "/copy");
    assertThat(Quire.read(root + "/copy").digest()).isEqualTo(sales.digest());
  }

  @Test
  void theQueriesOfTpchGiveQuiresAnswers() throws IOException {
    Path data = Files.createDirectory(folder.resolve("tpch"));
    TpchData.generate(data);
    Map<String, Frame> tables = new HashMap<>();
    for (String file : Sessions.names(data)) {
      String name = file.replace(".parquet", "");
      Quire.read(data.resolve(file)).write(data.resolve(name + ".isam"));
      tables.put(name, Quire.read(data.resolve(name + ".isam")));
    }
    // Some tables come from elsewhere than a volume.
    Database db = Database.open(folder.resolve("orders"));
    db.createTable("orders", tables.get("orders").schema(), Partitioning.byValue("o_orderstatus"));
    Edits.on(db).insert("orders", tables.get("orders")).commit();
    tables.put("orders", Frame.of(db.table("orders")));
    tables.put("part", Quire.read(data.resolve("part.parquet")));
    for (String name : List.of("nation.parquet", "supplier.isam")) {
      Quire.read(data.resolve(name)).write(root + "/" + name);
      tables.put(name.split("\\.", 2)[0], Quire.read(root + "/" + name));
    }
    List<Frame> queries = TpchData.frames(tables::get);
    assertThat(queries).hasSize(22);
    for (Frame query : queries) {
      Answers.assertSameInOrder(query);
      assertThat(query.dropNulls().size()).isPositive();
    }
  }

  @Test
  void aFunctionOfFramesRunsOnTheExecutors() {
    Dataset<Row> rows = spark.range(100).selectExpr("id", "id % 4 as k");
    Dataset<Row> sums =
        Datasets.mapGroups(
            rows,
            List.of("k"),
            group ->
                group
                    .groupBy("k")
                    .agg(Quire.sum("id").as("sum"))
                    .with(Quire.lit(ProcessHandle.current().pid()).as("pid")));
    sums.write().format("quire").partitionBy("k").save(root + "/sums");
    sums.write().format("quire").mode("overwrite").partitionBy("k").save(root + "/sums");
    Frame result = Quire.read(root + "/sums");
    assertThat(result.column("sum").toLongArray()).containsExactly(1200, 1225, 1250, 1275);
    assertThat(result.column("pid").toLongArray()).doesNotContain(ProcessHandle.current().pid());
    assertThat(load(root + "/sums").where("k > 1").count()).isEqualTo(2);
  }

  @Test
  void theManualsExamplesRun() throws Exception {
    Frame trades =
        Frame.of(
            Cursor.of(
                Column.of("sym", DataType.STRING, Series.of(8, i -> "s" + i % 2)),
                Column.of("date", DataType.DATE, Series.of(8, i -> LocalDate.ofEpochDay(i / 4))),
                Column.of("qty", DataType.LONG, Series.of(8, i -> (long) i))));
    trades.write(root + "/data/sales.parquet");
    trades.write(root + "/logs/2024/day-1.csv");
    Path own = folder.resolve("manual");
    Database db = Database.open(own.resolve("db"));
    db.createTable("trade", trades.schema(), Partitioning.byValue("date"));
    Edits.on(db).insert("trade", trades).commit();

    ManualPage.run(
        spark,
        code ->
            code.replaceAll("hdfs://[^/]*", root)
                .replaceAll("\"(db/trade|positions|counts)\"", "\"" + own + "/$1\""));

    assertThat(Quire.read(root + "/data/sales.isam").digest()).isEqualTo(trades.digest());
    assertThat(Quire.read(own.resolve("positions")).column("held").toLongArray())
        .containsExactly(2, 12, 4, 16);
    assertThat(Quire.read(own.resolve("counts")).column("count").toLongArray())
        .containsExactly(4, 4);
  }

  @Test
  void aTableIsReadAndEveryTypeWritten() throws IOException {
    Frame all = EveryType.frame();
    Database db = Database.open(folder.resolve("db"));
    db.createTable("t", all.schema(), Partitioning.byRange("id", 200));
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("t", all);
      writer.organize();
      writer.publish();
    }
    FileSystem files = cluster.getFileSystem();
    files.copyFromLocalFile(
        new org.apache.hadoop.fs.Path(folder.resolve("db").toUri()),
        new org.apache.hadoop.fs.Path("/db"));
    Dataset<Row> table = load(root + "/db/t");
    String out = root + "/out";
    spark.range(3).write().format("quire").save(out);
    table.where("id < 250").write().format("quire").mode("overwrite").save(out);
    table.where("id >= 250").write().format("quire").mode("append").save(out);
    assertThat(Quire.read(out).digest()).isEqualTo(all.digest());
    assertThat(
            load(out).where("wide > 1 and date < date'3000-01-01' or `a ``b``.c` = '😀'").count())
        .isEqualTo(300);
  }
}
