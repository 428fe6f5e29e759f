from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_PLACES",
    "VERSION",
    "Field",
    "Space",
    "cell_array",
    "cell_costs",
    "escape",
    "graph_edges",
    "graph_from_edges",
    "graph_summary",
    "grid_from_cells",
    "grid_from_costs",
    "open_cells",
    "path_with",
    "search",
]

_Route: TypeAlias = tuple[float, NDArray[np.int64]] | None

MAX_PLACES: int
VERSION: str

@final
class Space:
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def weighted(self) -> bool: ...
    def places(self, places: object, role: str) -> NDArray[np.int64]: ...
    def distances(
        self, sources: object, starts: NDArray[Any] | None, limit: float | None
    ) -> NDArray[Any]: ...
    def field(self, sources: object, starts: NDArray[Any] | None, limit: float | None) -> Field: ...
    def path(self, start: object, goals: object) -> _Route: ...
    def paths(self, pairs: Iterable[object]) -> list[_Route]: ...
    def regions(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...

@final
class Field:
    def arrays(self) -> list[NDArray[Any]]: ...
    def route(self, place: object) -> _Route: ...

def cell_array(like: NDArray[Any], places: object, role: str) -> NDArray[np.int64]: ...
def cell_costs(space: Space) -> NDArray[Any]: ...
def escape(space: Space, start: object, exits: object, hazards: object) -> _Route: ...
def graph_edges(space: Space) -> tuple[NDArray[np.int32], NDArray[Any]]: ...
def graph_from_edges(
    node_count: int, edges: NDArray[np.int64], weights: NDArray[Any] | None, directed: bool
) -> Space: ...
def graph_summary(space: Space) -> tuple[int, bool]: ...
def grid_from_cells(cells: NDArray[Any], wall: float | None, moves: object) -> Space | None: ...
def grid_from_costs(
    costs: NDArray[Any], exact: bool, moves: object, rule: str, cell_size: float
) -> Space: ...
def open_cells(space: Space) -> NDArray[np.bool_]: ...
def path_with(
    space: Space,
    start: object,
    goals: object,
    breaks: int,
    jumps: int,
    locks: Sequence[tuple[object, object]],
    memory_budget: int | None,
) -> _Route: ...
def search(
    start: object,
    successors: Callable[[Any], Iterable[Any]],
    is_goal: Callable[[Any], object],
    weighted: bool,
    state_bytes: int,
    memory_budget: int | None,
) -> tuple[float, list[Any]] | None: ...
