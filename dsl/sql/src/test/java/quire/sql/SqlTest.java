package quire.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static quire.dsl.Quire.col;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import quire.core.Column;
import quire.core.DataType;
import quire.dsl.Frame;

class SqlTest {
  private static final Frame SALES =
      Frame.of(Column.ofStrings("Store", "a", "b", "a"), Column.ofLongs("qty", 1, 5, 4));
  private static final Sql.Named TABLES = Sql.with("sales", SALES);

  private static List<Object> first(Frame frame) {
    return new ArrayList<>(frame.column(0).stream().toList());
  }

  private static String repeated(int count, String pattern, String separator) {
    return IntStream.range(0, count)
        .mapToObj(pattern::formatted)
        .collect(Collectors.joining(separator));
  }

  @Test
  void aMovingProductSurvivesPartsThatOverflow() {
    Frame products =
        Sql.query(
            "select product(power(2, e)) over (order by k rows between 3 preceding and current row)"
                + " from (values (1, 900), (2, 900), (3, -900), (4, -899), (5, 900), (6, 901)) t(k, e)");
    assertThat(products.column(0).toList())
        .containsExactly(0x1p900, Double.POSITIVE_INFINITY, 0x1p900, 2.0, 2.0, 4.0);
  }

  @Test
  void aRankOneAboveAnotherIsAKeyOfTheirJoin() {
    Frame pairs =
        Sql.query(
            """
            with r as (select i % 3 as k, rank() over (partition by i % 3 order by i) as place from range(30) t(i))
            select a.k from r a, r b where a.k = b.k and a.place = b.place + 1""");
    assertThat(pairs.plan()).containsPattern("Join inner on .* and .*wrapping");
    assertThat(pairs.size()).isEqualTo(27);
  }

  @Test
  void readsAFileByItsPath(@TempDir Path dir) {
    SALES.write(dir.resolve("sales.csv"));
    Frame totals =
        Sql.query(
            "select sum(sales.qty) as qty, store from '"
                + dir
                + "/sales.csv' group by all order by 2");
    assertThat(totals.schema().names()).containsExactly("qty", "Store");
    assertThat(first(totals)).containsExactly(5L, 5L);
  }

  @Test
  void parametersStayValues() {
    assertThat(first(TABLES.query("select qty from sales where qty > ? and store = ?", 3, "a")))
        .containsExactly(4L);
    assertThat(TABLES.query("from sales where store = ?", "a' or 'x' = 'x")).isEmpty();
    assertThat(first(Sql.query("select $2 - $1 + $2", 1, 5))).containsExactly(9);
    assertThat(first(Sql.query("select ? is null", (Object) null))).containsExactly(true);
    assertThatThrownBy(() -> Sql.query("select ?")).hasMessageContaining("1 parameters, but 0");
  }

  @Test
  void namesThatRepeatAreNumbered() {
    assertThat(
            TABLES
                .query("select qty, qty, count(*), qty + 1 from sales group by 1")
                .schema()
                .names())
        .containsExactly("qty", "qty_1", "count_star()", "qty + 1");
  }

  @Test
  void aResultIsLazy() {
    Frame result = TABLES.query("select qty // 0 from sales");
    assertThatThrownBy(() -> result.get(0).get(0)).hasMessageContaining("Division by zero");
  }

  @Test
  void verbsAndSqlArePlannedTogether() {
    Frame result = TABLES.query("select * from sales order by store").filter(col("qty").gt(3));
    assertThat(result.plan()).containsSubsequence("Sort", "Filter");
  }

  @Test
  void theCacheTellsParametersAndSourcesApart(@TempDir Path dir) {
    String sql = "select count(*) from sales where qty > ?";
    assertThat(first(TABLES.query(sql, 0).cache(dir))).containsExactly(3L);
    assertThat(first(TABLES.query(sql, 4).cache(dir))).containsExactly(1L);
    assertThat(first(TABLES.with("SALES", SALES.head(2)).query(sql, 0).cache(dir)))
        .containsExactly(2L);
    assertThat(TABLES.query(sql, 0).explain()).isEqualTo(TABLES.query(sql, 0).explain());
  }

  @Test
  void aCommonTableIsComputedOnce() {
    AtomicInteger calls = new AtomicInteger();
    Frame counted =
        SALES.with(
            col("qty")
                .map(
                    Long.class,
                    DataType.LONG,
                    qty -> {
                      calls.incrementAndGet();
                      return qty;
                    }));
    Frame result =
        Sql.with("sales", counted)
            .query(
                "with s as (select store, sum(qty) q from sales group by 1) select store from s where q = (select max(q) from s) order by 1");
    assertThat(first(result)).containsExactly("a", "b");
    assertThat(calls).hasValue(SALES.size());
  }

  @Test
  void anErrorShowsItsPlace() {
    assertThatThrownBy(() -> TABLES.query("select store,\n  qyt + 1\nfrom sales"))
        .hasMessage(
            """
            There is no column 'qyt'. Did you mean 'qty'?
            at line 2, column 3:
              qyt + 1
              ^""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          select qty frm sales                                | Did you mean FROM for 'frm'?
          select * from sails                                 | Did you mean 'sales'?
          select uper(store) from sales                       | Did you mean 'upper'?
          select 'open                                        | never closed
          select 1; select 2                                  | One statement
          drop table sales                                    | not a query
          select qty from sales a, sales b                    | ambiguous
          select store, sum(qty) from sales                   | 'Store' must be in GROUP BY
          select 1 from sales where sum(qty) > 1              | cannot stand in WHERE
          select qty from sales where qty > $least            | Named parameters are not supported
          select $x + 1                                       | Named parameters are not supported
          select try(qty // 0) from sales                     | TRY is not supported
          select top 1 qty from sales                         | TOP in select is not supported
          select qty from sales for update                    | not supported
          select qty into other from sales                    | not supported
          select qty from sales connect by qty = 1            | not supported
          select qty from sales group by qty with rollup      | not supported
          select qty from sales fetch first 1 rows with ties  | not supported
          select 1 from sales a, sales b where a.qty = b.qty(+) | not supported
          select sum(qty) over (rows 1 preceding exclude ties) from sales | not supported
          select * rename (qty as n) from sales               | * RENAME is not supported
          select s.* exclude (store) rename qty as n from sales s | * RENAME is not supported
          from sales using sample 10%                         | USING SAMPLE is not supported
          select qty from sales where qty > 1 using sample 2  | USING SAMPLE is not supported
          from sales tablesample 10%                          | TABLESAMPLE is not supported
          from sales where store not glob 'n*'                | GLOB is not supported
          select store glob 'n*' from sales                   | GLOB is not supported
          select make_timestamp(2024, 1, 2, 3, 4, 5.5)        | From parts, write make_date
          select interval 1 month                             | not supported
          select (select max(s.qty)) from sales s             | not supported
          """)
  void refusesByName(String sql, String message) {
    assertThatThrownBy(() -> TABLES.query(sql))
        .hasMessageContaining(message)
        .hasMessageContaining("at line 1");
  }

  @Test
  void aSubqueryOfSeveralRowsIsNoValue() {
    for (String where : List.of("", " where b.store = a.store")) {
      Frame result = TABLES.query("select (select qty from sales b" + where + ") from sales a");
      assertThatThrownBy(() -> first(result)).hasMessageContaining("more than one row");
    }
  }

  @Test
  void takesLongQueriesAndRefusesDeepOnes() {
    assertThat(TABLES.query("from sales where qty in (" + repeated(100_000, "%s", ",") + ")"))
        .hasSize(3);
    assertThat(TABLES.query("from sales where " + repeated(2000, "qty = %s", " or "))).hasSize(3);
    assertThat(first(Sql.query("select " + "abs(".repeat(95) + "1" + ")".repeat(95))))
        .containsExactly(1L);
    assertThatThrownBy(() -> Sql.query("select " + "(".repeat(5000)))
        .hasMessageContaining("at most 100 deep");
    assertThatThrownBy(() -> TABLES.query("select qty" + " + qty".repeat(5000) + " from sales"))
        .hasMessageContaining("at most 500 deep");
  }

  @Test
  void joinsManyTablesInAnyOrder() {
    String tables =
        IntStream.range(0, 60)
            .mapToObj(i -> "sales t" + i * 7 % 60)
            .collect(Collectors.joining(", "));
    String ties =
        IntStream.range(1, 60)
            .mapToObj(i -> "t%s.qty = t%s.qty".formatted(i - 1, i))
            .collect(Collectors.joining(" and "));
    assertThat(first(TABLES.query("select count(*) from " + tables + " where " + ties)))
        .containsExactly(3L);
  }

  @Test
  void listsAndStructsComeAndGoThroughJdbc() throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:quire:");
        PreparedStatement query =
            db.prepareStatement(
                "select [x * ? for x in ?], {a: ?} s, list_transform(?, (x, i) -> x || i)")) {
      query.setInt(1, 2);
      query.setArray(2, db.createArrayOf("int", new Object[] {1, null}));
      query.setObject(3, new int[] {5});
      query.setObject(4, List.of("p", "q"));
      ResultSet row = query.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat((Object[]) row.getArray(1).getArray()).containsExactly(2L, null);
      assertThat(row.getObject("s", Map.class)).isEqualTo(Map.of("a", List.of(5)));
      assertThat(row.getString(3)).isEqualTo("[p1, q2]");
      assertThat(row.getMetaData().getColumnLabel(1)).isEqualTo("[x * ? for x in ?]");
      assertThat(row.getMetaData().getColumnTypeName(2)).isEqualTo("STRUCT(a INTEGER[])");
    }
  }

  @Test
  void mistakesWithListsAreNamed() {
    Map.of(
            "select [1, 2",
            "expected ]",
            "select [1][]",
            "a value is missing",
            "select {a: 1}.b",
            "no field 'b'",
            "select 1 where unnest([1]) = 1",
            "UNNEST cannot stand in WHERE",
            "select unnest('[1]')",
            "::VARCHAR[]",
            "select 'x' ->> 'a'",
            "is not JSON",
            "select list_filter([1], true)",
            "lambda x",
            "select " + "[".repeat(5000),
            "100 deep",
            "select [1]" + "[1:]".repeat(5000),
            "At most 100")
        .forEach(
            (sql, message) ->
                assertThatThrownBy(() -> Sql.query(sql).materialize())
                    .hasMessageContaining(message));
  }
}
