package quire.io.spark;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.io.spark.Sessions.load;
import static quire.io.spark.Sessions.scanned;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.core.Field;
import quire.core.Schema;
import quire.core.Series;
import quire.core.internal.vector.Constant;
import quire.core.internal.vector.Table;
import quire.dsl.Edits;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.Quire;
import quire.io.Csv;
import quire.io.Shards;
import quire.io.Volume;
import quire.io.db.Database;
import quire.io.db.DatabaseWriter;
import quire.io.db.Partitioning;

class ReadTest {
  @TempDir static Path folder;
  private static final Frame ALL = EveryType.frame();
  private static final Volume SMALL = Volume.format().blockRows(EveryType.RUN);
  private static SparkSession spark;
  private static Path all;

  @BeforeAll
  static void start() {
    spark = Sessions.builder("local[2]", folder).getOrCreate();
    all = folder.resolve("every type%20.isam");
    ALL.write(all, SMALL);
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static Frame numbers(int from, int to) {
    return Frame.ofColumn("n", DataType.LONG, Series.of(to - from, i -> (long) from + i));
  }

  private static void assertHoldsEveryType(Dataset<Row> table) {
    assertThat(table.columns()).containsExactlyElementsOf(ALL.schema().names());
    List<Row> rows = table.collectAsList();
    for (int c = 0; c < ALL.schema().size(); c++) {
      int position = c;
      Column column = ALL.column(c);
      assertThat(rows.stream().map(row -> row.get(position)).toArray())
          .as(column.name())
          .isEqualTo(
              column.stream().map(value -> EveryType.inSpark(column.type(), value)).toArray());
    }
  }

  @Test
  void everyTypeHasQuiresValues() {
    Dataset<Row> table = load(all);
    assertHoldsEveryType(table);
    assertThat(Sessions.scan(table).supportsColumnar()).isTrue();
  }

  @Test
  void shardsAreReadInOrder() {
    Path shards = folder.resolve("shards");
    ALL.write(shards, Shards.format().rows(150).columns(4));
    assertHoldsEveryType(load("nfs://" + shards));
    assertThat(load(shards).where("id < 3 and long < 0").select("date").count()).isEqualTo(3);
  }

  @Test
  void filtersSkipBlocksAndGiveQuiresRows() {
    Dataset<Row> table = load(all);
    for (Field field : ALL.drop("id").schema()) {
      Object low = ALL.column(field.name()).get(2 * EveryType.RUN);
      Object high = ALL.column(field.name()).get(5 * EveryType.RUN);
      var column = table.col("`" + field.name().replace("`", "``") + "`");
      var type = table.schema().apply(field.name()).dataType();
      var a = lit(EveryType.inSpark(field.type(), low)).cast(type);
      var b = lit(EveryType.inSpark(field.type(), high)).cast(type);
      Expr own = Quire.col(field.name());
      assertFilter(table, column.equalTo(a), own.eq(low));
      assertFilter(table, column.lt(a).or(column.geq(b)), own.lt(low).or(own.ge(high)));
      assertFilter(table, column.gt(a).and(column.leq(b)), own.gt(low).and(own.le(high)));
      assertFilter(table, column.isin(a, b), own.eq(low).or(own.eq(high)));
    }
    assertFilter(table, table.col("int").isNull(), Quire.col("int").isNull());
    assertFilter(table, table.col("int").notEqual(0), Quire.col("int").ne(0));
  }

  private static void assertFilter(Dataset<Row> table, org.apache.spark.sql.Column test, Expr own) {
    Dataset<Row> query = table.where(test).select("id");
    long[] expected = ALL.filter(own).column("id").toLongArray();
    assertThat(query.collectAsList().stream().mapToLong(row -> row.getInt(0)).toArray())
        .as("%s", test)
        .containsExactly(expected);
    assertThat(scanned(query))
        .as("%s", test)
        .isEqualTo(
            LongStream.of(expected).map(id -> id / EveryType.RUN).distinct().count()
                * EveryType.RUN);
  }

  @Test
  void filtersThatCannotBePushedStillHold() {
    Dataset<Row> table = load(all);
    Map.of(
            "not (id < 100 and id % 2 = 0)", 650,
            "id < 100 or id + 1 = 700", 101,
            "id not in (1, null)", 0,
            "not (int <=> 0)", 600,
            "byte < int", 100,
            "time > -5", 599,
            "`a ``b``.c` collate utf8_lcase = 'z'", 99,
            "ID = 5", 1)
        .forEach(
            (test, rows) -> assertThat(table.where(test).count()).as(test).isEqualTo((long) rows));
  }

  @Test
  void columnsThatAreNotAskedForAreNotRead() throws IOException {
    Path file = folder.resolve("damaged.isam");
    numbers(0, 1000).with(Quire.col("n").times(2).as("twice")).write(file);
    byte[] bytes = Files.readAllBytes(file);
    bytes[100] ^= 1;
    Files.write(file, bytes);
    assertThat(load(file).agg(functions.sum("twice")).head().getLong(0)).isEqualTo(999_000);
    assertThatThrownBy(() -> load(file).collectAsList())
        .hasMessageContaining("column 'n' fails its checksum");
  }

  @Test
  void aVolumeIsSplitBetweenBlocks() {
    spark.conf().set("spark.sql.files.maxPartitionBytes", 1);
    try {
      assertThat(load(all).javaRDD().glom().collect())
          .hasSize(7)
          .allMatch(rows -> rows.size() == EveryType.RUN);
    } finally {
      spark.conf().unset("spark.sql.files.maxPartitionBytes");
    }
  }

  @Test
  void aFolderOrAGlobIsOneTable() throws IOException {
    Path days = folder.resolve("days");
    numbers(3, 5).write(days.resolve("b.isam"));
    numbers(0, 3).write(days.resolve("a.isam"));
    numbers(0, 0).write(days.resolve("c.isam"));
    Files.writeString(days.resolve(".tmp1.a.isam"), "half");
    Dataset<Row> table = load(days);
    assertThat(table.collectAsList())
        .extracting(row -> row.getLong(0))
        .containsExactly(0L, 1L, 2L, 3L, 4L);
    assertThat(load(days + "/b*").count()).isEqualTo(2);
    numbers(1, 4).write(days.resolve("a.isam"));
    assertThatThrownBy(table::count).hasMessageContaining("a.isam has changed since it was loaded");
    ALL.write(days.resolve("d.isam"));
    assertThatThrownBy(() -> load(days)).hasMessageContaining("d.isam has other columns");
    numbers(5, 6).write(days.resolve("late/e.isam"));
    assertThatThrownBy(() -> load(days)).hasMessageContaining("also holds [late]");
  }

  @Test
  void sparkReadsTheKeysOfAPartitionedFolder() {
    Path lake = folder.resolve("lake");
    String[] keys = {"a/b c+%41", null, "NULL", "x=y:z"};
    Frame.of(Column.ofLongs("v", 1, 2, 3, 4), Column.ofStrings("k", keys))
        .writePartitioned(lake, Csv.format(), "k");
    assertThat(spark.read().option("header", true).csv("" + lake).sort("v").collectAsList())
        .extracting(row -> row.getString(1))
        .containsExactly(keys);
  }

  @Test
  void aTableIsOneSnapshotAndItsPartitionsArePruned() throws IOException {
    Database db = Database.open(folder.resolve("db"));
    db.createTable("t", numbers(0, 0).schema(), Partitioning.byRange("n", 10));
    assertThat(load(db.folder("t")).count()).isZero();
    try (DatabaseWriter writer = db.writer()) {
      writer.insert("t", numbers(0, 25));
      writer.organize();
      writer.publish();
      Dataset<Row> first = load(db.folder("t"));
      writer.insert("t", numbers(25, 40));
      assertThat(load(db.folder("t")).count()).isEqualTo(25);
      writer.organize();
      writer.publish();
      assertThat(first.count()).isEqualTo(25);
    }
    assertThat(load(db.folder("t")).count()).isEqualTo(40);
    assertThat(
            spark
                .read()
                .format("quire")
                .option("version", 1)
                .load(db.folder("t").toString())
                .count())
        .isEqualTo(25);
    Files.delete(folder.resolve("db").resolve(db.partitions("t").get(0).getString("file")));
    assertThat(load(db.folder("t")).where("n >= 15").count()).isEqualTo(25);
    assertThatThrownBy(load(db.folder("t"))::count).hasMessageContaining("is gone");
    assertThatThrownBy(() -> load(folder.resolve("db")))
        .hasMessageContaining("one of its tables: [t]");
  }

  @Test
  void aTableIsReadWithItsEditsAndTheColumnsOfItsVersion() {
    Database db = Database.open(folder.resolve("edited"));
    db.createTable("t", numbers(0, 0).schema(), Partitioning.byRange("n", 5000).sortedBy("n"));
    Edits.on(db).insert("t", numbers(0, 9000)).commit();
    Edits.on(db)
        .delete("t", Quire.col("n").between(10, 19))
        .renameTable("t", "u")
        .renameColumn("u", "n", "m")
        .addColumn("u", "note", DataType.STRING)
        .update("u", Quire.col("m").eq(6000), Quire.lit("x").as("note"))
        .commit();
    Dataset<Row> edited = load(db.folder("u"));
    assertThat(edited.count()).isEqualTo(8990);
    assertThat(edited.where("m < 30").count()).isEqualTo(20);
    assertThat(edited.where("note = 'x'").select("m").collectAsList()).hasToString("[[6000]]");
    Dataset<Row> first =
        spark
            .read()
            .format("quire")
            .option("version", 1)
            .load(folder.resolve("edited/t").toString());
    assertThat(first.where("n < 30").count()).isEqualTo(30);
  }

  @Test
  void moreRowsThanAFrameHoldsAreCounted() throws IOException {
    int rows = 1 << 23;
    Path first = folder.resolve("huge/0.isam");
    Frame.of(new Table(Schema.of(Field.of("n", DataType.LONG)), List.of(Constant.of(1)), rows))
        .write(first);
    for (int i = 1; i <= 256; i++) {
      Files.copy(first, first.resolveSibling(i + ".isam"));
    }
    // A checked count makes an object for each row, and would take minutes.
    spark.conf().set("spark.sql.ansi.enabled", false);
    try {
      assertThat(load(first.getParent()).count())
          .isEqualTo(257L * rows)
          .isGreaterThan(Integer.MAX_VALUE);
    } finally {
      spark.conf().unset("spark.sql.ansi.enabled");
    }
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertThatThrownBy(() -> load(folder.resolve("gone"))).hasMessageContaining("There is no file");
    Path csv =
        Files.writeString(Files.createDirectory(folder.resolve("text")).resolve("a.csv"), "n\n1\n");
    assertThatThrownBy(() -> load(csv)).hasMessageContaining("is not a Quire volume");
    assertThatThrownBy(() -> load(csv.getParent())).hasMessageContaining("no volumes");
    assertThatThrownBy(() -> spark.read().format("quire").load())
        .hasMessageContaining("takes one path");
    assertThatThrownBy(() -> spark.read().format("quire").option("version", 1).load("" + all))
        .hasMessageContaining("has no versions");
    assertThatThrownBy(
            () -> spark.read().format("quire").schema("id string").load("" + all).count())
        .hasMessageContaining("is INT, not STRING");
  }
}
