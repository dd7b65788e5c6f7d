package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.all;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.read;
import static quire.io.spark.Answers.assertSame;
import static quire.io.spark.Answers.assertSameInOrder;
import static quire.io.spark.Sessions.load;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Series;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.spark.Datasets;
import quire.sql.Sql;

/** Arrays, maps and structs. */
class NestedTest {
  private static final String ROWS =
      """
      select * from values
        (0, array(1, null), named_struct('a', 'x', 'b', array(array(-0.0d), array(), null)), map('k', array(map(1, 1.5bd)), 'e', array(), 'n', null),
            array(named_struct('key', 1, 'value', x'0001'), named_struct('key', 1, 'value', x''), null)),
        (1, array(), named_struct('a', null, 'b', null), map(), array()),
        (2, null, null, null, null)
        t(id, numbers, pair, entries, pairs)
      """;

  @TempDir static Path home;
  private static SparkSession spark;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    spark = Sessions.builder("local[2]", home).getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private Path saved() {
    Path out = folder.resolve("out");
    spark.sql(ROWS).write().format("quire").save("" + out);
    return out;
  }

  private static void assertHoldsTheRows(Dataset<Row> actual) {
    Dataset<Row> expected = spark.sql(ROWS);
    assertThat(actual.schema().catalogString()).isEqualTo(expected.schema().catalogString());
    assertThat(actual.sort("id").toJSON().collectAsList())
        .isEqualTo(expected.toJSON().collectAsList());
  }

  @Test
  void nullAndEmptyStayApartAndMapsStayMaps() {
    Path out = saved();
    assertHoldsTheRows(load(out));
    Frame frame = read(out);
    assertThat(frame.column("numbers").toList())
        .containsExactly(Arrays.asList(1, null), List.of(), null);
    assertThat(frame.column("pair").map(String::valueOf).toList())
        .containsExactly("{a=x, b=[[-0.0], [], null]}", "{a=null, b=null}", "null");
    assertThat(frame.schema().field("entries").type().element().fields().names())
        .containsExactly("key", "value");
    spark.sql(ROWS).write().format("quire").mode("append").save("" + out);
    assertThat(load(out).where("pair is null").count()).isEqualTo(2);
  }

  @Test
  void justTheFieldsThatAreAskedForAreRead() {
    Dataset<Row> some = load(saved()).selectExpr("pair.a", "pair is null", "pairs.key");
    assertThat(Sessions.scan(some).schema().catalogString())
        .isEqualTo("struct<pair:struct<a:string>,pairs:array<struct<key:int>>>");
    assertThat(some.collectAsList())
        .isEqualTo(
            spark.sql(ROWS).selectExpr("pair.a", "pair is null", "pairs.key").collectAsList());
  }

  @Test
  void aFunctionGetsThemWhole() {
    assertHoldsTheRows(Datasets.mapGroups(spark.sql(ROWS), List.of("numbers"), group -> group));
  }

  @Test
  void everyTypeComesBackFromInsideThem() {
    Frame all = EveryType.frame();
    DataType type = DataType.list(DataType.struct(all.schema()));
    Frame nested =
        Frame.of(
            Column.of(
                "rows",
                type,
                Series.of(8, i -> i == 7 ? null : all.slice(i * 90, i * 115).toList())));
    nested.write(folder.resolve("nested.isam"));
    load(folder.resolve("nested.isam")).write().format("quire").save("" + folder.resolve("copy"));
    assertThat(read(folder.resolve("copy")).schema()).isEqualTo(nested.schema());
    assertThat(read(folder.resolve("copy")).digest()).isEqualTo(nested.digest());
  }

  @Test
  void executorsReadAFileNestedOrFlatAsTheFrameWas() {
    for (String name : List.of("rows.parquet", "rows.jsonl")) {
      Path file = folder.resolve(name);
      Answers.collect(spark.sql(ROWS).select("id", "numbers", "pair")).write(file);
      for (Frame frame :
          List.of(read(file), Quire.readNested(file), Sql.query("from '" + file + "'"))) {
        assertThat(Sessions.scan(Datasets.of(spark, frame)).toString()).contains("files: 1");
        assertSame(frame);
      }
    }
  }

  @Test
  void plansCarryThem() {
    Frame frame = read(saved());
    Frame parts =
        frame.select(
            col("id"),
            col("pair").field("a"),
            col("numbers").list().get(0).as("first"),
            col("pairs").field("key").as("keys"),
            col("numbers").list().length().as("length"));
    assertSame(parts);
    assertThat(Sessions.scan(Datasets.of(spark, parts.select("a"))).schema().catalogString())
        .isEqualTo("struct<pair:struct<a:string>>");
    assertThatThrownBy(() -> Datasets.of(spark, frame.explode("numbers")))
        .hasMessageContaining("the step 'explode'");
    assertSameInOrder(
        frame.combine(frame).groupBy("numbers", "pair").agg(first("entries"), count()).head(5));
    assertThatThrownBy(() -> Datasets.of(spark, frame.sort("numbers")))
        .hasMessageContaining("an order of LIST<INT> values");
  }
}
