package quire.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.readNested;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Settings;
import quire.core.internal.data.Types;
import quire.core.internal.data.Zone;
import quire.core.internal.vector.Extent;
import quire.core.internal.vector.Nesting;
import quire.core.internal.vector.Scan;
import quire.core.internal.vector.Table;
import quire.core.internal.vector.Vector;
import quire.dsl.Frame;
import quire.io.FixedWidth;
import quire.io.Folder;
import quire.io.Formats;
import quire.io.Jdbc;
import quire.io.orc.Orc;
import quire.io.parquet.Parquet;
import quire.sql.Sql;

/** Lists and structs in files: as they are, flattened, and as text. */
class NestedFormatsTest {
  private static final String ORDERS =
      """
      {"id":1,"to":{"city":"Oslo","zip":7},"items":[{"sku":"a","n":2},null,{"sku":null,"n":null}]}
      {"id":2,"to":{"city":null,"zip":null},"items":[]}
      {"id":3,"to":null,"items":null}
      """;

  @TempDir Path folder;

  private Frame orders() throws IOException {
    return readNested(Files.writeString(folder.resolve("orders.jsonl"), ORDERS));
  }

  private static String text(Cursor table) {
    return table.schema() + " " + Samples.cells(table);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "jsonl", "json", "cbor", "parquet.gz"})
  void nullEmptyAndMissingStayApart(String extension) throws IOException {
    Path file = folder.resolve("t." + extension);
    orders().write(file);
    readNested(file).write(folder.resolve("back.jsonl"));
    assertThat(folder.resolve("back.jsonl")).hasContent(ORDERS);
    assertThat(readNested(file).schema())
        .hasToString(
            "[id:LONG, to:STRUCT<city:STRING,zip:LONG>, items:LIST<STRUCT<sku:STRING,n:LONG>>]");
    assertThat(text(read(file)))
        .isEqualTo(
            "[id:LONG, to.city:STRING, to.zip:LONG, items:STRING] [[1, 2, 3], [Oslo, null, null], [7, null, null],"
                + " [[{\"sku\":\"a\",\"n\":2},null,{\"sku\":null,\"n\":null}], [], null]]");
    assertThat(text(Sql.query("from '" + file + "'"))).isEqualTo(text(orders()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "xlsx", "h5"})
  void flatFormatsWriteJson(String extension) throws IOException {
    Path file = folder.resolve("t." + extension);
    Frame two = orders().head(2);
    two.write(file);
    assertThat(Samples.cells(read(file))).isEqualTo(Samples.cells(two));
    assertThat(read(file).column("items").get(1)).isEqualTo("[]");
  }

  @Test
  void fixedWidthAndDatabasesGetJson() throws Exception {
    orders()
        .write(
            folder.resolve("t.txt"),
            FixedWidth.format().field("id", 0, 2).field("to", 2, 40).field("items", 42, 99));
    assertThat(Files.readString(folder.resolve("t.txt"))).contains("{\"city\":\"Oslo\",\"zip\":7}");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:")) {
      Jdbc.create(orders(), db, "t");
      assertThat(Samples.cells(Jdbc.query(db, "from t"))).isEqualTo(Samples.cells(orders()));
    }
  }

  @Test
  void duckDbReadsOurParquetAndWeReadItsCopy() throws Exception {
    Path ours = folder.resolve("ours.parquet");
    Path theirs = folder.resolve("theirs.parquet");
    DataType map = DataType.map(DataType.STRING, DataType.list(DataType.INT));
    Frame table =
        orders()
            .beside(
                Frame.of(
                    Column.of(
                        "map",
                        map,
                        Arrays.asList(Map.of("k", Arrays.asList(1, null)), Map.of(), null)),
                    Column.of(
                        "twice",
                        map,
                        Collections.nCopies(
                            3, Collections.nCopies(2, Map.entry("k", List.of()))))));
    table.write(ours);
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement duck = db.createStatement()) {
      assertThat(
              Jdbc.query(db, "select map['k'][1] as k, len(twice) as n from '" + ours + "'").get(0))
          .hasToString("{k=1, n=2}");
      duck.execute("copy (from '" + ours + "') to '" + theirs + "' (parquet_version v2)");
    }
    assertThat(text(readNested(theirs))).isEqualTo(text(table));
    assertThat(read(theirs).column("map").toList())
        .isEqualTo(Arrays.asList("{\"k\":[1,null]}", "{}", null));
  }

  @Test
  void oneFieldOfAStructIsReadWithoutTheOthers() throws IOException {
    Path file = folder.resolve("t.parquet");
    orders().write(file);
    Footers.edit(
        file,
        footer ->
            footer.getRow_groups().get(0).getColumns().get(1).getMeta_data().setNum_values(99));
    Vector to = Table.of(readNested(file)).vector("to");
    assertThat(new Scan().seek(0, 3).read(Nesting.field(to, 1)).values[0]).isEqualTo(7);
    assertThatThrownBy(() -> readNested(file).column("to").get(0))
        .hasMessageContainingAll("'to", "damaged");
  }

  @Test
  void theFilesOfAFolderMeetInOneType() throws IOException {
    Path lake = Files.createDirectories(folder.resolve("lake/day=1")).getParent();
    Files.writeString(lake.resolve("day=1/a.jsonl"), "{\"l\":[],\"s\":{\"a\":null,\"b\":1}}");
    Files.writeString(
        lake.resolve("day=1/b.jsonl"),
        "{\"l\":[{\"x\":1}],\"s\":{\"a\":true,\"b\":0.5,\"c\":[2]}}");
    assertThat(text(readNested(lake)))
        .isEqualTo(
            "[l:LIST<STRUCT<x:LONG>>, s:STRUCT<a:BOOL,b:DOUBLE,c:LIST<LONG>>, day:LONG] [[[], [{\"x\":1}]],"
                + " [{\"a\":null,\"b\":1.0,\"c\":null}, {\"a\":true,\"b\":0.5,\"c\":[2]}], [1, 1]]");
    Files.writeString(lake.resolve("day=1/c.jsonl"), "{\"l\":[true]}");
    assertThatThrownBy(() -> readNested(lake)).hasMessageContaining("column 'l' is");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void partsThatTheCacheLosesAreStillReadInAnyOrder(String extension) {
    Path file = folder.resolve("t." + extension);
    Random random = new Random(1);
    Cursor table = Samples.nested(random, 300);
    Formats.write(
        table,
        file,
        extension.equals("orc")
            ? Orc.format().stripeBytes(20_000)
            : Parquet.format().rowGroupBytes(20_000));
    long budget = Settings.memoryBudget();
    Settings.memoryBudget(1024);
    try {
      Frame back = readNested(file);
      for (int round = 0; round < 5; round++) {
        int[] some = random.ints(30, 0, table.size()).toArray();
        assertThat(Samples.cells(back.gather(some))).isEqualTo(Samples.cells(table.gather(some)));
      }
    } finally {
      Settings.memoryBudget(budget);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow", "jsonl"})
  void theDeepestTypeComesBack(String extension) throws IOException {
    int depth = Types.MAX_DEPTH;
    Path json =
        Files.writeString(
            folder.resolve("deep.jsonl"),
            "{\"a\":" + "[".repeat(depth + 2) + "1" + "]".repeat(depth + 2) + "}");
    Frame deep = readNested(json);
    assertThat(deep.schema().get(0).type())
        .hasToString("LIST<".repeat(depth) + "STRING" + ">".repeat(depth));
    deep.write(folder.resolve("t." + extension));
    assertThat(text(readNested(folder.resolve("t." + extension)))).isEqualTo(text(deep));
  }

  @Test
  void objectsWithoutKeysAreStructsExceptInParquet() throws IOException {
    String line = "{\"a\":{},\"l\":[{\"b\":{}},{\"b\":null}]}";
    Frame empty = readNested(Files.writeString(folder.resolve("t.jsonl"), line));
    empty.write(folder.resolve("back.jsonl"));
    assertThat(folder.resolve("back.jsonl")).hasContent(line);
    empty.write(folder.resolve("t.parquet"));
    assertThat(text(readNested(folder.resolve("t.parquet"))))
        .isEqualTo("[a:STRING, l:LIST<STRUCT<b:STRING>>] [[{}], [[{\"b\":\"{}\"},{\"b\":null}]]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void elementsAreGroupedWithinTheBoundsOfTheirStatistics(String extension) {
    Path file = folder.resolve("t." + extension);
    List<List<Integer>> lists =
        IntStream.range(0, 900)
            .mapToObj(
                i ->
                    i < 300
                        ? Collections.<Integer>nCopies(i % 2, null)
                        : Arrays.asList(i / 100, null, -3))
            .toList();
    Frame table = Frame.of(Column.of("l", DataType.list(DataType.INT), lists));
    table.write(
        file,
        extension.equals("orc")
            ? Orc.format().stripeBytes(2000)
            : Parquet.format().rowGroupBytes(2000));
    assertThat(text(readNested(file).explode("l").groupBy("l").agg(count())))
        .isEqualTo(text(table.explode("l").groupBy("l").agg(count())));
    Zone bounds =
        Nesting.flatten(
                Table.of(Formats.read(file, Folder.format().nested())).vector(0), Extent.of(900))
            .summary();
    assertThat(new long[] {bounds.min(), bounds.max()}).containsExactly(-3, 8);
  }
}
