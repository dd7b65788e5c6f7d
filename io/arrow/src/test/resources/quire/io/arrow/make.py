"""Writes the Arrow files beside it with pyarrow: python make.py"""
import datetime as dt
from decimal import Decimal
import pyarrow as pa

long = "a text of more than twelve bytes"
moment = dt.datetime(1969, 12, 31, 23, 59, 59)
kinds = {
    "null": (None, pa.null()),
    "bool": (True, pa.bool_()),
    "uint8": (255, pa.uint8()),
    "uint32": (2**32 - 1, pa.uint32()),
    "uint64": (2**64 - 1, pa.uint64()),
    "decimal32": (Decimal("-1.5"), pa.decimal32(4, 2)),
    "decimal256": (Decimal("-1.5"), pa.decimal256(30, 1)),
    "date64": (moment.date(), pa.date64()),
    "time32": (moment.time(), pa.time32("s")),
    "seconds": (moment, pa.timestamp("s")),
    "zoned": (-1, pa.timestamp("ms", "Europe/Berlin")),
    "duration": (1500, pa.duration("ms")),
    "large": ("é", pa.large_string()),
    "short_view": ("é", pa.string_view()),
    "long_view": (long, pa.string_view()),
    "fixed": (b"\x00\xff", pa.binary(2)),
    "list": ([1, None], pa.list_(pa.int16())),
    "list_view": (["x"], pa.large_list_view(pa.string())),
    "fixed_list": ([0.5, 2], pa.list_(pa.float32(), 2)),
    "map": ([(1, {"k": "v"})], pa.map_(pa.int8(), pa.struct([("k", pa.string())]))),
    "struct": ({"a": {"b": 7}}, pa.struct([("a", pa.struct([("b", pa.int32())]))])),
    "coded": ("red", pa.dictionary(pa.int8(), pa.string())),
}
columns = {name: pa.array([value, None, value], kind) for name, (value, kind) in kinds.items()}
columns["half"] = pa.array([1.5, None, 1.5], pa.float32()).cast(pa.float16())
columns["runs"] = pa.RunEndEncodedArray.from_arrays([1, 2, 3], ["r", None, "r"])
columns["union"] = pa.UnionArray.from_dense(
    pa.array([0, 1, 0], pa.int8()), pa.array([0, 0, 1], pa.int32()), [pa.array([4, 4]), pa.array([None], pa.string())]
)
table = pa.table(columns)


def write(name, opener, batches, **options):
    with opener(name, batches[0].schema, options=pa.ipc.IpcWriteOptions(**options)) as out:
        for batch in batches:
            out.write(batch)


write("plain.arrow", pa.ipc.new_file, table.to_batches() * 2)
write("lz4.feather", pa.ipc.new_file, table.to_batches() * 2, compression="lz4")
write("zstd-stream.arrow", pa.ipc.new_stream, table.to_batches() * 2, compression="zstd")
# More than one LZ4 block of 64 KB, each of which refers to the one before.
write("linked.feather", pa.ipc.new_file, [pa.record_batch({"n": [i % 100 for i in range(30000)]})], compression="lz4")
words = [["a"], ["a", "b"], ["c"]]
coded = [pa.record_batch({"w": pa.DictionaryArray.from_arrays([len(w) - 1], w)}) for w in words]
write("deltas.arrow", pa.ipc.new_stream, coded, emit_dictionary_deltas=True)
write("interval.arrow", pa.ipc.new_file, [pa.record_batch({"i": [pa.MonthDayNano([1, 2, 3])], "n": [5]})])
