package quire.examples.bench;

import static quire.dsl.Quire.col;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import quire.dsl.Frame;

/**
 * Four of the questions in two other orders, which should take about the same time. "Facts" starts
 * from the largest table and gives the conditions last to first; "tuned" filters each table before
 * it is joined, and joins the most selective first.
 */
final class TpchRewordings {
  private static final LocalDate DAY = LocalDate.of(1995, 3, 15);

  private final Function<String, Frame> tables;

  TpchRewordings(Function<String, Frame> tables) {
    this.tables = tables;
  }

  /** Returns what builds each answer, under the name of its question and then of its order. */
  Map<String, Supplier<Frame>> all() {
    return Map.of(
        "q03 facts",
        () -> TpchQueries.largestUnshipped(q03Facts()),
        "q03 tuned",
        () -> TpchQueries.largestUnshipped(q03Tuned()),
        "q05 facts",
        () -> TpchQueries.revenueByNation(q05Facts()),
        "q05 tuned",
        () -> TpchQueries.revenueByNation(q05Tuned()),
        "q08 facts",
        () -> TpchQueries.marketShare(q08Facts()),
        "q08 tuned",
        () -> TpchQueries.marketShare(q08Tuned()),
        "q09 facts",
        () -> TpchQueries.profit(q09Facts()),
        "q09 tuned",
        () -> TpchQueries.profit(q09Tuned()));
  }

  private Frame q03Facts() {
    return table("lineitem")
        .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
        .join(table("customer"), List.of("o_custkey"), List.of("c_custkey"))
        .filter(col("l_shipdate").gt(DAY))
        .filter(col("o_orderdate").lt(DAY))
        .filter(col("c_mktsegment").eq("BUILDING"));
  }

  private Frame q03Tuned() {
    Frame customers = table("customer").filter(col("c_mktsegment").eq("BUILDING"));
    Frame orders =
        table("orders")
            .filter(col("o_orderdate").lt(DAY))
            .join(customers, List.of("o_custkey"), List.of("c_custkey"));
    return table("lineitem")
        .filter(col("l_shipdate").gt(DAY))
        .join(orders, List.of("l_orderkey"), List.of("o_orderkey"));
  }

  private Frame q05Facts() {
    return table("lineitem")
        .join(table("supplier"), List.of("l_suppkey"), List.of("s_suppkey"))
        .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
        .join(table("region"), List.of("n_regionkey"), List.of("r_regionkey"))
        .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
        .join(
            table("customer"),
            List.of("o_custkey", "s_nationkey"),
            List.of("c_custkey", "c_nationkey"))
        .filter(TpchQueries.during("o_orderdate", 1994, 1, 12))
        .filter(col("r_name").eq("ASIA"));
  }

  private Frame q05Tuned() {
    Frame customers =
        table("customer").join(nationsOf("ASIA"), List.of("c_nationkey"), List.of("n_nationkey"));
    Frame orders =
        table("orders")
            .filter(TpchQueries.during("o_orderdate", 1994, 1, 12))
            .join(customers, List.of("o_custkey"), List.of("c_custkey"));
    return table("lineitem")
        .join(orders, List.of("l_orderkey"), List.of("o_orderkey"))
        .join(
            table("supplier"),
            List.of("l_suppkey", "c_nationkey"),
            List.of("s_suppkey", "s_nationkey"));
  }

  private Frame q08Facts() {
    return table("lineitem")
        .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
        .join(table("customer"), List.of("o_custkey"), List.of("c_custkey"))
        .join(table("nation"), List.of("c_nationkey"), List.of("n_nationkey"))
        .join(table("region"), List.of("n_regionkey"), List.of("r_regionkey"))
        .join(table("supplier"), List.of("l_suppkey"), List.of("s_suppkey"))
        .join(
            table("nation").rename("n_name", "nation"),
            List.of("s_nationkey"),
            List.of("n_nationkey"))
        .join(table("part"), List.of("l_partkey"), List.of("p_partkey"))
        .filter(col("p_type").eq("ECONOMY ANODIZED STEEL"))
        .filter(TpchQueries.during("o_orderdate", 1995, 1, 24))
        .filter(col("r_name").eq("AMERICA"));
  }

  private Frame q08Tuned() {
    Frame parts = table("part").filter(col("p_type").eq("ECONOMY ANODIZED STEEL"));
    Frame lines = table("lineitem").join(parts, List.of("l_partkey"), List.of("p_partkey"));
    return table("orders")
        .filter(TpchQueries.during("o_orderdate", 1995, 1, 24))
        .join(lines, List.of("o_orderkey"), List.of("l_orderkey"))
        .join(
            table("customer")
                .join(nationsOf("AMERICA"), List.of("c_nationkey"), List.of("n_nationkey")),
            List.of("o_custkey"),
            List.of("c_custkey"))
        .join(table("supplier"), List.of("l_suppkey"), List.of("s_suppkey"))
        .join(
            table("nation").rename("n_name", "nation"),
            List.of("s_nationkey"),
            List.of("n_nationkey"));
  }

  private Frame q09Facts() {
    return table("lineitem")
        .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
        .join(
            table("partsupp"),
            List.of("l_partkey", "l_suppkey"),
            List.of("ps_partkey", "ps_suppkey"))
        .join(table("supplier"), List.of("l_suppkey"), List.of("s_suppkey"))
        .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
        .join(table("part"), List.of("l_partkey"), List.of("p_partkey"))
        .filter(col("p_name").str().contains("green"));
  }

  private Frame q09Tuned() {
    Frame offers =
        table("partsupp")
            .join(
                table("part").filter(col("p_name").str().contains("green")),
                List.of("ps_partkey"),
                List.of("p_partkey"))
            .join(
                table("supplier")
                    .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey")),
                List.of("ps_suppkey"),
                List.of("s_suppkey"));
    return table("orders")
        .join(
            table("lineitem")
                .join(
                    offers, List.of("l_partkey", "l_suppkey"), List.of("ps_partkey", "ps_suppkey")),
            List.of("o_orderkey"),
            List.of("l_orderkey"));
  }

  private Frame nationsOf(String region) {
    return table("nation")
        .join(
            table("region").filter(col("r_name").eq(region)),
            List.of("n_regionkey"),
            List.of("r_regionkey"));
  }

  private Frame table(String name) {
    return tables.apply(name);
  }
}
