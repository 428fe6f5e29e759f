"""An escape on a 50 × 50 array, building the Grid included. The target is 30 µs."""

import statistics
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from timing import Report, run

import floodrun as fr

SIZE = 50
CASES_OF_EACH_OUTCOME = 4

Cell = tuple[int, ...]
Case = tuple[Cell, Cell, list[Cell]]


def cases(cells: NDArray[np.bool_], random: np.random.Generator) -> list[Case]:
    """Places drawn from the largest region, with 1 to 16 hazard cells. Half of them get out."""
    grid = fr.Grid(cells)
    regions = grid.regions()
    largest = np.argwhere(regions.labels == regions.sizes.argmax() + 1)
    by_outcome: dict[bool, list[Case]] = {True: [], False: []}
    while min(map(len, by_outcome.values())) < CASES_OF_EACH_OUTCOME:
        drawn = random.choice(largest, 2 + random.integers(1, 17), replace=False)
        start, goal, *hazards = map(tuple, drawn.tolist())
        by_outcome[grid.escape(start, goal, hazards) is None].append((start, goal, hazards))
    return [case for found in by_outcome.values() for case in found[:CASES_OF_EACH_OUTCOME]]


def microseconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=100, repeat=15)) / 100 * 1e6


def time_escape(cells: NDArray[Any], case: Case) -> float:
    start, goal, hazards = case
    return microseconds(lambda: fr.Grid(cells).escape(start, goal, hazards))


def small_escape(report: Report) -> None:
    random = np.random.default_rng(1)
    for name, walls in [("open", 0), ("rand10", 0.1), ("rand30", 0.3)]:
        cells = random.random((SIZE, SIZE)) >= walls
        drawn = cases(cells, random)
        for dtype in ("bool", "int64"):
            times = [time_escape(cells.astype(dtype), case) for case in drawn]
            job = f"Python escape, 50 × 50 {dtype} array"
            report.figure(job, name, statistics.mean(times), "µs")


if __name__ == "__main__":
    run(small_escape)
