"""Grids, from Python, beside tcod, pyastar2d, cc3d, OpenCV, SciPy and scikit-image.

floodrun's time includes building the `Grid` for every query. Each peer gets its input ready made,
in the type that it likes best.
"""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import Any

import cc3d
import cv2
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from results import FASTEST_LABELLER
from scipy import ndimage
from skimage.graph import MCP_Geometric
from timing import Peer, Report

import floodrun as fr

SIDE = 2000
FAMILIES = ["open", "rand10", "rand30", "blocks", "rooms", "maze"]
Cell = tuple[int, int]


def family_map(family: str) -> NDArray[np.bool_]:
    command = [sys.executable, "-m", "floodrun", "generate", family, "--bare", "--seed", "1"]
    text = subprocess.check_output([*command, "--size", f"{SIDE}x{SIDE}"])
    lines = np.frombuffer(text[-SIDE * (SIDE + 1) :], np.uint8).reshape(SIDE, SIDE + 1)
    return lines[:, :SIDE] == ord(".")


def draw(is_open: NDArray[np.bool_], count: int) -> list[Cell]:
    """Cells at random from the largest region."""
    regions = fr.Grid(is_open).regions()
    members = np.argwhere(regions.labels == 1 + regions.sizes.argmax())
    return [(row, col) for row, col in np.random.default_rng(3).choice(members, count).tolist()]


def dijkstra2d(costs: NDArray[np.uint8], source: Cell) -> NDArray[np.int32]:
    distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
    distances[source] = 0
    return tcod.path.dijkstra2d(distances, costs, 1, None, out=distances)


def same_as_tcod(ours: NDArray[Any], theirs: NDArray[np.int32]) -> bool:
    return np.array_equal(ours, np.where(theirs == np.iinfo(np.int32).max, -1, theirs))


def same_regions(ours: fr.Regions, labels: NDArray[Any]) -> bool:
    """The same partition, however it is numbered."""
    theirs_of = np.zeros(ours.count + 1, np.int64)
    theirs_of[ours.labels] = labels
    return np.array_equal(theirs_of[ours.labels], labels) and int(labels.max()) == ours.count


def paths(report: Report, family: str, is_open: NDArray[np.bool_]) -> None:
    cells = draw(is_open, 16)
    pairs = list(zip(cells[::2], cells[1::2], strict=True))
    weights = np.where(is_open, 1, np.inf).astype(np.float32)
    peer = Peer(
        "pyastar2d",
        lambda: [pyastar2d.astar_path(weights, start, goal) for start, goal in pairs],
        lambda ours, theirs: [len(route.places) for route in ours] == list(map(len, theirs)),
    )
    report.compare(
        "path", family, lambda: [fr.Grid(is_open).path(*pair) for pair in pairs], peer.name, peer
    )


def distances(report: Report, family: str, is_open: NDArray[np.bool_]) -> None:
    [source], costs = draw(is_open, 1), is_open.view(np.uint8)
    peer = Peer("tcod", lambda: dijkstra2d(costs, source), same_as_tcod)
    report.compare(
        "distances, 1 source", family, lambda: fr.Grid(is_open).distances(source), peer.name, peer
    )


def regions(report: Report, family: str, is_open: NDArray[np.bool_]) -> None:
    image = is_open.view(np.uint8)
    report.compare(
        "regions",
        family,
        lambda: fr.Grid(is_open).regions(),
        FASTEST_LABELLER,
        Peer("cc3d", lambda: cc3d.connected_components(is_open, connectivity=4), same_regions),
        Peer("OpenCV", lambda: cv2.connectedComponents(image, connectivity=4)[1], same_regions),
        Peer("SciPy", lambda: ndimage.label(is_open)[0], same_regions),
    )


def cost_rasters(report: Report) -> None:
    random = np.random.default_rng(1)
    [source] = draw(np.ones((SIDE, SIDE), bool), 1)
    whole = random.integers(1, 10, (SIDE, SIDE), dtype=np.uint8)
    peer = Peer("tcod", lambda: dijkstra2d(whole, source), same_as_tcod)
    report.compare(
        "costs 1 to 9, moves 4",
        "enter",
        lambda: fr.Grid.from_costs(whole).distances(source),
        peer.name,
        peer,
    )

    real = random.uniform(1, 10, (SIDE, SIDE))
    peer = Peer(
        "scikit-image",
        lambda: MCP_Geometric(real).find_costs([source])[0],
        lambda ours, theirs: np.allclose(ours, theirs, rtol=1e-9, atol=0),
    )
    report.compare(
        "real costs, moves 8",
        "mean",
        lambda: fr.Grid.from_costs(real, moves=8, rule="mean").distances(source),
        peer.name,
        peer,
    )

    safe = np.zeros(real.shape, bool)
    safe[source] = True
    report.compare(
        "travel map",
        "friction 1 to 10",
        lambda: fr.Evacuation(safe=safe, friction=real, cell_size=1, speed=1).travel(),
        peer.name,
        peer,
    )


def main() -> None:
    cv2.setNumThreads(1)
    report = Report("python grids")
    maps = {family: family_map(family) for family in FAMILIES}
    for job in (paths, distances, regions):
        for family, is_open in maps.items():
            job(report, family, is_open)
    cost_rasters(report)
    report.save(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
