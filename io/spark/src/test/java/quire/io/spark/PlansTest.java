package quire.io.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.all;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.coalesce;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.corr;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.last;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.min;
import static quire.dsl.Quire.quantile;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.std;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.variance;
import static quire.dsl.Quire.when;
import static quire.io.spark.Answers.assertSame;
import static quire.io.spark.Answers.assertSameInOrder;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.DataType;
import quire.core.QuireException;
import quire.core.Series;
import quire.dsl.Edits;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.Folder;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.db.Database;
import quire.io.db.Partitioning;
import quire.io.parquet.Parquet;
import quire.spark.Datasets;
import quire.sql.Sql;

/** Frames as Datasets. Spark's settings are the ones that differ most from Quire's meaning. */
class PlansTest {
  @TempDir static Path folder;
  private static SparkSession spark;
  private static Frame edges;
  private static Frame sales;
  private static Frame stores;

  @BeforeAll
  static void start() {
    spark =
        Sessions.builder("local[2]", folder)
            .config("spark.sql.ansi.enabled", false)
            .config("spark.sql.codegen.fallback", false)
            .config("spark.sql.datetime.java8API.enabled", false)
            .config("spark.sql.files.openCostInBytes", 0)
            .config("spark.sql.autoBroadcastJoinThreshold", -1)
            .getOrCreate();
    // Each edge of one type meets each edge of the others.
    Frame once = EveryType.frame().filter(col("id").mod(EveryType.RUN).eq(0));
    edges = stored("edges", once.crossJoin(once));
    sales =
        stored(
            "sales",
            Frame.of(
                Column.of("id", DataType.LONG, Series.of(200, i -> (long) i)),
                Column.of(
                    "store", DataType.INT, Series.of(200, i -> i % 11 == 0 ? null : i * 7 % 9)),
                Column.of(
                    "item",
                    DataType.STRING,
                    Series.of(200, i -> i % 13 == 0 ? null : "item " + i * 5 % 4)),
                Column.of(
                    "qty", DataType.LONG, Series.of(200, i -> i % 7 == 0 ? null : i * 31L % 6 - 1)),
                Column.of(
                    "price",
                    DataType.decimal(9, 2),
                    Series.of(200, i -> BigDecimal.valueOf(i * 137 % 1000, 2)))));
    stores =
        stored(
            "stores",
            Frame.of(
                Column.of("store", DataType.LONG, Arrays.asList(5L, 1L, null, 1L, 20L, 3L)),
                Column.ofStrings("item", "item 1", "item 2", "item 1", null, "item 3", "item 0")));
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static Frame stored(String name, Frame rows) {
    Path file = folder.resolve(name + ".isam");
    rows.write(file, Volume.format().blockRows(16));
    return read(file);
  }

  private static Frame select(Frame rows, List<Expr> values) {
    return rows.sort("id")
        .select(
            IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i).as(i + " " + values.get(i)))
                .toArray(Expr[]::new));
  }

  private static Frame sql(String query) {
    return Sql.with("sales", sales).with("stores", stores).query(query);
  }

  @Test
  void everyTypeIsSortedGroupedAndJoinedAsQuireDoes() {
    assertSameInOrder(edges.sort(desc("double"), asc("float_right")));
    assertSameInOrder(edges.sort(desc("a `b`.c"), desc("binary_right")).head(20));
    assertSameInOrder(
        edges
            .sort(desc("id"))
            .groupBy("double", "bool_right")
            .agg(
                count(),
                min("wide"),
                max("a `b`.c"),
                max("float_right").isNaN(),
                min("time"),
                countDistinct("float_right")));
    assertSame(
        edges
            .select("id", "double")
            .join(edges.select("float", "instant_ns"), List.of("double"), List.of("float")));
  }

  @Test
  void numbersAreComparedExactly() {
    List<Expr> tests = new ArrayList<>();
    List<String> numbers = List.of("int", "long", "float", "double", "narrow", "wide");
    for (String name : numbers) {
      numbers.forEach(other -> tests.add(col(name).lt(col(other + "_right"))));
      tests.addAll(
          List.of(
              col(name).eq(0.1),
              col(name).ge(1.5),
              col(name).ne(0),
              col(name).le(Long.MAX_VALUE - 1),
              col(name).in(0, 1, 1.5, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)));
    }
    tests.addAll(
        List.of(
            col("date").lt(col("datetime_right")),
            col("datetime").eq(LocalDate.of(1970, 1, 1)),
            col("a `b`.c").gt("\uFFFD"),
            col("a `b`.c").in("", "é"),
            col("int").in(0.5).not()));
    assertSameInOrder(select(edges, tests));
  }

  @Test
  void arithmeticHasQuiresTypesAndValues() {
    List<Expr> values = new ArrayList<>();
    for (String pair :
        List.of(
            "int int",
            "byte narrow",
            "narrow medium",
            "float double",
            "long double",
            "narrow float",
            "medium int")) {
      Expr a = col(pair.split(" ")[0]);
      Expr b = col(pair.split(" ")[1] + "_right");
      Expr divisor = when(b.ne(0)).then(b).otherwise(null);
      values.addAll(
          List.of(
              a.plus(b), a.minus(b), a.times(b), a.div(b), a.mod(divisor), a.floorDiv(divisor)));
    }
    values.addAll(
        List.of(
            col("narrow").times(100),
            col("wide").div(3),
            col("medium").times(col("medium_right").times(5))));

    assertSameInOrder(select(edges, values));
  }

  @Test
  void otherFunctionsAreQuiresOwn() {
    Expr text = col("a `b`.c");
    assertSameInOrder(
        select(
            edges,
            List.of(
                text.str().upper(),
                text.str().length(),
                text.str().contains("é"),
                text.str().startsWith(""),
                text.str().matches("\\p{L}"),
                text.str().substring(-1, 5),
                col("date").dt().year(),
                col("date").dt().weekday(),
                col("instant_ns").dt().zone(ZoneId.of("Asia/Tokyo")).hour(),
                col("datetime").dt().truncate(Period.ofMonths(1)),
                col("date").dt().format("yyyy/MM"),
                col("double").sqrt(),
                col("double").fillNaN(7),
                col("narrow").round(1),
                col("double").cast(DataType.STRING),
                col("long").tryCast(DataType.INT),
                col("int").cast(DataType.DOUBLE),
                col("narrow").fillNull(0.5),
                coalesce(col("float"), col("long_right")),
                when(col("bool")).then(col("int")).otherwise(col("narrow_right")),
                col("bool").and(col("bool_right")),
                col("bool").or(col("bool_right")).not(),
                lit(1).plus(2))));
  }

  @Test
  void overflowAndDivisionByZeroAreErrors() {
    Map.of(
            edges.select(col("long").plus(col("int_right"))), "LONG overflow in long + int_right",
            edges.select(col("int").mod(col("byte_right"))), "Division by zero",
            edges.select(col("wide").times(col("wide_right"))), "overflow",
            edges.select(col("long").cast(DataType.INT)), "'long'",
            edges.filter(col("long").gt(0)).agg(sum("long")), "sum(long)",
            edges.filter(col("wide").gt(0)).agg(sum("wide")), "verflow")
        .forEach(
            (frame, message) ->
                assertThatThrownBy(() -> Answers.onSpark(frame)).hasStackTraceContaining(message));
  }

  @Test
  void whatMayFailSeesNoMoreRowsThanAsWritten() {
    Frame nonZero = Frame.of(Column.ofLongs("qty", 1, 2, 3));
    Expr share = lit(12).floorDiv(col("qty"));
    assertSame(sales.join(nonZero, "qty").filter(share.gt(4)));
    assertSame(sales.semiJoin(nonZero, "qty").with(share.as("store")).join(stores, "store"));
    assertSame(sales.filter(col("qty").abs().gt(0)).filter(share.gt(4)));
  }

  @Test
  void sumsAreExact() {
    Frame hard =
        stored(
            "hard",
            Frame.of(
                Column.of(
                    "real",
                    DataType.DOUBLE,
                    Series.of(90, i -> new double[] {1e16, 1, -1e16}[i % 3])),
                Column.of(
                    "whole",
                    DataType.LONG,
                    Series.of(90, i -> i < 45 ? Long.MAX_VALUE : 1 - Long.MAX_VALUE))));
    assertSame(hard.agg(sum("real"), sum("whole"), mean("real"), mean("whole")));
    assertSame(
        edges
            .groupBy("id")
            .agg(
                sum("double"),
                mean("float"),
                sum("bool"),
                sum("int"),
                mean("int"),
                sum("narrow"),
                mean("narrow"),
                mean("medium"),
                median("double")));
    assertSame(
        sales
            .filter(col("id").lt(0))
            .agg(
                count(),
                sum("qty"),
                mean("price"),
                mean(col("qty").div(2)).as("half"),
                first("item")));
  }

  @Test
  void statisticsAgreeToTheirLastDigits() {
    List<Expr> all =
        List.of(
            std("price"),
            variance("qty"),
            corr("qty", "price"),
            corr("qty", "store"),
            median("price"),
            quantile("qty", 0.3));
    assertSame(
        sales
            .groupBy("store", "item")
            .agg(
                IntStream.range(0, all.size())
                    .mapToObj(i -> all.get(i).plus(0.123456789).round(7).as("s" + i))
                    .toArray(Expr[]::new)));
  }

  @Test
  void theOrderOfRowsDecidesLimitsTiesAndFirstValues() {
    assertSameInOrder(sales.filter(col("qty").gt(1)).head(30));
    assertSameInOrder(sales.sort(desc("qty")).sort("item").head(70).filter(col("id").gt(20)));
    assertSameInOrder(sales.leftJoin(stores, "store").head(40));
    assertSameInOrder(
        sales
            .join(stores, "store")
            .groupBy("item_right", "qty")
            .agg(first("item"), last("price"), count())
            .sort("qty"));
    assertSameInOrder(sales.sort(desc("item"), asc("qty")).distinct("store"));
    assertSameInOrder(
        sales
            .select("item")
            .head(3)
            .combineFilling(stores.sort(desc("item")), sales.valueCounts("store")));
  }

  @Test
  void joinsMatchNoNull() {
    assertSame(sales.antiJoin(stores, "store", "item"));
    assertSame(sales.fullJoin(stores.with(lit(1).as("one")), "store"));
    Frame totals = sales.groupBy("store").agg(sum("qty").as("qty"));
    assertSame(totals.join(totals, "store").crossJoin(totals.head(2).select(col("qty").as("q"))));
  }

  @Test
  void aggregatesAreRepeatedOverTheirGroups() {
    assertSame(
        edges.select(
            col("id"),
            col("id_right"),
            Quire.rowNumber().over("double").as("n"),
            count().over("float")));
    assertSame(
        sales.with(
            sum("qty").over("store").as("total"),
            countDistinct("item").over("store").as("items"),
            max(col("qty").minus(min("qty").over("item"))).as("most")));
    assertSame(
        sales
            .groupBy("item")
            .agg(
                sum(col("qty").minus(min("qty"))).as("above"),
                sum("qty").plus(count()).as("both")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select item, sum(qty) / 7 as a, avg(price) as b from sales where item like '%1' or qty % 2 = 0 group by all having count(*) > 1",
        "select id from sales where qty > (select avg(qty) from sales) and store not in (select store from stores where store > 1)",
        "select id, store in (select store from stores) as known, (select max(item) from stores s where s.store = sales.store) as most from sales",
        "select id, s.item from sales left join stores s on s.store is not distinct from sales.store and s.item < sales.item",
        "select store from sales except select store from stores",
        "select store from sales except all select store from stores",
        "select id from sales order by item desc limit 5 offset 60",
        "select row_number() over () as n from (select sum(qty) from sales)",
        "select item, store, count(*) as n from sales group by rollup (item, store)",
        "select * from (values (1, date '2024-01-31' + interval 1 month), (2, null)) t(id, day) join sales using (id)"
      })
  void sqlRunsToo(String query) {
    assertSame(sql(query));
  }

  @Test
  void sparksOwnOperatorsRunAndFiltersReachTheScan() {
    Dataset<Row> rows =
        Datasets.of(
            spark,
            sales.join(stores, "store").filter(col("id").lt(10)).groupBy("item").agg(sum("price")));
    assertThat(rows.queryExecution().executedPlan().toString())
        .contains("HashAggregate", "SortMergeJoin", "id < 10")
        .doesNotContain("quire#row", "quire_");
    rows.collectAsList();
    assertThat(Sessions.scanned(rows)).isEqualTo(16);
    Dataset<Row> first = Datasets.of(spark, sales.with(col("qty").plus(1)).head(3));
    assertThat(first.collectAsList()).extracting(row -> row.getLong(0)).containsExactly(0L, 1L, 2L);
    assertThat(Sessions.scanned(first)).isEqualTo(3);
  }

  @Test
  void filesOfAnyFormatAreReadOnTheExecutors() throws IOException {
    Path lake = folder.resolve("lake a%20b");
    sales.writePartitioned(lake, Parquet.format(), "item");
    Frame some = read(lake).filter(col("item").gt("item 1"));
    assertSameInOrder(some.head(60));
    assertThat(Datasets.of(spark, some).queryExecution().executedPlan().toString())
        .contains("files: 2");

    Path texts = Files.createDirectory(folder.resolve("texts"));
    Files.writeString(texts.resolve("a.csv"), "zip;n\n02134;1.250\n");
    Files.writeString(texts.resolve("b.csv"), "zip;n;more\n12345;2,5;x\n");
    assertSame(read(texts));
    assertSame(read(texts + "/*.csv", Folder.format().fileColumn("file")));
    assertSame(Sql.query("select * from '" + texts.resolve("a.csv") + "'"));
    assertSame(
        Sql.query("select * from read_csv('" + texts.resolve("b.csv") + "', all_varchar = true)"));

    sales.write(folder.resolve("shards"), Shards.format().rows(70).columns(2));
    assertSameInOrder(read(folder.resolve("shards")).head(80));

    Frame before = read(texts.resolve("a.csv"));
    Files.writeString(texts.resolve("a.csv"), "zip,n\n02134,22.5\n");
    assertThatThrownBy(() -> Datasets.of(spark, before)).hasMessageContaining("a.csv has changed");
  }

  @Test
  void aTableIsTheVersionAndThePartitionsThatWereRead() {
    Database db = Database.open(folder.resolve("db"));
    db.createTable("t", sales.schema(), Partitioning.byValue("store"));
    Edits.on(db).insert("t", sales).commit();
    Frame first = read(db.folder("t"));
    Edits.on(db).delete("t", col("qty").eq(0)).commit();
    assertSameInOrder(first.head(150));
    assertSame(Frame.of(db.table("t", 2, 5)).groupBy("store").agg(count()));
  }

  @Test
  void anythingElseIsRefusedByName() {
    Expr doubled = col("qty").div(2);
    Frame deep = sales;
    for (int i = 0; i < 120; i++) {
      doubled = doubled.plus(i < 30 ? doubled : lit(1));
      deep = deep.filter(col("id").gt(i));
    }
    Map.of(
            sales.shuffle(1),
            "the step 'shuffle'",
            sales.groupBy("store").pivot("item").agg(sum("qty")),
            "the step '",
            sales.filter(row -> true),
            "the step 'filter'",
            sales.with(col("qty").cumSum()),
            "the window function 'cumulative'",
            sales.agg(Quire.mode("qty")),
            "the aggregate 'mode'",
            sales.with(col("item").map(String.class, DataType.STRING, String::trim)),
            "the function 'map'",
            sales.asOfJoin(sales, "id"),
            "a join of the kind AS_OF",
            sales.with(doubled),
            "more than 10000 parts",
            deep,
            "more than 100 steps",
            Frame.ofColumn("n", DataType.INT, Series.of(1_000_001, i -> i)),
            "is in memory")
        .forEach(
            (frame, message) ->
                assertThatThrownBy(() -> Datasets.of(spark, frame))
                    .isInstanceOf(QuireException.class)
                    .hasMessageContaining(message));
  }

  @Test
  void aFunctionGetsEachGroupInOrder() {
    Dataset<Row> rows = Datasets.of(spark, sales);
    Frame running =
        Answers.collect(
            Datasets.mapGroups(
                rows, List.of("store"), store -> store.with(col("qty").cumSum().as("sum"))));
    Answers.assertEqual(
        running.sort("id"), sales.with(col("qty").cumSum().over("store").as("sum")));
    Frame counts =
        Answers.collect(
            Datasets.mapGroups(
                Datasets.of(spark, edges), List.of("double"), group -> group.agg(count())));
    assertThat(counts.column(0).toLongArray()).containsExactlyInAnyOrder(7, 7, 14, 7, 7, 7);
  }

  @Test
  void aFunctionGetsEachPartitionWithEveryType() {
    Dataset<Row> same =
        Datasets.mapPartitions(
            Datasets.mapPartitions(Datasets.of(spark, edges), rows -> rows), Frame::materialize);
    Answers.assertEqual(Answers.collect(same), edges);
    assertThat(same.select("id").where("id = 100").count()).isEqualTo(7);
    assertThat(Datasets.mapPartitions(spark.range(0, 2, 1, 5), rows -> rows.agg(count())).count())
        .isEqualTo(2);
  }

  @Test
  void columnsThatDependOnTheRowsAreDeclared() {
    Dataset<Row> rows = Datasets.of(spark, sales.dropNulls().head(9));
    Function<Frame, Frame> pivot = store -> store.groupBy("store").pivot("item").agg(max("qty"));
    assertThatThrownBy(Datasets.mapGroups(rows, List.of("store"), pivot)::collectAsList)
        .hasStackTraceContaining("give all of them as a Schema");
    Frame expected =
        sales.dropNulls().head(9).groupBy("store").pivot("item").agg(max("qty")).sort("store");
    Answers.assertEqual(
        Answers.collect(Datasets.mapGroups(rows, List.of("store"), expected.schema(), pivot))
            .sort("store"),
        expected);
    assertThatThrownBy(() -> Datasets.mapGroups(rows, List.of("stor"), pivot))
        .hasMessageContaining("'store'");
    assertThatThrownBy(() -> Datasets.mapPartitions(rows, all -> all.select("gone")))
        .hasMessageContaining("frame with no rows");
  }
}
