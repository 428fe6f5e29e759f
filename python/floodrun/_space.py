"""The verbs that grids and graphs share."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._results import Field, Regions, Route

One = TypeVar("One")
Many = TypeVar("Many")
T = TypeVar("T")


class Space(Generic[One, Many]):
    """What a search runs on. A `Graph` overrides the hooks, to put names in and take them out."""

    __slots__ = ("__weakref__", "_engine")
    _engine: _native.Space

    def distances(
        self, sources: Many, *, limit: float | None = None, start_distances: ArrayLike | None = None
    ) -> NDArray[Any]:
        """The distance from the nearest source to every place, as a new array.

        Step counts are int32, with -1 where there is no route. Weighted distances are float64,
        with inf. Whatever lies beyond `limit` reads as unreachable, and is not searched.
        `start_distances` gives each source, in order, the distance that it starts with.

        >>> grid = fr.Grid(["......."])
        >>> grid.distances((0, 0), limit=4)
        array([[ 0,  1,  2,  3,  4, -1, -1]], dtype=int32)
        >>> grid.distances([(0, 0), (0, 6)], start_distances=[0, 2])
        array([[0, 1, 2, 3, 4, 3, 2]], dtype=int32)

        Raises `ValueError` for a source on a wall or outside, `NegativeCycleError`, and
        `OverflowError` for a distance that the array cannot hold exactly.
        """
        sources_in = self._many(sources, "sources")
        return self._run(self._engine.distances, sources_in, _starts(start_distances), limit)

    def field(
        self, sources: Many, *, limit: float | None = None, start_distances: ArrayLike | None = None
    ) -> Field:
        """As `distances`, and also each place's nearest source and a route to it.

        >>> field = fr.Grid(["....."]).field([(0, 0), (0, 4)])
        >>> field.nearest
        array([[0, 0, 0, 1, 1]], dtype=int32)
        >>> field.route((0, 3)).places.tolist()
        [[0, 4], [0, 3]]
        """
        places = self._engine.places(self._many(sources, "sources"), "sources")
        return Field._search(self, places, _starts(start_distances), limit)

    def path(self, start: One, goals: Many) -> Route | None:
        """A shortest route from `start` to the nearest of `goals`, or None.

        >>> fr.Graph([[1], [2], []]).path(0, 2)
        <Route of length 2 from 0 to 2>
        """
        start_in, goals_in = self._one(start, "start"), self._many(goals, "goals")
        return self._route(self._run(self._engine.path, start_in, goals_in))

    def paths(self, pairs: Iterable[tuple[One, One]] | NDArray[Any]) -> list[Route | None]:
        """`path` for each `(start, goal)` pair, in order, on all cores.

        >>> fr.Grid(["..#."]).paths([((0, 0), (0, 1)), ((0, 0), (0, 3))])
        [<Route of length 1 from (0, 0) to (0, 1)>, None]
        """
        pairs = _arrays.unlabelled(pairs)
        listed = self._pairs(pairs.tolist() if isinstance(pairs, np.ndarray) else pairs)
        return [self._route(parts) for parts in self._run(self._engine.paths, listed)]

    def regions(self) -> Regions:
        """The connected regions, labelled from 1 in order of first appearance; 0 is wall.

        Costs and directions are ignored.

        >>> regions = fr.Grid(["..#.", ".##."]).regions()
        >>> regions.count, regions.sizes.tolist()
        (2, [3, 2])
        >>> regions.labels
        array([[1, 1, 0, 2],
               [1, 0, 0, 2]], dtype=int32)
        """
        return Regions._make(*self._engine.regions(), self)

    def _one(self, place: object, role: str) -> object:
        return place

    def _many(self, places: object, role: str) -> object:
        return places

    def _pairs(self, pairs: Iterable[Any]) -> Iterable[Any]:
        return pairs

    def _run(self, search: Callable[..., T], *arguments: object) -> T:
        return search(*arguments)

    def _route(self, parts: tuple[float, NDArray[Any]] | None) -> Route | None:
        return None if parts is None else Route._make(*parts, self)


def _starts(start_distances: ArrayLike | None) -> NDArray[Any] | None:
    if start_distances is None:
        return None
    array = _arrays.as_numbers(start_distances, "start_distances")
    if array.ndim > 1 or _arrays.is_masked(array):
        raise ValueError(
            "start_distances must be one number for each source; for a mask, index it by that"
        )
    return _arrays.widened(array, "start_distances").flatten()
