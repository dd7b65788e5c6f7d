package quire.testing.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.collect;
import static quire.dsl.Quire.element;
import static quire.dsl.Quire.first;
import static quire.dsl.Quire.list;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.read;
import static quire.testing.QuireTesting.assertThatFrame;
import static quire.testing.QuireTesting.generate;
import static quire.testing.QuireTesting.literal;
import static quire.testing.QuireTesting.table;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.DataType;
import quire.dsl.Edits;
import quire.dsl.Expr;
import quire.dsl.Frame;
import quire.dsl.OneHot;
import quire.dsl.Quire;
import quire.io.db.Database;
import quire.io.db.Partitioning;

class NestedVerbsTest {
  private static final Frame ORDERS =
      table(
          """
          id | tags:LIST<STRING> | items:LIST<STRUCT<id:LONG,price:DOUBLE>>
          1  | ["b","a",null]    | [{"id":7,"price":2.5},{"id":8,"price":1.0}]
          2  | []                | null
          3  | ["a"]             | [{"id":7}]
          """);
  private static final Frame ODD =
      generate(
              "k:INT | xs:LIST<LIST<FLOAT>> | s:STRUCT<\"a\tb\":STRING,at:LIST<INSTANT(ns)>,raw:BINARY>")
          .nulls(0.1)
          .edges(0.4)
          .rows(300);

  @TempDir Path folder;

  @Test
  void aRowForEachLine() {
    assertThatFrame(ORDERS.drop("tags").explodeOuter("items").unnest("items"))
        .isEqualTo(
            table(
                """
                id | items.id | price
                1  | 7        | 2.5
                1  | 8        | 1.0
                2  | null     | null
                3  | 7        | null
                """));
    assertThatThrownBy(() -> ORDERS.explode("tags", "items").size())
        .hasMessageContaining("in row 0 'tags' has 3 elements and 'items' has 2");
    assertThatThrownBy(() -> ORDERS.explode("id")).hasMessageContaining("a LIST is needed");
    assertThatThrownBy(() -> ORDERS.unnest("items")).hasMessageContaining("explode");
    assertThatThrownBy(() -> ORDERS.select(col("items").field("prize")))
        .hasMessageContaining("price");
  }

  @Test
  void jsonTextServesAsAList() throws IOException {
    ORDERS.write(folder.resolve("orders.csv"));
    Frame text = read(folder.resolve("orders.csv"));
    assertThat(text.schema().field("items").type()).isEqualTo(DataType.STRING);
    UnaryOperator<Frame> query =
        orders ->
            orders
                .with(
                    col("tags").list().sort().list().join("/"),
                    col("items").field("price").list().sum())
                .explode("items")
                .with(col("items").field("id"));
    assertThatFrame(query.apply(text)).isEqualTo(query.apply(ORDERS));
    assertThat(table("m\n{\"a\": 1, \"b\": 2.5}").explode("m").unnest("m").column("value").toList())
        .containsExactly(1.0, 2.5);
    assertThatThrownBy(() -> table("t\na,b").explode("t"))
        .hasMessageContainingAll("a,b", "str().split");
    assertThat(table("t\na,,b").select(col("t").str().split(",")).get(0).getList("t"))
        .containsExactly("a", "", "b");
  }

  @Test
  void anExpressionForEachElementReadsItsRow() {
    Expr prices = col("items").field("price");
    assertThat(
            ORDERS
                .select(prices.list().map(element().times(col("id")).minus(mean("id"))))
                .column(0)
                .toList())
        .containsExactly(List.of(0.5, -1.0), null, Collections.singletonList(null));
    assertThatThrownBy(() -> ORDERS.select(prices.list().map(mean(element()))))
        .hasMessageContaining("explode");
    assertThatThrownBy(() -> ORDERS.select(element())).hasMessageContaining("list().map");
    assertThatThrownBy(
            () -> ORDERS.select(list(Long.MAX_VALUE, col("id")).list().sum()).column(0).get(0))
        .hasMessageContaining("overflows LONG");
  }

  @Test
  void oneHotGivesAColumnForEachElement() {
    OneHot encoder = OneHot.fromFrame(OneHot.fit(ORDERS, "tags").toFrame());
    Frame encoded = encoder.apply(ORDERS.select("tags"));
    assertThatFrame(encoded).isEqualTo(table("tags_a:BYTE | tags_b:BYTE\n1 | 1\n0 | 0\n1 | 0"));
    assertThat(encoder.invert(encoded).column(0).toList())
        .containsExactly(List.of("a", "b"), List.of(), List.of("a"));
    assertThatThrownBy(() -> encoder.apply(ORDERS.select(list("z").as("tags"))).materialize())
        .hasMessageContaining("'z'");
  }

  @Test
  void typesWidenPartByPart() {
    Frame both =
        table("s:STRUCT<a:LIST<INT>>\n{\"a\":[1]}")
            .combine(table("s:STRUCT<b:BOOL,a:LIST<DOUBLE>>\n{\"a\":[0.5],\"b\":true}"));
    assertThatFrame(both)
        .isEqualTo(table("s:STRUCT<a:LIST<DOUBLE>,b:BOOL>\n{\"a\":[1]}\n{\"a\":[0.5],\"b\":true}"));
    assertThatThrownBy(() -> both.with(col("s").cast(DataType.parse("struct<b:bool>"))))
        .hasMessageContaining("lacks");
    assertThat(
            ORDERS
                .update(col("tags").eq(List.of()), lit(List.of("none")).as("tags"))
                .get(1)
                .getList("tags"))
        .containsExactly("none");
    assertThat(
            ORDERS
                .explode("tags")
                .dropNulls("tags")
                .pivot("tags")
                .agg(collect("id"))
                .get(0)
                .getList("a"))
        .containsExactly(1L, 3L);
    assertThat(ORDERS.groupBy("id").agg(first("items")).describe().column("nulls").toList())
        .containsExactly(0L, 1L);
  }

  @Test
  void oddValuesSurviveLiteralsTextAndTheCache() {
    assertThat(table(literal(ODD)).digest()).isEqualTo(ODD.digest());
    assertThat(
            ODD.with(col("s").cast(DataType.STRING).cast(ODD.schema().field("s").type())).digest())
        .isEqualTo(ODD.digest());
    assertThat(ODD.sort("xs", "s").cache(folder).digest()).isEqualTo(ODD.sort("xs", "s").digest());
    assertThatFrame(ODD.shuffle(1)).ignoringRowOrder().isEqualTo(ODD);
    assertThatThrownBy(
            () -> assertThatFrame(ORDERS).isEqualTo(ORDERS.with(col("tags").list().reverse())))
        .hasMessageContaining("expected [null,\"a\",\"b\"]");
  }

  @Test
  void aDatabaseStoresAndEditsThem() {
    Frame rows = ODD.with(Quire.rowNumber().as("k"));
    Database db = Database.open(folder);
    db.createTable("t", rows.schema(), Partitioning.byRange("k", 100));
    Edits.on(db).insert("t", rows).commit();
    Expr sorted = col("xs").list().sort();
    Edits.on(db)
        .delete("t", col("xs").list().length().eq(0))
        .update("t", col("k").lt(150), sorted)
        .addColumn("t", "more", DataType.list(DataType.DATE))
        .commit();
    assertThatFrame(Database.open(folder).table("t"))
        .ignoringRowOrder()
        .isEqualTo(
            rows.filter(col("xs").list().length().fillNull(1).gt(0))
                .update(col("k").lt(150), sorted)
                .with(lit(null, DataType.list(DataType.DATE)).as("more")));
    assertThatThrownBy(() -> db.createTable("u", rows.schema(), Partitioning.byValue("xs")))
        .hasMessageContaining("other than LIST");
  }

  @Test
  void aLengthHasANameOfItsOwn() {
    Frame tags =
        Frame.of(Column.of("tags", DataType.list(DataType.STRING), List.of(List.of("a", "b"))));
    assertThatFrame(tags.select(col("tags").list().length(), col("tags").list().get(0)))
        .hasValues("tags_length", 2)
        .hasValues("tags", "a");
  }
}
