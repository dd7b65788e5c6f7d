"""Rebuilds the files of this folder: further kinds, under the conventions of ../cases/make.py."""
import datetime
import sys
from pathlib import Path

import h5py
import hdf5plugin
import numpy as np
import pandas as pd
import tables
from h5py import h5d, h5p

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "cases"))
import make as base

base.HERE = HERE
refused = {}


def finish(file):
    """Records every dataset of a file as h5py reads it, or as refused."""
    with h5py.File(HERE / file) as f:
        names = ["/" + name for name in f if name not in refused]
    base.expect(file, *names)
    for name, cause in refused.items():
        base.refuse(file, "/" + name, cause)
    refused.clear()


def filters():
    values = (np.arange(1100) // 90 + (np.arange(1100) % 7 == 0)).astype("i4")
    with base.create("filters.h5") as f:
        def put(name, data=values, **options):
            f.create_dataset(name, data=data, chunks=(min(1050, len(data)),), **options)
        for codec in "blosclz", "lz4hc", "snappy", "zlib", "zstd":
            for shuffle in range(3):
                put(f"blosc_{codec}_{shuffle}", **hdf5plugin.Blosc(codec, shuffle=shuffle))
        for codec in "none", "lz4", "zstd":
            put(f"bitshuffle_{codec}", **hdf5plugin.Bitshuffle(nelems=128, cname=codec))
        put("lz4_blocks", **hdf5plugin.LZ4(nbytes=1000))
        put("lzf_checked", compression="lzf", shuffle=True, fletcher32=True)
        put("odd_checked", np.array([255, 255, 1], "u1"), fletcher32=True)
        text = np.array(["x" * (i % 9) for i in range(40)], base.TEXT)
        put("text_gzip", text, compression="gzip", shuffle=True)
        put("text_lzf", text, compression="lzf")
        for name, options in {"bzip2": hdf5plugin.BZip2(), "blosc2": hdf5plugin.Blosc2(),
                              "scale-offset": dict(scaleoffset=0)}.items():
            put(name, **options)
            refused[name] = name
    finish("filters.h5")


def layouts():
    grid = np.arange(77, dtype="i2").reshape(11, 7)
    pairs = np.array([(i, -i) for i in range(35)], [("a", "u1"), ("b", ">f4")]).reshape(7, 5)
    for file, options in ("old.h5", dict(userblock_size=512)), ("new.h5", dict(libver="latest")):
        with base.create(file, **options) as f:
            limits = {"fixed": None, "room": (30, 20), "down": (None, 9), "across": (14, None), "both": (None, None)}
            for name, limit in limits.items():
                f.create_dataset(name, data=grid, chunks=(3, 2), maxshape=limit)
                sparse = f.create_dataset(name + "_sparse", grid.shape, "i2", chunks=(3, 2), maxshape=limit,
                                          fillvalue=-1, compression="gzip")
                sparse[4:9, 3:] = grid[4:9, 3:]
            f.create_dataset("single", data=grid, chunks=grid.shape, compression="gzip")
            early = h5p.create(h5p.DATASET_CREATE)
            early.set_alloc_time(h5d.ALLOC_TIME_EARLY)
            f.create_dataset("implicit", data=grid, chunks=(3, 2), maxshape=(12, 12), dcpl=early)
            f.create_dataset("shrunk", data=grid, chunks=(3, 2), maxshape=(None, None)).resize((5, 3))
            f.create_dataset("unwritten", (3, 2), "f4", fillvalue=1.5)
            f.create_dataset("unwritten_text", (3,), base.TEXT)
            for width in 2, 5:
                f.create_dataset(f"pairs_{width}", data=pairs, chunks=(3, width), compression="gzip")
            f.create_dataset("pairs_wider", data=pairs, chunks=(3, 8), maxshape=(None, None))
            f.create_dataset("pairs_sparse", (7, 5), pairs.dtype, chunks=(2, 2))[2:5, 1:3] = pairs[2:5, 1:3]
            f.create_dataset("enum_be", data=[-5, 2**40], dtype=h5py.enum_dtype({"neg": -5, "größer": 2**40}, ">i8"))
            f["matrix"] = np.array([(np.arange(6).reshape(2, 3), [(1, "a"), (2, "é")])],
                                   [("m", ">u2", (2, 3)), ("c", [("n", "i1"), ("s", base.TEXT)], (2,))])
            f["aligned"] = np.array([(1, 2.5, b"abcdefghijklmnopq"), (-1, 0, b"a\0b")],
                                    np.dtype([("a", "i1"), ("b", "f8"), ("s", "S17")], align=True))
            f["größe"] = np.array([1.5, -2], ">f2")
            f["relative"] = h5py.SoftLink("größe")
            f.create_dataset("ragged", (2,), h5py.vlen_dtype("i4"))
            f.create_dataset("references", (2,), h5py.ref_dtype)
            f["latin"] = np.array([b"ok", "é".encode("latin-1")], "S2")
            f["dangling"] = h5py.SoftLink("/nowhere")
            f["outside"] = h5py.ExternalLink("filters.h5", "/odd_checked")
            refused.update(ragged="variable-length sequence", references="reference", latin="UTF-8",
                           dangling="does not exist", outside="external link")
        finish(file)


def pytables():
    with tables.open_file(HERE / "pytables.h5", "w") as f:
        table = f.create_table("/", "log", {"ok": tables.BoolCol(pos=0), "at": tables.Time64Col(pos=1)}, chunkshape=4)
        table.append([(True, 1700000000.25), (False, -1.5)])
    base.record("pytables.h5", "/log", [("ok", "BOOL", [True, False]),
                                        ("at", "DATETIME", np.array([1700000000250, -1500], "M8[ms]"))])


def frames():
    day = datetime.date
    plain = pd.DataFrame({"a": [1, 2, 3], "b": np.array([1, 2, 200], "u1")})
    both = {
        "objects": pd.DataFrame({"p": ["a", None, "c"], "q": ["d", "e", np.nan]}, dtype=object),
        "shifted": plain.set_axis([1, 2, 3]),
        "named": plain.rename_axis("zähler."),
        "floating": plain.set_axis([2.5, 1, 0]),
        "numbered": pd.DataFrame([[1.5, 2], [3, np.nan]]),
        "zoned": plain.set_axis(pd.date_range("2020-01-01", periods=3, tz="UTC", unit="s")),
        "levels": plain.set_axis(pd.MultiIndex.from_arrays([["x", "y", "x"], pd.date_range("2020", periods=3)])),
        "unnamed": pd.Series([1.5, np.nan]),
        "deep/er": pd.Series(["u", None], pd.MultiIndex.from_tuples([(1, "a"), (2, "b")], names=["n", "k"]), name="t"),
    }
    only = {
        "fixed": {
            "dates": pd.DataFrame({"d": [day(2020, 1, 2), None], "s": np.array(["x", "y"], object)}),
            "fortran": pd.DataFrame(np.array([["a", "b", "c"], ["d", "e", "f"]], object).T.copy(), dtype=object),
            "c_order": pd.DataFrame(np.array([["a", "b", "c"], ["d", "e", "f"]], object), dtype=object, copy=False),
            "strings": pd.DataFrame({"s": pd.array(["a", None], "string")}),
            "empty": pd.DataFrame({"n": np.array([], "i4"), "x": np.array([], "f8"), "t": np.array([], "M8[us]")}),
            "nothing": pd.DataFrame({"a": [], "b": []}, dtype=object),
            "tuples": plain.set_axis(pd.MultiIndex.from_tuples([("a", 1), ("b", 2)]), axis=1),
        },
        "table": {"coded": pd.DataFrame({"c": pd.Categorical(["b", None, "a"]), "e": pd.Categorical([None] * 3)})},
    }
    for kind in "fixed", "table":
        file = f"pandas_{kind}.h5"
        options = dict(format=kind, complib="zlib", complevel=1, index=False)
        chosen = both | only[kind]
        for key, frame in chosen.items():
            frame.to_hdf(HERE / file, key=key, **options)
        pd.DataFrame({"s": ["é", "nan", None]}, ["ü", "v", "w"]).to_hdf(
            HERE / file, key="latin", encoding="latin-1", nan_rep="-", **options)
        plain.set_axis(pd.period_range("2020", periods=3, freq="M")).to_hdf(HERE / file, key="periods", **options)
        base.expect_pandas(file, *("/" + key for key in [*chosen, "latin"]))
        base.refuse(file, "/periods", "period")
        # pandas itself reads the index of such a table as day numbers.
        days = [day(2020, 2, 29), day(1969, 1, 1)]
        pd.DataFrame({"n": [1, 2]}, days).to_hdf(HERE / file, key="days", **options)
        base.record(file, "/days", [("index", "DATE", days), ("n", "LONG", [1, 2])])
        pd.DataFrame({"d": np.array([90, "NaT"], "m8[s]")}).to_hdf(HERE / file, key="spans", **options)
        base.record(file, "/spans", [("d", "LONG", [90 * 10**9, None])])
    path = HERE / "pandas_fixed.h5"

    class Command:
        def __reduce__(self):
            return print, ("this must not run",)

    pd.DataFrame({"o": [Command()]}).to_hdf(path, key="command")
    pd.DataFrame({"o": ["a", 1]}).to_hdf(path, key="mixture")
    base.refuse(path.name, "/command", "builtins.print")
    base.refuse(path.name, "/mixture", "mixes")


base.main(filters, layouts, pytables, frames)
