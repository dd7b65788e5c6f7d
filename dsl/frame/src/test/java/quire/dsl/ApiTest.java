package quire.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.corr;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.last;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.min;
import static quire.dsl.Quire.read;
import static quire.dsl.Quire.sum;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import quire.core.Column;
import quire.core.Cursor;
import quire.core.DataType;
import quire.core.Join;
import quire.core.Series;
import quire.io.Csv;

/** The lines that Quire has promised, as they were written. */
class ApiTest {
  private record Sale(LocalDate date, String store, String item, long qty, double amount) {}

  @TempDir Path dir;

  private Frame sales;

  @BeforeEach
  void readSales() throws IOException {
    StringBuilder text = new StringBuilder("date,store,item,qty,amount\n");
    for (int i = 0; i < 24; i++) {
      text.append(
          LocalDate.of(2024, 1, 1 + i)
              + ",s00"
              + (i % 2)
              + ","
              + List.of("tea", "jam", "oil").get(i % 3)
              + ","
              + (i + 1)
              + ","
              + 2.5 * (i + 1)
              + "\n");
    }
    sales = read(Files.writeString(dir.resolve("sales.csv"), text).toString());
  }

  @Test
  void primitives() {
    Join<String, Integer> pair = Join.of("a", 1);
    Series<Integer> squares = Series.of(10, i -> i * i);
    Series<Join<String, Integer>> other = Series.of(3, i -> pair);
    assertThat(squares.map(n -> n + 1).slice(2, 5).zip(other).get(0)).isEqualTo(Join.of(5, pair));
    assertThat(Series.combine(squares, squares).get(13)).isEqualTo(9);
  }

  @Test
  void sources() throws IOException {
    sales.write(dir.resolve("sales.isam").toString());
    Cursor cursor = read(dir.resolve("sales.isam"));
    assertThat(Frame.of(cursor).digest()).isEqualTo(sales.digest());
    String odd = Files.writeString(dir.resolve("odd.txt"), "day;zip\n01.02.2024;123\n").toString();
    assertThat(
            read(
                    odd,
                    Csv.format()
                        .delimiter(';')
                        .dateFormat("dd.MM.yyyy")
                        .type("zip", DataType.STRING))
                .get(0)
                .values()
                .toList())
        .containsExactly(LocalDate.of(2024, 2, 1), "123");
    List<Sale> list = sales.toRecords(Sale.class);
    assertThat(Frame.ofRecords(Sale.class, list).contentEquals(sales)).isTrue();
    assertThat(
            Frame.ofColumn("n", DataType.LONG, Series.of(1000, i -> (long) i))
                .get(999)
                .getLong("n"))
        .isEqualTo(999);
    assertThat(sales.explain()).contains(sales.digest());
    assertThat(sales.cache(dir).contentEquals(sales.materialize())).isTrue();
  }

  @Test
  void rowsAndColumns() {
    sales.show();
    assertThat(sales.size()).isEqualTo(24);
    assertThat(sales.column("qty").get(0)).isEqualTo(sales.get(0).getLong("qty"));
    assertThat(sales.column("qty", Long.class).map(n -> n * 2).get(1)).isEqualTo(4);
    assertThat(sales.select("date", "qty").schema().names()).containsExactly("date", "qty");
    assertThat(sales.drop("item").rename("qty", "units").schema().names())
        .containsExactly("date", "store", "units", "amount");
    assertThat(
            Stream.of(sales.head(5), sales.tail(5), sales.slice(10, 20), sales.distinct())
                .map(Frame::size))
        .containsExactly(5, 5, 10, 24);
    assertThat(sales.filter(col("qty").gt(3).and(col("store").eq("s001"))).size()).isEqualTo(11);
    assertThat(sales.filter(row -> row.getLong("qty") > 3).size()).isEqualTo(21);
    assertThat(sales.filter(col("qty").between(3, 5)).column("qty").toList())
        .containsExactly(3L, 4L, 5L);
    assertThat(sales.with(col("amount").div(col("qty")).as("price")).column("price").toList())
        .containsOnly(2.5);
    assertThat(sales.sort("store").get(1).getLong("qty")).isEqualTo(3);
    assertThat(sales.sort(asc("store"), desc("qty")).get(0).getLong("qty")).isEqualTo(23);
  }

  @Test
  void severalFrames() {
    Frame a = Frame.of(Column.ofInts("key", 1, 3));
    Frame b = Frame.of(Column.ofInts("key", 2, 3));
    assertThat(a.combine(b, a).size()).isEqualTo(6);
    assertThat(a.beside(b.rename("key", "other")).get(0)).hasToString("{key=1, other=2}");
    assertThat(
            Stream.of(
                    a.join(b, "key"),
                    a.leftJoin(b, "key"),
                    a.fullJoin(b, "key"),
                    a.semiJoin(b, "key"),
                    a.antiJoin(b, "key"),
                    a.asOfJoin(b, "key"))
                .map(Frame::size))
        .containsExactly(1, 2, 3, 1, 1, 2);
  }

  @Test
  void groups() {
    assertThat(sales.agg(sum("qty"), count()).get(0)).hasToString("{qty_sum=300, count=24}");
    assertThat(
            sales
                .groupBy("store")
                .agg(
                    mean("amount").as("avg"),
                    sum(col("qty").times(2)).as("twice"),
                    max("qty").minus(min("qty")).as("spread"),
                    corr("qty", "amount"))
                .get(0)
                .toString())
        .startsWith("{store=s000, avg=30.0, twice=288, spread=22, qty_corr=");
    assertThat(sales.groupBy("store").top(2, desc("amount")).column("qty").toList())
        .containsExactly(23L, 21L, 24L, 22L);
    assertThat(sales.groupBy("date", "store").pivot("item").agg(sum("qty")).get(1))
        .hasToString("{date=2024-01-02, store=s001, tea=null, jam=2, oil=null}");
    assertThat(sales.pivot("item").values("qty").schema().names())
        .containsExactly("date", "store", "amount", "tea", "jam", "oil");
  }

  @Test
  void time() {
    assertThat(sales.groupBy("store").resample("date", Period.ofDays(1)).agg(sum("qty")).size())
        .isEqualTo(46);
    Frame ticks = sales.select(col("date").dt().toInstant().as("at"), col("amount").as("price"));
    assertThat(
            ticks
                .resample("at", Period.ofDays(1))
                .zone(ZoneId.of("Europe/Berlin"))
                .agg(last("price"))
                .get(0))
        .hasToString("{at=2023-12-31T23:00:00Z, price_last=2.5}");
    assertThat(sales.gather(0, 3).fillGaps("date", Period.ofDays(1)).size()).isEqualTo(4);
    Frame smooth =
        sales.with(
            col("qty").rollingMean(7).over("store").as("week"),
            col("qty").fillForward().over("store"));
    assertThat(smooth.column("week").slice(11, 14).toList()).containsExactly(null, 7.0, 8.0);
  }

  @Test
  void modelInputs() {
    assertThat(sales.oneHot("item").schema().names())
        .containsExactly("date", "store", "item_jam", "item_oil", "item_tea", "qty", "amount");
    assertThat(sales.minMax("qty", "amount").get(23).toString()).endsWith("qty=1.0, amount=1.0}");
    Frame train = sales.head(17);
    Frame test = sales.tail(1);
    OneHot items = OneHot.fit(train, "item");
    assertThat(items.apply(test).get(0).getLong("item_oil")).isEqualTo(1);
    MinMax scale = MinMax.fit(train, "qty");
    assertThat(scale.invert(scale.apply(test)).get(0).getDouble("qty")).isEqualTo(24);
  }
}
