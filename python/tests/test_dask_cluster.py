"""Dask on a real cluster of worker processes, bound to loopback."""

import logging
import os
import signal

import dask.array as da
import numpy as np
import psutil
import pytest
import zarr
from distributed import Client, LocalCluster

import floodrun as fr
import floodrun.dask as fd
from support import assert_same, neighbours, offsets, pick, random_cells


@pytest.fixture(scope="module", autouse=True)
def client(tmp_path_factory):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("cluster")),
    )
    with cluster, Client(cluster) as client:
        yield client


def test_the_cluster_listens_on_loopback_only():
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def maze(rooms):
    """A perfect maze with corridors one cell wide, dug depth first."""
    random, cells = np.random.default_rng(0), np.zeros((2 * rooms - 1,) * 2, dtype=bool)
    trail, leaps = [(0, 0)], 2 * np.array(offsets(4, 2))
    cells[0, 0] = True
    while trail:
        undug = [to for to in neighbours(trail[-1], leaps, cells.shape) if not cells[to]]
        if undug:
            to = undug[random.integers(len(undug))]
            cells[to] = cells[tuple(np.add(to, trail[-1]) // 2)] = True
            trail.append(to)
        else:
            trail.pop()
    return cells


def test_a_maze_in_zarr_that_crosses_borders_many_times(tmp_path):
    cells = maze(18)
    field = fr.Grid(cells).field((0, 0))
    farthest = np.unravel_index(field.distances.argmax(), cells.shape)
    assert np.diff(field.route(farthest).places // 6, axis=0).any(axis=1).sum() > 40

    zarr.create_array(tmp_path / "maze.zarr", data=cells.astype(np.uint8), chunks=(6, 6))
    array = da.from_zarr(tmp_path / "maze.zarr")
    fd.distances(array, (0, 0)).to_zarr(tmp_path / "steps.zarr")
    assert_same(zarr.open_array(tmp_path / "steps.zarr")[:], field.distances.astype(np.int64))
    assert fd.regions(array).sizes.tolist() == [cells.sum()]


def test_a_persisted_volume_of_costs():
    random = np.random.default_rng(1)
    is_open = random_cells(random, (10, 11, 12), walls=0.8)
    costs, sources = (
        np.where(is_open, random.random(is_open.shape), np.inf),
        pick(random, is_open, 3),
    )
    array = da.from_array(costs, chunks=(4, 6, 7)).persist()
    grid = fr.Grid.from_costs(costs, moves=8, rule="mean")
    actual = fd.distances(array, sources, moves=8, costs=True, rule="mean")
    assert_same(actual.compute(), grid.distances(sources))
    labels = fd.regions(array < np.inf, moves=8).labels
    assert_same(labels.compute(), grid.regions().labels.astype(np.int64))


def test_an_error_on_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="3,3 is on a wall"):
        fd.distances(da.zeros((4, 4), chunks=2), (3, 3))


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_worker_costs_only_time(client, tmp_path, caplog):
    cells, order = maze(7), tmp_path / "die"

    def read(block):
        """Kills its own worker, in the middle of a task, once for each order."""
        try:
            order.unlink()
        except FileNotFoundError:
            return block
        os.kill(os.getpid(), signal.SIGKILL)

    def order_in_round_three(record):
        if record.args[0] == 3:
            order.touch()

    array = da.from_array(cells, chunks=5).map_blocks(read, meta=cells[:0, :0])
    first_workers = set(client.run(os.getpid).values())
    log = logging.getLogger("floodrun.dask")
    log.addFilter(order_in_round_three)
    with caplog.at_level(logging.INFO, log.name):
        distances = fd.distances(array, (0, 0))
    log.removeFilter(order_in_round_three)
    client.wait_for_workers(2)
    assert len(set(client.run(os.getpid).values()) - first_workers) == 1
    assert_same(distances.compute(), fr.Grid(cells).distances((0, 0)).astype(np.int64))

    order.touch()
    assert_same(fd.regions(array).labels.compute(), cells.astype(np.int64))
    assert not order.exists()
