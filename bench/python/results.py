"""The rows of one benchmark run, and the targets that they are held to."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean


@dataclass(frozen=True)
class Row:
    job: str
    input: str
    peer: str
    ours_ms: float
    peer_ms: float
    threads: str | None

    @property
    def ratio(self) -> float:
        return self.peer_ms / self.ours_ms


@dataclass(frozen=True)
class Figure:
    job: str
    input: str
    value: float
    unit: str


@dataclass(frozen=True)
class Target:
    """A line of the performance page: the least geometric mean, and the least for any one input."""

    job: str
    peer: str
    mean: float
    least: float | None = None


FASTEST_LABELLER = "best of cc3d, OpenCV, SciPy"
TARGETS = [
    Target("Escape", "scalar", 8, 2),
    Target("Escape", "textbook", 15),
    Target("Escape, real maps", "scalar", 4, 1.5),
    Target("Escape, moves 8", "scalar", 2.5, 1),
    Target("Escape, 5,000 hazards and exits", "scalar", 1, 0.5),
    Target("Escape, hazard speed 0.5", "textbook", 3, 1),
    Target("Escape, hazard speed 2", "textbook", 3, 1),
    Target("Path", "pyastar2d", 10, 2),
    Target("Path", "textbook", 15),
    Target("Distances", "textbook", 4),
    Target("Distances, real maps", "scalar", 2.5, 1.2),
    Target("Distances, 1,000 sources", "textbook", 3),
    Target("Field, one source", "our distances", 0.77, 0.6),
    Target("Regions", FASTEST_LABELLER, 2),
    Target("Regions, moves 8", FASTEST_LABELLER, 2.3, 1.2),
    Target("Regions, 3-D, 26 moves", FASTEST_LABELLER, 2.3, 1.2),
    Target("Regions by value", "cc3d", 1.5, 0.8),
    Target("Route over costs", "scalar", 1.5, 0.7),
    Target("Route over costs", "pyastar2d", 5, 2),
    Target("Route over 3-D costs", "dijkstra3d", 2),
    Target("Distances, costs 1 to 9", "tcod", 10),
    Target("Distances, real costs, moves 8", "scikit-image", 8),
    Target("Evacuation travel map", "scikit-image", 8),
    Target("Octile routes, real maps", "pathfinding A*", 20),
    Target("Kronecker graph, BFS", "SciPy", 8),
    Target("Kronecker graph, regions", "SciPy", 25),
    Target("Kronecker graph, weights 1 to 255", "SciPy", 5),
    Target("New York roads, BFS", "SciPy", 1.5),
    Target("Edit, then a short route", "tcod", 5),
    Target("Flow update, median", "our new flow field", 30),
    Target("Flow update, worst", "our new flow field", 0.5, 0.5),
    Target("Preparing roads", "fast_paths", 1),
    Target("Prepared route on roads", "fast_paths", 1.3),
    Target("Prepared 100 × 100 matrix", "our 100 distances", 50),
    Target("Prepared route in a maze", "our unprepared", 10),
    Target("Prepared octile route", "our unprepared", 3, 1),
]

# The jobs of the README, each with what people usually paste or call for it. The strongest peer is
# not named here: it is whichever floodrun gains least on in the run.
HEADLINES = {
    "Escape": "textbook",
    "Escape, real maps": "textbook",
    "Escape, moves 8": "textbook",
    "Path": "textbook",
    "Distances": "textbook",
    "Regions": "textbook",
    "Route over costs": "textbook",
    "Distances, real costs, moves 8": "scikit-image",
    "Kronecker graph, BFS": "SciPy",
    "Kronecker graph, weights 1 to 255": "SciPy",
}


@dataclass(frozen=True)
class Gain:
    peer: str
    ratio: float


@dataclass(frozen=True)
class Headline:
    title: str
    strongest: Gain
    usual: Gain


def title(rows: list[Row]) -> str:
    return rows[0].job + (" (two threads)" if rows[0].threads == "2" else "")


def mean_ratio(rows: list[Row]) -> float:
    return geometric_mean(row.ratio for row in rows)


def times(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 10 else 1 if ratio >= 1.5 else 2}f}×"


@dataclass
class Results:
    rows: list[Row]
    figures: list[Figure]

    @classmethod
    def load(cls, folder: Path) -> Results:
        paths = sorted(folder.glob("*.json"), key=lambda path: path.stat().st_mtime)
        files = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
        rows = [Row(**row) for file in files for row in file["rows"]]
        return cls(rows, [Figure(**figure) for file in files for figure in file["figures"]])

    def rows_of(self, job: str, peer: str) -> list[Row]:
        return [row for row in self.rows if (row.job, row.peer) == (job, peer)]

    def by_target(self) -> list[tuple[Target, list[Row]]]:
        """The targets that were measured: those on public data may have been skipped."""
        found = [(target, self.rows_of(target.job, target.peer)) for target in TARGETS]
        return [(target, rows) for target, rows in found if rows]

    def headlines(self) -> list[Headline]:
        found = []
        for job, usual in HEADLINES.items():
            peers = {row.peer for row in self.rows if row.job == job}
            gains = {peer: Gain(peer, mean_ratio(self.rows_of(job, peer))) for peer in peers}
            if usual in gains:
                strongest = min(gains.values(), key=lambda gain: gain.ratio)
                found.append(Headline(title(self.rows_of(job, usual)), strongest, gains[usual]))
        return found
