package quire.examples.bench;

import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.rank;
import static quire.dsl.Quire.rowNumber;
import static quire.dsl.Quire.when;

import java.time.Period;
import java.util.List;
import quire.dsl.Expr;
import quire.dsl.Frame;

/** Windows and functions over the sales table, for Quire and in SQL. */
final class FunctionQueries {
  private FunctionQueries() {}

  static List<BenchQuery> of(Frame sales) {
    Expr amount = col("amount");
    String byStore = " over (partition by store order by rowid";
    return List.of(
        column(sales, "lag", amount.lag().over("store"), "lag(amount)" + byStore + ")"),
        column(
            sales,
            "cumSum",
            col("qty").cumSum().over("store"),
            "if(qty is null, null, sum(qty)" + byStore + " rows unbounded preceding))"),
        column(
            sales,
            "rolling 7",
            amount.rollingMean(7, 1).over("store"),
            "avg(amount)" + byStore + " rows 6 preceding)"),
        column(
            sales,
            "rolling 100000",
            amount.rollingMean(100_000, 1),
            "avg(amount) over (order by rowid rows 99999 preceding)"),
        column(
            sales,
            "rolling 7 days",
            amount.rolling("date", Period.ofDays(7)).max().over("store"),
            "max(amount) over (partition by store order by date range interval 6 days preceding)"),
        column(
            sales,
            "rank",
            rank(desc("amount")).over("store"),
            "if(amount is null, null, rank() over (partition by store order by amount desc))"),
        counts(sales, "weekday", col("date").dt().weekday(), "isodow(date)"),
        counts(
            sales,
            "regex",
            col("item").str().extract("(\\d)$", 1),
            "regexp_extract(item, '(\\d)$', 1)"),
        counts(
            sales,
            "when",
            when(amount.gt(500)).then("high").otherwise("low"),
            "if(amount > 500, 'high', 'low')"));
  }

  private static BenchQuery column(Frame sales, String name, Expr ours, String theirs) {
    return new BenchQuery(
        name,
        () -> sales.select(rowNumber().as("i"), ours.as("v")),
        "select rowid i, " + theirs + " v from sales");
  }

  private static BenchQuery counts(Frame sales, String name, Expr ours, String theirs) {
    return new BenchQuery(
        name,
        () -> sales.groupBy(ours.as("k")).agg(count().as("n")),
        "select " + theirs + " k, count(*) n from sales group by k");
  }
}
