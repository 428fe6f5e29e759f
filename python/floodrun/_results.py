"""What searches return.

Each result keeps its map as it was, for its picture. A `Route` and `Regions` leave that out of
their pickles, which stay small.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles

if TYPE_CHECKING:
    from ._space import Space


class _Result:
    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a search; it cannot be made directly")


class Route(_Result):
    """A shortest route.

    Which of several equal routes it is may change between releases, but not between machines.

    >>> route = fr.Grid([".#", ".."]).path((0, 0), (1, 1))
    >>> route.length, route.places.tolist()
    (2, [[0, 0], [1, 0], [1, 1]])
    """

    __slots__ = ("_escape", "_length", "_map", "_margin", "_places", "_reached")
    _length: float
    _places: NDArray[Any]
    _map: _native.Space | None
    _reached: bool
    # An escape's question, the route's indices, whether it is the safest, and the nodes' names.
    _escape: tuple[_native.Escape, NDArray[Any], bool, NDArray[Any] | None] | None
    _margin: tuple[float, Any] | None

    @classmethod
    def _make(cls, length: float, places: NDArray[Any], engine: _native.Space | None) -> Route:
        route = object.__new__(cls)
        route._length, route._places, route._map, route._reached = length, places, engine, True
        route._escape = route._margin = None
        return route

    @property
    def length(self) -> float:
        """The number of moves as an int, or the sum of their weights as a float."""
        return self._length

    @property
    def places(self) -> NDArray[Any]:
        """Every place on the way, both ends included.

        Cells are the rows of an int64 array. Nodes are int64, or objects if they have names.
        """
        return self._places

    @property
    def reached(self) -> bool:
        """Whether it ends on a goal. Only a route found with `closest=True` may not."""
        return self._reached

    @property
    def margin(self) -> float | None:
        """The least time by which an escape is ahead of the hazard; None for any other route.

        It is inf if the hazard never reaches the route. It is worked out when first asked for.
        """
        return self._measured()[0]

    @property
    def tightest(self) -> Any:
        """The cell or node where the `margin` is; None if there is no such place."""
        return self._measured()[1]

    def _measured(self) -> tuple[float | None, Any]:
        if self._margin is None and self._escape is not None:
            escape, indices, _, names = self._escape
            margin, found = escape.margin(indices)
            places = (found if names is None else names[found]).tolist()
            self._margin = (
                margin,
                next(iter(map(tuple, places) if found.ndim == 2 else places), None),
            )
        return self._margin or (None, None)

    def __repr__(self) -> str:
        ends = self._places[[0, -1]].tolist()
        first, last = map(tuple, ends) if self._places.ndim == 2 else ends
        return f"<Route of length {self._length} from {first!r} to {last!r}>"

    def _repr_png_(self) -> bytes | None:
        if self._escape is not None:
            escape, indices, safest, _ = self._escape
            return escape.png(indices[0], safest)
        caption = f"The route's length is {self._length:.10g}."
        return None if self._map is None else _native.route_png(self._map, self._places, caption)

    def __getstate__(self) -> _pickles.State:
        margin = None if self.margin is None else self._margin
        return _pickles.saved(
            length=self._length, places=self._places, reached=self._reached, margin=margin
        )

    def __setstate__(self, state: _pickles.State) -> None:
        state = _pickles.checked(state)
        self._length, self._places = state["length"], state["places"]
        self._reached, self._margin = state.get("reached", True), state.get("margin")
        self._map = self._escape = None


class Regions(_Result):
    """The connected regions of a grid or graph.

    >>> regions = fr.Grid([[1, 0, 1, 1]]).regions()
    >>> regions
    <Regions: 2, the largest of size 2>
    >>> regions.labels == regions.sizes.argmax() + 1
    array([[False, False,  True,  True]])
    """

    __slots__ = ("_labels", "_map", "_sizes")
    _labels: NDArray[np.int32]
    _sizes: NDArray[np.int64]
    _map: _native.Space | None

    @classmethod
    def _make(
        cls, labels: NDArray[np.int32], sizes: NDArray[np.int64], engine: _native.Space | None
    ) -> Regions:
        regions = object.__new__(cls)
        regions._labels, regions._sizes, regions._map = labels, sizes, engine
        return regions

    @property
    def count(self) -> int:
        """How many regions there are."""
        return len(self._sizes)

    @property
    def sizes(self) -> NDArray[np.int64]:
        """The number of places in each region: `sizes[i]` belongs to label `i + 1`."""
        return self._sizes

    @property
    def labels(self) -> NDArray[np.int32]:
        """Each place's region, from 1 in order of first appearance. Walls are 0."""
        return self._labels

    def __repr__(self) -> str:
        largest = f", the largest of size {self._sizes.max()}" if self.count else ""
        return f"<Regions: {self.count}{largest}>"

    def _repr_png_(self) -> bytes | None:
        return None if self._map is None else _native.regions_png(self._map)

    def __getstate__(self) -> _pickles.State:
        return _pickles.saved(labels=self._labels, sizes=self._sizes)

    def __setstate__(self, state: _pickles.State) -> None:
        state = _pickles.checked(state)
        self._labels, self._sizes, self._map = state["labels"], state["sizes"], None


class Field(_Result):
    """A finished search: distances, nearest sources, and a route to any place.

    Its arrays are read-only, since routes are read from them. Its pickle holds the map and the
    sources, and loading it searches again.

    >>> field = fr.Graph([[1], [2], [], []]).field(0)
    >>> field
    <Field from 1 source: 3 of 4 places reached, the farthest at 2>
    >>> field.route(2).places.tolist(), field.route(3)
    ([0, 1, 2], None)
    """

    __slots__ = ("_distances", "_engine", "_limit", "_nearest", "_sources", "_space", "_starts")
    _space: Space[Any, Any]
    _engine: _native.Field
    _distances: NDArray[Any]
    _nearest: NDArray[np.int32]

    @classmethod
    def _search(
        cls,
        space: Space[Any, Any],
        sources: NDArray[np.int64],
        starts: NDArray[Any] | None,
        limit: float | None,
    ) -> Field:
        field = object.__new__(cls)
        field.__setstate__(_pickles.saved(space=space, sources=sources, starts=starts, limit=limit))
        return field

    @property
    def distances(self) -> NDArray[Any]:
        """The distance to every place: int32 with -1, or float64 with inf."""
        return self._distances

    @property
    def nearest(self) -> NDArray[np.int32]:
        """The index of each place's nearest source, the lowest among exact ties, or -1."""
        return self._nearest

    def route(self, place: object) -> Route | None:
        """A shortest route from the nearest source to `place`, or None. It needs no new search."""
        return self._space._route(self._engine.route(self._space._one(place, "place")))

    def __repr__(self) -> str:
        reached = self._distances[self._nearest >= 0]
        farthest = f", the farthest at {reached.max()}" if reached.size else ""
        sources = f"{len(self._sources)} source{'s' * (len(self._sources) != 1)}"
        return (
            f"<Field from {sources}: {reached.size} of {self._nearest.size} places reached"
            f"{farthest}>"
        )

    def _repr_png_(self) -> bytes | None:
        return _native.field_png(self._space._engine, self._engine, self._sources)

    def __getstate__(self) -> _pickles.State:
        return _pickles.saved(
            space=self._space, sources=self._sources, starts=self._starts, limit=self._limit
        )

    def __setstate__(self, state: _pickles.State) -> None:
        self._space = space = _pickles.checked(state)["space"]
        self._sources, self._starts, self._limit = state["sources"], state["starts"], state["limit"]
        self._engine = space._run(space._engine.field, self._sources, self._starts, self._limit)
        self._distances, self._nearest = self._engine.arrays()
