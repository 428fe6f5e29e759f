"""Labels and floods a large Zarr array on two workers of 2 GB, and compares with dask-image.

    python bench/python/dask_grid.py [--size 50000] [--compare-size 10000]

Three cells in ten are walls, at random. The cluster listens on loopback only. Each time includes
reading every cell of the result, but not writing it.
"""

import argparse
import logging
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import dask
import dask.array as da
import numpy as np
import psutil
import zarr
from distributed import Client, LocalCluster
from numpy.typing import NDArray

import floodrun.dask as fd

WALLS_IN_256 = 77


def random_block(block_info: Any = None) -> NDArray[np.bool_]:
    info = block_info[None]
    random = np.random.default_rng(info["chunk-location"])
    return random.integers(256, size=info["chunk-shape"], dtype=np.uint8) >= WALLS_IN_256


def generated(path: Path, size: int, chunk: int) -> da.Array:
    # Random bits are slow to compress as bytes; shuffled by bit, seven eighths of them are zeros.
    codec = zarr.codecs.BloscCodec(cname="lz4", shuffle="bitshuffle")
    shape, chunks = (size, size), (min(chunk, -(-size // 4)),) * 2
    stored = zarr.create_array(path, shape=shape, chunks=chunks, dtype=bool, compressors=codec)
    sizes = da.core.normalize_chunks(chunks, shape)
    cells = da.map_blocks(random_block, chunks=sizes, meta=np.empty((0, 0), bool))
    da.store(cells, stored, lock=False)
    array: da.Array = da.from_zarr(path)
    return array


class Rounds(logging.Handler):
    """The rounds and the chunk solves of the latest flood, from its log."""

    summary = "0"

    def emit(self, record: logging.LogRecord) -> None:
        assert isinstance(record.args, tuple)
        self.summary = f"{record.args[0]} ({record.args[1]} chunk solves)"


@contextmanager
def measured(job: str) -> Iterator[dict[str, object]]:
    """Prints a row for the block. Memory is the resident size, sampled 50 times a second."""
    client, done = psutil.Process(), threading.Event()
    workers = client.children(recursive=True)
    peaks = dict.fromkeys([client, *workers], 0)

    def sample() -> None:
        while True:
            for process, peak in peaks.items():
                with suppress(psutil.NoSuchProcess):
                    peaks[process] = max(peak, process.memory_info().rss)
            if done.wait(0.02):
                return

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    row: dict[str, object] = {"rounds": "", "answer": ""}
    start = time.perf_counter()
    yield row
    seconds = time.perf_counter() - start
    done.set()
    sampler.join()
    restarted = "" if all(worker.is_running() for worker in workers) else ", then restarted"
    memory = (
        f"{max(map(peaks.__getitem__, workers)) / 1e6:.0f}{restarted} | {peaks[client] / 1e6:.0f}"
    )
    print(f"| {job} | {seconds:.1f} | {row['rounds']} | {memory} | {row['answer']} |", flush=True)


def labelled(cells: da.Array) -> fd.Regions:
    with measured(f"regions, {cells.shape[0]:,}²") as row:
        regions = fd.regions(cells)
        assert regions.labels.max().compute() == regions.count
        row["answer"] = f"{regions.count:,} regions"
    return regions


def label_and_flood(cells: da.Array) -> None:
    name = f"{cells.shape[0]:,}²"
    regions = labelled(cells)
    with measured(f"their sizes, {name}") as row:
        largest = regions.sizes.argmax()
        row["answer"] = f"the largest has {regions.sizes[largest]:,} cells"

    # Off the middle of the map, and of any chunk.
    row_at, col_at = cells.shape[0] * 37 // 100, cells.shape[1] * 58 // 100
    line = regions.labels[row_at, col_at : col_at + 1000].compute()
    source = row_at, col_at + int(np.flatnonzero(line == largest + 1)[0])
    rounds, log = Rounds(), logging.getLogger("floodrun.dask")
    log.addHandler(rounds)
    log.setLevel(logging.INFO)
    with measured(f"distances, {name}") as row:
        distances = fd.distances(cells, source)
        farthest, reached = dask.compute(distances.max(), da.count_nonzero(distances >= 0))
        assert reached == regions.sizes[largest], "the flood must fill exactly its region"
        row.update(rounds=rounds.summary, answer=f"the farthest is {farthest:,} steps away")


def label_pairs(ours: NDArray[Any], theirs: NDArray[Any]) -> NDArray[np.int64]:
    pairs = (ours << 32 | theirs).ravel()
    return np.unique(pairs[np.diff(pairs, prepend=-1) != 0])


def compare(cells: da.Array) -> None:
    from dask_image.ndmeasure import label

    name = f"{cells.shape[0]:,}²"
    # Neither should pay for its workers' first imports.
    corner = cells[:64, :64].rechunk(16)
    dask.compute(label(corner), fd.regions(corner).labels)
    ours = labelled(cells)
    with measured(f"dask-image `label`, {name}") as row:
        theirs, count = label(cells)
        _, count = dask.compute(theirs.max(), count)
        row["answer"] = f"{count:,} regions"

    # The two number their regions differently: each of ours must meet just one of theirs.
    blocks = zip(ours.labels.to_delayed().flat, theirs.to_delayed().flat, strict=True)
    pairs = dask.compute(*(dask.delayed(label_pairs)(*both) for both in blocks))
    assert len(np.unique(np.concatenate(pairs))) - 1 == count == ours.count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=int, default=50_000, help="rows and columns; 0 to skip")
    parser.add_argument("--compare-size", type=int, default=10_000, help="the same, for dask-image")
    parser.add_argument("--chunk", type=int, default=5_000, help="the longest side of a chunk")
    options = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as folder,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            memory_limit="2GB",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=folder,
            env={"RAYON_NUM_THREADS": "1"},
        ) as cluster,
        Client(cluster),
    ):
        print("| Job | Seconds | Rounds | Peak of a worker, MB | Peak of the client, MB | Answer |")
        print("|---|---|---|---|---|---|")
        for job, size in [(label_and_flood, options.size), (compare, options.compare_size)]:
            if size:
                with measured(f"generating {size:,}²"):
                    cells = generated(Path(folder) / job.__name__, size, options.chunk)
                job(cells)


if __name__ == "__main__":
    main()
