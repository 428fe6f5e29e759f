"""The rows of one benchmark run, and the targets that they are held to."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean


@dataclass(frozen=True)
class Row:
    group: str
    job: str
    input: str
    peer: str
    ours_ms: float
    peer_ms: float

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
    title: str
    job: str
    peer: str
    mean: float
    least: float | None = None
    headline: bool = False


FASTEST_LABELLER = "the fastest of cc3d, OpenCV and SciPy"
TARGETS = [
    Target("Escape", "escape", "textbook", 15, 1.5, headline=True),
    Target("Path", "path", "textbook", 15, 1.5),
    Target("Path", "path", "pyastar2d", 10, 2, headline=True),
    Target("Distances, one source", "distances, 1 source", "textbook", 4, 1.5, headline=True),
    Target("Distances, one source", "distances, 1 source", "tcod", 50, 8, headline=True),
    Target("Distances, 1,000 sources", "distances, 1,000 sources", "textbook", 3, 1.5),
    Target("Nearest of 1,000 sources", "nearest of 1,000 sources", "textbook", 2),
    Target("Regions", "regions", FASTEST_LABELLER, 2, 1.2, headline=True),
    Target("Costs 1 to 9", "costs 1 to 9, moves 4", "tcod", 10, headline=True),
    Target("Real costs, moves 8", "real costs, moves 8", "scikit-image", 8, headline=True),
    Target("Evacuation travel map", "travel map", "scikit-image", 8),
    Target("Moving AI scenarios", "Moving AI scenarios", "pathfinding A*", 20, headline=True),
    Target("Kronecker graph, BFS", "Kronecker: BFS", "SciPy", 8, headline=True),
    Target("Kronecker graph, regions", "Kronecker: regions", "SciPy", 25),
    Target("Kronecker graph, weighted", "Kronecker: weighted", "SciPy", 5, headline=True),
    Target("New York roads, BFS", "New York roads: BFS", "SciPy", 1.5),
    Target("Moves 8, escape", "moves 8: escape", "textbook", 2),
    Target("Moves 8, path", "moves 8: path", "textbook", 2),
    Target("Moves 8, distances", "moves 8: distances", "textbook", 2),
    Target("3-D, path", "3-D: path", "textbook", 2),
    Target("3-D, distances", "3-D: distances", "textbook", 2),
    Target("One break", "breaks: 1", "textbook", 2),
    Target("Ten breaks", "breaks: 10", "textbook", 2),
    Target("Five keys", "keys: 5", "textbook", 2),
]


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

    def headlines(self) -> list[tuple[str, str, float]]:
        return [(t.title, t.peer, mean_ratio(rows)) for t, rows in self.by_target() if t.headline]
