"""Times TPC-H in Polars for the benchmark: tpch-polars.py DATA OUT REPEATS QUERY...

Prints each name with its best time in ms, and leaves its answer in OUT as Parquet. Decimals are read
as doubles, since Polars rounds a product of decimals to the scale of its operands.
"""

import sys
import time
from datetime import date

import polars as pl
import polars.selectors as cs
from polars import col

data, out, repeats, *names = sys.argv[1:]
net = col("l_extendedprice") * (1 - col("l_discount"))
late = col("l_receiptdate") > col("l_commitdate")


def table(name):
    return pl.scan_parquet(f"{data}/{name}.parquet").cast({cs.decimal(): pl.Float64})


def on(left, right, left_key, right_key, how="inner"):
    return left.join(right, left_on=left_key, right_on=right_key, how=how)


def during(column, year, month, months):
    end = date(year + (month + months - 1) // 12, (month + months - 1) % 12 + 1, 1)
    return col(column).is_between(date(year, month, 1), end, closed="left")


def nations_of(region):
    return on(table("nation"), table("region").filter(r_name=region), "n_regionkey", "r_regionkey")


def suppliers_in(nations):
    return on(table("supplier"), nations, "s_nationkey", "n_nationkey")


def q01():
    keys = ["l_returnflag", "l_linestatus"]
    rows = table("lineitem").filter(col("l_shipdate") <= date(1998, 9, 2))
    return rows.group_by(keys).agg(
        pl.sum("l_quantity", "l_extendedprice"),
        net.sum().alias("net"),
        (net * (1 + col("l_tax"))).sum().alias("gross"),
        pl.mean("l_quantity", "l_extendedprice", "l_discount").name.suffix("_mean"),
        pl.len(),
    ).sort(keys)


def q02():
    parts = table("part").filter(col("p_type").str.ends_with("BRASS"), p_size=15)
    offers = on(parts, table("partsupp"), "p_partkey", "ps_partkey")
    offers = on(offers, suppliers_in(nations_of("EUROPE")), "ps_suppkey", "s_suppkey")
    return (
        offers.filter(col("ps_supplycost") == pl.min("ps_supplycost").over("p_partkey"))
        .select("s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone", "s_comment")
        .sort("s_acctbal", "n_name", "s_name", "p_partkey", descending=[True, False, False, False])
        .head(100)
    )


def q03():
    day = date(1995, 3, 15)
    orders = on(table("customer").filter(c_mktsegment="BUILDING"), table("orders"), "c_custkey", "o_custkey")
    return (
        on(orders, table("lineitem"), "o_orderkey", "l_orderkey")
        .filter(col("o_orderdate") < day, col("l_shipdate") > day)
        .group_by("o_orderkey", "o_orderdate", "o_shippriority")
        .agg(revenue=net.sum())
        .select("o_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .sort("revenue", "o_orderdate", descending=[True, False])
        .head(10)
    )


def q04():
    orders = table("orders").filter(during("o_orderdate", 1993, 7, 3))
    rows = on(table("lineitem").filter(late), orders, "l_orderkey", "o_orderkey")
    return rows.unique(["l_orderkey", "o_orderpriority"]).group_by("o_orderpriority").len().sort("o_orderpriority")


def q05():
    rows = on(table("customer"), nations_of("ASIA"), "c_nationkey", "n_nationkey")
    rows = on(rows, table("orders").filter(during("o_orderdate", 1994, 1, 12)), "c_custkey", "o_custkey")
    rows = on(rows, table("lineitem"), "o_orderkey", "l_orderkey")
    rows = on(rows, table("supplier"), ["l_suppkey", "c_nationkey"], ["s_suppkey", "s_nationkey"])
    return rows.group_by("n_name").agg(revenue=net.sum()).sort("revenue", descending=True)


def q06():
    return table("lineitem").filter(
        during("l_shipdate", 1994, 1, 12), col("l_discount").is_between(0.05, 0.07), col("l_quantity") < 24
    ).select((col("l_extendedprice") * col("l_discount")).sum())


def q07():
    both = table("nation").filter(col("n_name").is_in(["FRANCE", "GERMANY"]))
    buyers = on(table("customer"), both.rename({"n_name": "buyer"}), "c_nationkey", "n_nationkey")
    rows = on(table("lineitem").filter(during("l_shipdate", 1995, 1, 24)), suppliers_in(both), "l_suppkey", "s_suppkey")
    rows = on(rows, on(table("orders"), buyers, "o_custkey", "c_custkey"), "l_orderkey", "o_orderkey")
    return (
        rows.filter(col("n_name") != col("buyer"))
        .group_by("n_name", "buyer", year=col("l_shipdate").dt.year())
        .agg(net.sum())
        .sort("n_name", "buyer", "year")
    )


def q08():
    rows = on(table("part").filter(p_type="ECONOMY ANODIZED STEEL"), table("lineitem"), "p_partkey", "l_partkey")
    rows = on(rows, table("orders").filter(during("o_orderdate", 1995, 1, 24)), "l_orderkey", "o_orderkey")
    buyers = on(table("customer"), nations_of("AMERICA"), "c_nationkey", "n_nationkey", "semi")
    rows = on(on(rows, buyers, "o_custkey", "c_custkey"), suppliers_in(table("nation")), "l_suppkey", "s_suppkey")
    share = pl.when(n_name="BRAZIL").then(net).otherwise(0).sum() / net.sum()
    return rows.group_by(year=col("o_orderdate").dt.year()).agg(share).sort("year")


def q09():
    rows = on(table("part").filter(col("p_name").str.contains("green")), table("partsupp"), "p_partkey", "ps_partkey")
    rows = on(rows, suppliers_in(table("nation")), "ps_suppkey", "s_suppkey")
    rows = on(rows, table("lineitem"), ["p_partkey", "ps_suppkey"], ["l_partkey", "l_suppkey"])
    return (
        on(rows, table("orders"), "l_orderkey", "o_orderkey")
        .group_by("n_name", year=col("o_orderdate").dt.year())
        .agg((net - col("ps_supplycost") * col("l_quantity")).sum())
        .sort("n_name", "year", descending=[False, True])
    )


def q10():
    rows = on(table("customer"), table("orders").filter(during("o_orderdate", 1993, 10, 3)), "c_custkey", "o_custkey")
    rows = on(rows, table("lineitem").filter(l_returnflag="R"), "o_orderkey", "l_orderkey")
    details = ["c_acctbal", "n_name", "c_address", "c_phone", "c_comment"]
    return (
        on(rows, table("nation"), "c_nationkey", "n_nationkey")
        .group_by("c_custkey", "c_name", *details)
        .agg(revenue=net.sum())
        .select("c_custkey", "c_name", "revenue", *details)
        .sort("revenue", descending=True)
        .head(20)
    )


def q11():
    return (
        on(table("partsupp"), suppliers_in(table("nation").filter(n_name="GERMANY")), "ps_suppkey", "s_suppkey")
        .group_by("ps_partkey")
        .agg(value=(col("ps_supplycost") * col("ps_availqty")).sum())
        .filter(col("value") > pl.sum("value") * 0.0001)
        .sort("value", descending=True)
    )


def q12():
    urgent = col("o_orderpriority").is_in(["1-URGENT", "2-HIGH"])
    lines = table("lineitem").filter(
        col("l_shipmode").is_in(["MAIL", "SHIP"]),
        late,
        col("l_shipdate") < col("l_commitdate"),
        during("l_receiptdate", 1994, 1, 12),
    )
    rows = on(table("orders"), lines, "o_orderkey", "l_orderkey")
    return rows.group_by("l_shipmode").agg(high=urgent.sum(), low=(~urgent).sum()).sort("l_shipmode")


def q13():
    orders = table("orders").filter(~col("o_comment").str.contains("special.*requests"))
    return (
        on(table("customer"), orders, "c_custkey", "o_custkey", "left")
        .group_by("c_custkey")
        .agg(orders=pl.count("o_orderkey"))
        .group_by("orders")
        .len()
        .sort("len", "orders", descending=True)
    )


def q14():
    rows = on(table("lineitem").filter(during("l_shipdate", 1995, 9, 1)), table("part"), "l_partkey", "p_partkey")
    return rows.select(100 * net.filter(col("p_type").str.starts_with("PROMO")).sum() / net.sum())


def q15():
    totals = table("lineitem").filter(during("l_shipdate", 1996, 1, 3)).group_by("l_suppkey").agg(total=net.sum())
    best = on(table("supplier"), totals.filter(col("total") == pl.max("total")), "s_suppkey", "l_suppkey")
    return best.select("s_suppkey", "s_name", "s_address", "s_phone", "total").sort("s_suppkey")


def q16():
    keys = ["p_brand", "p_type", "p_size"]
    parts = table("part").filter(
        col("p_brand") != "Brand#45",
        ~col("p_type").str.starts_with("MEDIUM POLISHED"),
        col("p_size").is_in([49, 14, 23, 45, 19, 3, 36, 9]),
    )
    blamed = table("supplier").filter(col("s_comment").str.contains("Customer.*Complaints"))
    rows = on(on(parts, table("partsupp"), "p_partkey", "ps_partkey"), blamed, "ps_suppkey", "s_suppkey", "anti")
    return rows.group_by(keys).agg(n=pl.n_unique("ps_suppkey")).sort("n", *keys, descending=[True, False, False, False])


def q17():
    parts = table("part").filter(p_brand="Brand#23", p_container="MED BOX")
    rows = on(parts, table("lineitem"), "p_partkey", "l_partkey")
    return rows.filter(col("l_quantity") < 0.2 * pl.mean("l_quantity").over("p_partkey")).select(pl.sum("l_extendedprice") / 7)


def q18():
    large = table("lineitem").group_by("l_orderkey").agg(quantity=pl.sum("l_quantity")).filter(col("quantity") > 300)
    return (
        on(table("customer"), on(table("orders"), large, "o_orderkey", "l_orderkey"), "c_custkey", "o_custkey")
        .select("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice", "quantity")
        .sort("o_totalprice", "o_orderdate", descending=[True, False])
        .head(100)
    )


def q19():
    def kind(brand, quantity, size, prefix, *containers):
        return (
            (col("p_brand") == brand)
            & col("p_container").is_in([f"{prefix} {each}" for each in containers])
            & col("l_quantity").is_between(quantity, quantity + 10)
            & col("p_size").is_between(1, size)
        )

    lines = table("lineitem").filter(col("l_shipmode").is_in(["AIR", "AIR REG"]), l_shipinstruct="DELIVER IN PERSON")
    return on(lines, table("part"), "l_partkey", "p_partkey").filter(
        kind("Brand#12", 1, 5, "SM", "CASE", "BOX", "PACK", "PKG")
        | kind("Brand#23", 10, 10, "MED", "BAG", "BOX", "PKG", "PACK")
        | kind("Brand#34", 20, 15, "LG", "CASE", "BOX", "PACK", "PKG")
    ).select(net.sum())


def q20():
    forest = table("part").filter(col("p_name").str.starts_with("forest"))
    shipped = (
        on(table("lineitem").filter(during("l_shipdate", 1994, 1, 12)), forest, "l_partkey", "p_partkey", "semi")
        .group_by("l_partkey", "l_suppkey")
        .agg(half=pl.sum("l_quantity") / 2)
    )
    offers = on(table("partsupp"), shipped, ["ps_partkey", "ps_suppkey"], ["l_partkey", "l_suppkey"])
    surplus = offers.filter(col("ps_availqty") > col("half"))
    rows = on(suppliers_in(table("nation").filter(n_name="CANADA")), surplus, "s_suppkey", "ps_suppkey", "semi")
    return rows.select("s_name", "s_address").sort("s_name")


def q21():
    def with_several(lines):
        suppliers = lines.group_by("l_orderkey").agg(low=pl.min("l_suppkey"), high=pl.max("l_suppkey"))
        return suppliers.filter(col("low") < col("high"))

    saudi = suppliers_in(table("nation").filter(n_name="SAUDI ARABIA"))
    rows = on(table("lineitem").filter(late), saudi, "l_suppkey", "s_suppkey")
    return (
        on(rows, table("orders").filter(o_orderstatus="F"), "l_orderkey", "o_orderkey")
        .join(with_several(table("lineitem")), on="l_orderkey", how="semi")
        .join(with_several(table("lineitem").filter(late)), on="l_orderkey", how="anti")
        .group_by("s_name")
        .len()
        .sort("len", "s_name", descending=[True, False])
        .head(100)
    )


def q22():
    balance = col("c_acctbal")
    rich = (
        table("customer")
        .with_columns(code=col("c_phone").str.slice(0, 2))
        .filter(col("code").is_in(["13", "31", "23", "29", "30", "18", "17"]))
        .filter(balance > balance.filter(balance > 0).mean())
    )
    return on(rich, table("orders"), "c_custkey", "o_custkey", "anti").group_by("code").agg(pl.len(), balance.sum()).sort("code")


for name in names:
    times = []
    for _ in range(int(repeats)):
        start = time.perf_counter()
        answer = globals()[name]().collect(engine="streaming")
        times.append(time.perf_counter() - start)
    answer.write_parquet(f"{out}/{name}.parquet")
    print(name, 1000 * min(times), flush=True)
