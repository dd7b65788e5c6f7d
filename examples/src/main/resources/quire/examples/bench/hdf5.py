"""The h5py side of Hdf5Bench: `make FILE WORKLOAD DIVISOR`, or `read FILE`."""
import sys
import time

import h5py
import numpy as np

SLAB_BYTES = 16 << 20
RECORD = np.dtype([("s1", "S12"), ("s2", "S12"), ("d", "f8"), ("t", "i8"), ("l", "i8"), ("f", "f4"),
                   ("i", "i4"), ("s", "i2"), ("c", "i1")])
WORKLOADS = {
    "ints": ((1 << 24, 64), np.dtype("i4")),
    "unsigned": ((1 << 24, 64), np.dtype("u4")),
    "strings": ((1 << 20, 64), h5py.string_dtype()),
    "compounds": ((1 << 20, 62), RECORD),
    "arrays": ((1 << 17, 62), np.dtype((RECORD, (8,)))),
}
rng = np.random.default_rng(1)


def slabs(dataset):
    step = max(1, SLAB_BYTES // (dataset.shape[1] * dataset.dtype.itemsize))
    return [slice(start, min(start + step, len(dataset))) for start in range(0, len(dataset), step)]


def values(dtype, shape):
    if dtype.names:
        records = np.empty(shape, dtype)
        for name in dtype.names:
            records[name] = values(dtype[name], shape)
        return records
    if dtype.kind in "SO":
        least = 5 if dtype.kind == "S" else 17
        words = [bytes(rng.integers(97, 123, least + i % 8, "u1")) for i in range(10000)]
        return np.array(words, dtype)[rng.integers(0, len(words), shape)]
    return rng.integers(0, 1 << min(30, 8 * dtype.itemsize - 1) if dtype.kind != "f" else 1000, shape).astype(dtype)


def make(file, workload, divisor):
    (rows, columns), dtype = WORKLOADS[workload]
    with h5py.File(file, "w") as f:
        dataset = f.create_dataset("data", (rows // int(divisor), columns), dtype)
        parts = slabs(dataset)
        slab = values(dtype.base, (parts[0].stop, columns) + dtype.shape)
        for part in parts:
            dataset[part] = slab[:part.stop - part.start]


def summarise(slab):
    """The greatest value of each column of text, and the sum of each other one."""
    if slab.dtype.names:
        items = slab.reshape(slab.shape[0] * slab.shape[1], -1)
        return [summarise(items[name][:, i:i + 1])[0] for i in range(items.shape[1]) for name in slab.dtype.names]
    if slab.dtype.kind in "SO":
        return [bytes(column[column.argmax()]) for column in slab.T]
    return [int(total) for total in slab.sum(0, "f8" if slab.dtype.kind == "f" else "i8")]


def read(file):
    """Prints the seconds spent on reading, those on reading and summarising, and the answer."""
    start, reading, answers = time.perf_counter(), 0, []
    with h5py.File(file) as f:
        dataset = f["data"]
        for part in slabs(dataset):
            before = time.perf_counter()
            slab = dataset[part]
            reading += time.perf_counter() - before
            answers.append(summarise(slab))
    answer = [max(column).decode() if isinstance(column[0], bytes) else sum(column) for column in zip(*answers)]
    print(reading, time.perf_counter() - start, *answer)


{"make": make, "read": read}[sys.argv[1]](*sys.argv[2:])
