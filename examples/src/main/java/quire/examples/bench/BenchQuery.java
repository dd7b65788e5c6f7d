package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.corr;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.median;
import static quire.dsl.Quire.min;
import static quire.dsl.Quire.std;
import static quire.dsl.Quire.sum;

import java.time.Period;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import quire.dsl.Expr;
import quire.dsl.Frame;

/**
 * One question, for Quire and in SQL. g1 to g10 are db-benchmark's ten questions.
 *
 * @param chain builds Quire's answer anew
 */
record BenchQuery(String name, Supplier<Frame> chain, String sql) {
  /** Returns the fourteen queries that the headline figure is the geometric mean of. */
  static List<BenchQuery> core(Frame groups, Frame lookup, Frame sales) {
    Expr r = corr("v1", "v2");
    return List.of(
        new BenchQuery(
            "g1",
            () -> groups.groupBy("id1").agg(sum("v1").as("v1")),
            "select id1, sum(v1) v1 from groups group by id1"),
        new BenchQuery(
            "g2",
            () -> groups.groupBy("id1", "id2").agg(sum("v1").as("v1")),
            "select id1, id2, sum(v1) v1 from groups group by id1, id2"),
        new BenchQuery(
            "g3",
            () -> groups.groupBy("id3").agg(sum("v1").as("v1"), mean("v3").as("v3")),
            "select id3, sum(v1) v1, avg(v3) v3 from groups group by id3"),
        new BenchQuery(
            "g4",
            () ->
                groups
                    .groupBy("id4")
                    .agg(mean("v1").as("v1"), mean("v2").as("v2"), mean("v3").as("v3")),
            "select id4, avg(v1) v1, avg(v2) v2, avg(v3) v3 from groups group by id4"),
        new BenchQuery(
            "g5",
            () ->
                groups
                    .groupBy("id6")
                    .agg(sum("v1").as("v1"), sum("v2").as("v2"), sum("v3").as("v3")),
            "select id6, sum(v1) v1, sum(v2) v2, sum(v3) v3 from groups group by id6"),
        new BenchQuery(
            "g6",
            () -> groups.groupBy("id4", "id5").agg(median("v3").as("median"), std("v3").as("sd")),
            "select id4, id5, quantile_cont(v3, 0.5) median, stddev(v3) sd from groups group by id4, id5"),
        new BenchQuery(
            "g7",
            () -> groups.groupBy("id3").agg(max("v1").minus(min("v2")).as("spread")),
            "select id3, max(v1) - min(v2) spread from groups group by id3"),
        new BenchQuery(
            "g8",
            () -> groups.groupBy("id6").top(2, desc("v3")).select("id6", "v3"),
            "select id6, unnest(max(v3, 2)) v3 from groups group by id6"),
        new BenchQuery(
            "g9",
            () -> groups.groupBy("id2", "id4").agg(r.times(r).as("r2")),
            "select id2, id4, pow(corr(v1, v2), 2) r2 from groups group by id2, id4"),
        new BenchQuery(
            "g10",
            () ->
                groups
                    .groupBy("id1", "id2", "id3", "id4", "id5", "id6")
                    .agg(sum("v3").as("v3"), count().as("n")),
            "select id1, id2, id3, id4, id5, id6, sum(v3) v3, count(*) n from groups group by all"),
        new BenchQuery(
            "filter",
            () ->
                groups
                    .filter(col("v1").gt(3).and(col("v3").lt(50)))
                    .groupBy("id4")
                    .agg(sum(col("v3").times(col("v2"))).as("total")),
            "select id4, sum(v3 * v2) total from groups where v1 > 3 and v3 < 50 group by id4"),
        new BenchQuery(
            "join",
            () -> groups.join(lookup, "id6").groupBy("id4").agg(sum("weight").as("weight")),
            "select id4, sum(weight) weight from groups join lookup using (id6) group by id4"),
        new BenchQuery(
            "sort",
            () -> groups.select("id6", "v3").sort("v3"),
            "select id6, v3 from groups order by v3"),
        new BenchQuery(
            "pivot",
            () -> sales.groupBy("date", "store").pivot("item").agg(sum("qty")),
            "pivot sales on item using sum(qty) group by date, store"));
  }

  /**
   * Returns a join that no array serves: its keys are scattered over all longs, and its built side
   * has a fifth of the rows.
   */
  static BenchQuery sparseJoin(Frame facts, Frame keyed) {
    return new BenchQuery(
        "sparse join",
        () -> facts.join(keyed, "code").groupBy("id4").agg(sum("weight").as("weight")),
        "select id4, sum(weight) weight from facts join keyed using (code) group by id4");
  }

  /** Returns the steps that prepare a forecast. Quire writes their results to a volume. */
  static List<BenchQuery> forecast(Frame sales) {
    String items =
        IntStream.rangeClosed(1, 50)
            .mapToObj(i -> "(item = 'item%02d')::tinyint item_item%02d".formatted(i, i))
            .collect(Collectors.joining(", "));
    return List.of(
        new BenchQuery(
            "resample",
            () ->
                sales.groupBy("store").resample("date", Period.ofDays(1)).agg(sum("qty").as("qty")),
            """
            with daily as (select store, date, sum(qty) qty from sales group by all),
            days as (select store, unnest(generate_series(min(date), max(date), interval 1 day))::date date
                     from daily group by store)
            select store, date, qty from days left join daily using (store, date)"""),
        new BenchQuery(
            "one-hot",
            () -> sales.select("item").oneHot("item"),
            "select " + items + " from sales"),
        new BenchQuery(
            "scale",
            () -> sales.select("qty", "amount").minMax("qty", "amount"),
            """
            select (qty - a) / (b - a) qty, (amount - c) / (d - c) amount
            from sales, (select min(qty) a, max(qty) b, min(amount) c, max(amount) d from sales)"""));
  }
}
