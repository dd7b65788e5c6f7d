package quire.examples.bench;

import static quire.dsl.Quire.asc;
import static quire.dsl.Quire.col;
import static quire.dsl.Quire.count;
import static quire.dsl.Quire.countDistinct;
import static quire.dsl.Quire.desc;
import static quire.dsl.Quire.lit;
import static quire.dsl.Quire.max;
import static quire.dsl.Quire.mean;
import static quire.dsl.Quire.min;
import static quire.dsl.Quire.sum;
import static quire.dsl.Quire.when;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import quire.dsl.Expr;
import quire.dsl.Frame;

/**
 * The 22 questions of TPC-H, as an analyst would write them: the tables are joined in the order of
 * the FROM clause (one that shares no key with those before it waits until it does), and then
 * filtered. A subquery is a frame that is joined. Nothing is pruned or moved by hand.
 */
final class TpchQueries {
  private final Function<String, Frame> tables;

  TpchQueries(Function<String, Frame> tables) {
    this.tables = tables;
  }

  /** Returns what builds each answer, from q01 to q22. */
  List<Supplier<Frame>> all() {
    return List.of(
        this::q01, this::q02, this::q03, this::q04, this::q05, this::q06, this::q07, this::q08,
        this::q09, this::q10, this::q11, this::q12, this::q13, this::q14, this::q15, this::q16,
        this::q17, this::q18, this::q19, this::q20, this::q21, this::q22);
  }

  private Frame q01() {
    return table("lineitem")
        .filter(col("l_shipdate").le(LocalDate.of(1998, 9, 2)))
        .groupBy("l_returnflag", "l_linestatus")
        .agg(
            sum("l_quantity").as("sum_qty"),
            sum("l_extendedprice").as("sum_base_price"),
            sum(discounted()).as("sum_disc_price"),
            sum(discounted().times(lit(1).plus(col("l_tax")))).as("sum_charge"),
            mean("l_quantity").as("avg_qty"),
            mean("l_extendedprice").as("avg_price"),
            mean("l_discount").as("avg_disc"),
            count().as("count_order"))
        .sort("l_returnflag", "l_linestatus");
  }

  private Frame q02() {
    Frame cheapest =
        table("partsupp")
            .join(table("supplier"), List.of("ps_suppkey"), List.of("s_suppkey"))
            .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
            .join(table("region"), List.of("n_regionkey"), List.of("r_regionkey"))
            .filter(col("r_name").eq("EUROPE"))
            .groupBy("ps_partkey")
            .agg(min("ps_supplycost").as("least_cost"));
    return table("part")
        .join(table("partsupp"), List.of("p_partkey"), List.of("ps_partkey"))
        .join(table("supplier"), List.of("ps_suppkey"), List.of("s_suppkey"))
        .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
        .join(table("region"), List.of("n_regionkey"), List.of("r_regionkey"))
        .join(cheapest, List.of("p_partkey"), List.of("ps_partkey"))
        .filter(
            col("p_size")
                .eq(15)
                .and(col("p_type").str().endsWith("BRASS"))
                .and(col("r_name").eq("EUROPE"))
                .and(col("ps_supplycost").eq(col("least_cost"))))
        .select(
            "s_acctbal",
            "s_name",
            "n_name",
            "p_partkey",
            "p_mfgr",
            "s_address",
            "s_phone",
            "s_comment")
        .sort(desc("s_acctbal"), asc("n_name"), asc("s_name"), asc("p_partkey"))
        .head(100);
  }

  private Frame q03() {
    LocalDate day = LocalDate.of(1995, 3, 15);
    return largestUnshipped(
        table("customer")
            .join(table("orders"), List.of("c_custkey"), List.of("o_custkey"))
            .join(table("lineitem"), List.of("o_orderkey"), List.of("l_orderkey"))
            .filter(
                col("c_mktsegment")
                    .eq("BUILDING")
                    .and(col("o_orderdate").lt(day))
                    .and(col("l_shipdate").gt(day)))
            .rename("o_orderkey", "l_orderkey"));
  }

  static Frame largestUnshipped(Frame lines) {
    return lines
        .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
        .agg(sum(discounted()).as("revenue"))
        .select("l_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .sort(desc("revenue"), asc("o_orderdate"))
        .head(10);
  }

  private Frame q04() {
    Frame late = table("lineitem").filter(col("l_commitdate").lt(col("l_receiptdate")));
    return table("orders")
        .semiJoin(late, List.of("o_orderkey"), List.of("l_orderkey"))
        .filter(during("o_orderdate", 1993, 7, 3))
        .groupBy("o_orderpriority")
        .agg(count().as("order_count"))
        .sort("o_orderpriority");
  }

  private Frame q05() {
    return revenueByNation(
        table("customer")
            .join(table("orders"), List.of("c_custkey"), List.of("o_custkey"))
            .join(table("lineitem"), List.of("o_orderkey"), List.of("l_orderkey"))
            .join(
                table("supplier"),
                List.of("l_suppkey", "c_nationkey"),
                List.of("s_suppkey", "s_nationkey"))
            .join(table("nation"), List.of("c_nationkey"), List.of("n_nationkey"))
            .join(table("region"), List.of("n_regionkey"), List.of("r_regionkey"))
            .filter(col("r_name").eq("ASIA").and(during("o_orderdate", 1994, 1, 12))));
  }

  static Frame revenueByNation(Frame lines) {
    return lines.groupBy("n_name").agg(sum(discounted()).as("revenue")).sort(desc("revenue"));
  }

  private Frame q06() {
    return table("lineitem")
        .filter(
            during("l_shipdate", 1994, 1, 12)
                .and(col("l_discount").between(new BigDecimal("0.05"), new BigDecimal("0.07")))
                .and(col("l_quantity").lt(24)))
        .agg(sum(col("l_extendedprice").times(col("l_discount"))).as("revenue"));
  }

  private Frame q07() {
    Expr exported = col("supp_nation").eq("FRANCE").and(col("cust_nation").eq("GERMANY"));
    Expr imported = col("supp_nation").eq("GERMANY").and(col("cust_nation").eq("FRANCE"));
    return table("supplier")
        .join(table("lineitem"), List.of("s_suppkey"), List.of("l_suppkey"))
        .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
        .join(table("customer"), List.of("o_custkey"), List.of("c_custkey"))
        .join(
            table("nation").rename("n_name", "supp_nation"),
            List.of("s_nationkey"),
            List.of("n_nationkey"))
        .join(
            table("nation").rename("n_name", "cust_nation"),
            List.of("c_nationkey"),
            List.of("n_nationkey"))
        .filter(exported.or(imported).and(during("l_shipdate", 1995, 1, 24)))
        .with(col("l_shipdate").dt().year().as("l_year"), discounted().as("volume"))
        .groupBy("supp_nation", "cust_nation", "l_year")
        .agg(sum("volume").as("revenue"))
        .sort("supp_nation", "cust_nation", "l_year");
  }

  private Frame q08() {
    return marketShare(
        table("part")
            .join(table("lineitem"), List.of("p_partkey"), List.of("l_partkey"))
            .join(table("supplier"), List.of("l_suppkey"), List.of("s_suppkey"))
            .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
            .join(table("customer"), List.of("o_custkey"), List.of("c_custkey"))
            .join(table("nation"), List.of("c_nationkey"), List.of("n_nationkey"))
            .join(
                table("nation").rename("n_name", "nation"),
                List.of("s_nationkey"),
                List.of("n_nationkey"))
            .join(table("region"), List.of("n_regionkey"), List.of("r_regionkey"))
            .filter(
                col("r_name")
                    .eq("AMERICA")
                    .and(during("o_orderdate", 1995, 1, 24))
                    .and(col("p_type").eq("ECONOMY ANODIZED STEEL"))));
  }

  static Frame marketShare(Frame lines) {
    Expr brazilian = when(col("nation").eq("BRAZIL")).then(col("volume")).otherwise(0);
    return lines
        .with(col("o_orderdate").dt().year().as("o_year"), discounted().as("volume"))
        .groupBy("o_year")
        .agg(sum(brazilian).div(sum("volume")).as("mkt_share"))
        .sort("o_year");
  }

  private Frame q09() {
    return profit(
        table("part")
            .join(table("lineitem"), List.of("p_partkey"), List.of("l_partkey"))
            .join(table("supplier"), List.of("l_suppkey"), List.of("s_suppkey"))
            .join(
                table("partsupp"),
                List.of("l_suppkey", "p_partkey"),
                List.of("ps_suppkey", "ps_partkey"))
            .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
            .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
            .filter(col("p_name").str().contains("green")));
  }

  static Frame profit(Frame lines) {
    return lines
        .with(
            col("n_name").as("nation"),
            col("o_orderdate").dt().year().as("o_year"),
            discounted().minus(col("ps_supplycost").times(col("l_quantity"))).as("amount"))
        .groupBy("nation", "o_year")
        .agg(sum("amount").as("sum_profit"))
        .sort(asc("nation"), desc("o_year"));
  }

  private Frame q10() {
    return table("customer")
        .join(table("orders"), List.of("c_custkey"), List.of("o_custkey"))
        .join(table("lineitem"), List.of("o_orderkey"), List.of("l_orderkey"))
        .join(table("nation"), List.of("c_nationkey"), List.of("n_nationkey"))
        .filter(during("o_orderdate", 1993, 10, 3).and(col("l_returnflag").eq("R")))
        .groupBy("c_custkey", "c_name", "c_acctbal", "c_phone", "n_name", "c_address", "c_comment")
        .agg(sum(discounted()).as("revenue"))
        .select(
            "c_custkey",
            "c_name",
            "revenue",
            "c_acctbal",
            "n_name",
            "c_address",
            "c_phone",
            "c_comment")
        .sort(desc("revenue"))
        .head(20);
  }

  private Frame q11() {
    return table("partsupp")
        .join(table("supplier"), List.of("ps_suppkey"), List.of("s_suppkey"))
        .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
        .filter(col("n_name").eq("GERMANY"))
        .groupBy("ps_partkey")
        .agg(sum(col("ps_supplycost").times(col("ps_availqty"))).as("value"))
        .filter(col("value").gt(sum("value").times(new BigDecimal("0.0001"))))
        .sort(desc("value"));
  }

  private Frame q12() {
    Expr urgent = col("o_orderpriority").in("1-URGENT", "2-HIGH");
    return table("orders")
        .join(table("lineitem"), List.of("o_orderkey"), List.of("l_orderkey"))
        .filter(
            col("l_shipmode")
                .in("MAIL", "SHIP")
                .and(col("l_commitdate").lt(col("l_receiptdate")))
                .and(col("l_shipdate").lt(col("l_commitdate")))
                .and(during("l_receiptdate", 1994, 1, 12)))
        .groupBy("l_shipmode")
        .agg(
            sum(when(urgent).then(1).otherwise(0)).as("high_line_count"),
            sum(when(urgent.not()).then(1).otherwise(0)).as("low_line_count"))
        .sort("l_shipmode");
  }

  private Frame q13() {
    Frame ordinary =
        table("orders").filter(col("o_comment").str().containsRegex("special.*requests").not());
    return table("customer")
        .leftJoin(ordinary, List.of("c_custkey"), List.of("o_custkey"))
        .groupBy("c_custkey")
        .agg(count("o_orderkey").as("c_count"))
        .groupBy("c_count")
        .agg(count().as("custdist"))
        .sort(desc("custdist"), desc("c_count"));
  }

  private Frame q14() {
    Expr promoted = when(col("p_type").str().startsWith("PROMO")).then(discounted()).otherwise(0);
    return table("lineitem")
        .join(table("part"), List.of("l_partkey"), List.of("p_partkey"))
        .filter(during("l_shipdate", 1995, 9, 1))
        .agg(sum(promoted).times(100).div(sum(discounted())).as("promo_revenue"));
  }

  private Frame q15() {
    Frame revenue =
        table("lineitem")
            .filter(during("l_shipdate", 1996, 1, 3))
            .groupBy("l_suppkey")
            .agg(sum(discounted()).as("total_revenue"))
            .with(max("total_revenue").as("most"));
    return table("supplier")
        .join(revenue, List.of("s_suppkey"), List.of("l_suppkey"))
        .filter(col("total_revenue").eq(col("most")))
        .select("s_suppkey", "s_name", "s_address", "s_phone", "total_revenue")
        .sort("s_suppkey");
  }

  private Frame q16() {
    Frame blamed =
        table("supplier").filter(col("s_comment").str().containsRegex("Customer.*Complaints"));
    return table("partsupp")
        .join(table("part"), List.of("ps_partkey"), List.of("p_partkey"))
        .antiJoin(blamed, List.of("ps_suppkey"), List.of("s_suppkey"))
        .filter(
            col("p_brand")
                .ne("Brand#45")
                .and(col("p_type").str().startsWith("MEDIUM POLISHED").not())
                .and(col("p_size").in(49, 14, 23, 45, 19, 3, 36, 9)))
        .groupBy("p_brand", "p_type", "p_size")
        .agg(countDistinct("ps_suppkey").as("supplier_cnt"))
        .sort(desc("supplier_cnt"), asc("p_brand"), asc("p_type"), asc("p_size"));
  }

  private Frame q17() {
    Frame usual =
        table("lineitem").groupBy("l_partkey").agg(mean("l_quantity").times(0.2).as("small"));
    return table("lineitem")
        .join(table("part"), List.of("l_partkey"), List.of("p_partkey"))
        .join(usual, "l_partkey")
        .filter(
            col("p_brand")
                .eq("Brand#23")
                .and(col("p_container").eq("MED BOX"))
                .and(col("l_quantity").lt(col("small"))))
        .agg(sum("l_extendedprice").div(7.0).as("avg_yearly"));
  }

  private Frame q18() {
    Frame large =
        table("lineitem")
            .groupBy("l_orderkey")
            .agg(sum("l_quantity").as("quantity"))
            .filter(col("quantity").gt(300));
    return table("customer")
        .join(table("orders"), List.of("c_custkey"), List.of("o_custkey"))
        .join(table("lineitem"), List.of("o_orderkey"), List.of("l_orderkey"))
        .semiJoin(large, List.of("o_orderkey"), List.of("l_orderkey"))
        .groupBy("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice")
        .agg(sum("l_quantity").as("sum(l_quantity)"))
        .sort(desc("o_totalprice"), asc("o_orderdate"))
        .head(100);
  }

  private Frame q19() {
    return table("lineitem")
        .join(table("part"), List.of("l_partkey"), List.of("p_partkey"))
        .filter(
            byAir("Brand#12", 1, 5, "SM CASE", "SM BOX", "SM PACK", "SM PKG")
                .or(byAir("Brand#23", 10, 10, "MED BAG", "MED BOX", "MED PKG", "MED PACK"))
                .or(byAir("Brand#34", 20, 15, "LG CASE", "LG BOX", "LG PACK", "LG PKG")))
        .agg(sum(discounted()).as("revenue"));
  }

  private static Expr byAir(String brand, int quantity, int size, String... containers) {
    return col("p_brand")
        .eq(brand)
        .and(col("p_container").in(List.of(containers)))
        .and(col("l_quantity").between(quantity, quantity + 10))
        .and(col("p_size").between(1, size))
        .and(col("l_shipmode").in("AIR", "AIR REG"))
        .and(col("l_shipinstruct").eq("DELIVER IN PERSON"));
  }

  private Frame q20() {
    Frame shipped =
        table("lineitem")
            .filter(during("l_shipdate", 1994, 1, 12))
            .groupBy("l_partkey", "l_suppkey")
            .agg(sum("l_quantity").times(new BigDecimal("0.5")).as("half"));
    Frame forest = table("part").filter(col("p_name").str().startsWith("forest"));
    Frame surplus =
        table("partsupp")
            .semiJoin(forest, List.of("ps_partkey"), List.of("p_partkey"))
            .join(shipped, List.of("ps_partkey", "ps_suppkey"), List.of("l_partkey", "l_suppkey"))
            .filter(col("ps_availqty").gt(col("half")));
    return table("supplier")
        .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
        .semiJoin(surplus, List.of("s_suppkey"), List.of("ps_suppkey"))
        .filter(col("n_name").eq("CANADA"))
        .select("s_name", "s_address")
        .sort("s_name");
  }

  private Frame q21() {
    Expr late = col("l_receiptdate").gt(col("l_commitdate"));
    Frame shared =
        table("lineitem")
            .groupBy("l_orderkey")
            .agg(countDistinct("l_suppkey").as("suppliers"))
            .filter(col("suppliers").gt(1));
    Frame sharedBlame =
        table("lineitem")
            .filter(late)
            .groupBy("l_orderkey")
            .agg(countDistinct("l_suppkey").as("suppliers"))
            .filter(col("suppliers").gt(1));
    return table("supplier")
        .join(table("lineitem"), List.of("s_suppkey"), List.of("l_suppkey"))
        .join(table("orders"), List.of("l_orderkey"), List.of("o_orderkey"))
        .join(table("nation"), List.of("s_nationkey"), List.of("n_nationkey"))
        .semiJoin(shared, "l_orderkey")
        .antiJoin(sharedBlame, "l_orderkey")
        .filter(col("o_orderstatus").eq("F").and(late).and(col("n_name").eq("SAUDI ARABIA")))
        .groupBy("s_name")
        .agg(count().as("numwait"))
        .sort(desc("numwait"), asc("s_name"))
        .head(100);
  }

  private Frame q22() {
    Expr inCredit = when(col("c_acctbal").gt(0)).then(col("c_acctbal")).otherwise(null);
    return table("customer")
        .with(col("c_phone").str().substring(0, 2).as("cntrycode"))
        .filter(col("cntrycode").in("13", "31", "23", "29", "30", "18", "17"))
        .filter(col("c_acctbal").gt(mean(inCredit)))
        .antiJoin(table("orders"), List.of("c_custkey"), List.of("o_custkey"))
        .groupBy("cntrycode")
        .agg(count().as("numcust"), sum("c_acctbal").as("totacctbal"))
        .sort("cntrycode");
  }

  private Frame table(String name) {
    return tables.apply(name);
  }

  private static Expr discounted() {
    return col("l_extendedprice").times(lit(1).minus(col("l_discount")));
  }

  /** Returns whether a date lies in some months, counted from the first day of one. */
  static Expr during(String date, int year, int month, int months) {
    LocalDate first = LocalDate.of(year, month, 1);
    return col(date).ge(first).and(col(date).lt(first.plusMonths(months)));
  }
}
