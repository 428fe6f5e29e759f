"""Threads, signals, forks and imports. Most run in a process of their own."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import floodrun as fr
from support import assert_same, pick, random_cells

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")

# One search, and one batch, that would each run for minutes.
LONG_CALLS = """
steps = [(row, col) for row in range(-40, 41) for col in range(-40, 41)]
grid = fr.Grid(np.ones((3000, 3000), bool), moves=steps)
one = lambda: grid.distances((0, 0))
batch = lambda: grid.paths([((0, 0), (2999, 2999))] * 1000)
states = lambda: fr.search(0, itertools.repeat, bool)
"""


def run(*scripts, **environment):
    lines = ["import itertools, os, signal, sys, threading, time", "import numpy as np"]
    script = "\n".join([*lines, "import floodrun as fr", *map(textwrap.dedent, scripts)])
    done = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **environment},
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_one_grid_serves_many_threads():
    random = np.random.default_rng(0)
    cells = random_cells(random, (150, 150))
    grid, sources = fr.Grid(cells), pick(random, cells, 64)

    def answer(source):
        route = grid.path(source, sources[0])
        return grid.distances(source), route and route.places.tolist()

    with ThreadPoolExecutor(8) as pool:
        for source, (distances, places) in zip(sources, pool.map(answer, sources), strict=True):
            assert_same(distances, answer(source)[0])
            assert places == answer(source)[1]


@posix_only
@pytest.mark.parametrize("call", ["one", "batch"])
def test_a_search_releases_the_gil_and_stops_at_ctrl_c(call):
    # The timer's thread needs the GIL to send the signal.
    delay, still_works = run(
        LONG_CALLS,
        f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sent = []
        def press():
            sent.append(time.monotonic())
            os.kill(os.getpid(), signal.SIGINT)
        threading.Timer(0.3, press).start()
        try:
            {call}()
        except KeyboardInterrupt:
            print(time.monotonic() - sent[0], grid.path((0, 0), (1, 1)).length)
        """,
    )
    assert float(delay) < 1
    assert still_works == "1"


@posix_only
@pytest.mark.parametrize("call", ["one", "states"])
def test_what_a_signal_handler_raises_comes_through(call):
    script = f"""
    def give_up(*_):
        raise TimeoutError("mine")
    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        {call}()
    except TimeoutError as error:
        print(error)
    """
    assert run(LONG_CALLS, script) == ["mine"]


@posix_only
def test_a_signal_stops_a_read_that_blocks(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    script = f"""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    try:
        fr.read({str(tmp_path / "pipe")!r})
    except KeyboardInterrupt:
        print("stopped")
    """
    assert run(script) == ["stopped"]


BATCH = """
grid = fr.Grid(np.ones((400, 400), bool))
total = lambda: sum(route.length for route in grid.paths([((0, 0), (9, n)) for n in range(20)]))
"""


@posix_only
def test_a_forked_child_can_search_after_its_parent_used_threads():
    script = """
    expected = total()
    if (child := os.fork()) == 0:
        signal.alarm(30)
        os._exit(0 if total() == expected and grid.regions().count == 1 else 1)
    print(os.waitpid(child, 0)[1], total())
    """
    assert run(BATCH, script, RAYON_NUM_THREADS="2") == ["0", "370"]


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_threads_follow_rayon_num_threads_and_small_jobs_start_none():
    script = """
    threads = lambda: len(os.listdir("/proc/self/task"))
    before = threads()
    fr.Grid(["..."]).paths([((0, 0), (0, 2))] * 9)
    print(threads() - before, total(), threads() - before)
    """
    assert run(BATCH, script, RAYON_NUM_THREADS="5") == ["0", "370", "5"]


def test_only_numpy_is_needed():
    script = """
    fr.Graph([[0]]).distances(0), fr.Grid([[1]]).regions()
    print(*{"scipy", "networkx", "dask"} & set(sys.modules), "none")
    """
    assert run(script) == ["none"]
