"""Writes the pandas-*, polars-*, arrow-* and spark-* files beside it: python make.py

It needs pandas, pyarrow, fastparquet, Polars and PySpark 3.5.
"""
import datetime as dt
import glob
import os
import shutil
import tempfile
import uuid

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
from pyspark.sql import SparkSession


def both(frame, name):
    frame.to_parquet(name + ".parquet")
    pa.feather.write_feather(frame, name + ".feather")


units = "Y Y-MAR Q Q-JAN M 2M W W-WED B D h min s ms".split()
days = ["2020-02-04 05:06:07.008", "1931-11-06"]
periods = pd.DataFrame({u: [pd.Period(day, u) for day in days] for u in units})
starts = {u + " starts": periods[u].dt.start_time.dt.strftime("%Y-%m-%dT%H:%M:%S.%f") for u in units}
both(periods.assign(**starts), "pandas-periods")

values = pd.DataFrame({"v": [3, 4, 5]})
both(values.set_axis(pd.RangeIndex(30, 0, -10, name="id")), "pandas-named")
both(values[1:], "pandas-sliced")
both(values, "pandas-counted")
pq.write_table(pa.Table.from_pandas(values[1:]).slice(1), "pandas-stale.parquet")

moment = pd.to_datetime(["2020-01-01 09:00"]).as_unit("us")
times = pd.DataFrame({"local": moment, "zoned": moment.tz_localize("Asia/Tokyo")})
times["took"] = pd.to_timedelta([90], unit="s").as_unit("ns")
times.to_parquet("pandas-int96.parquet", use_deprecated_int96_timestamps=True)
times.to_parquet("pandas-fast.parquet", engine="fastparquet")

took = dt.timedelta(seconds=-1.5)
wide = pl.DataFrame({"w": pl.Series([-2, 10**25], dtype=pl.Int128), "took": took, "laps": [[took], []]})
wide = wide.with_columns(huge=pl.Series([1, 2**127], dtype=pl.UInt128))
wide.write_parquet("polars-wide.parquet")
wide.write_ipc("polars-wide.arrow")

ids = pa.table({"id": pa.array([uuid.UUID(int=255).bytes, None], pa.uuid())})
old = pa.ipc.IpcWriteOptions(use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)
with pa.ipc.new_stream("arrow-old.arrows", ids.schema, options=old) as out:
    out.write(ids)
    out.write(ids)

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate()
spark.conf.set("spark.sql.session.timeZone", "America/Los_Angeles")
spark.conf.set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
spark.conf.set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY")
rows = spark.sql("""
    select date(day) d, timestamp(day || ' 12:00:00Z') at, to_timestamp_ntz(day) local,
      interval '1 01:00:00.5' day to second took, array(date(day)) days
    from values ('0001-01-01'), ('1500-06-15'), ('1582-10-04'), ('1880-01-01'), ('2020-06-15') t(day)""")
for name, kind in [("int96.parquet", "INT96"), ("micros.parquet", "TIMESTAMP_MICROS"), ("local.orc", "INT96")]:
    spark.conf.set("spark.sql.parquet.outputTimestampType", kind)
    with tempfile.TemporaryDirectory() as folder:
        chosen = rows.drop("at") if name.endswith("orc") else rows
        chosen.coalesce(1).write.format(name.split(".")[1]).mode("overwrite").save(folder)
        shutil.copy(glob.glob(folder + "/part-*")[0], "spark-" + name)

# Lists and structs in each of Arrow's layouts. The null in "gap" spans two elements.
numbers = pa.array([1, 2, 3, 4])
nested = pa.table({
    "gap": pa.ListArray.from_arrays([0, 1, 3, 4], numbers, mask=pa.array([False, True, False])),
    "view": pa.ListViewArray.from_arrays([1, 0, 0], [2, 0, 2], numbers),
    "fixed": pa.array([[1, 2], None, [5, None]], pa.list_(pa.int64(), 2)),
    "coded": pa.DictionaryArray.from_arrays([1, None, 0], pa.array([[1], [2, None]])),
    "runs": pa.RunEndEncodedArray.from_arrays([2, 3], pa.array([{"a": 1}, None])),
    "union": pa.UnionArray.from_dense(
        pa.array([0, 1, 0], pa.int8()), pa.array([0, 0, 1], pa.int32()), [pa.array([1, None]), pa.array([["a"]])]),
})
with pa.ipc.new_file("arrow-nested.arrow", nested.schema) as out:
    out.write_table(nested)
