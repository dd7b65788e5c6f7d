package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.read;
import static quire.io.spark.Sessions.load;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.ColumnStat;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Edits;
import quire.dsl.Frame;
import quire.io.Csv;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.db.Database;
import quire.io.db.Partitioning;
import quire.spark.Datasets;

/** Folders in Hive's layout, and what a scan tells Spark's planner. */
class PartitionsTest {
  @TempDir static Path home;
  private static SparkSession spark;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    spark =
        Sessions.builder("local[2]", home)
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private Path out() {
    return folder.resolve("out");
  }

  private static DataFrameWriter<Row> writer(int from, int to, String mode) {
    return spark
        .range(from, to, 1, 2)
        .selectExpr("id", "cast(id % 3 as int) as k")
        .write()
        .format("quire")
        .mode(mode)
        .partitionBy("K");
  }

  private long[] ids() {
    return read(out()).column("id").toLongArray();
  }

  @Test
  void keysKeepTheirTypesAndTheirText() throws IOException {
    Frame rows =
        Frame.of(
            Column.ofStrings("k", "a/b c+%41", null, "NULL", "x=y:z", "", "02134"),
            Column.of("day", DataType.DATE, Series.of(6, i -> LocalDate.of(2024, 1, 1 + i % 2))),
            Column.ofLongs("id", 0, 1, 2, 3, 4, 5));
    Datasets.of(spark, rows).write().format("quire").partitionBy("day", "k").save("" + out());
    assertThat(Sessions.names(out())).containsExactly("day=2024-01-01", "day=2024-01-02");
    assertThat(Sessions.names(folder)).containsExactly("out");
    Answers.assertEqual(read(out()).sort("id"), rows);
    Answers.assertEqual(Answers.collect(load(out())).sort("id"), rows);
    assertThat(Sessions.scan(load(out()).where("k = 'NULL' or k is null")).toString())
        .contains("volumes: 2");
    assertThat(load(out() + "/*=2024-01-02").count()).isEqualTo(3);
  }

  @Test
  void eachModeDoesWhatItSays() throws IOException {
    writer(0, 0, "error").save("" + out());
    assertThat(load(out()).columns()).containsExactly("id", "k");
    writer(0, 9, "append").save("" + out());
    assertThat(ids()).containsExactly(0, 3, 6, 1, 4, 7, 2, 5, 8);
    writer(20, 30, "ignore").save("" + out());
    assertThatThrownBy(() -> writer(20, 30, "error").save("" + out()))
        .hasMessageContaining("overwrite or append");
    writer(10, 11, "overwrite").option("partitionOverwriteMode", "dynamic").save("" + out());
    assertThat(ids()).containsExactly(0, 3, 6, 10, 2, 5, 8);
    assertThatThrownBy(
            () ->
                load(out())
                    .write()
                    .format("quire")
                    .mode("append")
                    .partitionBy("id")
                    .save("" + out()))
        .hasMessageContaining("is partitioned by [k]");
    assertThatThrownBy(
            () ->
                load(out())
                    .selectExpr("k", "1 div (id - 8) as id")
                    .write()
                    .format("quire")
                    .mode("overwrite")
                    .partitionBy("k")
                    .save("" + out()))
        .hasStackTraceContaining("DIVIDE_BY_ZERO");
    load(out())
        .where("k = 2")
        .write()
        .format("quire")
        .mode("overwrite")
        .partitionBy("k")
        .save("" + out());
    assertThat(ids()).containsExactly(2, 5, 8);
    assertThat(Sessions.names(out())).containsExactly("k=2");
  }

  @Test
  void aFolderThatQuireWroteIsReadAndAppendedTo() {
    Frame.of(Column.ofLongs("id", 7, 8), Column.ofLongs("k", 1, 5))
        .writePartitioned(out(), Volume.format(), "k");
    writer(0, 2, "append").save("" + out());
    Answers.assertEqual(Answers.collect(load(out())), read(out()));
    assertThat(read(out()).column("k").toLongArray()).containsExactly(0, 1, 1, 5);
  }

  @Test
  void whatIsNotAPartitionedFolderOfVolumesIsLeftAlone() throws IOException {
    Frame one = Frame.of(Column.ofLongs("id", 7), Column.ofLongs("k", 1));
    one.write(folder.resolve("plain/mine.isam"));
    one.write(folder.resolve("shards"), Shards.format());
    one.writePartitioned(folder.resolve("text"), Csv.format(), "k");
    for (String name : Sessions.names(folder)) {
      assertThatThrownBy(() -> writer(0, 3, "overwrite").save("" + folder.resolve(name)))
          .hasMessageContaining("not a partitioned folder of volumes");
      assertThat(read(folder.resolve(name)).digest()).isEqualTo(one.digest());
    }
  }

  @Test
  void groupsAndJoinsOnTheKeysNeedNoShuffle() {
    writer(0, 30, "error").save("" + out());
    Database db = Database.open(folder.resolve("db"));
    db.createTable("t", read(out()).schema(), Partitioning.byValue("k"));
    Edits.on(db).insert("t", read(out())).commit();
    Dataset<Row> counts = load(out()).join(load(db.folder("t")), "k").groupBy("k").count();
    assertThat(counts.queryExecution().executedPlan().toString()).doesNotContain("Exchange");
    assertThat(counts.collectAsList())
        .extracting(Object::toString)
        .containsExactlyInAnyOrder("[0,100]", "[1,100]", "[2,100]");
  }

  @Test
  void statisticsAreThoseOfTheFilesThatAreLeft() {
    writer(0, 30, "error").save("" + out());
    spark.conf().set("spark.sql.cbo.enabled", true);
    try {
      LogicalPlan scan =
          load(out()).where("k > 0").queryExecution().optimizedPlan().collectLeaves().head();
      assertThat(scan.stats().rowCount().get().intValue()).isEqualTo(20);
      ColumnStat id = (ColumnStat) scan.stats().attributeStats().apply(scan.output().head());
      assertThat(List.of(id.min().get(), id.max().get())).containsExactly(1L, 29L);
      ColumnStat key = (ColumnStat) scan.stats().attributeStats().apply(scan.output().last());
      assertThat(key.distinctCount().get().intValue()).isEqualTo(2);
    } finally {
      spark.conf().unset("spark.sql.cbo.enabled");
    }
  }
}
